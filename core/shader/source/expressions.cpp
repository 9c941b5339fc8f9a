#include "core/shader/source/interpreter.h"

#include <utility>

namespace rootsig::hlsl {

using code::Expression;
using enum code::ExpressionKind;

Value Interpreter::valueOf(const Expression& expression) {
    if (expression.kind != Literal)
        return load(evaluate(expression));
    ++steps_;
    return arithmetic_.literal(*expression.token);
}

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
        return arithmetic_.converted(valueOf(*initializer), type);
    std::vector<Value> parts;
    parts.reserve(initializer->list.size());
    flatten(*initializer, parts);
    if (type->is(TypeKind::Array) && type->count == unbounded && type->element->cells != 0) {
        size_t cells = 0;
        for (const Value& part : parts)
            cells += part.cells.size();
        type = types_.arrayOf(type->element, static_cast<uint32_t>(cells / type->element->cells));
    }
    return arithmetic_.concatenate(parts, type);
}

const Interpreter::Local* Interpreter::findLocal(const HashedName& name) {
    const std::span<const Local> own = std::span(locals_).subspan(frame_->firstLocal);
    steps_ += own.size() / 64;
    const auto found = std::ranges::find(own.rbegin(), own.rend(), name, &Local::name);
    return found == own.rend() ? nullptr : &*found;
}

bool Interpreter::namesSelf(const HashedName& name) const {
    return frame_->self && (name.text == "this" || frame_->self->type->field(name));
}

bool Interpreter::isVariable(const Expression& name) {
    const HashedName word = name.token->text;
    return !name.left && (findLocal(word) || namesSelf(word));
}

Operand Interpreter::evaluateName(const Expression& name) {
    const PpToken& token = *name.token;
    const HashedName word = token.text;
    if (const Local* local = name.left ? nullptr : findLocal(word))
        return operandOf(*local);
    if (!name.left && namesSelf(word)) {
        Operand self = *frame_->self;
        if (token.text != "this")
            takeMember(self, token);
        return self;
    }
    if (Symbol* symbol =
            name.left ? program_.find(name, *frame_->scope) : Program::findUnqualified(word, *frame_->scope))
        return operandOf(*symbol, token);
    if (token.text == "true" || token.text == "false")
        return operandOf(Arithmetic::filled(types_.numeric(Scalar::Bool),
                                            token.uncertain ? Cell{Knowledge::Unsure}
                                                            : Cell::constant(token.text == "true" ? 1 : 0)));
    if (token.text == "discard")
        flow_.keep(0);
    if (token.text.ends_with("DescriptorHeap")) {
        const Cell heap = accessOf(token.text.starts_with("Sampler") ? samplerHeap : resourceHeap, token);
        return operandOf(Value{types_.arrayOf(types_.unknown(), unbounded), {heap}});
    }
    return operandOf(arithmetic_.unsure());
}

Value Interpreter::applyOperator(const PpToken& op, std::string_view text, const Operand& left, const Operand& right) {
    if (left.type->is(TypeKind::Record)) {
        std::vector<Operand> arguments{right};
        if (std::optional<Value> result = callMethod(left, {Name, &op}, arguments))
            return std::move(*result);
    }
    return arithmetic_.binary(text, load(left), load(right));
}

Operand Interpreter::evaluateBinary(const Expression& expression) {
    const std::string_view op = expression.token->text;
    const Operand first = evaluate(*expression.left);
    if (op == ",")
        return evaluate(*expression.right);
    const bool mayStopEarly = op == "&&" || op == "||";
    if (first.type->is(TypeKind::Record) && (!mayStopEarly || first.cells.size() != 1))
        return operandOf(applyOperator(*expression.token, op, first, evaluate(*expression.right)));
    Value left = load(first);
    if (!mayStopEarly || left.cells.size() != 1)
        return operandOf(arithmetic_.binary(op, std::move(left), valueOf(*expression.right)));
    const Cell holds = arithmetic_.truthOf(left);
    Value right = Arithmetic::filled(types_.numeric(Scalar::Bool), Cell::constant(0));
    const std::function<void()> read = [&] { right = valueOf(*expression.right); };
    const std::function<void()> skip = [] {};
    branch(holds, op == "&&" ? read : skip, op == "&&" ? skip : read);
    return operandOf(arithmetic_.binary(op, std::move(left), std::move(right)));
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
        return operandOf(arithmetic_.unary(op, load(target)));
    Value before = load(target);
    store(target, arithmetic_.binary(op.substr(1), Value(before),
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

Operand Interpreter::evaluateMember(const Expression& expression) {
    Operand whole = evaluate(*expression.left);
    takeMember(whole, *expression.right->token);
    return whole;
}

Operand Interpreter::evaluateIndex(const Expression& expression) {
    Operand whole = evaluate(*expression.left);
    const Operand index = evaluate(*expression.right);
    std::vector<Operand> arguments(whole.type->members ? 1 : 0, index);
    if (std::optional<Value> result = callMethod(whole, {Name, expression.token}, arguments))
        whole = operandOf(std::move(*result));
    else
        takeElement(whole, load(index), *expression.token);
    return whole;
}

Operand Interpreter::evaluate(const Expression& expression) {
    const Step step(*this);
    switch (expression.kind) {
    case Literal: return operandOf(arithmetic_.literal(*expression.token));
    case Name: return evaluateName(expression);
    case Member: return evaluateMember(expression);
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
    return evaluateIndex(expression);
}

} // namespace rootsig::hlsl
