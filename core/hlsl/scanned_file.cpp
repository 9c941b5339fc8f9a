#include "core/hlsl/scanned_file.h"

#include "core/base/limits.h"
#include "core/base/strings.h"

#include <array>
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

/// Consumes the tokens up to the closing bracket; false if they are no parameter list.
bool readParameters(std::span<const PpToken>& rest, Macro& macro) {
    const auto take = [&] {
        const PpToken token = rest.empty() ? PpToken{} : rest.front();
        rest = rest.subspan(rest.empty() ? 0 : 1);
        return token;
    };
    for (PpToken token = take(); !token.is(")") || !macro.parameters.empty(); token = take()) {
        if (token.kind == PpKind::Identifier) {
            macro.parameters.push_back(token.text);
            token = take();
        } else if (token.is("...")) {
            macro.parameters.emplace_back("__VA_ARGS__");
        } else {
            return false;
        }
        macro.variadic = token.is("...");
        if (macro.variadic)
            return take().is(")");
        if (!token.is(","))
            return token.is(")");
    }
    return true;
}

std::optional<Macro> readMacro(std::span<const PpToken> tokens) {
    if (tokens.empty() || tokens.front().kind != PpKind::Identifier)
        return std::nullopt;
    Macro macro{tokens.front()};
    macro.body = tokens.subspan(1);
    macro.functionLike = !macro.body.empty() && macro.body.front().is("(") && !macro.body.front().spaceBefore;
    if (macro.functionLike) {
        macro.body = macro.body.subspan(1);
        if (!readParameters(macro.body, macro))
            return std::nullopt;
    }
    for (const PpToken& token : macro.body) {
        macro.introducesSignature |= token.kind == PpKind::Identifier && introducesSignature(token.text);
    }
    return macro;
}

/// The characters at which the scan has to look closer. 'g' is the rarest letter of "RootSignature".
constexpr std::array<bool, 256> notable = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view("/\"'#gG"))
        table[static_cast<uint8_t>(c)] = true;
    return table;
}();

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
    std::vector<Span> tokenRanges;
    scan(tokenRanges);
    for (size_t index = 0; index < tokenRanges.size(); ++index) {
        Directive& directive = directives_[index];
        directive.tokens = std::span(tokens_).subspan(tokenRanges[index].begin, tokenRanges[index].size());
        if (directive.kind == Define)
            directive.macro = readMacro(directive.tokens);
    }
    findGuards();
}

void ScannedFile::scan(std::vector<Span>& tokenRanges) {
    const std::string_view text = source_->content();
    // Growing these would touch twice the pages, which costs more than the scan itself.
    constexpr size_t usualTokens = 3;
    constexpr size_t mostReserved = 4096;
    size_t hashes = 0;
    for (size_t at = text.find('#'); at != std::string_view::npos && hashes < mostReserved; at = text.find('#', at + 1))
        ++hashes;
    directives_.reserve(hashes + 1);
    tokens_.reserve(hashes * usualTokens);
    Directive pending;
    // The end of the last comment that had nothing before it on its line, or that hid a line's end.
    std::optional<size_t> leadingCommentEnd;
    const auto firstOnLine = [&](size_t at) {
        return startsLogicalLine(text, at) ||
               (leadingCommentEnd && skipBackWhile(text, at, isSpace) == *leadingCommentEnd);
    };
    for (size_t at = 0;
         (at = skipWhile(text, at, [](char c) { return !notable[static_cast<uint8_t>(c)]; })) < text.size();) {
        const char c = text[at];
        if (c == '"' || c == '\'') {
            at = skipLiteral(text, at).first;
        } else if (const size_t end = c == '/' ? skipSourceComment(text, at) : at; end != at) {
            if (text[at + 1] == '/' || firstOnLine(at))
                leadingCommentEnd = skipBackWhile(text, end, isSpace);
            at = end;
        } else if (c == '#' && firstOnLine(at)) {
            pending.span.begin = pending.codeBefore.end = at;
            const size_t firstToken = tokens_.size();
            at = readDirective(pending);
            tokenRanges.push_back({firstToken, tokens_.size()});
            directives_.push_back(std::exchange(pending, {Other, {}, Span::at(at)}));
            if (directives_.size() > limits::directives || tokens_.size() > limits::directiveTokens)
                break;
        } else {
            pending.codeIntroducesSignature |= at >= 6 && equalsIgnoringCase(text.substr(at - 6, 13), "RootSignature");
            ++at;
        }
    }
    pending.kind = EndOfFile;
    pending.span = Span::at(pending.codeBefore.end = text.size());
    directives_.push_back(std::move(pending));
}

size_t ScannedFile::readDirective(Directive& directive) {
    PpLexer lexer(source_, directive.span.begin + 1, source_->content().size(), pool_, true);
    directive.kind = kindNamed(lexer.next().text);
    for (PpToken token = lexer.next(); token.kind != PpKind::End && tokens_.size() <= limits::directiveTokens;
         token = lexer.next())
        tokens_.push_back(token);
    return directive.span.end = lexer.position();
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
        const std::optional<Macro>& marker = directives_[open.back() + 1].macro;
        const bool marks =
            start.kind == Ifndef && !start.tokens.empty() && marker && marker->name.text == start.tokens.front().text;
        // "#ifndef X, #define X 1" also gives an option its default, but then it holds nothing else.
        const bool wrapsFile = open.back() == 0 && index + 2 == directives_.size() && index > 2;
        if (marks && !hasElse[open.back()] && (wrapsFile || (marker->body.empty() && index > open.back() + 2)))
            start.guardEnd = index;
        open.pop_back();
    }
}

} // namespace rootsig
