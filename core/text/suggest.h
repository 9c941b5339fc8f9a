#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace rootsig {

struct Guess {
    size_t index = 0;
    /// No other candidate is as close.
    bool unique = true;
};

/// The candidate that a mistyped word most likely stands for. Names pasted from d3d12.h and names without
/// their prefix count as exact.
std::optional<Guess> guessWord(std::string_view word, std::span<const std::string_view> candidates);

} // namespace rootsig
