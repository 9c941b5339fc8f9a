#include "core/preprocessor/condition.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/strings.h"

namespace rootsig {
namespace {

struct Value {
    uint64_t bits = 0;
    bool isUnsigned = false;
    bool uncertain = false;
    /// A division by zero, which is an error only if it decides the result.
    bool undefined = false;
};

std::optional<bool> compare(std::string_view op, uint64_t a, uint64_t b, bool isUnsigned) {
    const auto order = isUnsigned ? a <=> b : static_cast<int64_t>(a) <=> static_cast<int64_t>(b);
    if (op == "==")
        return std::is_eq(order);
    if (op == "!=")
        return std::is_neq(order);
    if (op == "<")
        return std::is_lt(order);
    if (op == ">")
        return std::is_gt(order);
    if (op == "<=")
        return std::is_lteq(order);
    if (op == ">=")
        return std::is_gteq(order);
    return std::nullopt;
}

uint64_t calculate(char op, uint64_t a, uint64_t b, bool isUnsigned) {
    const auto signedA = static_cast<int64_t>(a);
    const auto signedB = static_cast<int64_t>(b);
    switch (op) {
    case '|': return a | b;
    case '^': return a ^ b;
    case '&': return a & b;
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '<': return a << (b & 63);
    case '>': return isUnsigned ? a >> (b & 63) : static_cast<uint64_t>(signedA >> (b & 63));
    default: break;
    }
    if (b == 0)
        return 0;
    if (isUnsigned)
        return op == '/' ? a / b : a % b;
    if (signedB == -1)
        return op == '/' ? 0 - a : 0;
    return static_cast<uint64_t>(op == '/' ? signedA / signedB : signedA % signedB);
}

Value applyBinary(std::string_view op, const Value& a, const Value& b) {
    Value result{0, false, a.uncertain || b.uncertain, a.undefined || b.undefined};
    if (op == "&&" || op == "||") {
        const bool deciding = op == "||";
        const auto decides = [&](const Value& side) { return (side.bits != 0) == deciding; };
        result.bits = (decides(a) || decides(b)) == deciding ? 1 : 0;
        result.uncertain &= !(decides(a) && !a.uncertain) && !(decides(b) && !b.uncertain);
        result.undefined = a.undefined || (!decides(a) && b.undefined);
    } else if (const std::optional<bool> truth = compare(op, a.bits, b.bits, a.isUnsigned || b.isUnsigned)) {
        result.bits = *truth ? 1 : 0;
    } else {
        result.isUnsigned = a.isUnsigned || (b.isUnsigned && op.size() == 1);
        result.undefined |= b.bits == 0 && (op == "/" || op == "%");
        result.bits = calculate(op.front(), a.bits, b.bits, result.isUnsigned);
    }
    return result;
}

class Evaluator {
public:
    explicit Evaluator(std::span<const ConditionTerm> terms) : rest_(terms) {}

    Result<ConditionResult> run() {
        const Value value = conditional(0);
        if (!rest_.empty())
            fail("an operator");
        if (!error_.empty())
            return failure(error_);
        if (value.undefined)
            return failure("it divides by zero");
        return ConditionResult{value.bits != 0, value.uncertain};
    }

private:
    Value fail(std::string_view expected) {
        if (error_.empty())
            error_ = formatted("expected {}, found {}", expected,
                               rest_.empty() ? "the end of the line" : inQuotes(rest_.front().token.text));
        rest_ = {};
        return {};
    }

    ConditionTerm take() {
        const ConditionTerm term = rest_.front();
        rest_ = rest_.subspan(1);
        return term;
    }

    bool takeIf(std::string_view punctuator) {
        const bool matches = !rest_.empty() && rest_.front().token.is(punctuator);
        if (matches)
            take();
        return matches;
    }

    Value conditional(size_t depth) {
        const Value test = binary(1, depth);
        if (!takeIf("?"))
            return test;
        const Value first = conditional(depth + 1);
        if (!takeIf(":"))
            return fail("':'");
        const Value second = conditional(depth + 1);
        const Value& chosen = test.bits != 0 ? first : second;
        return {chosen.bits, first.isUnsigned || second.isUnsigned, test.uncertain || chosen.uncertain,
                test.undefined || chosen.undefined};
    }

    Value binary(int lowest, size_t depth) {
        Value left = unary(depth);
        while (!rest_.empty() && precedenceOf(rest_.front().token) >= lowest) {
            const PpToken op = take().token;
            left = applyBinary(op.text, left, binary(precedenceOf(op) + 1, depth));
        }
        return left;
    }

    Value unary(size_t depth) {
        if (depth > limits::macroNesting)
            return fail(formatted("at most {} levels of nesting", limits::macroNesting));
        if (takeIf("(")) {
            const Value inner = conditional(depth + 1);
            return takeIf(")") ? inner : fail("')'");
        }
        for (const std::string_view op : {"!", "~", "-", "+"}) {
            if (!takeIf(op))
                continue;
            const Value operand = unary(depth + 1);
            if (op == "~")
                return applyBinary("^", operand, {~uint64_t{0}});
            return applyBinary(op == "!" ? "==" : op, {}, operand);
        }
        return number();
    }

    Value number() {
        if (rest_.empty())
            return fail("a number");
        const PpToken& token = rest_.front().token;
        if (token.kind == PpKind::Character && token.text.size() == 3)
            return {static_cast<uint8_t>(take().token.text[1])};
        const std::optional<uint64_t> bits = integerOf(token.text);
        if (!bits)
            return fail("a whole number");
        const bool isUnsigned = token.text.find_first_of("uU") != std::string_view::npos || *bits >> 63 != 0;
        return {*bits, isUnsigned, take().uncertain};
    }

    std::span<const ConditionTerm> rest_;
    std::string error_;
};

} // namespace

int precedenceOf(const PpToken& token) {
    static constexpr std::pair<std::string_view, int> operators[]{
        {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},
        {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
    static constexpr CharacterSet startsOperator(
        [](char c) { return std::string_view("|&^=!<>+-*/%").find(c) != std::string_view::npos; });
    if (token.kind == PpKind::Punctuator && startsOperator(token.text.front()))
        for (const auto& [spelling, precedence] : operators)
            if (token.text.front() == spelling.front() && token.text == spelling)
                return precedence;
    return 0;
}

std::optional<uint64_t> applyOperator(std::string_view op, uint64_t a, uint64_t b) {
    const Value result = applyBinary(op, {a}, {b});
    return result.undefined ? std::nullopt : std::optional(result.bits);
}

std::optional<uint64_t> integerOf(std::string_view literal) {
    const std::string_view digits = literal.substr(0, literal.find_first_of("uUlL"));
    if (digits.size() < 2 || digits[0] != '0' || toLower(digits[1]) == 'x')
        return parseDecimalOrHex(digits);
    return toLower(digits[1]) == 'b' ? parseUnsigned(digits.substr(2), 2) : parseUnsigned(digits, 8);
}

Result<ConditionResult> evaluateCondition(std::span<const ConditionTerm> terms) {
    return Evaluator(terms).run();
}

} // namespace rootsig
