#include "core/ide/comments.h"

#include "core/base/strings.h"
#include "core/formats/hlsl/writer/rewriter.h"
#include "core/ide/logical_line.h"
#include "core/preprocessor/pp_lexer.h"

namespace rootsig {
namespace {

struct CommentedLine {
    size_t begin = 0;
    /// Without the blanks around it.
    Span code;
    /// Lines that are joined to it stay as they are. Then `code` lacks the backslash too.
    bool isPartOfMore = false;
    /// A literal that is continued over lines is closed before the comment, and opened again after it.
    std::string_view opener = "/*";
    std::string_view closer = "*/";
};

Span withoutBlanks(std::string_view text, Span span) {
    const size_t begin = skipWhile(text.substr(0, span.end), span.begin, isBlank);
    return {begin, std::max(begin, skipBackWhile(text, span.end, isBlank))};
}

/// Whole lines, from the start of the first to the end of the last.
Span linesFor(std::string_view text, Span selection, Host host) {
    const size_t last = selection.empty() ? selection.end : beforeLineBreak(text, selection.end);
    Span lines{lineStartAt(text, selection.begin), lineEndAt(text, last)};
    if (host == Host::Bare)
        return lines;
    const auto headOf = [&](Span logical) { return text.substr(skipWhile(text, logical.begin, isBlank)); };
    if (const Span first = logicalLineAt(text, lines.begin); headOf(first).starts_with("//"))
        lines.begin = first.begin;
    if (const Span final = logicalLineAt(text, lines.end);
        final.begin >= lines.begin && (headOf(final).starts_with('#') || headOf(final).starts_with("//")))
        lines.end = final.end;
    return lines;
}

std::vector<Span> literalsIn(const SourcePtr& file, Span span) {
    std::vector<Span> literals;
    TextPool pool;
    PpLexer lexer(file, span.begin, span.end, pool);
    for (PpToken token = lexer.next(); token.kind != PpKind::End; token = lexer.next())
        if (token.kind == PpKind::String)
            literals.push_back({token.begin, token.end});
    return literals;
}

/// Those that are not empty.
std::vector<CommentedLine> linesIn(const SourcePtr& file, Span chosen, Host host) {
    const std::string_view text = file->content();
    std::vector<CommentedLine> lines;
    std::optional<Span> logical;
    std::vector<Span> literals;
    const auto isInLiteral = [&](size_t offset) {
        const auto literal = std::ranges::upper_bound(literals, offset, {}, &Span::end);
        return literal != literals.end() && literal->begin < offset;
    };
    for (size_t begin = chosen.begin; begin < chosen.end; begin = afterLineBreak(text, lineEndAt(text, begin))) {
        const size_t end = lineEndAt(text, begin);
        CommentedLine line{begin, withoutBlanks(text, {begin, end})};
        const bool startsLogical = host == Host::Hlsl && (!logical || begin > logical->end);
        if (startsLogical)
            logical = logicalLineAt(text, begin);
        line.isPartOfMore = logical && (logical->begin < chosen.begin || logical->end > chosen.end);
        if (line.isPartOfMore) {
            if (startsLogical)
                literals = literalsIn(file, *logical);
            if (end < logical->end)
                line.code = withoutBlanks(text, {begin, line.code.end - 1});
            line.opener = isInLiteral(line.code.begin) ? "\"/*" : "/*";
            line.closer = isInLiteral(line.code.end) ? "*/\"" : "*/";
        }
        if (!line.code.empty())
            lines.push_back(line);
    }
    return lines;
}

bool isInBlockComment(std::string_view code, const CommentedLine& line) {
    return line.isPartOfMore && code.starts_with(line.opener) && code.ends_with(line.closer) &&
           code.find("*/", line.opener.size()) == code.size() - line.closer.size();
}

/// Block comments do not nest, so a backslash goes between the two characters of each `/*` and `*/` within one.
void changeInnerComments(std::string_view text, Span code, bool hide, TextEdits& edits) {
    for (size_t at = code.begin; at < code.end; ++at) {
        if (text[at] != '/' && text[at] != '*')
            continue;
        const size_t next = skipWhile(text.substr(0, code.end), at + 1, [](char c) { return c == '\\'; });
        if (next == code.end || text[next] != (text[at] == '/' ? '*' : '/'))
            continue;
        if (hide)
            edits.push_back({Span::at(at + 1), "\\"});
        else if (next > at + 1)
            edits.push_back({{at + 1, at + 2}, {}});
    }
}

void addComment(std::string_view text, const CommentedLine& line, size_t indent, TextEdits& edits) {
    if (!line.isPartOfMore) {
        edits.push_back({Span::at(line.begin + indent), "// "});
        return;
    }
    edits.push_back({Span::at(line.code.begin), std::string(line.opener) + ' '});
    changeInnerComments(text, line.code, true, edits);
    edits.push_back({Span::at(line.code.end), ' ' + std::string(line.closer)});
}

void removeComment(std::string_view text, const CommentedLine& line, TextEdits& edits) {
    const bool isBlock = isInBlockComment(line.code.of(text), line);
    Span inner{line.code.begin + (isBlock ? line.opener.size() : 2),
               line.code.end - (isBlock ? line.closer.size() : 0)};
    inner.begin += inner.of(text).starts_with(' ') ? 1 : 0;
    edits.push_back({{line.code.begin, inner.begin}, {}});
    if (!isBlock)
        return;
    inner.end -= inner.of(text).ends_with(' ') ? 1 : 0;
    changeInnerComments(text, inner, false, edits);
    edits.push_back({{inner.end, line.code.end}, {}});
}

} // namespace

TextEdits toggleComment(const SourcePtr& file, Span selection, Host host) {
    const std::string_view text = file->content();
    const std::vector<CommentedLine> lines = linesIn(file, linesFor(text, selection, host), host);
    const bool areComments = std::ranges::all_of(lines, [&](const CommentedLine& line) {
        return line.code.of(text).starts_with("//") || isInBlockComment(line.code.of(text), line);
    });
    size_t indent = SIZE_MAX;
    for (const CommentedLine& line : lines)
        indent = std::min(indent, line.code.begin - line.begin);
    TextEdits edits;
    for (const CommentedLine& line : lines)
        if (areComments)
            removeComment(text, line, edits);
        else
            addComment(text, line, indent, edits);
    if (std::ranges::all_of(lines, &CommentedLine::isPartOfMore))
        realignBackslashes(text, edits);
    return edits;
}

} // namespace rootsig
