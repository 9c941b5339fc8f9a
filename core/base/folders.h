#pragma once

#include "core/base/result.h"

#include <functional>

namespace rootsig {

/// Visits the regular files below a folder, in no order, until `visit` returns false. Leaves out hidden ones.
Result<void> forEachFileBelow(const std::string& folder, const std::function<bool(std::string path)>& visit);

} // namespace rootsig
