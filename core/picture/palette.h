#pragma once

#include "core/picture/scene.h"

namespace rootsig::picture {

enum class Theme : uint8_t { Light, Dark };

/// Each is 0xRRGGBB.
struct Colours {
    uint32_t fill = 0;
    uint32_t stroke = 0;
    uint32_t text = 0;
};

Colours coloursOf(Role role, Theme theme);

} // namespace rootsig::picture
