#pragma once

#include "core/fit/fit.h"

/// A fit as people read it: what is wrong first, with files and table slots.
namespace rootsig {

struct MatrixCell {
    /// The shaders of the stage that use the variable.
    std::vector<const Shader*> users = {};
    /// "slot 3", "slots 0-2" or "slots 4 and up"; empty unless a table feeds it at a known offset.
    std::string heapSlots = {};
};

struct MatrixRow {
    const FitRow* row = nullptr;
    /// One for each of the fit's stages.
    std::vector<MatrixCell> cells = {};

    /// In any stage.
    std::vector<const Shader*> users() const;
};

/// It points into the fit.
struct FitMatrix {
    /// Errors, then warnings, then the others, each in the order of their registers.
    std::vector<MatrixRow> rows = {};
    /// For each of the fit's stages.
    std::vector<std::vector<const Shader*>> shaders = {};
};

FitMatrix matrixOf(const Signature& signature, const Fit& fit);

/// "a.cso, b.hlsl(main) and 3 more".
std::string describeFiles(const std::vector<const Shader*>& shaders, size_t mostNamed);

} // namespace rootsig
