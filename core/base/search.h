#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace rootsig {

/// The outcome of a test without a branch: all bits or none. Combine them with `|` and `&`.
using Hit = uint8_t;

template <char... wanted>
constexpr Hit oneOf(char c) {
    return (static_cast<Hit>(c == wanted ? 0xff : 0) | ...);
}

template <char lowerCase>
constexpr Hit letterInEitherCase(char c) {
    return oneOf<lowerCase>(static_cast<char>(c | ('a' - 'A')));
}

/// The first position from `from` at which `test(character, nextCharacter)` hits, or the text's size.
/// It tests a block at a time, which compilers turn into vector instructions.
template <typename Test>
constexpr size_t findFirst(std::string_view text, size_t from, Test test) {
    static_assert(std::endian::native == std::endian::little);
    for (std::array<Hit, 16> hits{}; from + hits.size() < text.size(); from += hits.size()) {
        for (size_t index = 0; index < hits.size(); ++index)
            hits[index] = test(text[from + index], text[from + index + 1]);
        const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(hits);
        if ((low | high) != 0)
            return from + static_cast<size_t>(low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8;
    }
    while (from < text.size() && test(text[from], from + 1 < text.size() ? text[from + 1] : '\0') == 0)
        ++from;
    return from;
}

/// The first position from `from` that holds one of the characters, or the text's size.
template <char... wanted>
constexpr size_t findOneOf(std::string_view text, size_t from) {
    return findFirst(text, from, [](char c, char) { return oneOf<wanted...>(c); });
}

} // namespace rootsig
