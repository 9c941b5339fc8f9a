#pragma once

#include "core/model/layout.h"

namespace rootsig {

/// A shader's resource, as far as pictures, traces and generated names need to know it.
struct Variable {
    /// Empty where reflection was stripped.
    std::string name;
    /// Its visibility is the shader's stage; its path means nothing.
    Binding binding;
};

} // namespace rootsig
