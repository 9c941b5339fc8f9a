#include "core/code/parser.h"

namespace rootsig::code {

using enum ExpressionKind;

bool Parser::atCppCast() const {
    const size_t end = afterType(1);
    if (end == 1 || !(in_.at(")", end) || (in_.at("[", end) && in_.at("]", end + 1))))
        return false;
    const PpToken& after = in_.peek(end + 1);
    if (end != afterName(1) || in_.at("[", end) || atTypeKeyword(1) || after.is("{") || after.is("~") || after.is("!"))
        return true;
    // Whatever the name is, nothing but a cast has an operand after it.
    if (after.kind != PpKind::Punctuator)
        return after.kind != PpKind::End && !in_.startsLine(in_.position() + end + 1);
    constexpr std::string_view openers[]{"(", "-", "+", "*", "&", "::"};
    return isType(in_.peek(end - 1).text) && std::ranges::count(openers, after.text) != 0;
}

const Expression* Parser::typeOrExpression(int lowest) {
    constexpr std::string_view closers[]{">", ">>", ",", ")", "[", "..."};
    const size_t start = in_.position();
    const size_t end = afterType(0);
    const bool isModified = end != afterName(0) && std::ranges::count(closers, in_.peek(end).text) != 0;
    const bool isOpenArray = in_.at("[", end) && in_.at("]", end + 1);
    const bool isTemplate = end > 1 && in_.peek(end - 1).text.ends_with('>') && !in_.at("(", end);
    if (!isModified && !isOpenArray && !isTemplate && !atTypeKeyword())
        return binary(lowest);
    const Expression* type = typeId();
    if (in_.at("("))
        in_.takeBracketed();
    return postfix(start, type);
}

const Expression* Parser::cppUnary() {
    const size_t start = in_.position();
    if (in_.at("sizeof") || in_.at("alignof")) {
        const PpToken& word = in_.take();
        if (!in_.takeIf("("))
            return make(start, {Prefix, &word, unary()});
        const Expression* operand = typeOrExpression(1);
        in_.expect(")");
        // The brackets may be only the start of the operand.
        return make(start, {Prefix, &word, in_.at("[") ? postfix(start + 1, operand) : operand});
    }
    if (in_.at("*") || in_.at("&") || in_.at("delete") || in_.at("throw")) {
        const PpToken& word = in_.take();
        if (word.text == "delete")
            dimensions();
        return make(start, {Prefix, &word, word.text == "throw" && in_.at(";") ? nullptr : unary()});
    }
    if (in_.at("new"))
        return newExpression();
    if (!in_.at("(") || !atCppCast())
        return postfix(start, cppPrimary());
    Expression cast{Cast, &in_.take(), typeId()};
    in_.expect(")");
    cast.right = unary();
    return make(start, std::move(cast));
}

const Expression* Parser::cppPrimary() {
    const size_t start = in_.position();
    if (in_.at("["))
        return lambda();
    // The L of L"text".
    if (const PpToken& next = in_.peek(1); in_.atWord() && !next.spaceBefore && in_.peek().text.size() <= 3 &&
                                           (next.kind == PpKind::String || next.kind == PpKind::Character)) {
        const PpToken& literal = (in_.take(), in_.take());
        while (in_.peek(in_.atWord() ? 1 : 0).kind == PpKind::String)
            in_.take();
        return make(start, {Literal, &literal});
    }
    in_.takeIf("typename");
    const Expression* operand = atTypeKeyword() ? baseType() : primary();
    const bool isNamed = (operand->kind == Name || operand->kind == Fundamental) && !in_.since(start).front().is("(");
    return isNamed && in_.at("{") ? callArguments(start, operand) : operand;
}

const Expression* Parser::newExpression() {
    const size_t start = in_.position();
    Expression created{New, &in_.take()};
    // One that is given its storage changes what is there already.
    if (in_.at("(") && !in_.at("nothrow", afterName(1) - 1))
        throw SyntaxError();
    if (in_.at("("))
        in_.takeBracketed();
    created.left = typeId();
    if (in_.at("(") || in_.at("{"))
        created.right = callArguments(in_.position(), nullptr);
    return make(start, std::move(created));
}

const Expression* Parser::lambda() {
    const size_t start = in_.position();
    Expression read{Lambda, &in_.take()};
    for (; !in_.takeIf("]"); in_.takeIf(",")) {
        const size_t capture = in_.position();
        const bool isDefault = (in_.at("&") || in_.at("=")) && !in_.atWord(1);
        read.list.push_back(isDefault ? make(capture, {Literal, &in_.take()}) : assignment());
    }
    Declaration& function = declarations_.emplace_back(Declaration{DeclarationKind::Function});
    if (in_.at("<"))
        readTemplateParameters(function);
    if (in_.at("("))
        readCppParameters(function);
    readFunctionTail(function);
    if (function.body.empty())
        throw SyntaxError();
    read.function = &function;
    return make(start, std::move(read));
}

const Expression* Parser::designated() {
    const size_t start = in_.position();
    const Expression* designator = postfix(start, nullptr);
    const PpToken& mark = in_.peek();
    in_.takeIf("=");
    return make(start, {Assignment, &mark, designator, assignment()});
}

} // namespace rootsig::code
