#pragma once

#include "core/base/result.h"

#include <vector>

namespace rootsig {

/// A rule for Make, Ninja or CMake, as `cc -MD -MP` writes it: each input also gets an empty rule, so that a build
/// goes on when one is deleted.
Result<std::string> writeDepfile(const std::string& target, const std::vector<std::string>& inputs);

} // namespace rootsig
