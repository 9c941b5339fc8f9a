#include "core/ide/shown_problems.h"

#include "core/analysis/branches.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/formats/cpp/reader/read_cpp.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/ide/cursor.h"
#include "core/shader/shader.h"

#include <algorithm>

namespace rootsig {
namespace {

bool isOurs(const Snapshot& snapshot, const Diagnostic& problem) {
    const Analysis& analysis = snapshot.analysis;
    if (!analysis.signatures.empty() || !analysis.input.isSource() || problem.isMisfit)
        return true;
    if (problem.rule == Rule::InputLimit)
        return mayBuildSignature(analysis.input.file->content());
    return (problem.rule == Rule::ProjectSettings || problem.rule == Rule::TwinDrift) && snapshot.holds(problem.place);
}

/// For a problem that has no mark in the text.
Span standInFor(const Snapshot& snapshot, const Diagnostic& problem) {
    const Analysis& analysis = snapshot.analysis;
    std::vector<Place> places;
    std::ranges::transform(problem.shaders, std::back_inserter(places), &RelatedPlace::place);
    for (const FoundSignature& found : analysis.signatures)
        if (!problem.signature || problem.signature == analysis.indexOf(found))
            std::ranges::transform(found.declarations, std::back_inserter(places), &Declaration::place);
    std::ranges::transform(analysis.entryPoints, std::back_inserter(places), &Shader::entryPlace);
    const auto own = std::ranges::find(places, analysis.input.file, &Place::file);
    return own == places.end() ? Span() : own->span;
}

} // namespace

Diagnostics problemsWithoutDefines(const Analysis& analysis) {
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

std::vector<ShownProblem> shownProblemsOf(const Snapshot& snapshot) {
    std::vector<ShownProblem> all;
    for (const Diagnostic& problem : snapshot.problems) {
        const std::vector<Span> marks = markedSpans(snapshot, problem);
        // Advice on a shared signature would be repeated in every shader.
        const bool isMinor =
            problem.severity == Severity::Note || (problem.isMisfit && problem.severity != Severity::Error);
        if (!isOurs(snapshot, problem) || (marks.empty() && isMinor))
            continue;
        ShownProblem& shown = all.emplace_back(ShownProblem{
            &problem, marks.empty() ? standInFor(snapshot, problem) : marks.back(), problem.message, problem.related});
        shown.related.insert(shown.related.end(), problem.shaders.begin(), problem.shaders.end());
        if (snapshot.holds(problem.place))
            continue;
        const auto& [file, span] = problem.place;
        shown.related.insert(shown.related.begin(), {problem.place, "the problem is here"});
        if (marks.empty())
            shown.message =
                formatted("{}:{}: {}", fileNameOf(file->path()), file->lineColumn(span.begin).line, problem.message);
    }
    return all;
}

} // namespace rootsig
