#include "core/hlsl/scanned_file.h"

#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/hlsl/macro.h"

#include <utility>

namespace rootsig {
namespace {

using enum DirectiveKind;

DirectiveKind kindNamed(std::string_view name) {
    constexpr std::pair<std::string_view, DirectiveKind> kinds[]{
        {"define", Define}, {"undef", Undef},   {"include", Include}, {"if", If},
        {"ifdef", Ifdef},   {"ifndef", Ifndef}, {"elif", Elif},       {"else", Else},
        {"endif", Endif},   {"pragma", Pragma}, {"error", Error},
    };
    for (const auto& [spelling, kind] : kinds)
        if (spelling == name)
            return kind;
    return Other;
}

MacroForm formOf(const std::optional<Macro>& macro) {
    if (!macro)
        return MacroForm::None;
    if (macro->parameters.size() > limits::macroParameters)
        return MacroForm::TooManyParameters;
    return macro->functionLike ? MacroForm::FunctionLike : MacroForm::ObjectLike;
}

/// The next of `ends`, or what `pass` has to look at. "gn" is the rarest pair of letters in "RootSignature".
template <char... ends>
size_t findNotable(std::string_view text, size_t from) {
    return findFirst(text, from, [](char c, char next) -> Hit {
        return oneOf<'/', '"', '\'', '\\', ends...>(c) | (letterInEitherCase<'g'>(c) & letterInEitherCase<'n'>(next));
    });
}

struct Passed {
    enum Kind : uint8_t { Code, Introducer, Comment, Continuation };

