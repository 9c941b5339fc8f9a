#pragma once

#include "core/ide/assist.h"
#include "core/model/variable.h"

/// Between the variables in a shader's text and the elements that feed them.
namespace rootsig {

struct FedVariable {
    const FoundSignature* signature = nullptr;
    ElementPath element;
    /// With the visibility of a stage that uses it.
    Binding binding;
};

/// What feeds the variable that the cursor touches. Of several signatures, `shown` comes first.
std::optional<FedVariable> fedVariableAt(const Snapshot& snapshot, size_t offset,
                                         const FoundSignature* shown = nullptr);

/// The variables that the element feeds, or for a table its ranges. They point into its fit.
std::vector<const Resource*> resourcesFedBy(const FoundSignature& found, const ElementPath& path);

/// Where the text names them.
std::vector<Span> mentionsOf(const Snapshot& snapshot, const FoundSignature& found, const ElementPath& path);

/// The root parameter, slot and call of the variable at the offset, in each signature that has to feed it.
std::vector<Help> variableHelpAt(const Snapshot& snapshot, size_t offset);

/// Those of the attached shaders alone, which are the ones that name elements in generated code.
std::vector<Variable> attachedVariablesOf(const Analysis& analysis, const FoundSignature& found);

} // namespace rootsig
