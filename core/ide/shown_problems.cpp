#include "core/ide/shown_problems.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/formats/cpp/reader/read_cpp.h"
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
    constexpr Rule ofSettings[]{Rule::ProjectSettings, Rule::TwinDrift, Rule::NoSignature};
    return std::ranges::count(ofSettings, problem.rule) != 0 && snapshot.holds(problem.place);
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
