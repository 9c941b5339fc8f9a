#pragma once

#include "core/base/strings.h"

/// What lists and dumps of bytes have in common.
namespace rootsig {

/// What one number stands for.
struct NumberUnit {
    int base;
    /// In bytes, least significant first. With 0, hex digits are bytes in the order written.
    size_t size;
};

/// WinDbg puts a backtick into 64-bit numbers.
constexpr bool isInNumber(char c) {
    return isWordCharacter(c) || c == '`';
}

std::optional<uint64_t> spelledValueOf(std::string_view word, int base);

/// Returns false if the word is no such number.
bool appendUnit(std::string_view word, NumberUnit unit, std::string& bytes);

/// A sentence that names the line, and goes on with `what`.
std::string spellingProblemAt(std::string_view text, size_t offset, std::string_view what);

} // namespace rootsig
