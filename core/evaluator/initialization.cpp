#include "core/evaluator/evaluator.h"

namespace rootsig::cpp {
namespace {

using code::Declaration;
using code::Expression;
using enum TypeKind;

const Expression* initializerOf(const DataMember& member, const Declaration* constructor) {
    if (!constructor)
        return nullptr;
    const std::string_view name = member.declaration ? member.name : member.type->name;
    const auto found =
        std::ranges::find(constructor->bases, name, [](const Expression* call) { return call->left->token->text; });
    return found == constructor->bases.end() ? nullptr : *found;
}

bool isMoved(const Operand& source) {
    return source.value.object && source.value.object->storage == Storage::Temporary;
}

} // namespace

/// With what the source is in the place of `auto`.
const Type* Evaluator::deduced(const Type* type, const Operand& source) {
    const bool isReference = type->is(Reference) && type->element->is(Auto);
    if (!isReference && !type->is(Auto) && !(type->is(Pointer) && type->element->is(Auto)))
        return type;
    if (source.isList()) {
        const Setting inScope(scope_, source.scope);
        return source.expression->list.empty() ? types_.unknown() : typeOf(*source.expression->list.front());
    }
    if (isReference)
        return types_.referenceTo(source.type, type->isElementConst || source.isConst);
    return source.type->is(Array) ? loaded(source).type : source.type;
}

Operand Evaluator::referenceTo(const Type* reference, const Operand& source) {
    const Type* type = reference->element;
    const std::optional<uint64_t> base = source.isPlace ? source.type->offsetOf(type) : std::nullopt;
    // Only a constant reference can be to a converted copy, so two types that differ are one under two names.
    const bool isSame =
        source.isPlace && (type->is(Unknown) || (type->is(Array) && source.type->is(Array)) ||
                           (!reference->isElementConst && !source.type->is(Unknown) && !isMoved(source)));
    if (base || isSame)
        return Operand::place(base ? type : source.type, source.value + base.value_or(0), reference->isElementConst);
    return define({}, {type, reference->isElementConst}, source, Storage::Temporary);
}

Operand Evaluator::define(const Declaration& variable, QualifiedType declared, std::optional<Operand> source,
                          Storage storage) {
    const Type* type = source ? deduced(declared.type, *source) : declared.type;
    if (type->is(Reference))
        return source ? referenceTo(type, *source) : unknown(Cause::Kind::RunTime, variable.head, type);
    const Declaration* named = variable.name ? &variable : nullptr;
    Operand place = create(type->is(Auto) ? types_.unknown() : type, storage, named);
    Object& object = *place.value.object;
    const bool hasNoSize =
        type->is(Array) && !type->count && (variable.dimensions.empty() || !variable.dimensions.front());
    if (!source) {
        if (storage == Storage::Lasting)
            store(place, Value::integer(0));
        initializeByDefault(place);
    } else if (hasNoSize && source->isList()) {
        place.type = object.type =
            types_.arrayOf(type->element, initializeFromList(place, *source->expression, *source->scope));
    } else {
        // A parameter is given its value by a call, not by its initializer.
        const bool isInitialized = variable.initializer && source->expression &&
                                   isWithin(*source->expression->token, variable.initializer->tokens);
        const bool isBraced = source->isList() && !type->isAggregate() && source->expression->list.size() == 1;
        const Setting inScope(scope_, isBraced ? source->scope : scope_);
        initialize(place, isBraced ? evaluate(*source->expression->list.front()) : *source,
                   isInitialized ? named : nullptr);
    }
    place.isConst = object.isConst = declared.isConst;
    return place;
}

Operand Evaluator::define(const Declaration& variable, Storage storage) {
    const QualifiedType type = program_.typeOf(variable, *scope_);
    const Expression* initializer = variable.initializer;
    if (!initializer)
        return define(variable, type, std::nullopt, storage);
    if (initializer->kind != code::ExpressionKind::Call || initializer->left)
        return define(variable, type, evaluate(*initializer), storage);
    Operands arguments = evaluateAll(initializer->list);
    if (arguments.size() == 1 && !type.type->is(Record) && !type.type->is(Unknown))
        return define(variable, type, arguments.front(), storage);
    Operand place = create(type.type, storage, &variable);
    construct(place, {*initializer, std::move(arguments)});
    place.isConst = place.value.object->isConst = type.isConst;
    return place;
}

void Evaluator::copy(const Operand& place, const Operand& source) {
    noteWrite(place);
    memory_.copy(place.value, source.value + source.type->offsetOf(place.type).value_or(0), place.type->size(),
                 isMoved(source));
}

void Evaluator::initialize(const Operand& place, const Operand& source, const Declaration* variable) {
    const Step step(*this);
    const Type* type = place.type;
    if (type->is(Reference))
        store(place, referenceTo(type, source).value);
    else if (source.isList())
        initializeFromList(place, *source.expression, *source.scope);
    else if (type->isAggregate() && source.isPlace && source.type == type && (type->is(Array) || !source.expression))
        copy(place, source);
    else if (type->is(Record) && source.expression)
        construct(place, {*source.expression, {source}});
    else if (type->isAggregate())
        store(place,
              Value::unknown(causeOf(valueOf(source), source.expression ? source.expression->tokens : code::Tokens())));
    else
        store(place, withOrigin(converted(source, type).value, source, variable));
}

void Evaluator::initializeByDefault(const Operand& place) {
    static constexpr Cause ofUnknownType{Cause::Kind::Undeclared};
    const Step step(*this);
    const Type* type = place.type;
    if (type->is(Unknown) ||
        (type->is(Array) && (type->element->is(Unknown) || (!type->count && type->layout().runsCode))))
        return store(place, Value::unknown(&ofUnknownType));
    if (!type->isAggregate() || (!type->layout().runsCode && (type->layout().isKnown || type->is(Array))))
        return;
    if (type->is(Array)) {
        const size_t earlierWrites = memory_.mark().journal;
        // If the first sets nothing, none does.
        for (uint64_t index = 0; index < *type->count && (index == 0 || memory_.mark().journal != earlierWrites);
             ++index)
            initializeByDefault(Operand::place(type->element, place.value + index * type->element->size()));
        return;
    }
    const auto own = type->scope->symbols.find("");
    if (Symbol* constructor = own == type->scope->symbols.end() ? nullptr : chooseOverload(own->second, {implicitCall}))
        invoke(*constructor, {implicitCall, {}, place});
    else
        initializeMembers(place, nullptr);
}

void Evaluator::initializeMembers(const Operand& record, const Declaration* constructor) {
    const auto initializeBy = [&](const Operand& place, const Expression& call) {
        if (call.token->is("{"))
            initializeFromList(place, call, *scope_);
        else
            construct(place, {call, evaluateAll(call.list)});
    };
    if (const Expression* delegated = initializerOf({{}, record.type}, constructor))
        return initializeBy(record, *delegated);
    for (const DataMember& member : record.type->layout().members) {
        const Operand place = Operand::place(member.type, record.value + member.offset);
        if (const Expression* call = initializerOf(member, constructor)) {
            initializeBy(place, *call);
        } else if (member.declaration && member.declaration->initializer && !member.declaration->bitWidth) {
            const Setting inScope(scope_, &program_.newScope(*record.type->scope));
            program_.add("this", {.scope = scope_}).operand = Operand{types_.pointerTo(record.type), record.value};
            initialize(place, evaluate(*member.declaration->initializer), member.declaration);
        } else if (!record.type->declaration->has("union")) {
            initializeByDefault(place);
        }
    }
}

void Evaluator::construct(const Operand& place, Call call) {
    const Step step(*this);
    const Type* type = place.type;
    const Operands& arguments = call.arguments;
    if (!type->is(Record) && !type->is(Unknown) && arguments.size() == 1)
        return initialize(place, arguments.front());
    const Operand* only = arguments.size() == 1 && !arguments.front().isList() ? &arguments.front() : nullptr;
    const bool isCopy = only && only->isPlace && type->is(Record) && only->type->offsetOf(type);
    const auto own = type->is(Record) ? type->scope->symbols.find("") : decltype(Scope::symbols)::iterator();
    Symbol* constructor =
        type->is(Record) && own != type->scope->symbols.end() ? chooseOverload(own->second, call) : nullptr;
    const auto takesItsOwn = [&] {
        return program_.typeOf(*constructor->prototype->members.front(), *type->scope).type->referred() == type;
    };
    if (isCopy && (!constructor || isMoved(*only) || !takesItsOwn()))
        return copy(place, *only);
    if (constructor) {
        call.receiver = place;
        invoke(*constructor, std::move(call));
    } else if (arguments.empty()) {
        store(place, Value::integer(0));
        initializeByDefault(place);
    } else if (const std::optional<Operand> result =
                   only ? callMethod(*only, "operator", {}, call.expression) : std::nullopt;
               result && result->isPlace && result->type->offsetOf(type)) {
        copy(place, *result);
    } else if (only && only->type->is(Unknown) && type->is(Record)) {
        store(place, Value::unknown(causeOf(valueOf(*only), call.expression.tokens)));
    } else {
        const Value made = valueOf(callExternal(type->name, std::move(call)));
        store(place, type->is(Unknown) ? made : Value::unknown(made.cause));
    }
}

} // namespace rootsig::cpp
