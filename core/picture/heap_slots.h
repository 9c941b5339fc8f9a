#pragma once

#include "core/picture/subject.h"

namespace rootsig::picture {

/// The heap slots of the table at `element` as a column, lowest offset first, reaching to the canvas's right edge.
/// Returns its bottom.
double drawHeapSlots(Canvas& canvas, const Subject& subject, size_t element, Point topLeft);

/// The height of one slot.
inline constexpr double slotHeight = 22;
inline constexpr double slotInset = (slotHeight - chipHeight) / 2;

} // namespace rootsig::picture
