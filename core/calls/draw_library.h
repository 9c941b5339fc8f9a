#pragma once

#include "core/evaluator/unit.h"

namespace rootsig::cpp {

/// The SDK's stand-in with heaps, handles and views, which only the calls of a draw need.
const Library& drawLibrary();

} // namespace rootsig::cpp
