#pragma once

#include "app/cli/invocation.h"

namespace rootsig::cli {

/// Tests the lesson files among the operands and below their folders, and takes those that are named out of the list.
Status checkLessons(std::vector<std::string>& operands);

} // namespace rootsig::cli
