#include "core/evaluator/evaluator.h"

namespace rootsig::cpp {
namespace {

using code::Declaration;
using code::Expression;
using code::ExpressionKind;
using enum TypeKind;

/// How well an argument suits a parameter.
enum Rating : uint8_t { perhaps, byConstructor, converts, promotes, exact };

std::optional<int> ratePointer(const Type& parameter, const Type& argument) {
    const Type* from = argument.element;
    const Type* to = parameter.element;
    if (argument.isElementConst && !parameter.isElementConst)
        return std::nullopt;
    if (from == to)
        return exact;
    if (from->is(Unknown) || to->is(Unknown) || to->is(Auto))
        return perhaps;
    if (from->is(Pointer) && to->is(Pointer))
        return ratePointer(*to, *from);
    return from->is(Void) || to->is(Void) || from->offsetOf(to) ? std::optional<int>(converts) : std::nullopt;
}

std::optional<int> rateList(const Type& parameter, const Expression& list) {
    if (parameter.isAggregate())
        return parameter.name == "initializer_list" ? exact : converts;
    return parameter.is(Unknown) || list.list.size() <= 1 ? std::optional<int>(perhaps) : std::nullopt;
}

std::optional<int> rateNumber(const Type& parameter, const Type& argument) {
    if (parameter.declaration)
        return std::nullopt;
    const bool isPromoted = parameter.is(Integer) && argument.isInteger() && parameter.bytes == 4 &&
                            parameter.isSigned && (argument.declaration || argument.bytes < 4);
    return isPromoted || (parameter.is(Float) && argument.is(Float) && parameter.bytes == 8) ? promotes : converts;
}

} // namespace

std::optional<int> Evaluator::rate(const Type* declared, const Operand& argument) {
    const Type* parameter = declared->referred();
    if (argument.isList())
        return rateList(*parameter, *argument.expression);
    const Type* type = argument.type;
    if (declared->is(Reference) && !declared->isElementConst && argument.isPlace && argument.isConst)
        return parameter->is(Auto) ? std::optional<int>(promotes) : std::nullopt;
    if (parameter == type || parameter->is(Auto))
        return exact;
    if (parameter->is(Unknown) || type->is(Unknown))
        return perhaps;
    if (type->offsetOf(parameter))
        return converts;
    if (type->is(Record) || parameter->is(Record)) {
        const bool isMade = type->is(Record) ? program_.findMember("operator", *type->scope) != nullptr
                                             : parameter->scope->symbols.contains("") && !parameter->layout().isWatched;
        return isMade ? std::optional<int>(byConstructor) : std::nullopt;
    }
    if (parameter->is(Array) && declared->is(Reference))
        return type->is(Array) && type->element == parameter->element ? std::optional<int>(exact) : std::nullopt;
    if (parameter->element && type->element)
        return ratePointer(*parameter, *loaded(argument).type);
    if (parameter->isNumber() && type->isNumber())
        return rateNumber(*parameter, *type);
    const bool isNull = parameter->is(Pointer) && !argument.isPlace && (argument.value.isZero() || type->is(Function));
    return isNull || parameter->is(Bool) ? std::optional<int>(converts) : std::nullopt;
}

std::optional<int> Evaluator::rate(const Symbol& function, const Call& call) {
    const code::Declarations& parameters = function.prototype->members;
    const Operands& arguments = call.arguments;
    const size_t fixed = parameters.size() - (!parameters.empty() && parameters.back()->has("...") ? 1 : 0);
    if ((arguments.size() > fixed && fixed == parameters.size()) ||
        (arguments.size() < fixed && !parameters[arguments.size()]->initializer))
        return std::nullopt;
    const bool isTemplate = !function.declaration->templateParameters.empty();
    Scope& scope = isTemplate ? bindTemplate(function, call) : *function.scope;
    // Between equals, a method suits the constness of its object, and a template comes last.
    int total = (call.receiver && call.receiver->isConst == function.prototype->has("const this") ? 1 : 0) +
                (isTemplate ? 0 : 2);
    for (size_t index = 0; index < std::min(fixed, arguments.size()); ++index) {
        const Type* type = program_.typeOf(*function.declaration->members[index], scope).type;
        const std::optional<int> rating = rate(type, arguments[index]);
        if (!rating)
            return std::nullopt;
        // Of two templates, the one that asks for more is meant.
        const Expression* pattern = function.declaration->members[index]->type;
        total += *rating * 8 + (pattern && pattern->left && pattern->left->kind == ExpressionKind::Index ? 4 : 0);
    }
    return total;
}

Symbol* Evaluator::chooseOverload(Symbol* last, const Call& call) {
    const PpToken* use = call.expression.token;
    Symbol* best = nullptr;
    std::optional<int> bestRating;
    size_t candidates = 0;
    for (Symbol* function = last; function; function = function->previous) {
        if (function->kind != SymbolKind::Function || !program_.isVisible(*function, use))
            continue;
        charge(1);
        const std::optional<int> rating = rate(*function, call);
        candidates += rating ? 1 : 0;
        if (rating && rating >= bestRating) {
            best = rating == bestRating ? nullptr : function;
            bestRating = rating;
        }
    }
    const bool isGuess = candidates > 1 && call.arguments.size() == 1 && !call.arguments.front().isList() &&
                         call.arguments.front().type->is(Unknown) && best && !best->prototype->has("const this") &&
                         !best->prototype->type;
    return isGuess ? nullptr : best;
}

void Evaluator::deduce(const code::Declarations& parameters, const Expression* pattern, const Type* type,
                       Scope& scope) {
    if (!pattern || !type)
        return;
    const auto settle = [&](const Expression* name, const TemplateArgument& argument) {
        const auto parameter = name && name->kind == ExpressionKind::Name && !name->left
                                   ? std::ranges::find(parameters, name->token->text, &Declaration::text)
                                   : parameters.end();
        if (parameter != parameters.end() && !scope.symbols.contains(name->token->text))
            program_.bind(**parameter, argument, scope);
    };
    if (pattern->kind == ExpressionKind::Modified)
        return deduce(parameters, pattern->left, pattern->token->is("*") ? type->element : type, scope);
    if (pattern->kind == ExpressionKind::Index) {
        settle(pattern->right, {nullptr, type->count});
        return deduce(parameters, pattern->left, type->element, scope);
    }
    settle(pattern, {type});
    for (size_t index = 0; index < std::min(pattern->list.size(), type->arguments.size()); ++index)
        if (pattern->token->text == type->name)
            settle(pattern->list[index], type->arguments[index]);
}

Scope& Evaluator::bindTemplate(const Symbol& function, const Call& call) {
    const Declaration& declaration = *function.declaration;
    const code::Declarations& parameters = declaration.templateParameters;
    Scope& scope = program_.newScope(*function.scope);
    charge(parameters.size() * 2);
    for (size_t index = 0; index < std::min(parameters.size(), call.templateArguments.size()); ++index)
        program_.bind(*parameters[index], call.templateArguments[index], scope);
    for (size_t index = 0; !parameters.empty() && index < std::min(declaration.members.size(), call.arguments.size());
         ++index) {
        const Expression* pattern = declaration.members[index]->type;
        const Operand& argument = call.arguments[index];
        const bool decays =
            pattern && !pattern->token->text.starts_with('&') && !argument.isList() && argument.type->is(Array);
        deduce(parameters, pattern, decays ? loaded(argument).type : argument.type, scope);
    }
    for (const Declaration* parameter : parameters)
        if (!scope.symbols.contains(parameter->text()))
            scope.used.push_back(&program_.bind({parameter}, {}, scope));
    return scope;
}

} // namespace rootsig::cpp
