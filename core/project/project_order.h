#pragma once

#include "core/project/project_rows.h"

namespace rootsig {

/// Puts the groups and their rows in their usual order, and ranks them by each column, so that sorting on the window's
/// thread compares only numbers.
void putInOrder(std::vector<ProjectGroup>& groups);

} // namespace rootsig
