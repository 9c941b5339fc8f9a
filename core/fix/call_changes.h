#pragma once

#include "core/model/signature.h"

namespace rootsig {

/// What the code that binds `before` must do differently for `after`, a sentence each.
std::vector<std::string> describeCallChanges(const Signature& before, const Signature& after);

} // namespace rootsig
