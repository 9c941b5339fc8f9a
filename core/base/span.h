#pragma once

#include <cstddef>
#include <string_view>

namespace rootsig {

/// The bytes from `begin` up to, not including, `end`.
struct Span {
    size_t begin = 0;
    size_t end = 0;

    static constexpr Span at(size_t offset) { return {offset, offset}; }
    constexpr size_t size() const { return end - begin; }
    constexpr bool empty() const { return begin == end; }
    constexpr bool contains(size_t offset) const { return begin <= offset && offset < end; }
    /// True for a cursor inside the span or at either edge.
    constexpr bool touches(size_t offset) const { return begin <= offset && offset <= end; }
    constexpr std::string_view of(std::string_view text) const { return text.substr(begin, size()); }
    auto operator<=>(const Span&) const = default;
};

} // namespace rootsig