    Span span;
    Kind kind = Code;
};

/// The literal, comment, continuation or word at a notable position; else the one character.
Passed pass(std::string_view text, size_t at) {
    const char c = text[at];
    if (c == '"' || c == '\'')
        return {{at, skipLiteral(text, at).first}};
    if (isLetter(c)) {
        const Span word{skipBackWhile(text, at, isWordCharacter), skipWhile(text, at, isWordCharacter)};
        return {word, introducesSignature(word.of(text)) ? Passed::Introducer : Passed::Code};
    }
    const size_t end = c == '/' ? skipSourceComment(text, at) : skipContinuation(text, at);
    if (end == at)
        return {{at, at + 1}};
    if (c == '/')
        return {{at, end}, Passed::Comment};
    // A word that is split could be any.
    if (at > 0 && isWordCharacter(text[at - 1]) && end < text.size() && isWordCharacter(text[end]))
        return {{skipBackWhile(text, at, isWordCharacter), end}, Passed::Introducer};
    return {{at, end}, Passed::Continuation};
}

bool startsLogicalLine(std::string_view text, size_t at) {
    const size_t start = skipBackWhile(text, at, isBlank);
    if (start == 0)
        return true;
    return isLineBreak(text[start - 1]) &&
           !text.substr(0, skipBackWhile(text, beforeLineBreak(text, start), isBlank)).ends_with('\\');
}

} // namespace

bool introducesSignature(std::string_view word) {
    return equalsIgnoringCase(word, "RootSignature") || word == "GlobalRootSignature" || word == "LocalRootSignature";
}

ScannedFile::ScannedFile(SourcePtr source) : source_(std::move(source)) {
    scan();
    findGuards();
}

Span ScannedFile::codeBefore(size_t directive) const {
    return {directive == 0 ? 0 : directives_[directive - 1].span.end, directives_[directive].span.begin};
}

size_t ScannedFile::skipToIntroducer(size_t position) const {
    const auto next = std::ranges::upper_bound(introducers_, position, {}, &Span::end);
    return next == introducers_.end() ? source_->content().size() : std::max(position, next->begin);
}

void ScannedFile::noteIntroducer(Span span) {
    // Joining those that are close keeps the list small beside the text.
    constexpr size_t close = 64;
    if (introducers_.empty() || span.begin > introducers_.back().end + close)
        introducers_.push_back(span);
    introducers_.back().end = span.end;
}

void ScannedFile::scan() {
    const std::string_view text = source_->content();
    // The end of the last comment that had nothing before it on its line, or that hid a line's end.
    std::optional<size_t> leadingCommentEnd;
    const auto firstOnLine = [&](size_t at) {
        return startsLogicalLine(text, at) ||
               (leadingCommentEnd && skipBackWhile(text, at, isSpace) == *leadingCommentEnd);
    };
    // Only plain code stands between this and the next notable position.
    size_t from = 0;
    // The start of the last token before `from`, or the end of it if it is plain code; else the start of this code.
    size_t lastToken = 0;
    const auto tokenBefore = [&](size_t at) {
        const size_t end = skipBackWhile(text, at, isSpace);
        return end > from ? end - 1 : lastToken;
    };
    directives_.emplace_back();
    for (size_t at = 0; (at = findNotable<'#'>(text, from)) < text.size();) {
        if (text[at] == '#' && firstOnLine(at)) {
            // The attribute's name may stand in the branch that follows.
            if (const size_t before = tokenBefore(at); text[before] == '[')
                noteIntroducer({before, before + 1});
            readDirective(at, directives_.back());
            lastToken = from = directives_.back().span.end;
            directives_.emplace_back();
            if (directives_.size() > limits::directives + 1)
                break;
            continue;
        }
        const Passed passed = pass(text, at);
        if (passed.kind == Passed::Comment && (text[at + 1] == '/' || firstOnLine(at)))
            leadingCommentEnd = skipBackWhile(text, passed.span.end, isSpace);
        if (passed.kind == Passed::Introducer)
            noteIntroducer({skipBackWhile(text, tokenBefore(passed.span.begin), isWordCharacter), passed.span.end});
        const bool isToken = passed.kind == Passed::Code || passed.kind == Passed::Introducer;
        lastToken = isToken ? passed.span.begin : tokenBefore(at);
        from = passed.span.end;
    }
    directives_.back().span = Span::at(text.size());
}

void ScannedFile::readDirective(size_t at, Directive& directive) {
    const std::string_view text = source_->content();
    directive.span.begin = at;
    PpLexer lexer(source_, at + 1, text.size(), pool_, true);
    directive.kind = kindNamed(lexer.next().text);
    directive.operand = lexer.next();
    if (directive.kind == Define) {
        directive.form = formOf(readMacroHead(directive.operand, lexer));
        directive.bodyStart = PpLexer(lexer).next().kind;
    }
    for (at = lexer.position(); (at = findNotable<'\n', '\r'>(text, at)) < text.size() && !isLineBreak(text[at]);) {
        const Passed passed = pass(text, at);
        directive.introducesSignature |= passed.kind == Passed::Introducer;
        at = passed.span.end;
    }
    directive.span.end = at;
}

void ScannedFile::findGuards() {
    std::vector<size_t> open;
    std::vector<bool> hasElse(directives_.size());
    for (size_t index = 0; index < directives_.size(); ++index) {
        const DirectiveKind kind = directives_[index].kind;
        if (kind == If || kind == Ifdef || kind == Ifndef)
            open.push_back(index);
        if (open.empty())
            continue;
        if (kind == Elif || kind == Else)
            hasElse[open.back()] = true;
        if (kind != Endif)
            continue;
        Directive& start = directives_[open.back()];
        const Directive& marker = directives_[open.back() + 1];
        const bool marks =
            start.kind == Ifndef && marker.form != MacroForm::None && marker.operand.text == start.operand.text;
        // "#ifndef X, #define X 1" also gives an option its default, but then it holds nothing else.
        const bool wrapsFile = open.back() == 0 && index + 2 == directives_.size() && index > 2;
        if (marks && !hasElse[open.back()] &&
            (wrapsFile || (marker.bodyStart == PpKind::End && index > open.back() + 2)))
            start.guardEnd = static_cast<uint32_t>(index);
        open.pop_back();
    }
}

} // namespace rootsig
