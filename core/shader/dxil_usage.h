#pragma once

#include "core/shader/llvm_module.h"
#include "core/shader/shader.h"

namespace rootsig {

/// The ways in which DXIL instructions name a resource, each leading to its index in the shader.
struct ResourceIndex {
    std::map<std::pair<RegisterClass, uint32_t>, size_t> byId;
    std::map<std::tuple<RegisterClass, uint32_t, uint32_t>, size_t> bySpaceAndRegister;
    std::map<uint64_t, size_t> byGlobal;
};

/// Follows handles through the function bodies, and sets the usage of the shader's resources and exports.
void traceUsage(LlvmModule& module, const ResourceIndex& index, Shader& shader);

} // namespace rootsig
