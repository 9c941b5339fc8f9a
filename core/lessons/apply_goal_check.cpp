#include "core/lessons/goal_check.h"

#include "core/base/format.h"
#include "core/model/describe.h"

#include <algorithm>

namespace rootsig {
namespace {

using Verb = GoalCheck::Verb;

class Judge {
public:
    Judge(const GoalCheck& check, const Signature& signature)
        : check_(check), signature_(signature), finder_(signature) {}

    Result<void> apply() const {
        if (check_.verb == Verb::Signature)
            return meetsConditions({}, nullptr, 0);
        if (check_.stage)
            return applyTo(*check_.stage);
        // With no stage named, registers must be hidden from every stage, but bound for only one.
        Result<void> verdict;
        bool visible = false;
        for (uint32_t stage = 0; stage < visibility::count; ++stage) {
            Result<void> outcome = applyTo(stage);
            if (outcome.has_value() != (check_.verb == Verb::Hides))
                return outcome;
            // The stage that sees the register has the most telling complaint.
            const bool sees = finder_.findAny(seenBy(stage, check_.registers.front())) != nullptr;
            if (stage == 0 || (sees && !visible))
                verdict = std::move(outcome);
            visible = visible || sees;
        }
        return verdict;
    }

private:
    static Binding seenBy(uint32_t stage, Binding wanted) {
        wanted.visibility = stage;
        return wanted;
    }

    std::string forStage() const {
        return check_.stage ? formatted(" for the {} shader", describeWantedStage(*check_.stage)) : "";
    }

    /// `distance` counts registers from the first wanted one.
    Result<void> meetsConditions(std::string_view subject, const Route* route, uint64_t distance) const {
        for (const GoalCondition& condition : check_.conditions) {
            const GoalMeasure& measure = *condition.measure;
            const std::optional<uint64_t> actual = measure.take(signature_, route);
            if (!actual || !condition.holdsFor(*actual, measure.counts ? distance : 0))
                return failure(measure.describe(subject, actual));
        }
        return {};
    }

    Result<void> applyTo(uint32_t stage) const {
        std::optional<size_t> holder;
        for (const Binding& registers : check_.registers) {
            const Binding wanted = seenBy(stage, registers);
            if (check_.verb != Verb::Hides) {
                if (Result<void> bound = bindsAll(wanted, holder); !bound)
                    return bound;
            } else if (const Binding* found = finder_.findAny(wanted)) {
                return failure(formatted(
                    "{} is still bound{}",
                    describeRegisters(singleRegister(wanted, std::max(wanted.first, found->first))), forStage()));
            }
        }
        return {};
    }

    /// Several elements may share the work, so this goes from one to the next. `holder` is the element met last.
    Result<void> bindsAll(const Binding& wanted, std::optional<size_t>& holder) const {
        for (uint64_t number = wanted.first; number < wanted.end;) {
            const Binding single = singleRegister(wanted, number);
            const std::string name = describeRegisters(single);
            const Binding* found = finder_.findAny(single);
            if (!found)
                return failure(formatted("nothing binds {}{}", name, forStage()));
            if (wanted.isUnbounded && !found->isUnbounded)
                return failure(formatted("the {} comes to an end", describeElement(signature_, found->path)));
            if (check_.verb == Verb::Together && holder && holder != found->path.element)
                return failure(formatted("{} is in a different root parameter from the rest", name));
            holder = found->path.element;
            const Route route = finder_.routeOf(*found, number);
            if (Result<void> met = meetsConditions(name, &route, number - wanted.first); !met)
                return met;
            number = found->end;
        }
        return {};
    }

    const GoalCheck& check_;
    const Signature& signature_;
    RegisterFinder finder_;
};

} // namespace

bool GoalCondition::holdsFor(uint64_t actual, uint64_t shift) const {
    const bool any = std::ranges::any_of(values, [&](uint64_t value) {
        if (comparison == Comparison::AtMost)
            return actual <= value + shift;
        if (comparison == Comparison::AtLeast)
            return actual >= value + shift;
        return measure && measure->isFlags ? (actual & value) != 0 : actual == value + shift;
    });
    return any != (comparison == Comparison::IsNot);
}

Result<void> applyGoalCheck(const GoalCheck& check, const Signature& signature) {
    return Judge(check, signature).apply();
}

} // namespace rootsig
