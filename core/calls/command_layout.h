#pragma once

#include "core/model/binding_call.h"

namespace rootsig {

struct IndirectArgument {
    /// "CONSTANT", "DRAW_INDEXED".
    std::string_view type;
    uint64_t offset = 0;
    uint64_t bytes = 0;
    /// The root parameter that it sets, and for constants the first one.
    std::optional<size_t> parameter = {};
    ElementKind kind = ElementKind::Constants;
    uint64_t firstConstant = 0;
};

/// One command in the argument buffer of an ExecuteIndirect.
struct CommandLayout {
    std::vector<IndirectArgument> arguments = {};
    uint64_t stride = 0;
};

} // namespace rootsig
