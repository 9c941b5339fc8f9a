#pragma once

#include "core/base/span.h"

namespace rootsig {

/// The line at an offset of HLSL or C++, with those that backslashes join to it, and without its last line break.
Span logicalLineAt(std::string_view text, size_t offset);

} // namespace rootsig
