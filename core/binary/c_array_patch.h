#pragma once

#include "core/base/result.h"
#include "core/base/source_file.h"

namespace rootsig {

/// The header's text with other bytes in one of the arrays of `findContainerArrays`. Numbers keep their style and
/// lines, and the array's length is renewed where the header states it. Refuses what it cannot keep right.
Result<std::string> withArrayReplaced(const SourcePtr& header, size_t index, std::string_view bytes);

} // namespace rootsig
