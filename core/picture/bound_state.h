#pragma once

#include "core/calls/draw.h"
#include "core/picture/canvas.h"

namespace rootsig::picture {

/// The root arguments beside the heaps, with an arrow from each table to its first slot, at the canvas's `y`.
void paintBoundState(Canvas& canvas, const Signature& signature, const Draw& draw, size_t step);

} // namespace rootsig::picture
