#pragma once

#include "core/analysis/analysis.h"
#include "core/shader/shader.h"

/// Gives a signature to the shaders of a source file that have none. These actions are planned with `planCodeEdits`.
namespace rootsig {

/// The entry points, and the library, to which neither the source nor the project's settings give a global signature.
std::vector<ShaderPtr> shadersWithoutSignature(const Analysis& analysis);

/// Writes a signature that fits them: a macro, and an attribute on each or a subobject. An entry point in an include
/// gets its attribute there, under an #ifdef of the macro. Refuses, with the reason, unless the result reads as
/// intended.
Result<Action> generateInSource(const Analysis& analysis);

/// Likewise writes a signature of one new element.
Result<Action> startInSource(const Analysis& analysis, ElementKind kind);

} // namespace rootsig
