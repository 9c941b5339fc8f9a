#pragma once

#include "core/fit/consumers.h"
#include "core/model/steps.h"
#include "core/rules/finding.h"

namespace rootsig {

/// From best to worst. Where several shaders of a stage use a variable, its cell shows the worst. `Unknown` is for
/// a variable whose fit hangs on an unknown part of the signature.
enum class FeedState : uint8_t { Unused, FedByLibrary, Fed, Unknown, Broken };

/// How one stage gets one variable.
struct Feed {
    FeedState state = FeedState::Unused;
    /// The element that feeds it, or when it is broken the one to look at.
    std::optional<ElementPath> element = {};
    /// Why it is broken, or which of a library's own signatures feeds it.
    std::string note = {};
    /// The index of the finding that says so.
    std::optional<size_t> finding = {};
};

struct FitRow {
    Resource resource;
    /// One for each of the fit's stages.
    std::vector<Feed> feeds;
};

struct Fit {
    std::vector<ShaderPtr> shaders;
    Findings findings = {};
    /// The columns of the matrix, in pipeline order.
    std::vector<Stage> stages = {};
    std::vector<FitRow> rows = {};

    const Finding* firstError() const;
};

/// Those of the fit's shaders; none for null.
std::vector<Variable> variablesOf(const std::shared_ptr<const Fit>& fit);

/// Holds a signature against shaders. If a library has a subobject called `name`, the signature stands in for it.
/// `partners` are of the other kind, local or global. What is wrong with them is left to their own checks.
Fit checkFit(const Signature& signature, Shaders shaders, std::string_view name = {},
             std::span<const GivenSignature> partners = {});

} // namespace rootsig
