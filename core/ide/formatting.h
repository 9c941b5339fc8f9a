#pragma once

#include "core/analysis/analysis.h"
#include "core/base/text_edit.h"

namespace rootsig {

/// Tidies the signatures that the file itself holds. In HLSL, those that cannot be laid out afresh stay as they are,
/// unless the user asked for them by name.
Result<TextEdits> tidyingEdits(const Analysis& analysis, const std::vector<const FoundSignature*>& signatures,
                               bool areNamed);

/// For an editor: those for the signatures that a span of the file touches. Half-typed ones stay as they are.
TextEdits tidyingEditsIn(const Analysis& analysis, Span span);

} // namespace rootsig
