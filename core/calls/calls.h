#pragma once

#include "core/model/binding_call.h"
#include "core/rules/diagnostic.h"

namespace rootsig {

/// What the calling code does with one signature.
struct Calls {
    std::vector<BindingCall> all = {};
    Diagnostics diagnostics = {};
};

} // namespace rootsig
