#pragma once

#include "core/picture/canvas.h"

namespace rootsig::picture {

/// A box of the full width at `y`, which it advances, around what `fill` adds to a `Flow`.
template <typename Fill>
void paintCard(Canvas& canvas, Role role, Region region, Fill fill) {
    const size_t box = canvas.box({canvas.left(), canvas.y, canvas.width(), 0}, role, 3, role == Role::Variable);
    Flow flow(canvas, {canvas.left() + padding, canvas.y + gap}, canvas.width() - 2 * padding);
    fill(flow);
    region.rect = canvas.setBottom(box, flow.bottom() + gap);
    canvas.y = region.rect.bottom();
    canvas.region(std::move(region));
}

} // namespace rootsig::picture
