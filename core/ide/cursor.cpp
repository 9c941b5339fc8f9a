#include "core/ide/cursor.h"

#include "core/formats/hlsl/signature_string.h"
#include "core/ide/cpp_stretches.h"

namespace rootsig {
namespace {

size_t distanceOf(size_t offset, Span span) {
    return offset < span.begin ? span.begin - offset : offset - std::min(offset, span.end);
}

/// Among the statements on the cursor's line the nearest, and in that the element whose values are nearest.
std::optional<ElementPath> elementInCpp(const FoundSignature& found, const SourceFile& file, size_t offset) {
    const Span line = file.lineAt(offset);
    std::vector<CppStretch> stretches = cppStretchesOf(found, file);
    const auto isOffLine = [&](Span span) { return span.end < line.begin || span.begin > line.end; };
    std::erase_if(stretches, [&](const CppStretch& stretch) { return isOffLine(stretch.statement); });
    const auto nearest = std::ranges::min_element(stretches, {}, [&](const CppStretch& stretch) {
        return std::tuple(distanceOf(offset, stretch.statement), isOffLine(stretch.values),
                          distanceOf(offset, stretch.values), stretch.values.size());
    });
    return nearest == stretches.end() ? std::nullopt : std::optional(nearest->path);
}

} // namespace

const FoundSignature* signatureAt(const Analysis& analysis, size_t offset, const FoundSignature* shown) {
    const SourceFile& file = *analysis.input.file;
    const auto isOnLine = [&](const Declaration& declaration) {
        return declaration.place.file.get() == &file && file.lineAt(declaration.place.span.begin).touches(offset);
    };
    const auto isAtCursor = [&](const FoundSignature& found) {
        return stringOf(found).map.offsetAt(file, offset) || std::ranges::any_of(found.declarations, isOnLine) ||
               (found.frontEnd->isInStoredForm() && elementInCpp(found, file, offset));
    };
    if (shown && isAtCursor(*shown))
        return shown;
    for (const bool whole : {true, false})
        for (const FoundSignature& found : analysis.signatures)
            if (found.partOf.empty() == whole && isAtCursor(found))
                return &found;
    if (shown && isInBuilder(*shown, file, offset))
        return shown;
    for (const FoundSignature& found : analysis.signatures)
        if (isInBuilder(found, file, offset))
            return &found;
    return nullptr;
}

std::optional<ElementPath> elementAt(const FoundSignature& found, const SourceFile& file, size_t offset) {
    if (found.frontEnd->isInStoredForm())
        return elementInCpp(found, file, offset);
    if (const std::optional<size_t> inString = stringOf(found).map.offsetAt(file, offset))
        if (const std::optional<ElementPath> path = found.parsed.pathAt(*inString))
            return path;
    const Span line = file.lineAt(offset);
    std::optional<ElementPath> nearest;
    size_t shortest = SIZE_MAX;
    forEachNode(found.parsed.syntax, [&](const ElementSyntax& node, const ElementPath& path) {
        for (const Span edge : {node.keyword, Span::at(node.span.end)}) {
            const Place place = found.frontEnd->placeOf(edge);
            const size_t at = place.span.begin;
            const size_t distance = at < offset ? offset - at : at - offset;
            if (place.file.get() == &file && line.touches(at) && distance < shortest) {
                shortest = distance;
                nearest = path;
            }
        }
    });
    return nearest;
}

std::vector<Span> spansOf(const FoundSignature& found, const ElementPath& path, const SourceFile& file) {
    if (!found.frontEnd->isInStoredForm()) {
        const Place place = found.frontEnd->placeOf(nodeAt(found.parsed.syntax, path).span);
        return place.file.get() == &file ? std::vector{place.span} : std::vector<Span>();
    }
    const std::vector<CppStretch> stretches = cppStretchesOf(found, file);
    const auto isOwn = [&](const CppStretch& stretch) { return stretch.path == path || stretch.path.root() == path; };
    // The values of the other elements, by statement. Those of a loop's body are the same for all its rounds.
    std::map<Span, Span> others;
    for (const CppStretch& stretch : stretches)
        if (!isOwn(stretch))
            others[stretch.statement] = stretch.values;
    std::vector<Span> spans;
    for (const CppStretch& stretch : stretches) {
        const auto other = others.find(stretch.statement);
        if (isOwn(stretch))
            spans.push_back(other == others.end() || other->second == stretch.values ? stretch.statement
                                                                                     : stretch.values);
    }
    return spans;
}

std::pair<int, int> markedRange(const Snapshot& snapshot, Span span) {
    const int begin = snapshot.positions.toUtf16(span.begin);
    if (!span.empty())
        return {begin, snapshot.positions.toUtf16(span.end)};
    const bool endsLine = snapshot.analysis.input.file->lineAt(span.begin).end == span.begin;
    return endsLine ? std::pair(begin - 1, begin) : std::pair(begin, begin + 1);
}

std::vector<Span> markedSpans(const Snapshot& snapshot, const Diagnostic& problem) {
    if (snapshot.holds(problem.place))
        return {problem.place.span};
    std::vector<Span> spans;
    for (const RelatedPlace& related : problem.related)
        if (problem.isMisfit && snapshot.holds(related.place))
            spans.push_back(related.place.span);
    return spans;
}

std::vector<const Diagnostic*> problemsAt(const Snapshot& snapshot, size_t offset) {
    const int position = snapshot.positions.toUtf16(offset);
    const auto isTouched = [&](Span span) {
        const auto [begin, end] = markedRange(snapshot, span);
        return begin <= position && position <= end;
    };
    std::vector<const Diagnostic*> problems;
    for (const Diagnostic& problem : snapshot.problems)
        if (std::ranges::any_of(markedSpans(snapshot, problem), isTouched))
            problems.push_back(&problem);
    std::ranges::stable_sort(problems, {}, [](const Diagnostic* problem) { return problem->place.span.size(); });
    return problems;
}

} // namespace rootsig
