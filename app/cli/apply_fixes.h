#pragma once

#include "app/cli/invocation.h"
#include "core/shader/shader.h"

namespace rootsig::cli {

/// Rewrites the operands with the fixes that leave no choice, and says what it did.
Status applyFixes(const Invocation& invocation, Shaders shaders);

} // namespace rootsig::cli
