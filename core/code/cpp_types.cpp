#include "core/code/parser.h"

#include "core/base/strings.h"

namespace rootsig::code {
namespace {

using enum ExpressionKind;

template <size_t... Sizes>
bool isAmong(std::string_view word, const char (&... words)[Sizes]) {
    return ((word == std::string_view(words, Sizes - 1)) || ...);
}

bool isFundamental(std::string_view word) {
    return isAmong(word, "void", "bool", "char", "wchar_t", "short", "int", "long", "signed", "unsigned", "float",
                   "double", "auto", "__int64");
}

bool opensRecord(std::string_view word) {
    return isAmong(word, "struct", "class", "union", "enum");
}

bool isModifier(const PpToken& token) {
    return isAmong(token.text, "*", "&", "&&", "const", "volatile", "__restrict", "restrict");
}

/// As _In_ and _Out_writes_(count) are.
bool isSourceAnnotation(std::string_view word) {
    return word.size() > 3 && word[0] == '_' && word[1] != toLower(word[1]) && word.back() == '_';
}

} // namespace

bool Parser::atTypeKeyword(size_t ahead) const {
    const std::string_view word = in_.peek(ahead).text;
    return in_.atWord(ahead) &&
           (isFundamental(word) || opensRecord(word) || isAmong(word, "const", "volatile", "typename", "decltype"));
}

size_t Parser::afterType(size_t ahead) const {
    size_t end = ahead;
    bool isNamed = false;
    for (; atTypeKeyword(end); ++end)
        isNamed |= isFundamental(in_.peek(end).text);
    if (!isNamed && afterName(end) == end)
        return ahead;
    for (end = isNamed ? end : afterName(end); isModifier(in_.peek(end));)
        ++end;
    return end;
}

bool Parser::skipDecoration(Declaration* declaration) {
    const std::string_view word = in_.peek().text;
    if (in_.at("[") && in_.at("[", 1)) {
        in_.takeBracketed();
        return true;
    }
    const bool wraps = isAmong(word, "__declspec", "__attribute__") && in_.at("(", 1);
    const size_t aligns = word == "alignas" ? 1 : wraps && in_.at("align", 2) ? 3 : 0;
    if (aligns != 0 && declaration) {
        for (size_t skipped = 0; skipped <= aligns; ++skipped)
            in_.take();
        declaration->alignment = typeOrExpression(1);
        for (size_t closed = 0; closed < aligns; closed += 2)
            in_.expect(")");
        return true;
    }
    if (!wraps && aligns == 0 && !isSourceAnnotation(word))
        return false;
    in_.take();
    if (in_.at("("))
        in_.takeBracketed();
    return true;
}

const Expression* Parser::baseType() {
    const size_t start = in_.position();
    if (in_.at("decltype"))
        return callArguments(start, name(false));
    if (!isFundamental(in_.peek().text))
        return name(true);
    const PpToken& first = in_.take();
    while (isFundamental(in_.peek().text) || (in_.at("const") && isFundamental(in_.peek(1).text)))
        in_.take();
    return make(start, {Fundamental, &first});
}

const Expression* Parser::withModifiers(size_t start, const Expression* type) {
    for (Level level(*this); isModifier(in_.peek()); level.deepen())
        if (const PpToken& modifier = in_.take(); modifier.kind == PpKind::Punctuator || modifier.text == "const")
            type = make(start, {Modified, &modifier, type});
    return type;
}

const Expression* Parser::withDimensions(size_t start, const Expression* type) {
    const PpToken& bracket = in_.peek();
    const std::vector<const Expression*> sizes = dimensions();
    for (auto size = sizes.rbegin(); size != sizes.rend(); ++size)
        type = make(start, {Index, &bracket, type, *size});
    return type;
}

const Expression* Parser::typeId() {
    const size_t start = in_.position();
    const PpToken* constant = nullptr;
    const PpToken* tag = nullptr;
    while (opensRecord(in_.peek().text) ||
           isAmong(in_.peek().text, "const", "volatile", "typename", "public", "protected", "private", "virtual"))
        if (const PpToken& word = in_.take(); word.text == "const" || opensRecord(word.text))
            (word.text == "const" ? constant : tag) = &word;
    const Expression* type = baseType();
    for (const PpToken* word : {tag, constant})
        if (word)
            type = make(start, {Modified, word, type});
    return withDimensions(start, withModifiers(start, type));
}

bool Parser::takeQualifier(Declaration& declaration) {
    if (!isAmong(in_.peek().text, "const", "static", "inline", "extern", "volatile", "typedef", "constexpr",
                 "consteval", "constinit", "virtual", "explicit", "friend", "mutable", "thread_local", "register",
                 "typename"))
        return skipDecoration(&declaration);
    declaration.qualifiers.push_back(in_.take().text);
    if (in_.peek().kind == PpKind::String)
        in_.take();
    return true;
}

bool Parser::atRecordDefinition() const {
    constexpr size_t farthest = 32;
    size_t end = 1;
    for (int brackets = 0; end < farthest; ++end) {
        const bool isAlignment = in_.at("(", end) && isAmong(in_.peek(end - 1).text, "alignas", "__declspec");
        if (brackets > 0 || isAlignment || (in_.at("[", end) && in_.at("[", end + 1)))
            brackets += (in_.at("(", end) || in_.at("[", end) ? 1 : 0) - (in_.at(")", end) || in_.at("]", end) ? 1 : 0);
        else if (in_.at("<", end))
            end = in_.afterAngles(end).value_or(farthest) - 1;
        else if (!in_.atWord(end) && !in_.at("::", end))
            break;
    }
    return in_.at("{", end) || in_.at(":", end);
}

/// Where a type is still missing: the name of a constructor, a destructor or a conversion.
bool Parser::atDeclaratorName() const {
    const size_t end = afterName(0);
    if (in_.at("~") || in_.at("::", end) || in_.at("operator", end - 1))
        return true;
    // A pointer to a function has its name in brackets, after the type.
    const size_t star = end + (in_.atWord(end + 1) && in_.at("*", end + 2) && in_.at(")", end + 4) ? 2 : 1);
    const bool wrapsName = (in_.at("*", star) || in_.at("&", star)) &&
                           (in_.at("(", star + 3) || in_.at("[", star + 2) || in_.at("[", star + 3));
    return in_.at("(", end) && !wrapsName && !atTypeKeyword();
}

/// Unknown macros may stand around the type. It is the last of the words that is known as one, or else the last.
void Parser::readCppSpecifiers(Declaration& declaration) {
    const auto isKnown = [&](const Expression* type) {
        return type && (type->kind != Name || type->left || isType(type->token->text));
    };
    for (const Level level(*this); !in_.at("operator");) {
        if (takeQualifier(declaration))
            continue;
        const bool hasType = declaration.type || declaration.inlineType;
        if (opensRecord(in_.peek().text) && !declaration.inlineType) {
            if (atRecordDefinition())
                declaration.inlineType = recordOrEnumeration(declaration);
            else if (in_.take(); in_.atWord() && !opensRecord(in_.peek().text))
                types_.insert(in_.peek().text);
            declaration.type = nullptr;
            continue;
        }
        const size_t end = atTypeKeyword() ? 1 : afterName(0);
        if (end == 0 || declaration.inlineType || (!hasType && atDeclaratorName()))
            return;
        const bool nameFollows = (in_.atWord(end) && !in_.at("override", end)) || isModifier(in_.peek(end));
        // Without its semicolon, a declaration would run into the next.
        if (hasType && !atTypeKeyword() &&
            (!nameFollows || (isKnown(declaration.type) && in_.startsLine(in_.position() + end))))
            return;
        const Expression* type = baseType();
        if (!isKnown(declaration.type) || isKnown(type))
            declaration.type = type;
    }
}

} // namespace rootsig::code
