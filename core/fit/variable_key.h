#pragma once

#include "core/shader/shader.h"

namespace rootsig {

/// Resources of several shaders that agree in this are one variable, with one row in a fit.
using VariableKey = std::tuple<RegisterClass, uint32_t, uint32_t, uint32_t, std::string_view>;

inline VariableKey keyOf(const Resource& resource) {
    return {resource.registerClass, resource.space, resource.first, resource.count, resource.name};
}

} // namespace rootsig
