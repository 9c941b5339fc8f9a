#include "core/evaluator/evaluator.h"

#include "core/preprocessor/condition.h"

namespace rootsig::cpp {
namespace {

using enum TypeKind;

/// How many bytes a function can reach from a pointer: the rest of the array that it is in, or else what it points at.
uint64_t extentAt(const Type& whole, uint64_t offset, const Type* pointee, size_t depth = 0) {
    constexpr size_t deepest = 32;
    const bool isUntyped = !pointee || pointee->is(Void) || pointee->is(Unknown) || pointee->size() == 1;
    if (offset >= whole.size() || depth > deepest)
        return largestObject;
    if (whole.is(Array)) {
        const uint64_t stride = std::max<uint64_t>(whole.element->size(), 1);
        const bool isElement = offset % stride == 0 && (isUntyped || pointee->size() >= stride);
        return isElement ? whole.size() - offset : extentAt(*whole.element, offset % stride, pointee, depth + 1);
    }
    if (offset == 0 &&
        (!whole.is(Record) || (isUntyped && (!pointee || !pointee->is(Unknown))) || whole.offsetOf(pointee)))
        return whole.size();
    for (const DataMember& member : whole.layout().members)
        if (offset >= member.offset && offset - member.offset < member.type->size())
            return std::max(extentAt(*member.type, offset - member.offset, pointee, depth + 1),
                            isUntyped ? 0 : pointee->size());
    return whole.size() - offset;
}

/// It is an index, or an operand of arithmetic or of a comparison.
bool isOnlyRead(const PpToken& name, code::Tokens around) {
    if (&name == &around.front() || &name == &around.back())
        return false;
    const PpToken& before = (&name)[-1];
    const PpToken& after = (&name)[1];
    const auto computes = [](const PpToken& token) {
        return precedenceOf(token) != 0 && !token.is("&") && !token.is(">>");
    };
    if (before.is("&") || before.is(">>") || before.is("++") || before.is("--") || after.is("++") || after.is("--") ||
        (after.text.ends_with('=') && !computes(after)))
        return false;
    return computes(before) || computes(after) || (before.is("[") && after.is("]"));
}

/// A function can write through a parameter of this type.
bool givesAccess(const QualifiedType& parameter) {
    const Type& type = *parameter.type;
    return (type.is(Record) && !type.layout().isWatched) || type.is(Unknown) ||
           (type.element && !type.isElementConst && !(type.is(Array) && parameter.isConst));
}

/// To a function that is not declared.
bool mayGoByReference(const Operand& argument, bool numbersGoByValue) {
    return argument.isList() || argument.type->isAggregate() || !(numbersGoByValue || argument.type->is(Pointer));
}

} // namespace

void Evaluator::forget(const Value& address, uint64_t size, const Cause* cause, bool followsPointers) {
    const Step step(*this);
    if (!address.object || address.object->isConst)
        return;
    const std::vector<Value> pointers = followsPointers ? memory_.pointersIn(address, size) : std::vector<Value>();
    memory_.write(address, size, Value::unknown(cause));
    for (const Value& pointer : pointers)
        forget(pointer, extentAt(*pointer.object->type, pointer.offset(), nullptr), cause, true);
}

void Evaluator::escape(const Operand& operand, const Cause* cause, bool byReference) {
    if (operand.isList()) {
        const Setting inScope(scope_, operand.scope);
        for (const Operand& item : evaluateAll(operand.expression->list))
            escape(item, cause, false);
        return;
    }
    const Operand held = loaded(operand);
    // The pointers in Direct3D's own records are all to constants.
    const auto followsPointers = [](const Type* type) {
        return !type || !(type->name.starts_with("D3D12_") || type->name.starts_with("CD3DX12_"));
    };
    if (held.value.is(Value::Kind::Function) && !held.value.function->declaration->name) {
        Symbol& lambda = *held.value.function;
        repeatAnyTimes(cause, [&] {
            invoke(lambda, {*(operand.expression ? operand.expression : &implicitCall),
                            Operands(lambda.declaration->members.size(), {types_.unknown(), Value::unknown(cause)})});
            return Flow::Next;
        });
    } else if (held.value.object && !held.isPlace && !held.type->isElementConst) {
        const Type* pointee = held.type->element;
        forget(held.value, extentAt(*held.value.object->type, held.value.offset(), pointee), cause,
               followsPointers(pointee));
    }
    if (byReference && operand.isPlace && !operand.isConst)
        forget(operand.value, operand.type->size(), cause,
               operand.type->isAggregate() && followsPointers(operand.type));
}

void Evaluator::forgetMentioned(code::Tokens tokens, const Cause* cause, Scope& scope, bool isWellFormed) {
    charge(tokens.size() / 4);
    const Setting inScope(scope_, &scope);
    for (const PpToken& token : tokens) {
        const Symbol* symbol = token.kind == PpKind::Identifier ? program_.find(token.text, scope, &token) : nullptr;
        if (symbol && symbol->kind == SymbolKind::Variable && symbol->operand)
            escape(*symbol->operand, cause,
                   !(isWellFormed && symbol->operand->type->isNumber() && isOnlyRead(token, tokens)));
        else if (const std::optional<Operand> object =
                     symbol && symbol->kind == SymbolKind::Field ? self() : std::nullopt)
            escape(member(*object, token.text), cause, true);
    }
}

/// For a function that is not followed.
void Evaluator::forgetGlobalsOf(const Symbol& function, const Type* result, const Cause* cause) {
    const code::Declaration& declaration = *function.declaration;
    forgetMentioned(declaration.body, cause, *function.scope);
    // With nothing to take or to give, all that it can be for is to change globals, such as counts and switches.
    if (!declaration.body.empty() || !declaration.members.empty() || function.scope->owner ||
        result != types_.voidType())
        return;
    charge(program_.variables().size());
    for (const Symbol* global : program_.variables())
        if (global->operand && !global->privateTo && !global->operand->type->isAggregate())
            escape(*global->operand, cause, true);
}

/// `parameters` is the scope of a declared function's template parameters.
Operand Evaluator::callExternal(std::string_view name, Call call, Symbol* declared, Scope* parameters) {
    ++externalCalls_;
    const code::Declaration* function = declared ? declared->declaration : nullptr;
    ExternalCall external{name, call.expression, call.receiver, std::move(call.arguments),
                          function && function->type ? program_.typeOf(*function, *parameters).type : nullptr};
    std::vector<bool> byReference;
    for (size_t index = 0; index < external.arguments.size(); ++index) {
        Operand& argument = external.arguments[index];
        const bool isTyped = function && index < function->members.size() && function->members[index]->type;
        const QualifiedType type = isTyped ? program_.typeOf(*function->members[index], *parameters) : QualifiedType();
        if (argument.isList() && isTyped && type.type->referred()->is(Record))
            argument = define({}, type, argument, Storage::Temporary);
        byReference.push_back(isTyped ? type.type->is(Reference) : mayGoByReference(argument, passesNumbersByValue_));
        external.mayWrite.push_back(!isTyped || givesAccess(type));
    }
    const std::optional<Operand> result = observer ? observer->called(external) : std::nullopt;
    const Cause* cause = &causes_.emplace_back(Cause{Cause::Kind::Escaped, call.expression.tokens});
    for (size_t index = 0; index < external.arguments.size(); ++index)
        if (external.mayWrite[index])
            escape(external.arguments[index], cause, byReference[index]);
    if (call.receiver && call.receiver->type->is(Record) && !result && !(function && function->has("const this")))
        escape(*call.receiver, &causes_.emplace_back(Cause{Cause::Kind::Escaped, call.expression.tokens, declared}),
               true);
    if (declared)
        forgetGlobalsOf(*declared, external.result, cause);
    if (result)
        return *result;
    const Cause::Kind kind = declared        ? Cause::Kind::Elsewhere
                             : call.receiver ? Cause::Kind::RunTime
                                             : Cause::Kind::Undeclared;
    return unknown({kind, call.expression.tokens, declared && declared->scope->owner ? declared : nullptr},
                   external.result);
}

} // namespace rootsig::cpp
