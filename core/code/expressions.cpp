#include "core/code/parser.h"

#include "core/base/limits.h"
#include "core/preprocessor/condition.h"

namespace rootsig::code {
namespace {

using enum ExpressionKind;

bool isAssignment(const PpToken& token) {
    return token.kind == PpKind::Punctuator && token.text.back() == '=' && precedenceOf(token) == 0;
}

bool isPrefix(const PpToken& token) {
    constexpr std::string_view operators[]{"-", "+", "!", "~", "++", "--"};
    return token.kind == PpKind::Punctuator && std::ranges::count(operators, token.text) != 0;
}

} // namespace

Parser::Level::Level(Parser& parser) : depth_(parser.depth_), outer_(parser.depth_) {
    deepen();
}

void Parser::Level::deepen() {
    if (depth_ >= limits::codeNesting)
        throw SyntaxError();
    ++depth_;
}

const Expression* Parser::make(size_t start, Expression expression) {
    expression.tokens = in_.since(start);
    return &expressions_.emplace_back(std::move(expression));
}

const Expression* Parser::expression() {
    Level level(*this);
    const size_t start = in_.position();
    const Expression* left = assignment();
    for (; in_.at(","); level.deepen())
        left = make(start, {Binary, &in_.take(), left, assignment()});
    return left;
}

const Expression* Parser::assignment() {
    const Level level(*this);
    const size_t start = in_.position();
    const Expression* left = binary(1);
    if (isAssignment(in_.peek()))
        return make(start, {Assignment, &in_.take(), left, assignment()});
    if (!in_.at("?"))
        return left;
    const PpToken& mark = in_.take();
    const Expression* first = expression();
    in_.expect(":");
    return make(start, {Conditional, &mark, nullptr, nullptr, {left, first, assignment()}});
}

const Expression* Parser::binary(int lowest) {
    Level level(*this);
    const size_t start = in_.position();
    const Expression* left = unary();
    for (int precedence = 0; (precedence = precedenceOf(in_.peek())) >= lowest; level.deepen())
        left = make(start, {Binary, &in_.take(), left, binary(precedence + 1)});
    return left;
}

size_t Parser::afterName(size_t ahead) const {
    for (size_t next = ahead + (in_.at("::", ahead) ? 1 : 0); in_.atWord(next); ++next) {
        ahead = next = in_.afterAngles(next + 1).value_or(next + 1);
        if (!in_.at("::", next))
            break;
    }
    return ahead;
}

bool Parser::atCast() const {
    size_t start = 1;
    while (in_.atWord(start) && in_.atWord(start + 1))
        ++start;
    const size_t end = afterName(start);
    size_t last = start;
    while (in_.at("::", last + 1))
        last += 2;
    if (end == start || (!in_.at(")", end) && !in_.at("[", end)))
        return false;
    // Whatever the name is, nothing but a cast has an operand after it.
    const PpKind after = in_.peek(end + 1).kind;
    if (in_.at("[", end))
        return isType(in_.peek(last).text) && in_.at("]", end + 2) && (in_.at(")", end + 3) || in_.at("[", end + 3));
    return isType(in_.peek(last).text) || after == PpKind::Identifier || after == PpKind::Number;
}

const Expression* Parser::unary() {
    const Level level(*this);
    const size_t start = in_.position();
    if (isPrefix(in_.peek()))
        return make(start, {Prefix, &in_.take(), unary()});
    if (language_.isCpp)
        return cppUnary();
    if (!in_.at("(") || !atCast())
        return postfix(start, primary());
    Expression cast{Cast, &in_.take(), typeName(), nullptr, dimensions()};
    in_.expect(")");
    cast.right = unary();
    return make(start, std::move(cast));
}

const Expression* Parser::callArguments(size_t start, const Expression* callee) {
    const std::string_view closer = in_.at("{") ? "}" : ")";
    return make(start, {Call, &in_.take(), callee, nullptr, listUntil(closer)});
}

const Expression* Parser::postfix(size_t start, const Expression* operand) {
    for (Level level(*this); in_.peek().kind == PpKind::Punctuator; level.deepen()) {
        if (in_.at("(")) {
            operand = callArguments(start, operand);
        } else if (in_.at("[")) {
            Expression subscript{Index, &in_.take(), operand, expression()};
            in_.expect("]");
            operand = make(start, std::move(subscript));
        } else if (in_.at(".") || in_.at("->")) {
            const PpToken& dot = in_.take();
            in_.takeIf("template");
            operand = make(start, {Member, &dot, operand, name(false)});
        } else if (in_.at("++") || in_.at("--") || (language_.isCpp && in_.at("..."))) {
            operand = make(start, {Postfix, &in_.take(), operand});
        } else {
            break;
        }
    }
    return operand;
}

const Expression* Parser::primary() {
    const size_t start = in_.position();
    if (in_.takeIf("(")) {
        const Expression* inner = expression();
        in_.expect(")");
        return inner;
    }
    if (in_.at("{"))
        return make(start, {List, &in_.take(), nullptr, nullptr, listUntil("}")});
    if (in_.atWord() || in_.at("::"))
        return name(false);
    if (in_.peek().kind == PpKind::Punctuator)
        throw SyntaxError();
    const PpToken& literal = in_.take();
    while (literal.kind == PpKind::String && in_.peek().kind == PpKind::String)
        in_.take();
    return make(start, {Literal, &literal});
}

/// In an expression, '<' compares unless the name, the first argument or what follows them shows otherwise.
bool Parser::atTemplateArguments(std::string_view word, bool isDeclared) const {
    const std::optional<size_t> end = in_.afterAngles(0);
    if (!end || isDeclared)
        return end.has_value();
    if (!language_.isCpp)
        return templates_.contains(word) || language_.isBuiltInType(word) ||
               (isType(in_.peek(1).text) && in_.at("(", *end) && !in_.at("(", 2));
    constexpr std::string_view noOperands[]{"{", "::", ")", ",", ";", "}", "]", ">", "?"};
    if (in_.at("(", *end))
        return templates_.contains(word) || !in_.at(">>", *end - 1) || afterType(1) > 3;
    return std::ranges::count(noOperands, in_.peek(*end).text) != 0 || atTypeKeyword(1) || isType(in_.peek(1).text) ||
           templates_.contains(word);
}

const Expression* Parser::name(bool isDeclared) {
    Level level(*this);
    const size_t start = in_.position();
    in_.takeIf("::");
    for (const Expression* scope = nullptr;; level.deepen()) {
        if (!in_.atWord() || in_.at("return"))
            throw SyntaxError();
        Expression part{Name, &in_.take(), scope};
        if (in_.at("<") && atTemplateArguments(part.token->text, isDeclared))
            part.list = templateArguments();
        scope = make(start, std::move(part));
        if (!in_.at("::") || in_.at("operator", 1) || in_.at("~", 1))
            return scope;
        in_.take();
        in_.takeIf("template");
    }
}

const Expression* Parser::typeName() {
    if (language_.isCpp)
        return typeId();
    while (in_.atWord() && in_.atWord(1))
        in_.take();
    return name(true);
}

std::vector<const Expression*> Parser::templateArguments() {
    constexpr int additive = 9;
    std::vector<const Expression*> arguments;
    in_.expect("<");
    while (!in_.takeClosingAngle()) {
        const size_t start = in_.position();
        const bool isTypeName = in_.atWord() && (in_.atWord(1) || in_.at("<", 1));
        arguments.push_back(language_.isCpp ? typeOrExpression(additive) : isTypeName ? typeName() : binary(additive));
        // Flags are the one looser thing that is usual here.
        while (in_.at("|"))
            arguments.back() = make(start, {Binary, &in_.take(), arguments.back(), binary(additive)});
        dimensions();
        in_.takeIf(",");
    }
    return arguments;
}

std::vector<const Expression*> Parser::listUntil(std::string_view closer) {
    std::vector<const Expression*> items;
    while (!in_.takeIf(closer)) {
        const bool isDesignated =
            language_.isCpp && closer == "}" && (in_.at(".") || (in_.at("[") && in_.at("]", 2) && in_.at("=", 3)));
        items.push_back(isDesignated ? designated() : assignment());
        if (!in_.at(closer))
            in_.expect(",");
    }
    return items;
}

std::vector<const Expression*> Parser::dimensions() {
    std::vector<const Expression*> sizes;
    for (Level level(*this); in_.takeIf("["); level.deepen()) {
        sizes.push_back(in_.at("]") ? nullptr : expression());
        in_.expect("]");
    }
    return sizes;
}

} // namespace rootsig::code
