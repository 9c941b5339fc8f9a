#include "core/edit/step_writer.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/edit/line_shape.h"
#include "core/text/formatter.h"

namespace rootsig {
namespace {

/// Nothing but comments, white space and continuations.
bool isTrivia(std::string_view text) {
    for (size_t at = 0; at < text.size(); at = std::max(at + 1, skipComment(text, at)))
        if (skipComment(text, at) == at && !isSpace(text[at]) && text[at] != '\\')
            return false;
    return true;
}

/// Rewrites the body of a macro that is made of literals alone.
void tidyMacro(const FoundSignature& found, Rewriter& rewriter) {
    const Declaration& macro = found.declarations.front();
    const std::string_view file = macro.place.file->content();
    const std::vector<Segment>& segments = found.source.map.segments();
    const auto refuse = [&] { rewriter.refuse("only a macro that is made of string literals alone can be formatted"); };
    if (macro.kind != DeclarationKind::Macro)
        return refuse();

    std::vector<PlacedComment> comments;
    size_t at = macro.place.span.end;
    for (const Segment& segment : segments) {
        if (segment.synthetic || segment.macro != macro.name)
            return refuse();
        Span gap{at, segment.place.span.begin};
        if (gap.of(file).ends_with('"'))
            --gap.end;
        if (!gap.empty() && file[gap.begin] == '"')
            ++gap.begin;
        if (!isTrivia(gap.of(file)))
            return refuse();
        collectComments(file, gap, segment.text.begin, comments);
        at = segment.place.span.end;
    }
    const Tail tail = tailAfter(file, at, ',', Host::Hlsl);
    if (!tail.lineEnd)
        return refuse();
    if (tail.comment)
        collectComments(file, *tail.comment, found.source.text.size(), comments);

    std::vector<Line> lines = tidyLines(found.source, found.parsed, comments);
    // Another signature may append to this one, and count on the comma.
    const auto lastCode =
        std::ranges::find_if(lines.rbegin(), lines.rend(), [](const Line& line) { return !line.code.empty(); });
    if (lastCode != lines.rend() && found.parsed.syntax.back().comma)
        lastCode->code += ',';
    const std::string_view lineBreak = lineBreakOf(file);
    const TextEdit edit = narrowed(file, {{macro.place.span.end, tail.comment ? tail.comment->end : tail.codeEnd},
                                          formatted(" \\{}{}", lineBreak, asLiterals(lines, true, lineBreak))});
    rewriter.replaceInFile(macro.place.file, edit.span, edit.text);
}

} // namespace

void writeTidied(const FoundSignature& found, Rewriter& rewriter) {
    if (!found.wellFormed) {
        rewriter.refuse("the text has syntax errors; mend them first");
    } else if (found.source.host == Host::Hlsl) {
        tidyMacro(found, rewriter);
    } else {
        const std::string_view text = found.source.text;
        std::vector<PlacedComment> comments;
        collectComments(text, {0, text.size()}, std::nullopt, comments);
        const TextEdit edit = narrowed(
            text, {{0, text.size()}, asBareText(tidyLines(found.source, found.parsed, comments), lineBreakOf(text))});
        rewriter.replace(edit.span, edit.text);
    }
}

} // namespace rootsig
