#pragma once

#include "core/calls/draw.h"
#include "core/picture/scene.h"

namespace rootsig::picture {

/// The state after one step, which must be of this signature's draw. With no steps, it shows only the problems.
Scene drawPicture(const Signature& signature, const Draw& draw, size_t step, double width = exportWidth);

} // namespace rootsig::picture
