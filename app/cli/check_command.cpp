#include "app/cli/commands.h"

#include "app/cli/apply_fixes.h"
#include "app/cli/check_lessons.h"
#include "app/cli/console.h"
#include "app/cli/output.h"
#include "app/cli/shader_operands.h"
#include "core/base/format.h"
#include "core/model/layout.h"
#include "core/output/report.h"
#include "core/output/report_fixes.h"

#include <algorithm>
#include <mutex>

namespace rootsig::cli {

namespace {

/// Says so where a file gives nothing to check, or nothing to hold the shaders against.
void reportUnchecked(Analysis& analysis, const Target& target) {
    const Result<const FoundSignature*> only = analysis.choose({});
    if (only || analysis.diagnostics.hasErrors() || (target.found && analysis.signatures.empty()))
        return;
    const Place start{analysis.input.file, {}};
    if (analysis.signatures.empty())
        analysis.diagnostics.add(Rule::NoSignature, start, only.error());
    if (!analysis.options.shaders.empty() &&
        std::ranges::none_of(analysis.signatures, [](const FoundSignature& found) { return found.fit != nullptr; }))
        analysis.diagnostics.add({Rule::UncheckedShader, Severity::Error, start,
                                  "the shaders cannot be checked: " + only.error() + " (-E, -D)"});
}

Status verdictOn(const std::vector<Diagnostic>& diagnostics, const Invocation& invocation) {
    if (std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) != 0)
        return Status::InputErrors;
    const auto warnings =
        static_cast<size_t>(std::ranges::count(diagnostics, Severity::Warning, &Diagnostic::severity));
    if (!invocation.warningsFail || warnings == 0)
        return Status::Success;
    say(formatted("rootsig: failed on {} (-Werror)\n", counted(warnings, "warning")));
    return Status::InputErrors;
}

} // namespace

Status runCheck(const Invocation& given) {
    Invocation invocation = given;
    const std::vector<FileSummary> lessons = checkLessons(invocation.operands);
    if (invocation.operands.empty())
        invocation.entry.clear();
    const Result<LoadedShaders> loaded = loadShaders(invocation.shaders, invocation.options);
    if (!loaded)
        return trouble(loaded.error());
    std::optional<Chosen> global;
    if (!invocation.global.empty()) {
        auto chosen = loadChosen(invocation.global, {}, invocation.options);
        if (!chosen)
            return chosen.error();
        invocation.options.partners = {global.emplace(std::move(*chosen)).found()};
    }
    if (!loaded->shaders.empty())
        invocation.options.shaders = {{loaded->shaders, invocation.entry}};
    if (invocation.fix && applyFixes(invocation) != Status::Success)
        return Status::Trouble;
    const auto summaryOf = [&](const Analysis& analysis) {
        return invocation.format == "text" ? summarise(analysis) : summariseWithFixes(analysis);
    };
    std::mutex mutex;
    // By where they are declared, so that the order of threads makes no difference.
    std::map<std::string, FoundSignature> locals;
    Result<std::vector<FileSummary>> files =
        summariseOperands(invocation, [&](Analysis& analysis, const Target& target) {
            // It has to bind only what none of the local ones does, so it comes last.
            if (global && !loaded->shaders.empty() && isSameFile(target.path, invocation.global))
                return FileSummary{};
            reportUnchecked(analysis, target);
            FileSummary summary = summaryOf(analysis);
            const std::scoped_lock lock(mutex);
            for (const FoundSignature& found : analysis.signatures)
                if (global && found.fit && isLocal(found.model()))
                    locals.emplace(describe(found.declarations.front().place), found);
            return summary;
        });
    if (!files)
        return trouble(files.error());
    if (global && !loaded->shaders.empty()) {
        Options options = global->analysis.options;
        options.shaders = {{loaded->shaders}};
        for (auto& [place, local] : locals)
            options.partners.push_back(std::move(local));
        files->push_back(summaryOf(analyse(global->analysis.input, options)));
    }
    files->insert(files->end(), lessons.begin(), lessons.end());
    files->push_back({{}, {}, {}, loaded->diagnostics.all()});
    const std::vector<Diagnostic> diagnostics = withOptionHints(distinctDiagnostics(*files));
    std::string report;
    if (invocation.format == "json")
        report = reportAsJson(diagnostics);
    else if (invocation.format == "sarif")
        report = reportAsSarif(diagnostics);
    else
        report = reportAsText(diagnostics);
    return std::max({emit(report, invocation.output), reportFailures(*files), verdictOn(diagnostics, invocation)});
}

} // namespace rootsig::cli
