#include "core/preprocessor/scanned_file.h"

#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/preprocessor/macro.h"

#include <utility>

namespace rootsig {
namespace {

using enum DirectiveKind;

DirectiveKind kindNamed(std::string_view name) {
    constexpr std::pair<std::string_view, DirectiveKind> kinds[]{
        {"define", Define}, {"undef", Undef}, {"include", Include},  {"if", If},       {"ifdef", Ifdef},
        {"ifndef", Ifndef}, {"elif", Elif},   {"else", Else},        {"endif", Endif}, {"pragma", Pragma},
        {"error", Error},   {"line", Line},   {"warning", Harmless}, {"", Harmless},
    };
    for (const auto& [spelling, kind] : kinds)
        if (spelling == name)
            return kind;
    return Unknown;
}

MacroForm formOf(const std::optional<Macro>& macro) {
    if (!macro)
        return MacroForm::None;
    if (macro->parameters.size() > limits::macroParameters)
        return MacroForm::TooManyParameters;
    return macro->functionLike ? MacroForm::FunctionLike : MacroForm::ObjectLike;
}

constexpr bool isPlain(char c) {
    return std::string_view("/\"'\\#<>").find(c) == std::string_view::npos;
}
constexpr CharacterSet plainInCode(isPlain);
constexpr CharacterSet plainInDirective([](char c) { return isPlain(c) && !isLineBreak(c); });

bool isConflictMarker(std::string_view text, size_t at) {
    const std::string_view rest = text.substr(at);
    return (at == 0 || isLineBreak(text[at - 1])) && (rest.starts_with("<<<<<<<") || rest.starts_with(">>>>>>>"));
}

bool startsLogicalLine(std::string_view text, size_t at) {
    const size_t start = skipBackWhile(text, at, isBlank);
    if (start == 0)
        return true;
    return isLineBreak(text[start - 1]) &&
           !text.substr(0, skipBackWhile(text, beforeLineBreak(text, start), isBlank)).ends_with('\\');
}

} // namespace

ScannedFile::ScannedFile(SourcePtr source) : source_(std::move(source)) {
    scan();
    matchGroups();
}

Span ScannedFile::codeBefore(size_t directive) const {
    return {directive == 0 ? 0 : directives_[directive - 1].span.end, directives_[directive].span.begin};
}

void ScannedFile::noteFault(Span span, std::string_view message) {
    if (faults_.size() <= limits::diagnostics)
        faults_.push_back({span, message});
}

size_t ScannedFile::pass(size_t at) {
    const std::string_view text = source_->content();
    if (text[at] == '"' || text[at] == '\'')
        return skipLiteral(text, at).first;
    if (isConflictMarker(text, at))
        noteFault({at, lineEndAt(text, at)}, "this is a marker of a merge conflict; resolve the conflict");
    if (text[at] != '/')
        return std::max(skipContinuation(text, at), at + 1);
    const Span comment{at, skipSourceComment(text, at)};
    // A backslash that is only that would have carried the comment on.
    if (comment.of(text).starts_with("//") && comment.end < text.size() && trimmed(comment.of(text)).ends_with('\\') &&
        text[comment.end - 1] != '\n')
        ambiguousComments_.push_back(comment);
    return std::max(comment.end, at + 1);
}

void ScannedFile::scan() {
    const std::string_view text = source_->content();
    // The end of the last comment that had nothing before it on its line, or that hid a line's end.
    std::optional<size_t> leadingCommentEnd;
    const auto firstOnLine = [&](size_t at) {
        return startsLogicalLine(text, at) ||
               (leadingCommentEnd && skipBackWhile(text, at, isSpace) == *leadingCommentEnd);
    };
    bool hasCode = false;
    const auto skipPlainCode = [&](size_t at) {
        const size_t end = skipWhile(text, at, plainInCode);
        hasCode = hasCode || skipWhile(text, at, isSpace) < end;
        return end;
    };
    for (size_t at = 0; (at = skipPlainCode(at)) < text.size() && directives_.size() <= limits::directives;) {
        if (text[at] == '#' && firstOnLine(at)) {
            readDirective(at, directives_.emplace_back());
            directives_.back().followsCode = std::exchange(hasCode, false);
            at = directives_.back().span.end;
            continue;
        }
        const size_t end = pass(at);
        const bool isComment = text[at] == '/' && end > at + 1;
        hasCode |= !isComment;
        if (isComment && (text[at + 1] == '/' || firstOnLine(at)))
            leadingCommentEnd = skipBackWhile(text, end, isSpace);
        at = end;
    }
    directives_.push_back({.span = Span::at(text.size()), .followsCode = hasCode});
}

void ScannedFile::readDirective(size_t at, Directive& directive) {
    const std::string_view text = source_->content();
    directive.span.begin = at;
    PpLexer lexer(source_, at + 1, text.size(), pool_, true);
    const PpToken name = lexer.next();
    // A preprocessor's own output has "# 12" for "#line 12".
    directive.kind = name.kind == PpKind::Number ? Line : kindNamed(name.text);
    directive.operand = name.kind == PpKind::Number ? name : lexer.next();
    if (directive.kind == Define) {
        directive.form = formOf(readMacroHead(directive.operand, lexer));
        directive.bodyStart = PpLexer(lexer).next().kind;
    }
    for (at = name.end; (at = skipWhile(text, at, plainInDirective)) < text.size() && !isLineBreak(text[at]);)
        at = pass(at);
    directive.span.end = std::max(at, lexer.position());
}

void ScannedFile::matchGroups() {
    // Each open group's first directive, and that of its latest branch.
    std::vector<std::pair<size_t, size_t>> open;
    for (size_t index = 0; index < directives_.size(); ++index) {
        const Directive& directive = directives_[index];
        if (directive.opensGroup())
            open.emplace_back(index, index);
        if (!directive.endsBranch())
            continue;
        if (open.empty()) {
            noteFault(directive.span, "no #if is open here");
            continue;
        }
        auto& [opener, branch] = open.back();
        if (directive.kind == Endif) {
            if (opener == branch)
                noteGuard(opener, index);
            open.pop_back();
        } else if (directives_[branch].kind == Else) {
            noteFault(directive.span, "this conditional already has its #else");
        } else {
            branch = index;
        }
    }
    for (const auto& [opener, branch] : open)
        noteFault(directives_[opener].span, "this conditional has no #endif");
}

void ScannedFile::noteGuard(size_t opener, size_t end) {
    Directive& start = directives_[opener];
    const Directive& marker = directives_[opener + 1];
    const bool marks =
        start.kind == Ifndef && marker.form != MacroForm::None && marker.operand.text == start.operand.text;
    // "#ifndef X, #define X 1" also gives an option its default, but then it holds nothing else.
    const bool wrapsFile = opener == 0 && end + 2 == directives_.size() && end > 2;
    if (marks && (wrapsFile || (marker.bodyStart == PpKind::End && end > opener + 2)))
        start.guardEnd = static_cast<uint32_t>(end);
}

} // namespace rootsig
