#pragma once

#include "core/picture/palette.h"

namespace rootsig::picture {

/// A complete SVG file. Tooltips become `title` elements, which browsers show on hover.
std::string writeSvg(const Scene& scene, Theme theme = Theme::Light);

} // namespace rootsig::picture
