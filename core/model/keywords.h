#pragma once

#include "core/model/dialect.h"

#include <span>

namespace rootsig {

enum class SpelledBy : uint8_t { Both, DxcOnly, ClangOnly, Neither };

/// A named value of a field.
struct Keyword {
    std::string_view name;
    uint32_t value = 0;
    std::string_view help = {};
    SpelledBy spelledBy = SpelledBy::Both;

    constexpr bool knownTo(Compiler compiler) const {
        return spelledBy == SpelledBy::Both ||
               spelledBy == (compiler == Compiler::Dxc ? SpelledBy::DxcOnly : SpelledBy::ClangOnly);
    }
};

using Keywords = std::span<const Keyword>;

} // namespace rootsig
