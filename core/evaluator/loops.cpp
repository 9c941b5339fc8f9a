#include "core/evaluator/evaluator.h"

namespace rootsig::cpp {

using code::Statement;

Evaluator::Flow Evaluator::iterate(const Statement& body) {
    Join end{memory_.mark()};
    Flow flow = Flow::Next;
    {
        const Setting continuing(frame_->continueAt, &end);
        flow = execute(body);
    }
    return arriveAt(end, flow, Flow::Continue);
}

Evaluator::Flow Evaluator::repeat(const Statement& loop, const std::function<Value()>& goesOn,
                                  const std::function<Flow()>& iteration) {
    // Most long loops fill buffers, and are not worth running to their end.
    constexpr size_t mostIdleSteps = 2'000;
    const size_t start = steps_;
    const bool isEndless =
        loop.kind != code::StatementKind::RangeFor && (!loop.value || loop.value->tokens.size() == 1);
    Join end{memory_.mark()};
    Flow flow = Flow::Next;
    {
        const Setting breaking(frame_->breakTo, &end);
        if (loop.kind == code::StatementKind::Do)
            flow = iteration();
        while (flow == Flow::Next) {
            const Value truth = goesOn();
            if (truth.isZero())
                break;
            const bool isIdle = steps_ - std::max(start, lastWatchedStep_) > mostIdleSteps;
            if (truth.isNumber() && !isIdle && (!isEndless || end.paths.empty())) {
                flow = iteration();
                continue;
            }
            const Cause* cause = truth.cause              ? truth.cause
                                 : isEndless && end.cause ? end.cause
                                                          : causeOf({}, loop.tokens.first(1));
            // Each level of such loops would multiply the rounds that it takes to find what they leave alone.
            if ((isIdle || isTrial()) && !mentions(loop.tokens, "return") && !isOfInterest(loop)) {
                passOver(loop, cause);
                break;
            }
            repeatAnyTimes(cause, [&] {
                const Flow own = iteration();
                if (own == Flow::Next)
                    goesOn();
                return own;
            });
            break;
        }
    }
    return arriveAt(end, flow, Flow::Break);
}

bool Evaluator::isOfInterest(const Statement& loop) {
    charge(loop.tokens.size() / 8);
    return reach_->namesWanted(loop.tokens) || std::ranges::any_of(loop.tokens, [&](const PpToken& token) {
               const Symbol* symbol =
                   token.kind == PpKind::Identifier ? program_.find(token.text, *scope_, &token) : nullptr;
               if (!symbol || (symbol->kind != SymbolKind::Variable && symbol->kind != SymbolKind::Field))
                   return false;
               return symbol->pack ||
                      leadsToWatched(symbol->operand ? symbol->operand->type
                                                     : program_.typeOf(*symbol->declaration, *symbol->scope).type);
           });
}

void Evaluator::passOver(const Statement& loop, const Cause* cause) {
    if (observer)
        observer->lostTrack();
    forgetMentioned(loop.tokens, cause, *scope_, true);
}

/// One that comes after all that is looked for is seldom worth running.
Evaluator::Flow Evaluator::executeLoop(const Statement& loop) {
    if (!reach_->isPast(*frame_->function->declaration, loop.tokens.front()) || isOfInterest(loop))
        return loop.kind == code::StatementKind::RangeFor ? executeRangeFor(loop) : executeFor(loop);
    passOver(loop, causeOf({}, loop.tokens.first(1)));
    return Flow::Next;
}

Evaluator::Flow Evaluator::executeFor(const Statement& loop) {
    if (loop.children.size() > 1)
        execute(*loop.children[1]);
    return repeat(
        loop, [&] { return loop.value ? truthOf(evaluate(*loop.value)) : Value::integer(1); },
        [&] {
            const Flow flow = iterate(*loop.children.front());
            if (flow == Flow::Next && loop.step)
                evaluate(*loop.step);
            return flow;
        });
}

Evaluator::Flow Evaluator::executeRangeFor(const Statement& loop) {
    const code::Declaration& variable = *loop.declarations.front();
    Operand range = evaluate(*loop.value);
    if (range.isList())
        range = define(variable, {types_.arrayOf(deduced(types_.automatic(), range), {})}, range, Storage::Temporary);
    const Operand nothing = unknown(Cause::Kind::RunTime, loop.value->tokens);
    Operand first = callMethod(range, "begin", {}, *loop.value).value_or(nothing);
    Operand last = callMethod(range, "end", {}, *loop.value).value_or(nothing);
    if (range.type->is(TypeKind::Array)) {
        first = loaded(range);
        last = advanced(first,
                        range.type->count ? Value::integer(static_cast<int64_t>(*range.type->count)) : nothing.value);
    }
    const QualifiedType type = program_.typeOf(variable, *scope_);
    if (!first.type->is(TypeKind::Pointer)) {
        escape(range, nothing.value.cause, type.type->is(TypeKind::Reference) && !type.type->isElementConst);
        first = last = {types_.pointerTo(types_.unknown()), nothing.value};
    }
    const Operand cursor = create(first.type, Storage::Temporary);
    store(cursor, valueOf(first));
    return repeat(
        loop, [&] { return truthOf(combine("!=", cursor, last, *loop.value)); },
        [&] {
            Scope* const outer = scope_;
            const Setting inScope(scope_, &program_.newScope(*outer));
            program_.add(variable.text(), {SymbolKind::Variable, &variable, scope_}).operand =
                define(variable, type, pointee(loaded(cursor)), Storage::Local);
            const Flow flow = iterate(*loop.children.front());
            store(cursor, advanced(loaded(cursor), Value::integer(1)).value);
            return flow;
        });
}

} // namespace rootsig::cpp
