#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace rootsig::test {

inline constexpr double leastContrast = 4.5;

/// Of two colours 0xRRGGBB, by the formula of WCAG 2.
inline double contrastOf(uint32_t ink, uint32_t ground) {
    const auto brightness = [](uint32_t colour) {
        const auto linear = [&](int shift) {
            const double value = ((colour >> shift) & 0xff) / 255.0;
            return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0) + 0.05;
    };
    return std::max(brightness(ink), brightness(ground)) / std::min(brightness(ink), brightness(ground));
}

} // namespace rootsig::test
