#pragma once

#include "core/rules/diagnostic.h"

namespace rootsig {

struct CArray {
    std::string name;
    /// The opening brace.
    Place place;
    std::string bytes;
};

/// The arrays of bytes or DWORDs in C source that hold a container. Conditionals are not followed, since
/// compilers put only listings in them.
std::vector<CArray> findContainerArrays(const SourcePtr& file, Diagnostics& diagnostics);

/// A header that defines one array.
std::string writeCArray(std::string_view bytes, std::string_view name);

} // namespace rootsig
