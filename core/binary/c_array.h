#pragma once

#include "core/rules/diagnostic.h"

namespace rootsig {

struct CArray {
    std::string name;
    /// The opening brace.
    Place place;
    std::string bytes;
    /// 1 or 4.
    size_t itemBytes = 1;
    /// Where reading stopped: at the closing brace, unless the array is broken.
    size_t end = 0;
    /// Its brackets are not empty.
    bool hasBound = false;
};

/// The arrays of bytes or DWORDs in C source that hold a container. Conditionals are not followed, since
/// compilers put only listings in them.
std::vector<CArray> findContainerArrays(const SourcePtr& file, Diagnostics& diagnostics);

/// Where its numbers stand.
std::vector<Span> itemsOf(const CArray& array);
/// Without the `u` or `L` at its end.
std::string_view withoutIntegerSuffix(std::string_view number);

/// A header that defines one array.
std::string writeCArray(std::string_view bytes, std::string_view name);

} // namespace rootsig
