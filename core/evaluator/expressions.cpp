#include "core/evaluator/evaluator.h"

#include "core/evaluator/numbers.h"

#include <cmath>

namespace rootsig::cpp {

using code::Expression;
using enum code::ExpressionKind;

Operand Evaluator::evaluate(const Expression& expression) {
    const Step step(*this);
    Operand result = evaluateKind(expression);
    result.expression = &expression;
    result.scope = scope_;
    return result;
}

Operand Evaluator::evaluateKind(const Expression& expression) {
    switch (expression.kind) {
    case Literal: return evaluateLiteral(expression);
    case Name: return evaluateName(expression);
    case code::ExpressionKind::Member:
        if (!expression.left)
            break;
        return evaluateMember(expression);
    case Index:
        if (!expression.left || !expression.right)
            break;
        return evaluateIndex(expression);
    case code::ExpressionKind::Call: return evaluateCall(expression);
    case Prefix: return evaluatePrefix(expression);
    case Postfix: return evaluateStep(expression);
    case Binary: return evaluateBinary(expression);
    case Assignment: return evaluateAssignment(expression);
    case Conditional: return evaluateConditional(expression);
    case Cast: return cast(evaluate(*expression.right), program_.typeOf(expression.left, *scope_).type);
    case List: return {};
    case New: return evaluateNew(expression);
    case Lambda: return evaluateLambda(expression);
    case Fundamental:
    case Modified: break;
    }
    return unknown(Cause::Kind::Unsupported, expression.tokens);
}

Operands Evaluator::evaluateAll(std::span<const Expression* const> expressions) {
    Operands operands;
    operands.reserve(expressions.size());
    for (const Expression* expression : expressions) {
        if (expression->kind != Postfix || !expression->token->is("...")) {
            operands.push_back(evaluate(*expression));
            continue;
        }
        size_t count = 0;
        for (const PpToken& token : expression->tokens)
            if (const Symbol* symbol = program_.find(token.text, *scope_); symbol && symbol->pack)
                count = symbol->pack->size();
        for (size_t index = 0; index < count; ++index) {
            const Setting atIndex(packIndex_, index);
            // It was written where the pack was given, and keeps that expression.
            operands.push_back(expression->left->kind == Name ? evaluateName(*expression->left)
                                                              : evaluate(*expression->left));
        }
    }
    return operands;
}

Operand Evaluator::evaluateLiteral(const Expression& literal) {
    if (literal.token->kind == PpKind::String)
        return unknown(Cause::Kind::Unsupported, literal.tokens, types_.pointerTo(types_.integer(1), true));
    const std::optional<Operand> number = numberOf(*literal.token, types_);
    if (number && literal.token->uncertain)
        return unknown(Cause::Kind::Conditional, literal.tokens, number->type);
    return number ? *number : unknown(Cause::Kind::Unsupported, literal.tokens);
}

std::optional<Operand> Evaluator::self() {
    const Symbol* pointer = program_.find("this", *scope_);
    return pointer ? std::optional(pointee(*pointer->operand)) : std::nullopt;
}

Operand Evaluator::evaluateName(const Expression& name) {
    const std::string_view word = name.token->text;
    if (word == "true" || word == "false")
        return {types_.boolean(), Value::integer(word == "true" ? 1 : 0)};
    if (word == "nullptr")
        return {types_.pointerTo(types_.voidType()), Value::integer(0)};
    if (word == "__infinity" || word == "__not_a_number")
        return {types_.floating(4), Value::floating(word == "__infinity" ? INFINITY : NAN)};
    Symbol* symbol = program_.find(name, *scope_);
    if (!symbol)
        return unknownObject(types_.unknown(), &causes_.emplace_back(Cause{Cause::Kind::Undeclared, name.tokens}),
                             name.token);
    if (name.token->uncertain && !symbol->scope->isBlock &&
        (symbol->kind == SymbolKind::Enumerator || (symbol->kind == SymbolKind::Variable && placeOf(*symbol).isConst)))
        return unknown(Cause::Kind::Conditional, name.tokens);
    switch (symbol->kind) {
    case SymbolKind::Variable:
        if (symbol->pack && packIndex_ < symbol->pack->size())
            return (*symbol->pack)[packIndex_];
        if (symbol->pack)
            break;
        // A variable template is worked out for each use.
        if (const code::Declaration* variable = symbol->declaration;
            variable && !variable->templateParameters.empty()) {
            Scope& bound =
                program_.bind(variable->templateParameters, program_.argumentsOf(name, *scope_), *symbol->scope);
            const Setting inScope(scope_, &bound);
            return define(*variable, Storage::Temporary);
        }
        return placeOf(*symbol);
    case SymbolKind::Field:
        if (const std::optional<Operand> object = self(); object && object->type->findMember(word))
            return member(*object, word);
        return unknown(Cause::Kind::RunTime, name.tokens, program_.typeOf(*symbol->declaration, *symbol->scope).type);
    case SymbolKind::Enumerator: return evaluateEnumerator(*symbol);
    case SymbolKind::Function: return {types_.function(), {.kind = Value::Kind::Function, .function = symbol}};
    default: break;
    }
    return unknown(Cause::Kind::Unsupported, name.tokens);
}

Operand Evaluator::evaluateEnumerator(Symbol& enumerator) {
    if (enumerator.operand)
        return *enumerator.operand;
    Scope& scope = enumerator.members ? *enumerator.members : *enumerator.scope;
    const Type* type = scope.owner;
    const code::Declaration& declaration = *enumerator.declaration;
    Operand result = unknown(Cause::Kind::Unsupported, declaration.head, type);
    if (enumerator.isBusy || type->declaration->isDamaged)
        return result;
    // It counts on from the last one that has a value.
    const code::Declarations& all = type->declaration->members;
    const auto own = std::find(all.rbegin(), all.rend(), &declaration);
    const auto counted = std::find_if(own, all.rend(), [](const code::Declaration* each) { return each->initializer; });
    charge(all.size() / 64);
    const Setting busy(enumerator.isBusy, true);
    timelessly(scope, [&] {
        const bool isFromZero = counted == all.rend();
        const Operand start = isFromZero ? Operand{type, Value::integer(-1)} : evaluate(*(*counted)->initializer);
        result = converted(
            combine("+", start, {types_.integer(), Value::integer(counted - own)}, {Name, declaration.name}), type);
    });

    result.value.origin = &origins_.emplace_back(
        Origin{declaration.initializer, nullptr, nullptr, &declaration, nullptr, {}, type->declaration});
    return *(enumerator.operand = result);
}

/// What stands before "." or "->".
Operand Evaluator::evaluateObject(const Expression& access) {
    Operand object = evaluate(*access.left);
    if (object.isList())
        return loaded(object);
    if (!access.token->is("->"))
        return object;
    return pointee(callMethod(object, "->", {}, access).value_or(object));
}

Operand Evaluator::evaluateMember(const Expression& access) {
    const Operand whole = evaluateObject(access);
    const PpToken& name = *access.right->token;
    Symbol* symbol = whole.type->scope ? program_.findMember(name.text, *whole.type->scope) : nullptr;
    if (symbol && symbol->kind == SymbolKind::Enumerator)
        return evaluateEnumerator(*symbol);
    if (symbol && symbol->kind == SymbolKind::Variable)
        return placeOf(*symbol);
    const Operand result = member(whole, name.text);
    if (!symbol && result.value.object->storage == Storage::Assumed)
        result.value.object->name = &name;
    return result;
}

Operand Evaluator::evaluateIndex(const Expression& subscript) {
    Operand whole = evaluate(*subscript.left);
    Operand index = evaluate(*subscript.right);
    // As in "0[array]", which macros for counting use.
    if (!whole.isList() && !index.isList() && whole.type->isInteger())
        std::swap(whole, index);
    std::optional<Operand> element = callMethod(whole, "[", {index}, subscript);
    if (!element) {
        const Value position = converted(index, types_.integer(8)).value;
        if (whole.isList() || whole.type->is(TypeKind::Record))
            return unknown(Cause::Kind::Unsupported, subscript.tokens);
        // Outside its array it would land in a neighbour.
        if (whole.type->is(TypeKind::Array) && position.isNumber() &&
            position.offset() > whole.type->size() / std::max<uint64_t>(whole.type->element->size(), 1))
            return unknownObject(whole.type->element, causeOf({}, subscript.tokens));
        Operand pointer = loaded(whole);
        if (pointer.value.is(Value::Kind::Unknown))
            pointer.value = pointee(whole).value;
        element = pointee(advanced(pointer, position));
    }
    if (element->isPlace)
        noteIndex(subscript, element->type, element->value, index);
    return *element;
}

Operand Evaluator::evaluateConditional(const Expression& conditional) {
    const Value truth = truthOf(evaluate(*conditional.list[0]));
    if (truth.isNumber()) {
        Operand chosen = evaluate(*conditional.list[truth.isZero() ? 2 : 1]);
        if (!chosen.isList() && !chosen.isPlace)
            chosen.value = withOrigin(chosen.value, chosen);
        return chosen;
    }
    // Both are put in one object, so that joining the branches joins the values.
    Operand result = create(types_.unknown(), Storage::Temporary);
    anyOf(truth.cause, 2, [&](size_t index) {
        const Operand branch = loaded(evaluate(*conditional.list[index + 1]));
        if (index == 0 || (result.type->isNumber() && branch.type->isNumber() && branch.type != result.type))
            result.type = index == 0 ? branch.type
                          : result.type->bytes == branch.type->bytes && result.type->kind == branch.type->kind
                              ? commonType(result.type, branch.type, types_)
                              : types_.unknown();
        initialize(result, branch);
        return Flow::Next;
    });
    return result;
}

Operand Evaluator::evaluateNew(const Expression& creation) {
    const Type* type = program_.typeOf(creation.left, *scope_).type;
    const Operand object = create(type, Storage::Lasting);
    if (!creation.right)
        initializeByDefault(object);
    else if (creation.right->token->is("{") || type->is(TypeKind::Array))
        initializeFromList(object, *creation.right, *scope_);
    else
        construct(object, {*creation.right, evaluateAll(creation.right->list)});
    return {types_.pointerTo(type->is(TypeKind::Array) ? type->element : type), object.value};
}

Operand Evaluator::evaluateLambda(const Expression& lambda) {
    Scope& captures = program_.newScope(*scope_);
    const auto capture = [&](const PpToken& name, const Operand& source, bool isCopy) {
        const Type* type = isCopy ? source.type : types_.referenceTo(types_.automatic());
        program_.add(name.text, {.scope = &captures}).operand =
            define({}, {type ? type : types_.unknown()}, source, Storage::Lasting);
    };
    const auto copyLocal = [&](const PpToken& name) {
        const Symbol* symbol = program_.find(name.text, captures);
        if (symbol && symbol->kind == SymbolKind::Variable && symbol->operand && symbol->operand->isPlace &&
            symbol->scope->isBlock && symbol->scope != &captures && !symbol->operand->isConst)
            capture(name, *symbol->operand, true);
    };
    for (const Expression* item : lambda.list) {
        const Expression* named = item->kind == Assignment ? item->left : item;
        const bool isReference = named->kind == Prefix && named->token->is("&");
        if (item->kind == Assignment || isReference)
            capture(*(isReference ? named->left : named)->token,
                    evaluate(item->kind == Assignment ? *item->right : *item->left), !isReference);
        else if (item->kind == Name)
            copyLocal(*item->token);
    }
    if (!lambda.list.empty() && lambda.list.front()->kind == Literal && lambda.list.front()->token->is("=")) {
        charge(lambda.function->body.size());
        for (const PpToken& token : lambda.function->body)
            copyLocal(token);
    }
    Symbol& closure = closures_.emplace_back(Symbol{SymbolKind::Function, lambda.function, &captures, lambda.function});
    return {types_.function(), {.kind = Value::Kind::Function, .function = &closure}};
}

/// Without its effects.
const Type* Evaluator::typeOf(const Expression& expression) {
    if (const Type* type = program_.findType(expression, *scope_))
        return type;
    const Nesting trial(trials_);
    const Memory::Mark mark = memory_.mark();
    const Type* type = evaluate(expression).type;
    memory_.undo(mark);
    return type ? type : types_.unknown();
}

} // namespace rootsig::cpp
