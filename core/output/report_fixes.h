#pragma once

#include "core/analysis/folder_scan.h"

namespace rootsig {

/// `summarise`, with the fixes of each problem written out for a report: their steps are all `EditCode`, in the files
/// as they are. Finding and confirming a fix reads the whole file again, so only the first problems get all of theirs,
/// and the others those that leave no choice.
FileSummary summariseWithFixes(const Analysis& analysis);

} // namespace rootsig
