#include "core/ide/project_snapshot.h"

#include "core/analysis/branches.h"
#include "core/analysis/project_settings.h"
#include "core/analysis/readers.h"
#include "core/analysis/shader_folder.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/base/setting.h"
#include "core/diff/twin_drift.h"

#include <algorithm>
#include <utility>

namespace rootsig {
namespace {

/// Gives calling code the signature that it sets, so that what is wrong with a call shows at the call.
void addCalledSignature(Analysis& analysis, Options options) {
    const std::string path = absolutePath(analysis.input.file->path());
    const auto callers = std::ranges::find_if(analysis.options.callers, [&](const Pairing& pairing) {
        return std::ranges::any_of(pairing.files,
                                   [&](const std::string& files) { return matchesPattern(path, files); });
    });
    if (callers == analysis.options.callers.end())
        return;
    options.sourceReading = SourceReading::Never;
    options.wantedMacro = callers->name;
    const Result<Analysis> other = analyseOpenOrSaved(callers->signature, options);
    if (!other)
        return;
    analysis.includes.push_back(other->input.file);
    analysis.includes.insert(analysis.includes.end(), other->includes.begin(), other->includes.end());
    const Result<const FoundSignature*> called = other->choose(callers->name);
    if (!called)
        return;
    // Its own problems show in its own file.
    Diagnostics& problems = analysis.signatures.emplace_back(**called).diagnostics = {};
    const Setting thisFileAlone(analysis.options.callers, {{callers->signature, callers->name, {path}}});
    checkGivenCalls(analysis);
    problems.switchOff(analysis.options.switchedOff);
}

/// A note stands for each error that shows only that the build has to define something.
Diagnostics problemsOf(const Analysis& analysis) {
    std::optional<Diagnostics> ofAllBranches;
    const auto isInAllBranches = [&](const Diagnostic& problem) {
        if (!ofAllBranches) {
            Analysis all = analysis;
            all.options.sourceReading = SourceReading::Never;
            addOtherBranches(all);
            ofAllBranches = all.problems();
        }
        return std::ranges::count(*ofAllBranches, problem.place, &Diagnostic::place) != 0;
    };
    Diagnostics problems;
    for (Diagnostic problem : analysis.problems()) {
        if (problem.rule == Rule::NotAString && problem.signature) {
            const std::vector<std::string>& tested = stringOf(analysis.signatures[*problem.signature]).testedMacros;
            if (!tested.empty() && !isInAllBranches(problem)) {
                problem.severity = Severity::Note;
                problem.message += formatted("; to check it here, define {} in the settings", listed(tested, "or"));
            }
        }
        problems.add(std::move(problem));
    }
    return problems;
}

} // namespace

SnapshotPtr snapshotInProject(const Input& input, Options options, CallersOf callers) {
    const ProjectSettings* settings = options.settings->settingsFor(input.file->path());
    const bool sparesCallers = callers == CallersOf::OwnSignatures && input.kind == InputKind::Source && settings &&
                               !settings->options.callers.empty();
    options.fallBackOnIncludes = false;
    options.sourceReading = sparesCallers ? SourceReading::ToCheck : SourceReading::Always;
    Analysis analysis = analyseInProject(input, options);
    // Its entry points have not been read, and may want a signature.
    if (sparesCallers && analysis.signatures.empty())
        return snapshotInProject(input, std::move(options), CallersOf::AllSignatures);
    addTwinDrift(analysis);
    if (analysis.signatures.empty())
        addCalledSignature(analysis, std::move(options));
    Diagnostics problems = problemsOf(analysis);
    return std::make_shared<const Snapshot>(Snapshot{.analysis = std::move(analysis), .problems = std::move(problems)});
}

void addProblemsOfCalls(Analysis& analysis, const Options& options) {
    if (!analysis.signatures.empty())
        return;
    addCalledSignature(analysis, options);
    for (const FoundSignature& called : std::exchange(analysis.signatures, {}))
        for (const Diagnostic& problem : called.diagnostics)
            analysis.diagnostics.add({.rule = problem.rule,
                                      .severity = problem.severity,
                                      .place = problem.place,
                                      .message = problem.message,
                                      .related = problem.related,
                                      .isMisfit = problem.isMisfit});
}

bool lacksCallers(const Snapshot& snapshot) {
    return snapshot.analysis.options.sourceReading != SourceReading::Always;
}

} // namespace rootsig
