#include "core/code/cursor.h"

#include "core/base/strings.h"

#include <utility>

namespace rootsig::code {
namespace {

bool isInFirstColumn(const PpToken& token) {
    return token.begin > 0 && isLineBreak((*token.file)->content()[token.begin - 1]);
}

} // namespace

const Annotation* Declaration::attribute(std::string_view word) const {
    const auto found = std::ranges::find_if(
        attributes, [&](const Annotation& each) { return equalsIgnoringCase(each.word->text, word); });
    return found == attributes.end() ? nullptr : &*found;
}

bool Cursor::startsLine(size_t position) const {
    if (position == 0 || position >= tokens_.size())
        return true;
    const std::string_view text = (*tokens_[position].file)->content();
    const size_t before = skipBackWhile(text, tokens_[position].begin, isBlank);
    return before == 0 || isLineBreak(text[before - 1]);
}

const PpToken& Cursor::take() {
    if (atEnd())
        throw SyntaxError();
    return tokens_[at_++];
}

bool Cursor::takeClosingAngle() {
    if (!at(">>"))
        return takeIf(">");
    halfTaken_ = !halfTaken_;
    at_ += halfTaken_ ? 0 : 1;
    return true;
}

Tokens Cursor::takeBracketed() {
    constexpr size_t mostSearches = 8;
    if (!at("(") && !at("[") && !at("{"))
        throw SyntaxError();
    const size_t start = at_;
    const char open = take().text.front();
    const char close = std::string_view(")]}")[std::string_view("([{").find(open)];
    for (size_t depth = 1; !atEnd() && (open != '{' || unclosedBlocks_ < mostSearches);) {
        const PpToken& token = tokens_[at_];
        const char c = token.kind == PpKind::Punctuator ? token.text.front() : '\0';
        if (open != '{' && (c == ';' || c == '}'))
            throw SyntaxError();
        ++at_;
        depth += c == open ? 1 : 0;
        if (c == close && --depth == 0)
            return since(start);
    }
    // A half-typed block must not swallow the functions after it, so it ends where the indentation does.
    ++unclosedBlocks_;
    for (at_ = start + 1; !atEnd() && !isInFirstColumn(peek());)
        ++at_;
    takeIf("}");
    return since(start);
}

std::optional<size_t> Cursor::afterAngles(size_t ahead) const {
    constexpr size_t longest = 64;
    if (!at("<", ahead))
        return std::nullopt;
    int angles = 0;
    int brackets = 0;
    for (const size_t last = ahead + longest; ahead < last; ++ahead) {
        const std::string_view text = peek(ahead).text;
        brackets += (text == "(" ? 1 : 0) - (text == ")" ? 1 : 0);
        if (text.empty() || brackets < 0 || text == ";" || text == "{" || text == "||" ||
            (text == "&&" && !at(">", ahead + 1) && !at(",", ahead + 1)))
            break;
        if (brackets == 0)
            angles += (text == "<" ? 1 : 0) - (text == ">" || text == ">>" ? static_cast<int>(text.size()) : 0);
        if (angles <= 0)
            return ahead + 1;
    }
    return std::nullopt;
}

void Cursor::recover(size_t start) {
    halfTaken_ = false;
    // A half-typed line runs into the next, which is then whole.
    for (size_t position = atEnd() ? tokens_.size() - 1 : at_; position > start; --position) {
        if (startsLine(position) && tokens_[position].kind == PpKind::Identifier) {
            at_ = position;
            return;
        }
    }
    for (at_ = std::max(at_, start + 1); !atEnd() && !at("{") && !at("}");)
        if (take().is(";") || (startsLine(at_) && atWord()))
            return;
}

} // namespace rootsig::code
