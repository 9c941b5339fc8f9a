#pragma once

#include "core/analysis/analysis.h"

namespace rootsig {

/// Compares the file's signatures with the twins that its options declare, and reports each difference in this file.
/// The twins' files are added to the includes.
void addTwinDrift(Analysis& analysis);

} // namespace rootsig
