#include "core/evaluator/evaluator.h"

#include "core/base/limits.h"

namespace rootsig::cpp {
namespace {

using code::Declaration;
using code::Expression;
using code::ExpressionKind;
using enum TypeKind;

bool isCast(std::string_view name) {
    return name == "static_cast" || name == "reinterpret_cast" || name == "const_cast" || name == "dynamic_cast";
}

bool isVirtual(const Symbol& method) {
    return method.prototype->has("virtual") || method.prototype->has("override");
}

} // namespace

Operand Evaluator::evaluateCall(const Expression& expression) {
    const Expression* callee = expression.left;
    if (!callee)
        return unknown(Cause::Kind::Unsupported, expression.tokens);
    if (callee->kind == ExpressionKind::Member && callee->left)
        return callMember(expression);
    if (callee->kind == ExpressionKind::Name && isCast(callee->token->text) && callee->list.size() == 1 &&
        expression.list.size() == 1)
        return cast(evaluate(*expression.list.front()), program_.typeOf(callee->list.front(), *scope_).type);
    const Type* type = program_.findType(*callee, *scope_);
    if (!type && callee->kind == ExpressionKind::Name)
        return callNamed(expression);
    if (!type) {
        const Operand function = evaluate(*callee);
        return callValue(function, {expression, evaluateAll(expression.list)});
    }
    if (!type->isAggregate() && expression.list.size() == 1) {
        const Operands operands = evaluateAll(expression.list);
        return operands.size() == 1 ? cast(operands.front(), type)
                                    : unknown(Cause::Kind::Unsupported, expression.tokens, type);
    }
    const Operand object = create(type, Storage::Temporary);
    if (expression.token->is("{"))
        initializeFromList(object, expression, *scope_);
    else
        construct(object, {expression, evaluateAll(expression.list)});
    return object;
}

Operand Evaluator::callNamed(const Expression& expression) {
    const Expression& name = *expression.left;
    Symbol* symbol = program_.find(name, *scope_);
    Call call{expression, evaluateAll(expression.list)};
    if (symbol && symbol->kind != SymbolKind::Function)
        return callValue(evaluate(name), std::move(call));
    if (const std::optional<Operand> result = symbol ? std::nullopt : callBuiltIn(name.token->text, call))
        return *result;
    const std::optional<Operand> object = self();
    if (object && symbol && symbol->scope->owner && object->type->offsetOf(symbol->scope->owner))
        call.receiver = object;
    call.templateArguments = program_.argumentsOf(name, *scope_);
    Symbol* chosen = chooseOverload(symbol, call);
    return chosen ? invoke(*chosen, std::move(call)) : callExternal(name.token->text, std::move(call));
}

Operand Evaluator::callMember(const Expression& expression) {
    const Expression& access = *expression.left;
    const Expression& name = *access.right;
    Operand object = evaluate(*access.left);
    if (object.isList())
        object = loaded(object);
    if (access.token->is("->"))
        object = callMethod(object, "->", {}, access).value_or(object);
    if (access.token->is("->") && object.type->element && object.type->element->is(Record))
        object = pointee(object);
    Call call{expression, evaluateAll(expression.list), object, program_.argumentsOf(name, *scope_)};
    if (const std::optional<Operand> result =
            access.token->is(".") ? callSmartPointer(object, name.token->text, call.arguments) : std::nullopt)
        return *result;
    Symbol* symbol = object.type->is(Record) ? program_.findMember(name.token->text, *object.type->scope) : nullptr;
    if (symbol && symbol->kind == SymbolKind::Field) {
        call.receiver.reset();
        return callValue(member(object, name.token->text), std::move(call));
    }
    Symbol* chosen = chooseOverload(symbol, call);
    return chosen ? invoke(*chosen, std::move(call)) : callExternal(name.token->text, std::move(call));
}

/// ComPtr and its kin are never declared, so they hold their pointer as any unknown type does.
std::optional<Operand> Evaluator::callSmartPointer(const Operand& pointer, std::string_view method,
                                                   const Operands& arguments) {
    if (!pointer.type->is(Unknown) || !arguments.empty())
        return std::nullopt;
    if (method == "Get" || method == "get")
        return loaded(pointer);
    if (pointer.isPlace && (method.ends_with("GetAddressOf") || method == "put" || method == "put_void"))
        return Operand{types_.pointerTo(pointer.type), pointer.value};
    return std::nullopt;
}

Operand Evaluator::callValue(const Operand& callee, Call call) {
    if (const std::optional<Operand> result = callMethod(callee, "(", call.arguments, call.expression))
        return *result;
    const Value value = valueOf(callee);
    if (Symbol* chosen = value.is(Value::Kind::Function) ? chooseOverload(value.function, call) : nullptr)
        return invoke(*chosen, std::move(call));
    const Expression* name = call.expression.left;
    return callExternal(!name ? "" : (name->kind == ExpressionKind::Member ? name->right : name)->token->text,
                        std::move(call));
}

std::optional<Operand> Evaluator::callMethod(const Operand& object, std::string_view name, Operands arguments,
                                             const Expression& expression) {
    if (object.isList() || !object.type->is(Record))
        return std::nullopt;
    Call call{expression, std::move(arguments), object};
    Symbol* chosen = chooseOverload(program_.findMember(name, *object.type->scope), call);
    // A base's assignment is not the class's own.
    if (!chosen || (name == "=" && chosen->scope != object.type->scope))
        return std::nullopt;
    return invoke(*chosen, std::move(call));
}

std::optional<Operand> Evaluator::callOperator(const Operands& operands, const Expression& expression) {
    const std::string_view name = expression.token->text;
    const Type* type = operands.front().type;
    if (!type || !type->scope)
        return std::nullopt;
    if (std::optional<Operand> result =
            callMethod(operands.front(), name, {operands.begin() + 1, operands.end()}, expression))
        return result;
    Call call{expression, operands};
    for (const Scope* scope : {type->scope->parent, scope_}) {
        Symbol* chosen = chooseOverload(program_.find(name, *scope), call);
        // One that would only take them after a conversion is seldom the one that is meant.
        if (chosen && !chosen->scope->owner &&
            program_.typeOf(*chosen->declaration->members.front(), *chosen->scope).type->referred() == type)
            return invoke(*chosen, std::move(call));
    }
    return std::nullopt;
}

/// Those that work on bytes, and so cannot be written in the built-in library.
std::optional<Operand> Evaluator::callBuiltIn(std::string_view name, Call& call) {
    Operands& arguments = call.arguments;
    if (name == "__construct" && !arguments.empty() && arguments.front().isPlace) {
        const Operand place = arguments.front();
        arguments.erase(arguments.begin());
        construct(place, std::move(call));
        return place;
    }
    if (arguments.size() != 3 || (name != "memset" && name != "memcpy" && name != "memmove"))
        return std::nullopt;
    const Operand target = loaded(arguments[0]);
    const Value source = valueOf(arguments[1]);
    const Value size = valueOf(arguments[2]);
    // A type with a stand-in size has no sizeof, but the usual call is still plain.
    const Expression* measured = arguments[2].expression;
    const Type* bytes = size.is(Value::Kind::Integer) ? types_.arrayOf(types_.integer(1), size.offset())
                        : measured && measured->token->text == "sizeof" ? typeOf(*measured->left)
                                                                        : nullptr;
    if (!bytes || bytes->is(Unknown) || !target.type->is(Pointer) || (name == "memset" && !source.isZero()))
        return std::nullopt;
    const Operand place = Operand::place(bytes, pointee(arguments[0]).value);
    if (name == "memset")
        store(place, Value::integer(0));
    else
        copy(place, Operand::place(bytes, source));
    return target;
}

/// Long functions that have nothing to do with what is watched only cost time.
bool Evaluator::isWorthFollowing(const Symbol& function, const Call& call) {
    constexpr size_t shortBody = 160;
    const Declaration& declaration = *function.declaration;
    const bool areKnown = std::ranges::all_of(
        call.arguments, [&](const Operand& argument) { return !argument.isList() && valueOf(argument).isNumber(); });
    if (declaration.body.empty() || calls_ >= limits::callDepth)
        return false;
    for (const Frame* frame = frame_; frame && !areKnown; frame = frame->caller)
        if (frame->function == &function)
            return false;
    if (declaration.body.size() <= shortBody || !declaration.name || reach_->leadsToWanted(declaration) ||
        (call.receiver && leadsToWatched(call.receiver->type)))
        return true;
    const Type* result = program_.typeOf(declaration, *function.scope).type;
    return leadsToWatched(result) || (areKnown && result->isNumber() && !call.receiver) ||
           std::ranges::any_of(call.arguments, [](const Operand& argument) { return leadsToWatched(argument.type); });
}

void Evaluator::bindParameters(const Symbol& function, Call& call, Scope& scope) {
    const code::Declarations& parameters = function.declaration->members;
    const std::span<const Declaration* const> defaults = function.prototype->members;
    const size_t given = call.arguments.size();
    for (size_t index = 0; index < parameters.size(); ++index) {
        const Declaration& parameter = *parameters[index];
        Symbol bound{SymbolKind::Variable, &parameter, &scope};
        if (parameter.has("...")) {
            bound.pack.emplace(call.arguments.begin() + static_cast<ptrdiff_t>(std::min(index, given)),
                               call.arguments.end());
            program_.add(parameter.text(), std::move(bound));
            return;
        }
        if (index >= given) {
            const Setting inScope(scope_, &scope);
            const Expression* initializer = defaults[index]->initializer;
            Operand& argument = call.arguments.emplace_back(
                initializer ? evaluate(*initializer) : unknown(Cause::Kind::Unsupported, parameter.head));
            if (!argument.isList() && !argument.type->isAggregate()) {
                argument = {loaded(argument).type, valueOf(argument)};
                argument.value.origin = &origins_.emplace_back(Origin{
                    .site = site_, .list = &call.expression, .leftOut = defaults.subspan(given, index + 1 - given)});
            }
        }
        QualifiedType type = program_.typeOf(parameter, scope);
        if (type.type->is(Array))
            type = {types_.pointerTo(type.type->element, type.isConst)};
        bound.operand = define(parameter, type, call.arguments[index], Storage::Local);
        program_.add(parameter.text(), std::move(bound));
    }
}

Operand Evaluator::invoke(Symbol& function, Call call) {
    const Step step(*this);
    if (function.prototype->has("static") || !function.scope->owner)
        call.receiver.reset();
    const Object* object = call.receiver ? call.receiver->value.object : nullptr;
    const bool isOverridable =
        object && isVirtual(function) &&
        (!call.expression.left || !call.expression.left->left || call.expression.left->kind == ExpressionKind::Member);
    if (isOverridable && object->storage != Storage::Assumed &&
        object->type->offsetOf(function.scope->owner) == call.receiver->value.offset()) {
        call.receiver = Operand::place(object->type, Value::pointer(*call.receiver->value.object));
        if (Symbol* own = chooseOverload(program_.findMember(function.declaration->text(), *object->type->scope), call);
            own && own != &function)
            return invoke(*own, std::move(call));
    }
    Scope& scope = bindTemplate(function, call);
    const bool mayBeAnother =
        isOverridable && object->storage == Storage::Assumed && !reach_->leadsToWanted(*function.declaration);
    if (mayBeAnother || !isWorthFollowing(function, call))
        return callExternal(function.declaration->text(), std::move(call), &function, &scope);
    const Nesting deeper(calls_);
    bindParameters(function, call, scope);
    return runBody(function, call.receiver, scope);
}

Operand Evaluator::runBody(const Symbol& function, const std::optional<Operand>& object, Scope& scope) {
    const Declaration& declaration = *function.declaration;
    const Setting inScope(scope_, &scope);
    const Type* type = declaration.type   ? program_.typeOf(declaration, scope).type
                       : declaration.name ? types_.voidType()
                                          : types_.automatic();
    Object& result = *create(type, Storage::Temporary).value.object;
    Join end{memory_.mark()};
    Frame frame{&function, frame_, &result, calls_ > 0 || isTrial() ? &end : nullptr};
    const Setting inFrame(frame_, &frame);
    resetWhatItFills(function);
    if (const Type* owner = function.scope->owner; object && owner) {
        const Operand own = Operand::place(owner, object->value + object->type->offsetOf(owner).value_or(0));
        program_.add("this", {.scope = &scope}).operand =
            Operand{types_.pointerTo(owner, declaration.has("const this")), own.value};
        if (!declaration.type && declaration.text() == owner->name)
            initializeMembers(own, &declaration);
    }
    arriveAt(end, execute(program_.parser.bodyOf(declaration)), Flow::Return);
    const Operand place = Operand::place(result.type, Value::pointer(result));
    if (result.type->is(Void) || result.type->is(Auto) || (result.cells.empty() && !result.type->isAggregate()))
        return unknown(Cause::Kind::Unsupported, declaration.head, result.type);
    return result.type->is(Reference) ? pointee(place) : result.type->isAggregate() ? place : loaded(place);
}

} // namespace rootsig::cpp
