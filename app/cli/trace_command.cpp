#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "app/cli/shader_operands.h"
#include "core/base/format.h"
#include "core/explain/trace.h"
#include "core/fit/fit.h"
#include "core/formats/hlsl/dxc_macros.h"
#include "core/model/element_variables.h"

#include <algorithm>

namespace rootsig::cli {
namespace {

/// That of --stage, or else of the profile. No profile's stage sees a local signature.
Result<uint32_t> stageOf(const Invocation& invocation, const Chosen& chosen) {
    if (!invocation.stage.empty())
        return parseWantedStage(invocation.stage);
    const std::optional<Profile> profile = parseProfile(chosen.analysis.options.environment.profile);
    if (!profile || isLocal(chosen.found().model()))
        return visibility::all;
    return visibilityOf(stageNumbered(static_cast<uint32_t>(profile->stage)));
}

/// The named variables and registers; with none named, the shaders' variables, or else what the signature binds.
Result<std::vector<Variable>> wantedBy(const Invocation& invocation, std::vector<Variable> variables,
                                       const Chosen& chosen) {
    const Result<uint32_t> stage = stageOf(invocation, chosen);
    if (!stage)
        return failure(stage.error());
    if (invocation.operands.size() == 1) {
        if (!invocation.shaders.empty())
            return variables;
        const Signature& signature = chosen.found().model();
        const bool isDenied = (signature.rootFlags() & rootFlag::denying(*stage)) != 0;
        for (Binding binding : bindingsOf(signature)) {
            if (binding.visibility == visibility::all && !isDenied)
                binding.visibility = *stage;
            variables.push_back({{}, binding});
        }
        return variables;
    }
    std::vector<Variable> wanted;
    for (const std::string& word : std::span(invocation.operands).subspan(1)) {
        const size_t before = wanted.size();
        std::ranges::copy_if(variables, std::back_inserter(wanted),
                             [&](const Variable& variable) { return variable.name == word; });
        if (wanted.size() > before)
            continue;
        const Result<Binding> registers = parseWantedRegisters(word, *stage);
        if (!registers)
            return failure(variables.empty()
                               ? registers.error()
                               : formatted("{} is neither a register nor a variable of the shaders", inQuotes(word)));
        wanted.push_back(nameRegister(*registers, variables));
    }
    return wanted;
}

} // namespace

Status runTrace(const Invocation& given) {
    Invocation invocation = given;
    invocation.options.sourceReading = SourceReading::ToCheck;
    auto loaded = loadChosenWithShaders(invocation, {.mayHaveUnknowns = true});
    if (!loaded)
        return loaded.error();
    const Chosen& chosen = *loaded;
    const FoundSignature& found = chosen.found();
    const Signature& signature = found.model();
    const Result<std::vector<Variable>> wanted = wantedBy(invocation, variablesOf(found.fit), chosen);
    if (!wanted)
        return trouble(wanted.error());
    const Remarks remarks = found.remarks();
    const RegisterFinder finder(signature);
    std::vector<std::string> texts;
    Status status = Status::Success;
    for (const Variable& variable : *wanted) {
        RegisterTrace trace = traceVariable(finder, variable, remarks);
        if (!trace.route || noteMisfit(trace, found.diagnostics))
            status = Status::InputErrors;
        texts.push_back(traceText(trace));
    }
    return std::max(status, emit(joined(texts, "\n"), invocation.output));
}

} // namespace rootsig::cli
