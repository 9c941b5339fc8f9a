#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "app/cli/shader_operands.h"
#include "core/base/format.h"
#include "core/fit/fit.h"
#include "core/model/conversion.h"
#include "core/output/export.h"

namespace rootsig::cli {
namespace {

/// Text is read as --rs-version says; a blob or metadata has its own, so there it can only mean a conversion.
Result<Signature> inTargetVersion(const FoundSignature& found, const Invocation& invocation) {
    const Dialect own = found.model().dialect;
    const bool hasOwnVersion = !found.frontEnd->isEditable() || found.frontEnd->isInStoredForm();
    const std::optional<Version> version =
        !invocation.convertTo && hasOwnVersion ? invocation.options.dialect.version : invocation.convertTo;
    if (!version || *version == own.version)
        return found.model();
    Conversion conversion =
        convert(found.model(),
                {*version, *version == Version::V1_2 ? Compiler::Clang
                                                     : invocation.options.dialect.compiler.value_or(own.compiler)});
    for (const Loss& loss : conversion.losses)
        say(formatted("{}: {}: in version {}, the {}\n", describe(found.placeOf(loss.element)),
                      invocation.allowLoss ? "warning" : "note", nameOf(*version), loss.what));
    if (!conversion.losses.empty() && !invocation.allowLoss)
        return failure(
            formatted("version {} cannot express all of this signature; add --allow-loss to convert it anyway",
                      nameOf(*version)));
    return std::move(conversion.signature);
}

} // namespace

Status runExport(const Invocation& invocation) {
    if (invocation.operands.size() != 1)
        return trouble("export takes one file");
    const std::string& path = invocation.operands.front();

    const auto loaded = loadChosenWithShaders(invocation);
    if (!loaded)
        return loaded.error();
    const FoundSignature& found = loaded->found();
    const std::vector<Variable> variables = variablesOf(found.fit);

    const ExportForm& form = *exportFormNamed(invocation.form.empty() ? "container" : invocation.form);
    const std::string ownName = found.name() == standardInputName ? "RootSig" : exportNameOf(found);
    const Result<std::string> bytes = inTargetVersion(found, invocation).and_then([&](const Signature& signature) {
        return form.write({signature, invocation.name.empty() ? ownName : invocation.name,
                           form.binary ? Remarks{} : found.remarks(), &variables, found.diagnostics});
    });
    if (!bytes)
        return refusal(path, bytes.error());
    if (refuseIfInput(invocation.depfile) != Status::Success || emit(*bytes, invocation.output) != Status::Success)
        return Status::Trouble;
    return invocation.depfile.empty() ? Status::Success : emitDepfile(invocation.output, invocation.depfile);
}

} // namespace rootsig::cli
