#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "core/output/report.h"

#include <algorithm>

namespace rootsig::cli {
namespace {

/// Keeps only the signature that -E names, and says so if a file that the user named has none.
void narrow(Analysis& analysis, const Target& target, const std::string& entry) {
    const Result<const FoundSignature*> chosen = analysis.choose(entry);
    if (!entry.empty())
        std::erase_if(analysis.signatures, [&](const FoundSignature& found) {
            return !found.isNamed(entry) && !found.isDeclaredAs(DeclarationKind::File);
        });
    if (!analysis.signatures.empty() || analysis.diagnostics.hasErrors())
        return;
    if (target.found)
        analysis.diagnostics = {};
    else if (!chosen)
        analysis.diagnostics.add({Rule::NoSignature,
                                  entry.empty() ? Severity::Warning : Severity::Error,
                                  {analysis.input.file, {}},
                                  chosen.error()});
}

} // namespace

Status runCheck(const Invocation& invocation) {
    const Result<std::vector<FileSummary>> files = summariseOperands(
        invocation, [&](Analysis& analysis, const Target& target) { narrow(analysis, target, invocation.entry); });
    if (!files)
        return trouble(files.error());
    const std::vector<Diagnostic> diagnostics = distinctDiagnostics(*files);
    std::string report;
    if (invocation.format == "json")
        report = reportAsJson(diagnostics);
    else if (invocation.format == "sarif")
        report = reportAsSarif(diagnostics);
    else
        report = reportAsText(diagnostics);
    const bool hasErrors = std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) != 0;
    return std::max(
        {emit(report, invocation.output), reportFailures(*files), hasErrors ? Status::InputErrors : Status::Success});
}

} // namespace rootsig::cli
