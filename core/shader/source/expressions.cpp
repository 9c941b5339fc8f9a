#include "core/shader/source/interpreter.h"

#include <utility>

namespace rootsig::hlsl {

using code::Expression;
using enum code::ExpressionKind;

std::optional<double> Interpreter::constantOf(const Expression& expression, Scope& scope) {
    const bool isLocal = frame_ && frame_->scope == &scope;
    Frame own{nullptr, &scope, isLocal ? frame_->firstLocal : locals_.size()};
    Frame* const outer = std::exchange(frame_, &own);
    Value value;
    try {
        value = valueOf(expression);
    } catch (const TooMuchWork&) {
        if (outer)
            throw;
        flow_ = {};
        statics_.clear();
        locals_.clear();
    }
    frame_ = outer;
    return value.cells.size() == 1 && value.cells.front().isConstant() ? std::optional(value.cells.front().value)
                                                                       : std::nullopt;
}

void Interpreter::flatten(const Expression& list, std::vector<Value>& parts) {
    for (const Expression* item : list.list) {
        if (item->kind == List)
            flatten(*item, parts);
        else
            parts.push_back(valueOf(*item));
    }
}

Value Interpreter::initialValue(const Expression* initializer, const Type* type) {
    steps_ += type->cells / 8;
    if (!initializer)
        return Arithmetic::filled(type, {});
    if (initializer->kind != List)
        return arithmetic_.convert(valueOf(*initializer), type);
    std::vector<Value> parts;
    flatten(*initializer, parts);
    if (type->is(TypeKind::Array) && type->count == unbounded && type->element->cells != 0) {
        size_t cells = 0;
        for (const Value& part : parts)
            cells += part.cells.size();
        type = types_.arrayOf(type->element, static_cast<uint32_t>(cells / type->element->cells));
    }
    return arithmetic_.concatenate(parts, type);
}

std::optional<Operand> Interpreter::findVariable(const Expression& name) {
    const std::string_view text = name.token->text;
    if (name.left)
        return std::nullopt;
    steps_ += (locals_.size() - frame_->firstLocal) / 64;
    for (size_t index = locals_.size(); index-- > frame_->firstLocal;)
        if (const Local& local = locals_[index]; local.name == text)
            return Operand{.kind = Operand::Kind::Variable, .type = local.type, .start = local.address};
    if (frame_->self && text == "this")
        return frame_->self;
    if (frame_->self && frame_->self->type->field(text))
        return member(*frame_->self, *name.token);
    return std::nullopt;
}

Operand Interpreter::evaluateName(const Expression& name) {
    if (std::optional<Operand> variable = findVariable(name))
        return std::move(*variable);
    const PpToken& token = *name.token;
    if (Symbol* symbol = program_.find(name, *frame_->scope))
        return operandOf(*symbol, token);
    if (token.text == "true" || token.text == "false")
        return operandOf(Arithmetic::filled(types_.numeric(Scalar::Bool),
                                            token.uncertain ? Cell{Knowledge::Unsure}
                                                            : Cell::constant(token.text == "true" ? 1 : 0)));
    if (token.text == "discard")
        flow_.keep(0);
    if (token.text.ends_with("DescriptorHeap")) {
        const Cell heap = accessOf(token.text.starts_with("Sampler") ? samplerHeap : resourceHeap, token);
        return {Operand::Kind::Value, types_.arrayOf(types_.unknown(), unbounded), {heap}};
    }
    return operandOf(arithmetic_.unsure());
}

Value Interpreter::applyOperator(const PpToken& op, std::string_view text, Operand left, Operand right) {
    if (left.type->is(TypeKind::Record)) {
        std::vector<Operand> arguments{right};
        if (std::optional<Value> result = callMethod(left, {Name, &op}, arguments))
            return std::move(*result);
    }
    return arithmetic_.binary(text, load(std::move(left)), load(std::move(right)));
}

Operand Interpreter::evaluateBinary(const Expression& expression) {
    const std::string_view op = expression.token->text;
    Operand left = evaluate(*expression.left);
    if (op == ",")
        return evaluate(*expression.right);
    if (!left.type->is(TypeKind::Record))
        left = operandOf(load(std::move(left)));
    if ((op != "&&" && op != "||") || left.cells.size() != 1)
        return operandOf(applyOperator(*expression.token, op, std::move(left), evaluate(*expression.right)));
    const Cell holds = arithmetic_.truthOf({left.type, left.cells});
    Value right = Arithmetic::filled(types_.numeric(Scalar::Bool), Cell::constant(0));
    const std::function<void()> read = [&] { right = valueOf(*expression.right); };
    const std::function<void()> skip = [] {};
    branch(holds, op == "&&" ? read : skip, op == "&&" ? skip : read);
    return operandOf(arithmetic_.binary(op, load(std::move(left)), std::move(right)));
}

Operand Interpreter::evaluateAssignment(const Expression& expression) {
    Value value = valueOf(*expression.right);
    Operand target = evaluate(*expression.left);
    if (const std::string_view op = expression.token->text; op != "=")
        value = applyOperator(*expression.token, op.substr(0, op.size() - 1), target, operandOf(std::move(value)));
    store(target, std::move(value));
    return target;
}

Operand Interpreter::evaluateStep(const Expression& expression) {
    const std::string_view op = expression.token->text;
    Operand target = evaluate(*expression.left);
    if (op.size() == 1)
        return operandOf(arithmetic_.unary(op, load(std::move(target))));
    Value before = load(target);
    store(target, arithmetic_.binary(op.substr(1), before,
                                     Arithmetic::filled(types_.numeric(Scalar::IntLiteral), Cell::constant(1))));
    return expression.kind == Prefix ? target : operandOf(std::move(before));
}

Operand Interpreter::evaluateConditional(const Expression& expression) {
    const Value condition = valueOf(*expression.list[0]);
    const Cell holds =
        condition.cells.size() == 1 ? arithmetic_.truthOf(condition) : arithmetic_.mixAll(condition.cells);
    if (holds.isConstant())
        return evaluate(*expression.list[holds.is(0) ? 2 : 1]);
    Value first = arithmetic_.unsure();
    Value second = first;
    branch(holds, [&] { first = valueOf(*expression.list[1]); }, [&] { second = valueOf(*expression.list[2]); });
    return operandOf(arithmetic_.select(condition, std::move(first), std::move(second)));
}

Operand Interpreter::evaluate(const Expression& expression) {
    const Step step(*this);
    switch (expression.kind) {
    case Literal: return operandOf(arithmetic_.literal(*expression.token));
    case Name: return evaluateName(expression);
    case Member: return member(evaluate(*expression.left), *expression.right->token);
    case Call: return evaluateCall(expression);
    case Prefix:
    case Postfix: return evaluateStep(expression);
    case Binary: return evaluateBinary(expression);
    case Assignment: return evaluateAssignment(expression);
    case Conditional: return evaluateConditional(expression);
    case List: return operandOf(initialValue(&expression, types_.unknown()));
    case Cast: {
        const Type* type = program_.findType(*expression.left, *frame_->scope);
        type = program_.withDimensions(type ? type : types_.unknown(), expression.list, *frame_->scope);
        return operandOf(initialValue(expression.right, type));
    }
    // The other kinds are those of C++.
    default: break;
    }
    Operand whole = evaluate(*expression.left);
    std::vector<Operand> index{evaluate(*expression.right)};
    if (std::optional<Value> result = callMethod(whole, {Name, expression.token}, index))
        return operandOf(std::move(*result));
    return element(std::move(whole), load(std::move(index.front())), *expression.token);
}

} // namespace rootsig::hlsl
