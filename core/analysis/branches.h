#pragma once

#include "core/analysis/analysis.h"

/// The signatures in the #if branches that the given defines leave out.
namespace rootsig {

/// Differs between branches that shape the signature differently: its text, or for C++ its bytes.
std::string contentOf(const FoundSignature& found);

/// Analyses the file again for each condition that shapes a signature or hides one, with that condition reversed.
/// What the options define or undefine stays as it is. In each result, `options.environment` selects the branch, and
/// `selection` (which `describe` puts in words) says what was added to it.
/// A signature that the branch does not change is in the result too.
std::vector<Analysis> analyseOtherBranches(const Analysis& analysis);

/// Adds the signatures of the other branches, each with its `selection`, for checking and listing. Drops the errors
/// that show only that something else has to be defined.
void addOtherBranches(Analysis& analysis);

} // namespace rootsig
