#pragma once

#include "core/ide/snapshot.h"

namespace rootsig {

/// A problem as an editor that lists problems by file shows it. It points into the snapshot.
struct ShownProblem {
    const Diagnostic* problem = nullptr;
    Span span;
    std::string message;
    std::vector<RelatedPlace> related;
};

/// Each in the document's own text: one that stands in an include shows where the document uses the signature. What is
/// wrong with code that has nothing to do with signatures is left to other tools.
std::vector<ShownProblem> shownProblemsOf(const Snapshot& snapshot);

} // namespace rootsig
