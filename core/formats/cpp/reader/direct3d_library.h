#pragma once

#include "core/evaluator/unit.h"

namespace rootsig::cpp {

/// Stands in for d3d12.h, d3dx12.h and DirectXMath.h. Its records that describe bindings are the watched ones.
const Library& direct3dLibrary();
/// The same, followed by more code.
Library direct3dLibraryWith(std::string_view more);

} // namespace rootsig::cpp
