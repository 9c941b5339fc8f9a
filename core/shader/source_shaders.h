#pragma once

#include "core/base/result.h"
#include "core/shader/shader.h"

namespace rootsig {

class IncludeCache;
struct ExpandedCode;

/// What the compiler would be told.
struct ShaderTarget {
    /// Empty for all that the source shows to be entry points.
    std::string entry = {};
    /// Of the entry point, or with none named of those that do not show theirs. `Unknown` leaves it to the source.
    Stage stage = Stage::Unknown;
    uint32_t major = 0;
    uint32_t minor = 0;
    /// An include is missing, which may declare resources that come before the others.
    bool isPartial = false;
};

/// What compiling the preprocessed code would give: a shader for each entry point, and one library for those that
/// can only be in one. A shader whose code passes a limit is `incomplete`.
std::vector<Shader> readSourceShaders(const ExpandedCode& code, IncludeCache& includes, const std::string& path,
                                      const ShaderTarget& target);

} // namespace rootsig
