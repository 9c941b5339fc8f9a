#include "core/evaluator/evaluator.h"

namespace rootsig::cpp {

using code::Statement;
using code::StatementKind;

Evaluator::Flow Evaluator::execute(const Statement& statement) {
    const Step step(*this);
    const Setting inStatement(
        site_,
        &sites_.emplace_back(Site{&statement, site_, frame_->function ? frame_->function->declaration : nullptr}));
    if (calls_ == 0)
        lastSiteOfRoot_ = site_;
    const bool opensScope = statement.kind == StatementKind::Block || statement.kind == StatementKind::For ||
                            statement.kind == StatementKind::Switch;
    Scope* const outer = scope_;
    const Setting inScope(scope_, opensScope ? &program_.newScope(*outer) : outer);
    return executeKind(statement);
}

Evaluator::Flow Evaluator::executeKind(const Statement& statement) {
    using enum StatementKind;
    switch (statement.kind) {
    case Block: {
        const Flow flow = executeAll(statement.children);
        destroyLocals();
        return flow;
    }
    case Declaration:
        for (const code::Declaration* declaration : statement.declarations)
            declareLocal(*declaration);
        break;
    case Expression:
        if (statement.value->token->text == "throw")
            return Flow::Stop;
        evaluate(*statement.value);
        break;
    case If: return executeIf(statement);
    case For:
    case Do:
    case RangeFor: return executeLoop(statement);
    case Switch: return executeSwitch(statement);
    case Case: break;
    case Return: return executeReturn(statement);
    case Break: return Flow::Break;
    case Continue: return Flow::Continue;
    case Goto: frame_->label = statement.value->token->text; return Flow::Goto;
    case Label: executeLabel(statement); break;
    case Unknown:
        if (observer)
            observer->lostTrack();
        forgetMentioned(statement.tokens, unknown(Cause::Kind::Unsupported, statement.tokens).value.cause, *scope_);
        break;
    }
    return Flow::Next;
}

Evaluator::Flow Evaluator::executeAll(std::span<const Statement* const> statements) {
    Flow flow = Flow::Next;
    for (const Statement* statement : statements) {
        // A path that has ended may be only one of several, so whatever has a label is taken as reached.
        const bool resumes =
            statement->kind == StatementKind::Label &&
            (flow == Flow::Stop || (flow == Flow::Goto && statement->value->token->text == frame_->label));
        if (flow == Flow::Next || resumes)
            flow = execute(*statement);
    }
    return flow;
}

/// Jumps are not followed one by one: all that is named between them and their label becomes unknown there.
void Evaluator::executeLabel(const Statement& label) {
    if (observer)
        observer->lostTrack();
    const code::Tokens body = frame_->function->declaration->body;
    const auto isLabel = [&](const PpToken& token) { return token.text == label.value->token->text; };
    const code::Tokens stretch(std::ranges::find_if(body, isLabel),
                               std::find_if(body.rbegin(), body.rend(), isLabel).base());
    forgetMentioned(stretch, unknown(Cause::Kind::Unsupported, label.tokens).value.cause, *scope_);
}

Evaluator::Flow Evaluator::executeIf(const Statement& statement) {
    const Value truth = truthOf(evaluate(*statement.value));
    const auto branch = [&](size_t index) {
        return index < statement.children.size() ? execute(*statement.children[index]) : Flow::Next;
    };
    return truth.isNumber() ? branch(truth.isZero() ? 1 : 0) : anyOf(truth.cause, 2, branch);
}

Evaluator::Flow Evaluator::executeSwitch(const Statement& statement) {
    const std::span<const Statement* const> children = statement.children;
    const Value chosen = valueOf(evaluate(*statement.value));
    const Cause* cause = causeOf(chosen, statement.value->tokens);
    std::vector<size_t> starts;
    std::optional<size_t> otherwise = children.size();
    for (size_t index = 0; index < children.size() && otherwise; ++index) {
        if (children[index]->kind != StatementKind::Case)
            continue;
        if (!children[index]->value) {
            otherwise = index;
            continue;
        }
        const Value label = valueOf(evaluate(*children[index]->value));
        const bool isKnown = label.isNumber() && chosen.isNumber();
        if (isKnown && static_cast<uint32_t>(label.number) != static_cast<uint32_t>(chosen.number))
            continue;
        cause = label.cause && chosen.isNumber() ? label.cause : cause;
        starts.push_back(index);
        if (isKnown)
            otherwise.reset();
    }
    if (otherwise)
        starts.push_back(*otherwise);
    Join end{memory_.mark()};
    Flow flow = Flow::Next;
    {
        const Setting breaking(frame_->breakTo, &end);
        const auto branch = [&](size_t index) { return executeAll(children.subspan(starts[index])); };
        flow = starts.size() == 1 ? branch(0) : anyOf(cause, starts.size(), branch);
    }
    return arriveAt(end, flow, Flow::Break);
}

Evaluator::Flow Evaluator::executeReturn(const Statement& statement) {
    if (!statement.value)
        return Flow::Return;
    const Operand source = evaluate(*statement.value);
    Object& result = *frame_->result;
    result.type = deduced(result.type, source);
    // What is returned is moved, and a vector takes its elements along.
    if (Object* local = source.isPlace ? source.value.object : nullptr;
        local && local->storage == Storage::Local && local->depth == calls_ && result.type->is(TypeKind::Record))
        local->storage = Storage::Temporary;
    if (!result.type->is(TypeKind::Void))
        initialize(Operand::place(result.type, Value::pointer(result)), source);
    return Flow::Return;
}

void Evaluator::destroyLocals() {
    std::map<size_t, Operand, std::greater<>> latestFirst;
    for (const auto& [name, symbol] : scope_->symbols) {
        const Object* object = symbol->operand && symbol->operand->isPlace ? symbol->operand->value.object : nullptr;
        if (object && object->declaration == symbol->declaration && object->storage == Storage::Local &&
            object->type->is(TypeKind::Record))
            latestFirst.emplace(object->serial, *symbol->operand);
    }
    for (const auto& [serial, local] : latestFirst)
        callMethod(local, "~", {}, implicitCall);
}

void Evaluator::declareLocal(const code::Declaration& declaration) {
    if (declaration.kind != code::DeclarationKind::Variable) {
        program_.declare(declaration, *scope_);
        return;
    }
    if (declaration.has("extern") || !declaration.name)
        return;
    const bool isStatic = declaration.has("static");
    const Operand variable = define(declaration, isStatic ? Storage::Lasting : Storage::Local);
    // An earlier call may have changed it. A table that is filled again each time is as in the first.
    if (isStatic && !variable.isConst && !variable.type->isAggregate())
        store(variable, unknown(Cause::Kind::RunTime, {declaration.name, 1}).value);
    program_.add(declaration.text(), {SymbolKind::Variable, &declaration, scope_}).operand = variable;
    if (!variable.type->isAggregate() || !variable.type->layout().isWatched || isTrial())
        return;
    watchedLocals_.push_back(variable);
    const bool isStandardArray =
        variable.type->name == "array" && declaration.type && declaration.type->list.size() == 2;
    if (const code::Expression* length = isStandardArray                  ? declaration.type->list.back()
                                         : declaration.dimensions.empty() ? nullptr
                                                                          : declaration.dimensions.front();
        length && variable.value.object && variable.value.object->declaration == &declaration) {
        const Operand count = evaluate(*length);
        variable.value.object->length = withOrigin(valueOf(count), count);
    }
}

} // namespace rootsig::cpp
