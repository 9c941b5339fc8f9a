#include "core/output/report.h"

#include "core/analysis/folder_scan.h"
#include "core/base/format.h"
#include "core/base/strings.h"

namespace rootsig {
namespace {

/// The source line, cut to a window around the place, with the place underlined.
std::string excerpt(const Place& place) {
    constexpr size_t margin = 100;
    if (place.file->isBinary())
        return {};
    const std::string_view text = place.file->content();
    const Span line = place.file->lineAt(place.span.begin);
    if (line.empty())
        return {};
    const size_t at = std::min(place.span.begin, line.end);
    const size_t begin =
        at - line.begin > margin ? skipWhile(text.substr(0, at), at - margin, isContinuationByte) : line.begin;
    const size_t end = line.end - at > margin ? skipWhile(text, at + margin, isContinuationByte) : line.end;
    const std::string before = (begin > line.begin ? "..." : "") + printable(Span{begin, at}.of(text));
    std::string underline;
    for (const char c : before)
        if (!isContinuationByte(c))
            underline += c == '\t' ? c : ' ';
    const size_t width = characterCount(Span{at, std::clamp(place.span.end, at, end)}.of(text));
    underline.append("^").append(std::max<size_t>(width, 1) - 1, '~');
    return formatted("    {}{}{}\n    {}\n", before, printable(Span{at, end}.of(text)), end < line.end ? "..." : "",
                     underline);
}

std::string listLine(const FileSummary& file, const SignatureSummary& signature) {
    std::vector<std::string> names;
    // The first declaration that the file itself makes says where; the macro may be in an include.
    const Declaration* own = nullptr;
    for (const Declaration& declaration : signature.declarations) {
        names.push_back(formatted("{} ({})", declaration.name.empty() ? "unnamed" : printable(declaration.name),
                                  nameOf(declaration.kind)));
        if (!own && declaration.place.file->path() == file.path)
            own = &declaration;
    }
    std::string text = formatted("{}: {}: version {}, {}", own ? describe(own->place) : file.path, joined(names, ", "),
                                 nameOf(signature.dialect.version), signature.describeCost());
    if (signature.hasUnknowns)
        text += ", partly unknown";
    if (!signature.partOf.empty())
        text += formatted(", part of {}", signature.partOf);
    if (!signature.selection.empty())
        text += formatted(", with {}", printable(describe(signature.selection)));
    for (const Severity severity : {Severity::Error, Severity::Warning})
        if (signature.count(severity) != 0)
            text += ", " + counted(signature.count(severity), nameOf(severity));
    return text;
}

} // namespace

std::string reportAsText(std::span<const Diagnostic> diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += formatted("{}: {}: {} [{}]\n{}", describe(diagnostic.place), nameOf(diagnostic.severity),
                          diagnostic.message, specOf(diagnostic.rule).id, excerpt(diagnostic.place));
        for (const RelatedPlace& related : diagnostic.related)
            text += formatted("{}: note: {}\n{}", describe(related.place), related.message, excerpt(related.place));
    }
    return text;
}

std::string listAsText(const std::vector<FileSummary>& files) {
    std::string text;
    for (const FileSummary& file : files)
        for (const SignatureSummary& signature : file.signatures)
            text += listLine(file, signature) + '\n';
    return text;
}

} // namespace rootsig
