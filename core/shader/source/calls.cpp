#include "core/shader/source/interpreter.h"

#include <utility>

namespace rootsig::hlsl {
namespace {

using code::Declaration;
using code::Expression;

constexpr unsigned impossible = 1U << 20;

unsigned costOfScalar(Scalar from, Scalar to) {
    if (from == to)
        return 0;
    const bool isLiteral = from == Scalar::IntLiteral || from == Scalar::FloatLiteral;
    const bool sameFamily =
        (kindOf(from) == NumberKind::Float) == (kindOf(to) == NumberKind::Float) && to != Scalar::Bool;
    if (!sameFamily)
        return to == Scalar::Float ? 8 : 9;
    if (isLiteral)
        return to == Scalar::Int || to == Scalar::Float ? 1 : 2;
    return kindOf(from) != kindOf(to) ? 6 : to > from ? 3 : 5;
}

/// Ranks a conversion roughly as DXC does: a change of shape costs more than any change of scalar.
unsigned costOfConversion(const Type& from, const Type& to) {
    if (&from == &to || from.is(TypeKind::Unknown) || to.is(TypeKind::Unknown))
        return 0;
    if (from.kind != to.kind)
        return impossible;
    if (from.is(TypeKind::Record))
        return from.base ? 1 + costOfConversion(*from.base, to) : impossible;
    if (!from.is(TypeKind::Numeric)) {
        const bool alike = from.shape == to.shape && from.registerClass == to.registerClass &&
                           from.compares == to.compares &&
                           (from.count == to.count || from.count == 0 || to.count == 0 || to.count == unbounded);
        return alike ? std::min(costOfConversion(*from.element, *to.element), 4096U) : impossible;
    }
    unsigned shape = 0;
    if (from.rows != to.rows || from.columns != to.columns)
        shape = from.cells == to.cells ? 16 : from.cells == 1 ? 64 : from.cells > to.cells ? 512 : impossible;
    return shape + costOfScalar(from.scalar, to.scalar);
}

bool isOutput(const Declaration& parameter) {
    return parameter.has("out") || parameter.has("inout");
}

/// What the template's parameter is, if `pattern` names it and `type` is what that stands for.
std::optional<Types::Argument> deduce(std::string_view parameter, const Expression& pattern, const Type* type,
                                      Types& types) {
    if (pattern.token->text == parameter)
        return Types::Argument{type};
    const auto named =
        std::ranges::find(pattern.list, parameter, [](const Expression* each) { return each->token->text; });
    if (named == pattern.list.end())
        return std::nullopt;
    if (!type->is(TypeKind::Numeric))
        return Types::Argument{type->element ? type->element : types.unknown()};
    if (named == pattern.list.begin())
        return Types::Argument{types.numeric(type->scalar)};
    return Types::Argument{nullptr, named + 1 == pattern.list.end() ? type->columns : type->rows};
}

} // namespace

Scope* Interpreter::bindTemplate(const Symbol& symbol, const Expression& name, std::span<const Operand> arguments) {
    const Declaration& function = *symbol.declaration;
    if (function.templateParameters.empty())
        return symbol.scope;
    std::vector<Types::Argument> bound;
    for (const Declaration* parameter : function.templateParameters) {
        std::optional<Types::Argument> argument;
        if (bound.size() < name.list.size())
            argument = program_.argumentOf(*name.list[bound.size()], *frame_->scope);
        for (size_t index = 0; !argument && index < std::min(arguments.size(), function.members.size()); ++index) {
            const Type* type = arguments[index].type;
            for (size_t level = 0; level < function.members[index]->dimensions.size() && type->is(TypeKind::Array);
                 ++level)
                type = type->element;
            if (type->scalar == Scalar::IntLiteral || type->scalar == Scalar::FloatLiteral)
                type = types_.withScalar(type, type->scalar == Scalar::IntLiteral ? Scalar::Int : Scalar::Float);
            argument = deduce(parameter->text(), *function.members[index]->type, type, types_);
        }
        if (!argument && parameter->initializer)
            argument = program_.argumentOf(*parameter->initializer, *symbol.scope);
        bound.push_back(argument.value_or(Types::Argument{types_.unknown()}));
    }
    Scope*& scope = templateScopes_[{&symbol, bound}];
    if (!scope) {
        scope = &program_.newScope(*symbol.scope);
        for (size_t index = 0; index < bound.size(); ++index)
            program_.bind(*scope, *function.templateParameters[index], bound[index]);
    }
    return scope;
}

std::span<const Type* const> Interpreter::parametersOf(const Declaration& function, Scope& scope) {
    if (const auto known = parameterTypes_.find({&function, &scope}); known != parameterTypes_.end())
        return known->second;
    std::vector<const Type*> types;
    types.reserve(function.members.size());
    for (const Declaration* parameter : function.members)
        types.push_back(program_.typeOf(*parameter, scope));
    return parameterTypes_.try_emplace({&function, &scope}, std::move(types)).first->second;
}

std::optional<Interpreter::Callee> Interpreter::match(const Symbol& symbol, const Expression& name,
                                                      std::span<const Operand> arguments) {
    const Declaration& function = *symbol.declaration;
    if (function.body.empty() || arguments.size() > function.members.size())
        return std::nullopt;
    if (!name.list.empty() && function.templateParameters.empty() &&
        program_.argumentsOf(name.list, *frame_->scope) != program_.argumentsOf(function.specializes, *symbol.scope))
        return std::nullopt;
    const auto hasDefaults = [&](const Declaration& each) {
        return each.members.size() == function.members.size() &&
               (arguments.size() == each.members.size() || each.members[arguments.size()]->initializer);
    };
    const Symbol* defaults = &symbol;
    while (defaults &&
           !(hasDefaults(*defaults->declaration) && (defaults == &symbol || defaults->declaration->body.empty())))
        defaults = defaults->overload;
    if (!defaults)
        return std::nullopt;
    Callee callee{&function, defaults->declaration, bindTemplate(symbol, name, arguments)};
    callee.cost = function.templateParameters.empty() ? 0 : 1;
    callee.parameters = parametersOf(function, *callee.scope);
    for (size_t index = 0; index < arguments.size(); ++index)
        callee.cost += 2 * costOfConversion(*arguments[index].type, *callee.parameters[index]);
    return callee;
}

std::optional<Value> Interpreter::callBest(Symbol* overloads, const Expression& name, std::vector<Operand>& arguments,
                                           const Operand* self) {
    SmallVector<Callee, 2> best;
    for (const Symbol* each = overloads; each && each->kind == SymbolKind::Function; each = each->overload) {
        ++steps_;
        std::optional<Callee> callee = match(*each, name, arguments);
        if (!callee || (!best.empty() && callee->cost > best.front().cost))
            continue;
        if (!best.empty() && callee->cost < best.front().cost)
            best.resize(0);
        best.push_back(*callee);
    }
    // A function may share its name with an intrinsic, and then has to fit in shape.
    if (best.empty() || (!self && isIntrinsic(name.token->text) && !arguments.empty() &&
                         arguments.front().type->is(TypeKind::Numeric) && best.front().cost >= 32))
        return std::nullopt;
    if (best.size() == 1)
        return call(best.front(), arguments, self);
    std::optional<Value> any;
    for (const Callee& callee : best) {
        Value result = arithmetic_.unsure();
        branch({Knowledge::Unsure}, [&] { result = call(callee, arguments, self); }, [] {});
        any = arithmetic_.select(arithmetic_.unsure(), any.value_or(arithmetic_.unsure()), std::move(result));
    }
    return any;
}

Value Interpreter::call(const Callee& callee, std::vector<Operand>& arguments, const Operand* self) {
    const Declaration& function = *callee.function;
    // HLSL has no recursion.
    if (std::ranges::count(callStack_, &function) != 0 || !flow_.isReachable())
        return callUnknown(arguments);
    callStack_.push_back(&function);
    const Address top = flow_.top();
    Frame frame{&function, callee.scope, locals_.size()};
    Frame* const caller = std::exchange(frame_, &frame);
    const bool isTemporary = self && self->kind == Operand::Kind::Value;
    const Operand copy = operandOf(isTemporary ? addLocal({}, load(*self)) : Local{});
    frame.self = isTemporary ? &copy : self;
    frame.result = addLocal({}, Arithmetic::filled(program_.typeOf(function, *callee.scope), {}));
    const size_t firstParameter = locals_.size();
    for (size_t index = 0; index < function.members.size(); ++index) {
        const Declaration& parameter = *function.members[index];
        const Type* type = callee.parameters[index];
        if (index < arguments.size() &&
            (type->is(TypeKind::Unknown) || (type->is(TypeKind::Array) && type->count == unbounded)))
            type = arguments[index].type;
        // DXC passes an output by reference where it can, so what the callee leaves alone keeps its value.
        const Value value = index < arguments.size() ? arithmetic_.converted(load(arguments[index]), type)
                                                     : initialValue(callee.defaults->members[index]->initializer, type);
        addLocal(parameter.text(), value);
    }
    Flow::Join end = flow_.open();
    frame.end = &end;
    execute(program_.parser.bodyOf(function));
    flow_.arrive(end);
    for (size_t index = 0; index < arguments.size(); ++index)
        if (isOutput(*function.members[index]))
            store(arguments[index], load(operandOf(locals_[firstParameter + index])));
    Value result = load(operandOf(frame.result));
    frame_ = caller;
    locals_.resize(frame.firstLocal);
    flow_.popTo(top);
    callStack_.pop_back();
    return result;
}

Value Interpreter::callUnknown(std::vector<Operand>& arguments) {
    const Cell all{Knowledge::Unsure, flow_.graph.weak(mixOf(arguments).node)};
    branch(
        {Knowledge::Unsure},
        [&] {
            flow_.keep(all.node);
            for (const Operand& argument : arguments)
                store(argument, Arithmetic::filled(argument.type, all));
        },
        [] {});
    return Arithmetic::filled(types_.unknown(), all);
}

void Interpreter::callEntry(Symbol& entry) {
    const Declaration& function = *entry.declaration;
    if (function.body.empty())
        return;
    const Callee callee{&function, &function, entry.scope, parametersOf(function, *entry.scope)};
    std::vector<Operand> arguments;
    arguments.reserve(callee.parameters.size());
    // As an element of a resource, it is unknown when read and an effect when written.
    for (const Type* type : callee.parameters)
        arguments.emplace_back(Operand::Kind::Element, type, Cell{Knowledge::Varying});
    const Value result = call(callee, arguments, nullptr);
    flow_.keep(arithmetic_.mixAll(result.cells).node);
}

std::optional<Value> Interpreter::callMethod(const Operand& self, const Expression& name,
                                             std::vector<Operand>& arguments) {
    return self.type->members
               ? callBest(Program::findMember(name.token->text, *self.type->members), name, arguments, &self)
               : std::nullopt;
}

std::span<Value> Interpreter::loadAll(std::span<const Operand> operands) {
    loaded_.clear();
    for (const Operand& operand : operands)
        loaded_.push_back(load(operand));
    return loaded_;
}

std::vector<Operand>& Interpreter::argumentsOf(const Expression& call) {
    if (argumentsByDepth_.size() <= depth_)
        argumentsByDepth_.resize(depth_ + 1);
    std::vector<Operand>& arguments = argumentsByDepth_[depth_];
    arguments.clear();
    for (const Expression* argument : call.list)
        arguments.push_back(evaluate(*argument));
    return arguments;
}

Operand Interpreter::callOn(Operand self, const Expression& call) {
    const Expression& callee = *call.left;
    std::vector<Operand>& arguments = argumentsOf(call);
    const bool isMethod = callee.kind == code::ExpressionKind::Member;
    if (isMethod && self.type->shape == ResourceShape::ConstantBuffer && self.type->element->members)
        self = {Operand::Kind::Constants, self.type->element, load(self).cells.front(), callee.token};
    if (isMethod && !self.type->members)
        return callBuiltInMethod(self, *callee.right, arguments);
    const Expression callOperator{code::ExpressionKind::Name, call.token};
    if (std::optional<Value> result = !self.type->members && callee.kind == code::ExpressionKind::Name
                                          ? callNamed(callee, arguments)
                                          : callMethod(self, isMethod ? *callee.right : callOperator, arguments))
        return operandOf(std::move(*result));
    arguments.push_back(std::move(self));
    return operandOf(callUnknown(arguments));
}

Operand Interpreter::evaluateCall(const Expression& call) {
    const Expression& callee = *call.left;
    if (callee.kind != code::ExpressionKind::Name)
        return callOn(evaluate(callee.kind == code::ExpressionKind::Member ? *callee.left : callee), call);
    if (callee.token->text == "sizeof")
        return operandOf(Arithmetic::filled(types_.numeric(Scalar::Uint), sizeOf(call)));
    if (isVariable(callee))
        return callOn(evaluateName(callee), call);
    std::vector<Operand>& arguments = argumentsOf(call);
    std::optional<Value> result = callNamed(callee, arguments);
    return result ? operandOf(std::move(*result)) : operandOf(callUnknown(arguments));
}

std::optional<Value> Interpreter::callNamed(const Expression& name, std::vector<Operand>& arguments) {
    const HashedName word = name.token->text;
    // A method hides no free function that suits the arguments better.
    for (Scope* scope = frame_->scope; scope; scope = scope->parent) {
        Symbol* symbol = name.left ? program_.find(name, *scope) : Program::findMember(word, *scope);
        if (!symbol || symbol->kind != SymbolKind::Function)
            continue;
        const bool isMethod = symbol->scope->record && frame_->self;
        if (std::optional<Value> result = callBest(symbol, name, arguments, isMethod ? frame_->self : nullptr))
            return result;
    }
    const Type* type = program_.findType(name, *frame_->scope);
    if (!type)
        return callIntrinsic(name.token->text, arguments);
    return arithmetic_.concatenate(loadAll(arguments), type);
}

/// Only that of a vector is followed: a structure's padding differs from a constant buffer's.
Cell Interpreter::sizeOf(const Expression& call) {
    const Type* type = call.list.size() == 1 ? program_.findType(*call.list.front(), *frame_->scope) : nullptr;
    return type && type->is(TypeKind::Numeric) ? Cell::constant(type->cells * bytesOf(type->scalar))
                                               : Cell{Knowledge::Unsure};
}

} // namespace rootsig::hlsl
