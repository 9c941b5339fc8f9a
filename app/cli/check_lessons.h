#pragma once

#include "core/analysis/folder_scan.h"

namespace rootsig::cli {

/// Tests the lesson files among the operands and below their folders, and takes those that are named out of the list,
/// with the folders that hold nothing else to check.
std::vector<FileSummary> checkLessons(std::vector<std::string>& operands);

} // namespace rootsig::cli
