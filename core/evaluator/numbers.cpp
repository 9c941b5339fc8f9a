#include "core/evaluator/numbers.h"

#include "core/base/strings.h"
#include "core/preprocessor/condition.h"

#include <cmath>

namespace rootsig::cpp {
namespace {

Value truncated(uint64_t bits, const Type& type) {
    const uint64_t unused = 64 - type.bytes * 8;
    return Value::integer(type.isSigned ? static_cast<int64_t>(bits << unused) >> unused
                                        : static_cast<int64_t>(bits << unused >> unused));
}

Value rounded(double real, const Type& type) {
    return Value::floating(type.bytes == 4 ? static_cast<float>(real) : real);
}

std::optional<Operand> integerOfLiteral(std::string_view text, const Types& types) {
    const std::optional<uint64_t> bits = integerOf(text);
    if (!bits)
        return std::nullopt;
    const std::string suffix = lowercased(text.substr(std::min(text.find_first_of("uUlL"), text.size())));
    const bool isUnsigned = suffix.find('u') != std::string::npos;
    const bool mayBeUnsigned = isUnsigned || text.front() == '0';
    const bool isWide = suffix.find("ll") != std::string::npos || *bits > (mayBeUnsigned ? UINT32_MAX : INT32_MAX);
    const bool isSigned = !isUnsigned && *bits <= (isWide ? INT64_MAX : INT32_MAX);
    return Operand{types.integer(isWide ? 8 : 4, isSigned), Value::integer(static_cast<int64_t>(*bits))};
}

std::optional<Value> calculateReal(std::string_view op, double a, double b, const Type& type) {
    if (isComparison(op)) {
        const bool holds =
            op == "!=" ? a != b : (op.ends_with('=') && a == b) || (op[0] == '<' && a < b) || (op[0] == '>' && a > b);
        return Value::integer(holds ? 1 : 0);
    }
    if (op != "+" && op != "-" && op != "*" && (op != "/" || b == 0))
        return std::nullopt;
    return rounded(op == "+" ? a + b : op == "-" ? a - b : op == "*" ? a * b : a / b, type);
}

} // namespace

std::optional<Operand> numberOf(const PpToken& literal, const Types& types) {
    if (literal.kind == PpKind::Character && literal.text.size() == 3)
        return Operand{types.integer(1), Value::integer(literal.text[1])};
    if (literal.kind != PpKind::Number)
        return std::nullopt;
    std::string text(literal.text);
    std::erase(text, '\'');
    if (text.find_first_of("xX") != std::string::npos || text.find_first_of(".eE") == std::string::npos)
        return integerOfLiteral(text, types);
    const Type* type = types.floating(toLower(text.back()) == 'f' ? 4 : 8);
    const std::optional<double> real = parseDouble(text.substr(0, text.find_first_of("fFlL")));
    return real ? std::optional(Operand{type, rounded(*real, *type)}) : std::nullopt;
}

std::optional<Value> convertedNumber(const Value& number, const Type& from, const Type& to) {
    const bool isReal = number.is(Value::Kind::Float);
    const double real = isReal || from.isSigned ? number.real() : static_cast<double>(number.offset());
    if (to.is(TypeKind::Bool))
        return Value::integer(real != 0 ? 1 : 0);
    if (to.is(TypeKind::Float))
        return rounded(real, to);
    if (!isReal)
        return truncated(number.offset(), to);
    constexpr double largest = 0x1p62;
    if (!(std::abs(real) < largest))
        return std::nullopt;
    const auto whole = static_cast<int64_t>(real);
    const Value held = truncated(static_cast<uint64_t>(whole), to);
    return held.number == whole ? std::optional(held) : std::nullopt;
}

const Type* commonType(const Type* left, const Type* right, const Types& types) {
    if (left->is(TypeKind::Float) || right->is(TypeKind::Float))
        return types.floating(
            std::max(left->is(TypeKind::Float) ? left->bytes : 0, right->is(TypeKind::Float) ? right->bytes : 0));
    const uint64_t bytes = std::max({left->bytes, right->bytes, uint64_t{4}});
    const auto forcesUnsigned = [&](const Type* type) { return type->bytes == bytes && !type->isSigned; };
    return types.integer(bytes, !forcesUnsigned(left) && !forcesUnsigned(right));
}

bool isComparison(std::string_view op) {
    return op == "==" || op == "!=" || op == "<" || op == ">" || op == "<=" || op == ">=";
}

std::optional<Value> calculate(std::string_view op, const Value& left, const Value& right, const Type& type) {
    if (type.is(TypeKind::Float))
        return calculateReal(op, left.real(), right.real(), type);
    const bool isShift = op == "<<" || op == ">>";
    if (isShift && right.offset() >= type.bytes * 8)
        return std::nullopt;
    // The shared operators are signed, which only the largest 64-bit numbers can tell.
    if (!type.isSigned && (left.number < 0 || right.number < 0) && (op == "/" || op == "%" || op == ">>"))
        return op == ">>" ? std::optional(truncated(left.offset() >> right.offset(), type)) : std::nullopt;
    const uint64_t flip = isComparison(op) && !type.isSigned ? uint64_t{1} << 63 : 0;
    const std::optional<uint64_t> bits = applyOperator(op, left.offset() ^ flip, right.offset() ^ flip);
    return bits ? std::optional(truncated(*bits, type)) : std::nullopt;
}

} // namespace rootsig::cpp
