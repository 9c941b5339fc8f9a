#pragma once

#include "core/analysis/analysis.h"

namespace rootsig {

struct FixedFile {
    /// The analysed file or one of its includes, as it was.
    SourcePtr original;
    /// In UTF-8, as `original` is.
    std::string text;
};

struct AppliedFix {
    Rule rule = Rule::UnexpectedToken;
    /// In the text as earlier fixes had left it.
    Place place;
    std::string title;
};

struct FixedAnalysis {
    /// Of the fixed text, with the problems that are left.
    Analysis analysis;
    std::vector<FixedFile> files = {};
    std::vector<AppliedFix> fixes = {};
};

/// Applies the fixes that leave no choice until there are none, many to one parse. Leaves out any that would,
/// through a shared macro, change a signature that has no errors. Writes no file.
FixedAnalysis applyCertainFixes(Analysis analysis);

} // namespace rootsig
