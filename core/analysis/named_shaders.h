#pragma once

#include "core/analysis/analysis.h"

namespace rootsig {

/// Shader source or a compiled shader, by the extension.
bool mayNameShader(std::string_view path);

/// The files that exist of those that C++ names, each once. They are looked for in any letter case beside it, in the
/// folders above, and in a Shaders folder of any of these. A compiled shader's source comes before the shader itself.
std::vector<std::string> findNamedShaders(const Analysis& analysis);

} // namespace rootsig
