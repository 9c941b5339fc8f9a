#include "core/evaluator/evaluator.h"

#include "core/evaluator/numbers.h"

namespace rootsig::cpp {

using code::Expression;
using enum Value::Kind;

Value Evaluator::truthOf(const Operand& operand) {
    Operand from = loaded(operand);
    if (from.type->is(TypeKind::Record))
        from = converted(operand, types_.boolean());
    const Value& value = from.value;
    if (value.isNumber())
        return Value::integer(value.real() != 0 ? 1 : 0);
    if (value.is(Handle) || value.is(Function) || (value.is(Unknown) && value.number > 0) ||
        (value.object && value.object->storage != Storage::Assumed))
        return Value::integer(1);
    return Value::unknown(causeOf(value, operand.expression ? operand.expression->tokens : code::Tokens()));
}

Operand Evaluator::evaluateSizeof(const Expression& expression) {
    const Type* size = types_.integer(8, false);
    const Layout& layout = typeOf(*expression.left)->referred()->layout();
    if (!layout.isKnown || expression.left->token->kind == PpKind::String)
        return unknown(Cause::Kind::Undeclared, expression.tokens, size);
    return {size,
            Value::integer(static_cast<int64_t>(expression.token->text == "sizeof" ? layout.size : layout.alignment))};
}

Operand Evaluator::evaluatePrefix(const Expression& expression) {
    const std::string_view op = expression.token->text;
    if (op == "sizeof" || op == "alignof")
        return evaluateSizeof(expression);
    if (op == "++" || op == "--")
        return evaluateStep(expression);
    if (op == "delete" || op == "throw")
        return unknown(Cause::Kind::Unsupported, expression.tokens);
    const Operand operand = evaluate(*expression.left);
    if (const std::optional<Operand> result = callOperator({operand}, expression))
        return *result;
    if (op == "*")
        return pointee(operand);
    if (op == "&")
        return operand.isPlace ? Operand{types_.pointerTo(operand.type, operand.isConst), operand.value}
                               : loaded(operand);
    if (op == "!") {
        const Value truth = truthOf(operand);
        return {types_.boolean(), truth.isNumber() ? Value::integer(1 - truth.number) : truth};
    }
    const Operand number = loaded(operand);
    const Operand minusOne{number.type->declaration ? number.type : types_.integer(), Value::integer(-1)};
    return op == "+" ? number : combine(op == "~" ? "^" : "*", number, minusOne, expression);
}

Operand Evaluator::evaluateStep(const Expression& expression) {
    if (expression.token->is("...") || !expression.left)
        return unknown(Cause::Kind::Unsupported, expression.tokens);
    const Operand place = evaluate(*expression.left);
    if (place.isList() || place.type->is(TypeKind::Record))
        return callExternal(expression.token->text, {expression, {}, loaded(place)});
    Operand before = loaded(place);
    const Operand after =
        combine(expression.token->text.substr(1), before, {types_.integer(), Value::integer(1)}, expression);
    store(place, withOrigin(converted(after, place.type).value, {.expression = &expression}));
    before.value.origin = nullptr;
    return expression.kind == code::ExpressionKind::Postfix ? before : place;
}

Operand Evaluator::evaluateLogical(const Expression& expression) {
    const int64_t deciding = expression.token->is("||") ? 1 : 0;
    const Value left = truthOf(evaluate(*expression.left));
    if (left.isNumber())
        return {types_.boolean(), left.number == deciding ? left : truthOf(evaluate(*expression.right))};
    Value right;
    anyOf(left.cause, 2, [&](size_t index) {
        if (index == 1)
            right = truthOf(evaluate(*expression.right));
        return Flow::Next;
    });
    return {types_.boolean(), right.isNumber() && right.number == deciding ? right : left};
}

Operand Evaluator::evaluateBinary(const Expression& expression) {
    const std::string_view op = expression.token->text;
    if (op == "&&" || op == "||")
        return evaluateLogical(expression);
    // An array's length is known even where the size of its elements is not.
    if (op == "/" && expression.left->token->text == "sizeof" && expression.right->token->text == "sizeof")
        if (const Type* array = typeOf(*expression.left->left);
            array->count && array->element == typeOf(*expression.right->left))
            return {types_.integer(8, false), Value::integer(static_cast<int64_t>(*array->count))};
    const Operand left = evaluate(*expression.left);
    const Operand right = evaluate(*expression.right);
    if (op == ",")
        return right;
    if (const std::optional<Operand> result = callOperator({left, right}, expression))
        return *result;
    // Such an operator mostly changes its left side, and a stream reads into its right.
    if ((op == "<<" || op == ">>") && !left.isList() && left.type->is(TypeKind::Record))
        escape(left, causeOf({}, expression.tokens), true);
    if (op == ">>" && !left.isList() && !left.type->isNumber())
        escape(right, causeOf({}, expression.tokens), true);
    const Operand result = combine(op, left, right, expression);
    if (op == "+" && result.type->is(TypeKind::Pointer))
        noteIndex(expression, result.type->element, result.value, right);
    return result;
}

Operand Evaluator::combinePointers(std::string_view op, const Operand& left, const Operand& right,
                                   const Expression& expression) {
    const Value& a = left.value;
    const Value& b = right.value;
    if (!right.type->is(TypeKind::Pointer) && (op == "+" || op == "-")) {
        if (op == "+" || b.is(Integer))
            return advanced(left, op == "+" ? b : Value::integer(static_cast<int64_t>(0 - b.offset())));
        return advanced({left.type, a.object ? Value::pointer(*a.object) : a}, Value::unknown(b.cause));
    }
    const Type* distance = types_.integer(8);
    if (a.is(Pointer) && b.is(Pointer) && a.object == b.object) {
        const Operand result =
            combine(op, {distance, Value::integer(a.number)}, {distance, Value::integer(b.number)}, expression);
        const auto stride = static_cast<int64_t>(left.type->element ? left.type->element->size() : 1);
        return op == "-" ? combine("/", result, {distance, Value::integer(stride)}, expression) : result;
    }
    const Value& other = b.isZero() ? a : b;
    const Value truth = truthOf({distance, other});
    if ((op == "==" || op == "!=") && (a.isZero() || b.isZero()) && truth.isNumber())
        return {types_.boolean(), Value::integer((op == "==") == truth.isZero() ? 1 : 0)};
    return {isComparison(op) ? types_.boolean() : distance,
            Value::unknown(causeOf(a.cause ? a : b, expression.tokens))};
}

Operand Evaluator::combine(std::string_view op, const Operand& left, const Operand& right,
                           const Expression& expression) {
    const auto scalar = [&](const Operand& operand) {
        return !operand.isList() && operand.type->is(TypeKind::Record) ? converted(operand, types_.integer(8))
                                                                       : loaded(operand);
    };
    const Operand a = scalar(left);
    const Operand b = scalar(right);
    if (a.type->is(TypeKind::Pointer) || b.type->is(TypeKind::Pointer))
        return op == "+" && !a.type->is(TypeKind::Pointer) ? combinePointers(op, b, a, expression)
                                                           : combinePointers(op, a, b, expression);
    const bool areNumbers = a.type->isNumber() && b.type->isNumber();
    const bool isShift = op == "<<" || op == ">>";
    const Type* common = areNumbers ? commonType(a.type, isShift ? a.type : b.type, types_) : types_.unknown();
    const bool keepsEnumeration = a.type == b.type && a.type->declaration && (op == "|" || op == "&" || op == "^");
    const Type* type = isComparison(op) ? types_.boolean() : keepsEnumeration ? a.type : common;
    const Value x = converted(a, common).value;
    const Value y = isShift ? b.value : converted(b, common).value;
    if (const std::optional<Value> result = x.isNumber() && y.isNumber() ? calculate(op, x, y, *common) : std::nullopt)
        return {type, *result};
    // A count that may have been stepped is still at least what it was.
    const auto isCount = [](const Value& value) {
        return (value.is(Integer) || value.is(Unknown)) && value.offset() <= INT32_MAX;
    };
    const int64_t atLeast = op == "+" && isCount(x) && isCount(y) ? x.number + y.number : 0;
    return {type, Value::unknown(causeOf(a.value.cause ? a.value : b.value, expression.tokens), atLeast)};
}

Operand Evaluator::evaluateAssignment(const Expression& expression) {
    const std::string_view op = expression.token->text;
    const Operand source = evaluate(*expression.right);
    const Operand place = evaluate(*expression.left);
    if (!place.isPlace)
        return unknown(Cause::Kind::Unsupported, expression.tokens);
    if (const std::optional<Operand> result = callOperator({place, source}, expression))
        return *result;
    if (op == "=") {
        // Made apart first, since the source may read what it replaces.
        const bool isCopy = !source.isList() && source.type->offsetOf(place.type);
        if (place.type->isAggregate())
            copy(place, isCopy ? source : define({}, {place.type}, source, Storage::Temporary));
        else
            initialize(place, source);
    } else if (place.type->is(TypeKind::Record)) {
        escape(place, causeOf({}, expression.tokens), true);
    } else {
        const Operand result = combine(op.substr(0, op.size() - 1), place, source, expression);
        store(place, withOrigin(converted(result, place.type).value, {.expression = &expression}));
    }
    return place;
}

} // namespace rootsig::cpp
