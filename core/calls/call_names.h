#pragma once

#include "core/base/strings.h"

/// What the name of a call shows. `isOfInterface` if it may be a method of one of Direct3D's interfaces.
namespace rootsig::cpp {

/// It changes no root argument, no descriptor and no data that a shader reads.
constexpr bool hasNoBearingOnBinding(std::string_view name, bool isOfInterface) {
    return startsWithAny(name, {"PIX", "XM", "Transition", "UAV"}) ||
           (isOfInterface && startsWithAny(name, {"IASet", "RSSet", "OMSet", "ClearRenderTarget", "ClearDepthStencil",
                                                  "SetPipelineState", "ResourceBarrier", "Unmap", "SetName",
                                                  "SetEventOnCompletion", "GetCompletedValue"}));
}

/// It may write descriptors or data, but leaves what is set on a list alone.
constexpr bool keepsRootArguments(std::string_view name, bool isOfInterface) {
    return hasNoBearingOnBinding(name, isOfInterface) ||
           startsWithAny(name, {"Get", "CD3DX12_", "Throw", "Offset", "mem"}) ||
           (isOfInterface && startsWithAny(name, {"Copy", "Map", "size", "data"}));
}

} // namespace rootsig::cpp
