#pragma once

#include "core/analysis/found_signature.h"
#include "core/base/text_edit.h"

namespace rootsig {

/// Adds to the edits of a step on a stored form those that keep the literal indices of the signature's calls right.
void keepCallsInStep(const FoundSignature& found, const Step& step, FileEdits& written);

} // namespace rootsig
