#pragma once

#include "core/picture/subject.h"

namespace rootsig::picture {

/// The root arguments or the shader record to scale, one cell a DWORD, with its heading.
void drawRootStrip(Canvas& canvas, const Subject& subject);

} // namespace rootsig::picture
