#pragma once

#include "core/fix/fixes.h"

namespace rootsig {

/// For text that the parser passed over, and that therefore has no place in the model.
Fixes textFixesFor(const FoundSignature& found, const Diagnostic& diagnostic);

/// For a field that is given twice in the very same words.
std::optional<Fix> dropExactRepeat(const FoundSignature& found, const Diagnostic& diagnostic);

} // namespace rootsig
