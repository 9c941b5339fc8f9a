#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "app/cli/shader_operands.h"
#include "core/base/format.h"
#include "core/edit/step_writer.h"
#include "core/learn/trace.h"
#include "core/shader/fit.h"

#include <algorithm>

namespace rootsig::cli {
namespace {

/// The named variables and registers; with none named, the shaders' variables, or else what the signature binds.
Result<std::vector<Variable>> wantedBy(const Invocation& invocation, std::vector<Variable> variables,
                                       const Signature& signature) {
    const Result<uint32_t> stage = parseWantedStage(invocation.stage);
    if (!stage)
        return failure(stage.error());
    if (invocation.operands.size() == 1) {
        if (invocation.shaders.empty())
            for (const Binding& binding : bindingsOf(signature))
                variables.push_back({{}, binding});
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
        wanted.push_back({{}, *registers});
    }
    return wanted;
}

} // namespace

Status runTrace(const Invocation& invocation) {
    auto chosen = loadChosen(invocation.operands.front(), invocation.entry, invocation.options);
    if (!chosen)
        return chosen.error();
    FoundSignature& found = chosen->analysis.signatures[chosen->index];
    const Signature& signature = found.model();
    const Result<std::vector<Variable>> wanted =
        loadShaders(invocation.shaders, invocation.options).and_then([&](const LoadedShaders& loaded) {
            found.report(checkFit(signature, loaded.shaders, subobjectNameOf(found)).findings, true);
            return wantedBy(invocation, variablesOf(loaded.shaders), signature);
        });
    if (!wanted)
        return trouble(wanted.error());
    const Remarks remarks = remarksOf(chosen->found());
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
