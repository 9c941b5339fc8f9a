#pragma once

#include "core/model/binding_call.h"
#include "core/model/front_end.h"
#include "core/preprocessor/environment.h"
#include "core/rules/diagnostic.h"

namespace rootsig {

struct Finding;
struct Fit;

/// One signature of a file, read and judged.
struct FoundSignature : ReadSignature {
    Diagnostics diagnostics = {};
    /// For a macro that is only used as a piece of another signature, that one's name.
    std::string partOf = {};
    /// Empty unless `addOtherBranches` brought it from a branch that the options leave out.
    Selection selection = {};
    /// Null if it has no shaders. See core/fit/fit.h.
    std::shared_ptr<const Fit> fit = {};
    /// Those that are known to set its parameters.
    std::vector<BindingCall> calls = {};

    /// Adds findings as diagnostics, less those that may only follow from text that could not be read.
    void report(const std::vector<Finding>& findings, bool areMisfits = false);
};

} // namespace rootsig
