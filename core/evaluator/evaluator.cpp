#include "core/evaluator/evaluator.h"

#include "core/base/limits.h"

namespace rootsig::cpp {

Evaluator::Step::Step(Evaluator& evaluator) : Nesting(evaluator.depth_) {
    if (evaluator.depth_ > limits::codeNesting)
        throw OutOfSteps();
    evaluator.charge(1);
}

Evaluator::Evaluator(Setup setup)
    : passesNumbersByValue_(setup.passesNumbersByValue),
      program_({[this](const code::Expression& expression, Scope& scope) {
                    const Setting inScope(scope_, &scope);
                    const Value value = valueOf(evaluate(expression));
                    return value.is(Value::Kind::Integer) ? std::optional(value.number) : std::nullopt;
                },
                [this](const code::Expression& expression, Scope& scope) {
                    const Setting inScope(scope_, &scope);
                    return typeOf(expression);
                },
                std::move(setup.isWatched), std::move(setup.isPacked)},
               std::move(setup.sources)),
      stepLimit_(limits::evaluationSteps) {}

void Evaluator::declare(code::Declarations all, Reach::IsWanted isWanted) {
    declarations_ = std::move(all);
    want(isWanted);
    for (const code::Declaration* declaration : declarations_)
        program_.declare(*declaration, program_.globals());
}

void Evaluator::charge(size_t steps) {
    steps_ += steps;
    if (steps_ > stepLimit_)
        throw OutOfSteps();
}

const Cause* Evaluator::causeOf(const Value& value, code::Tokens tokens) {
    if (value.cause && !value.cause->tokens.empty())
        return value.cause;
    Cause cause = value.cause ? *value.cause : Cause{Cause::Kind::Unsupported};
    cause.tokens = tokens;
    return &causes_.emplace_back(cause);
}

void Evaluator::timelessly(Scope& scope, const std::function<void()>& work) {
    Frame frame;
    const Setting inFrame(frame_, &frame);
    const Setting inScope(scope_, &scope);
    const Setting outsideStatements(site_, nullptr);
    const Memory::Mark mark = memory_.mark();
    work();
    memory_.keep(mark);
}

void Evaluator::run(Symbol& function, const std::function<void(const Operand&)>& atEnd) {
    static constexpr Cause fromCaller;
    const Memory::Mark mark = memory_.mark();
    const Setting limited(stepLimit_, std::min(steps_ + limits::evaluationStepsInFunction, limits::evaluationSteps));

    try {
        Scope& scope = program_.bind(function.declaration->templateParameters, {}, *function.scope);
        for (const code::Declaration* parameter : function.declaration->members) {
            const QualifiedType type = program_.typeOf(*parameter, scope);
            const Type* held =
                type.type->is(TypeKind::Array) ? types_.pointerTo(type.type->element) : type.type->referred();
            program_.add(parameter->text(), {SymbolKind::Variable, parameter, &scope}).operand =
                unknownObject(held, &fromCaller, parameter->name);
        }
        const Type* owner = function.prototype->has("static") ? nullptr : function.scope->owner;
        const std::optional<Operand> object = owner ? std::optional(unknownObject(owner, &fromCaller)) : std::nullopt;
        if (observer)
            observer->started(object);
        const Operand result = runBody(function, object, scope);
        if (atEnd)
            atEnd(result);
    } catch (const OutOfSteps&) {
        memory_.undo(mark);
        throw;
    }
    memory_.undo(mark);
}

/// Runs each branch from the same state. Those that jump wait where they jump to, and the others are joined here.
Evaluator::Flow Evaluator::anyOf(const Cause* cause, size_t count, const std::function<Flow(size_t)>& branch,
                                 bool* hasChanged) {
    const Nesting forked(forks_);
    Join join{memory_.mark()};
    for (size_t index = 0; index < count; ++index) {
        const Flow flow = branch(index);
        Join* target = flow == Flow::Next       ? &join
                       : flow == Flow::Return   ? frame_->returnTo
                       : flow == Flow::Break    ? frame_->breakTo
                       : flow == Flow::Continue ? frame_->continueAt
                                                : nullptr;
        if (target) {
            target->paths.push_back(memory_.changesSince(target->mark));
            target->cause = cause;
        }
        memory_.undo(join.mark);
    }
    const bool differs = memory_.join(join.mark, join.paths, cause);
    if (hasChanged)
        *hasChanged = differs;
    return join.paths.empty() ? Flow::Stop : Flow::Next;
}

/// Goes on with the path that has just come with `flow`, and with those that have come by `jump` before.
Evaluator::Flow Evaluator::arriveAt(Join& join, Flow flow, Flow jump) {
    const auto arriving = [&](Flow own) { return own == jump ? Flow::Next : own; };
    if (join.paths.empty())
        return arriving(flow);
    // One that is bound for a place further out is parked there.
    if (arriving(flow) == Flow::Next)
        join.paths.push_back(memory_.changesSince(join.mark));
    else
        anyOf(join.cause, 1, [&](size_t) { return flow; });
    memory_.undo(join.mark);
    memory_.join(join.mark, join.paths, join.cause);
    return Flow::Next;
}

void Evaluator::repeatAnyTimes(const Cause* cause, const std::function<Flow()>& iteration) {
    const auto onceOrNever = [&] {
        bool hasChanged = false;
        anyOf(cause, 2, [&](size_t index) { return index == 0 ? Flow::Next : iteration(); }, &hasChanged);
        return hasChanged;
    };
    const size_t earlierCalls = externalCalls_;
    {
        // Each round can only make values less known, so this ends.
        const Nesting trial(trials_);
        while (onceOrNever())
            continue;
    }
    if (!isTrial() && externalCalls_ != earlierCalls)
        onceOrNever();
}

} // namespace rootsig::cpp
