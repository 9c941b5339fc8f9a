#include "core/evaluator/evaluator.h"

#include "core/evaluator/numbers.h"

namespace rootsig::cpp {

using enum Value::Kind;

Operand Evaluator::unknown(const Cause& why, const Type* type) {
    const Cause* cause = &causes_.emplace_back(why);
    type = type && !type->is(TypeKind::Auto) ? type : types_.unknown();
    return type->isAggregate() || type->is(TypeKind::Reference) ? unknownObject(type->referred(), cause)
                                                                : Operand{type, Value::unknown(cause)};
}

Operand Evaluator::create(const Type* type, Storage storage, const code::Declaration* declaration) {
    charge(2);
    return Operand::place(type, Value::pointer(memory_.create({type, storage, declaration ? declaration->name : nullptr,
                                                               declaration, site_, calls_})));
}

Operand Evaluator::unknownObject(const Type* type, const Cause* cause, const PpToken* name) {
    const Operand place = create(type, Storage::Assumed);
    place.value.object->name = name;
    place.value.object->cells[0] = {largestObject, Value::unknown(cause)};
    return place;
}

Operand Evaluator::placeOf(Symbol& variable) {
    if (!variable.operand && !variable.isBusy)
        defineGlobal(variable);
    return variable.operand ? *variable.operand : unknown(Cause::Kind::Unsupported, {variable.declaration->name, 1});
}

Operand Evaluator::part(const Operand& whole, const DataMember& member) {
    const code::Declaration* declaration = member.declaration;
    // The bits of one are not kept apart from its neighbours'.
    if (declaration && declaration->bitWidth) {
        const Cause* cause = unknown(Cause::Kind::Unsupported, declaration->head).value.cause;
        memory_.write(whole.value + member.offset, member.type->size(), Value::unknown(cause));
        return unknownObject(member.type, cause);
    }
    return Operand::place(member.type, whole.value + member.offset, whole.isConst);
}

Operand Evaluator::member(const Operand& whole, std::string_view name) {
    const std::optional<DataMember> found = whole.isPlace ? whole.type->findMember(name) : std::nullopt;
    if (!found) {
        static constexpr Cause undeclared{Cause::Kind::Undeclared};
        const Value value = whole.type->isAggregate() ? Value() : valueOf(whole);
        return unknownObject(types_.unknown(), value.cause ? value.cause : &undeclared);
    }
    const Operand place = part(whole, *found);
    return place.type->is(TypeKind::Reference) ? pointee(place) : place;
}

Operand Evaluator::pointee(const Operand& pointer) {
    const Operand address = loaded(pointer);
    const Type* type = address.type->element ? address.type->element : types_.unknown();
    if (address.value.object)
        return Operand::place(type, address.value, address.type->isElementConst);
    static constexpr Cause nowhere{Cause::Kind::Unsupported};
    const Cause* cause = address.value.cause ? address.value.cause : &nowhere;
    Operand assumed =
        unknownObject(type, cause, pointer.isPlace && pointer.value.object ? pointer.value.object->name : nullptr);
    assumed.isConst = address.type->isElementConst;
    assumed.value.cause = cause;
    // It is taken to point at the same thing next time.
    if (pointer.isPlace && pointer.value.is(Pointer) && address.value.is(Unknown) && type->is(TypeKind::Record))
        memory_.write(pointer.value, pointer.type->size(), assumed.value);
    return assumed;
}

Operand Evaluator::loaded(const Operand& operand) {
    if (operand.isList())
        return unknown(Cause::Kind::Unsupported, operand.expression->tokens);
    Operand result = operand;
    if (!operand.isPlace || operand.type->is(TypeKind::Record))
        return result;
    result.isPlace = false;
    if (operand.type->is(TypeKind::Array)) {
        result.type = types_.pointerTo(operand.type->element, operand.isConst);
        return result;
    }
    result.value = memory_.read(operand.value, operand.type->size());
    if (result.value.is(Unknown) && operand.expression)
        result.value.cause = causeOf(result.value, operand.expression->tokens);
    if (result.value.is(Unknown) && operand.type->is(TypeKind::Unknown))
        result.value.number = 0;
    // The bytes may have been written as another type, through a union or a pointer.
    if (result.value.isNumber() && !result.value.isZero() &&
        result.value.is(Float) != operand.type->is(TypeKind::Float))
        result.value = Value::unknown(causeOf({}, operand.expression ? operand.expression->tokens : code::Tokens()));
    else if (result.value.is(Integer) && operand.type->is(TypeKind::Integer))
        result.value.number = convertedNumber(result.value, *operand.type, *operand.type)->number;
    return result;
}

void Evaluator::noteWrite(const Operand& place) {
    if (!place.value.object || !place.value.object->type->layout().isWatched)
        return;
    if (place.value.object->storage != Storage::Assumed || place.type->layout().isWatched)
        lastWatchedStep_ = steps_;
    if (!isTrial())
        writes_.push_back({place.value, place.type, site_});
}

void Evaluator::noteIndex(const code::Expression& expression, const Type* type, const Value& address,
                          const Operand& index) {
    if (address.is(Pointer) && !isTrial() && !index.isList() && index.type->isInteger() && type->layout().isWatched)
        indexUses_.push_back({&expression, address, withOrigin(valueOf(index), index), site_});
}

void Evaluator::store(const Operand& place, Value value) {
    if (!place.isPlace)
        return;
    // It may be one of those whose pointers were mixed.
    if (const Object* object = place.value.object; object && object->storage == Storage::Assumed && place.value.cause)
        for (Object* lost : memory_.lost())
            memory_.write(Value::pointer(*lost), largestObject, Value::unknown(place.value.cause));
    noteWrite(place);
    memory_.write(place.value, place.type->size(), value);
    if (value.is(Handle) && observer && !isTrial())
        observer->stored(value, place);
}

Operand Evaluator::advanced(const Operand& pointer, const Value& count) {
    Operand result{pointer.type, pointer.value};
    result.value.origin = nullptr;
    const uint64_t stride = pointer.type->element ? pointer.type->element->size() : 1;
    const Cause* cause = count.is(Integer) ? pointer.value.cause : causeOf(count, {});
    if (!pointer.value.object)
        result.value = Value::unknown(cause ? cause : causeOf({}, {}));
    else if (count.is(Integer))
        result.value = result.value + count.offset() * stride;
    else
        result.value = Value{VaguePointer, pointer.value.number, pointer.value.object, nullptr, cause} +
                       (count.is(Unknown) ? count.offset() * stride : 0);
    return result;
}

Value Evaluator::withOrigin(Value value, const Operand& source, const code::Declaration* initialized) {
    if (source.expression)
        value.origin = &origins_.emplace_back(Origin{source.expression, value.origin, site_, initialized});
    return value;
}

/// To a type that is no aggregate and no reference.
Operand Evaluator::converted(const Operand& operand, const Type* type) {
    const code::Tokens tokens = operand.expression ? operand.expression->tokens : code::Tokens();
    Operand from = loaded(operand);
    if (from.type->is(TypeKind::Record)) {
        const std::optional<Operand> result =
            operand.expression ? callMethod(from, "operator", {}, *operand.expression) : std::nullopt;
        if (!result || result->type->is(TypeKind::Record))
            return unknown(Cause::Kind::Unsupported, tokens, type);
        from = loaded(*result);
    }
    Value value = from.value;
    if (type->is(TypeKind::Bool) && !value.is(Unset)) {
        value = truthOf(from);
    } else if (value.isNumber()) {
        const std::optional<Value> number = type->isNumber() ? convertedNumber(value, *from.type, *type)
                                            : value.isZero() && type->is(TypeKind::Pointer) ? std::optional(value)
                                                                                            : std::nullopt;
        value = number
                    ? *number
                    : unknown(type->is(TypeKind::Unknown) ? Cause::Kind::Undeclared : Cause::Kind::Unsupported, tokens)
                          .value;
    } else if (value.is(Unknown) && (!type->is(TypeKind::Integer) || type->bytes < 4)) {
        value.number = 0;
    } else if (value.object && type->is(TypeKind::Pointer) && from.type->is(TypeKind::Pointer)) {
        value = value + from.type->element->offsetOf(type->element).value_or(0);
    }
    value.origin = from.value.origin;
    return {type, value};
}

Operand Evaluator::cast(const Operand& operand, const Type* type) {
    if (type->is(TypeKind::Reference) && operand.isPlace)
        return Operand::place(type->element, operand.value + operand.type->offsetOf(type->element).value_or(0),
                              type->isElementConst);
    type = type->referred();
    if (!type->isAggregate() && !operand.isList()) {
        Operand result = converted(operand, type);
        result.value = withOrigin(result.value, operand);
        return result;
    }
    return define({}, {type}, operand, Storage::Temporary);
}

} // namespace rootsig::cpp
