#pragma once

#include "core/model/route.h"
#include "core/model/variable.h"
#include "core/rules/diagnostic.h"
#include "core/text/printer.h"

namespace rootsig {

/// One stop on the way from the application to the shader.
struct TraceStep {
    enum class Kind : uint8_t { Call, Parameter, Slot, Resource, StaticSampler, Register };

    Kind kind = Kind::Call;
    std::string title;
    /// A sentence or two; for `Call`, a C++ statement.
    std::string detail;
    std::optional<ElementPath> element = {};
    /// The shader gets here by following a pointer from the step before.
    bool indirect = false;
};

/// An element that almost serves the register.
struct MissNote {
    ElementPath element;
    std::string reason;
};

struct RegisterTrace {
    Variable wanted;
    /// The outcome in a sentence; with no route, the reason.
    std::string summary = {};
    std::optional<Route> route = {};
    /// With no route, only the register.
    std::vector<TraceStep> steps = {};
    /// The likeliest first.
    std::vector<MissNote> nearMisses = {};
    /// There is no route, but an unknown part of the signature may give one.
    bool isUnknown = false;
};

/// Follows a variable's first register. For a bare register, pass `{"", *parseWantedRegisters(text, stage)}`.
RegisterTrace traceVariable(const RegisterFinder& finder, const Variable& wanted, const Remarks& remarks = {});

/// Adds to the summary why the element on the path does not suit an attached shader. Returns whether it does not.
bool noteMisfit(RegisterTrace& trace, const Diagnostics& problems);

/// For the terminal; ends with a line break.
std::string traceText(const RegisterTrace& trace);

} // namespace rootsig
