#pragma once

#include "core/base/result.h"
#include "core/hlsl/pp_lexer.h"

#include <span>

namespace rootsig {

/// A token of an #if, after expansion. Names and `defined` have been replaced by numbers.
struct ConditionTerm {
    PpToken token;
    /// It stands in for a value that is not known.
    bool doubtful = false;
};

struct ConditionResult {
    bool holds = false;
    /// A doubtful term may have decided it.
    bool doubtful = false;
};

Result<ConditionResult> evaluateCondition(std::span<const ConditionTerm> terms);

} // namespace rootsig
