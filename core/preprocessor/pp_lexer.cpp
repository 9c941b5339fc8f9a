#include "core/preprocessor/pp_lexer.h"

#include "core/base/strings.h"

#include <utf8.h>

#include <utility>

namespace rootsig {
namespace {

constexpr CharacterSet inIdentifier([](char c) { return isWordCharacter(c) || c == '$'; });
constexpr CharacterSet standsAlone([](char c) {
    return std::string_view("(){}[];,?~").find(c) != std::string_view::npos;
});
constexpr CharacterSet doubles([](char c) { return std::string_view("#&|<>+-:").find(c) != std::string_view::npos; });
constexpr CharacterSet takesEquals([](char c) {
    return std::string_view("=!<>+-*/%&|^").find(c) != std::string_view::npos;
});
constexpr CharacterSet blanks(isBlank);
constexpr CharacterSet spaces(isSpace);

size_t punctuatorLength(std::string_view rest) {
    if (rest.size() < 2 || standsAlone(rest[0]))
        return 1;
    if (rest.starts_with("...") || rest.starts_with("<<=") || rest.starts_with(">>="))
        return 3;
    const bool pair =
        (rest[1] == rest[0] && doubles(rest[0])) || (rest[1] == '=' && takesEquals(rest[0])) || rest.starts_with("->");
    return pair ? 2 : skipWhile(rest, 1, isContinuationByte);
}

/// In Shift-JIS and its kin a character's second byte can be 0x5c, and is then no backslash.
bool endsInDoubleByte(std::string_view beforeBackslash) {
    const size_t high = beforeBackslash.size() -
                        skipBackWhile(beforeBackslash, beforeBackslash.size(), [](char c) { return (c & 0x80) != 0; });
    return high > 0 && !utf8::is_valid(beforeBackslash.begin(), beforeBackslash.end());
}

/// As in 1'000.
bool separatesDigits(std::string_view text, size_t at) {
    constexpr size_t longestNumber = 100;
    if (text[at] != '\'')
        return false;
    const std::string_view before = Span{at - std::min(at, longestNumber), at}.of(text);
    const size_t start = skipBackWhile(before, before.size(), [](char c) { return isWordCharacter(c) || c == '\''; });
    return start < before.size() && isDigit(before[start]) && at + 1 < text.size() && isWordCharacter(text[at + 1]);
}

/// The end of R"tag(...)tag", whose first quote is at `at`; nothing for any other literal.
std::optional<size_t> endOfRawString(std::string_view text, size_t at) {
    constexpr std::string_view prefixes[]{"R", "LR", "uR", "UR", "u8R"};
    constexpr size_t longestTag = 16;
    if (at == 0 || text[at] != '"' || text[at - 1] != 'R' ||
        std::ranges::count(prefixes, Span{skipBackWhile(text, at, inIdentifier), at}.of(text)) == 0)
        return std::nullopt;
    const size_t tagLength = text.substr(at + 1, longestTag + 1).find('(');
    if (tagLength == std::string_view::npos)
        return std::nullopt;
    const std::string closer = ')' + std::string(text.substr(at + 1, tagLength)) + '"';
    const size_t end = text.find(closer, at);
    return end == std::string_view::npos ? text.size() : end + closer.size();
}

} // namespace

size_t skipContinuation(std::string_view text, size_t at) {
    if (at >= text.size() || text[at] != '\\')
        return at;
    const size_t end = skipWhile(text, at + 1, isBlank);
    return end < text.size() && isLineBreak(text[end]) ? afterLineBreak(text, end) : at;
}

size_t skipSourceComment(std::string_view text, size_t at) {
    size_t end = skipComment(text, at);
    if (end == at || text[at + 1] != '/')
        return end;
    for (size_t line = at; end < text.size(); end = lineEndAt(text, line)) {
        const size_t last = skipBackWhile(text, end, isBlank) - 1;
        if (last < line || text[last] != '\\' || endsInDoubleByte(Span{line, last}.of(text)))
            break;
        line = afterLineBreak(text, end);
    }
    return end;
}

std::pair<size_t, bool> skipLiteral(std::string_view text, size_t at) {
    if (separatesDigits(text, at))
        return {at + 1, true};
    if (const std::optional<size_t> end = endOfRawString(text, at))
        return {*end, true};
    const char quote = text[at];
    for (++at; at < text.size() && !isLineBreak(text[at]);) {
        if (text[at] == quote)
            return {at + 1, true};
        at = text[at] == '\\' ? std::max(skipContinuation(text, at), at + 2) : at + 1;
    }
    return {std::min(at, text.size()), false};
}

std::string withoutContinuations(std::string_view text) {
    std::string joined;
    for (size_t at = 0; at < text.size();) {
        if (const size_t next = skipContinuation(text, at); next != at)
            at = next;
        else
            joined += text[at++];
    }
    return joined;
}

inline bool PpLexer::skipTrivia() {
    for (bool spaced = false;;) {
        const size_t start = std::exchange(at_, skipWhile(text_, at_, oneLine_ ? blanks : spaces));
        spaced |= at_ != start;
        const char c = at_ < text_.size() ? text_[at_] : '\0';
        if (c != '/' && c != '\\')
            return spaced;
        const size_t next = c == '/' ? skipSourceComment(text_, at_) : skipContinuation(text_, at_);
        if (next == at_)
            return spaced;
        spaced |= c == '/';
        at_ = next;
    }
}

bool PpLexer::takeAdjacent(char c) {
    PpLexer ahead = *this;
    if (ahead.skipTrivia() || !text_.substr(ahead.at_).starts_with(c))
        return false;
    at_ = ahead.at_ + 1;
    return true;
}

size_t PpLexer::skipWord(size_t at, bool number, bool& continued) const {
    const auto belongs = [&](size_t position) {
        if (position >= text_.size())
            return false;
        const char c = text_[position];
        return inIdentifier(c) || (number && (c == '.' || separatesDigits(text_, position) ||
                                              (c == '#' && text_.substr(position).starts_with("#INF")) ||
                                              ((c == '+' || c == '-') && toLower(text_[position - 1]) == 'e')));
    };
    for (;;) {
        while (belongs(at))
            ++at;
        const size_t next = skipContinuation(text_, at);
        if (next == at || !belongs(next))
            return at;
        continued = true;
        at = next;
    }
}

PpToken PpLexer::next() {
    // Nine tokens in ten are plain words and brackets.
    const std::string_view text = text_;
    const size_t begin = skipWhile(text, at_, oneLine_ ? blanks : spaces);
    if (begin >= text.size() || isDigit(text[begin]))
        return nextOfAnyKind();
    const bool isMark = standsAlone(text[begin]);
    const size_t end = isMark ? begin + 1 : skipWhile(text, begin, inIdentifier);
    if (end == begin || (end < text.size() && text[end] == '\\'))
        return nextOfAnyKind();
    const bool spaceBefore = std::exchange(at_, end) != begin;
    return {{text.data() + begin, end - begin},
            file_,
            static_cast<uint32_t>(begin),
            static_cast<uint32_t>(end),
            0,
            isMark ? PpKind::Punctuator : PpKind::Identifier,
            spaceBefore};
}

PpToken PpLexer::nextOfAnyKind() {
    PpToken token;
    token.spaceBefore = skipTrivia();
    token.file = file_;
    const size_t begin = at_;
    bool continued = false;
    if (at_ < text_.size() && !isLineBreak(text_[at_])) {
        const char c = text_[at_];
        const bool number = isDigit(c) || (c == '.' && at_ + 1 < text_.size() && isDigit(text_[at_ + 1]));
        if (number || inIdentifier(c)) {
            token.kind = number ? PpKind::Number : PpKind::Identifier;
            at_ = skipWhile(text_, at_, inIdentifier);
            if (number || (at_ < text_.size() && text_[at_] == '\\'))
                at_ = skipWord(at_, number, continued);
        } else if (c == '"' || c == '\'') {
            token.kind = c == '"' ? PpKind::String : PpKind::Character;
            const auto [end, closed] = skipLiteral(text_, at_);
            token.unterminated = !closed;
            at_ = end;
        } else {
            token.kind = PpKind::Punctuator;
            at_ += punctuatorLength(text_.substr(at_));
        }
    }
    token.begin = static_cast<uint32_t>(begin);
    token.end = static_cast<uint32_t>(at_);
    token.text = {text_.data() + begin, at_ - begin};
    if (continued)
        token.text = pool_->keep(withoutContinuations(token.text));
    return token;
}

} // namespace rootsig
