#pragma once

#include "core/fix/sharing.h"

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

/// Plans a fix for a problem of `fixed.analysis`, and applies it if there is nothing to ask the user first: it changes
/// the analysed file, no other signature, and has no cautions. Returns whether it did.
bool applyIfHarmless(const Diagnostic& problem, const Action& fix, FixedAnalysis& fixed);

/// Applies the automatic fixes until there are none, many to one parse. With an entry, only those of the signature
/// that it names. Writes no file.
FixedAnalysis applyCertainFixes(Analysis analysis, std::string_view entry = {}, const InclusionTest& isIncluded = {});

} // namespace rootsig
