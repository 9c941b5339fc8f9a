#include "core/lessons/draw_check.h"

#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/base/strings.h"
#include "core/calls/draw.h"
#include "core/lessons/check_words.h"

#include <algorithm>

namespace rootsig {
namespace {

using Condition = DrawCheck::Condition;
using Comparison = GoalCondition::Comparison;

/// A condition has no spaces, so "camera + 256" is asked for as camera+256.
bool isWanted(std::string actual, const Condition& condition) {
    std::erase(actual, ' ');
    return matchesPattern(actual, condition.value);
}

Result<void> countCalls(const Condition& condition, const Draw& draw) {
    const auto count = static_cast<uint64_t>(std::ranges::count(draw.steps, condition.name, &DrawStep::call));
    if (GoalCondition{nullptr, condition.comparison, {parseUnsigned(condition.value).value_or(0)}}.holdsFor(count))
        return {};
    return failure(count == 0
                       ? formatted("nothing calls {}", condition.name)
                       : formatted("{} is called {}", condition.name, count == 1 ? "once" : counted(count, "time")));
}

/// The failure goes on from "at draw 2, ".
Result<void> checkDelivery(const Condition& condition, const DrawStep& step) {
    bool isUsed = false;
    // Each stage that uses the variable has a delivery of its own.
    for (const Delivery& delivery : step.deliveries) {
        if (delivery.variable != condition.name)
            continue;
        isUsed = true;
        if (delivery.resource.empty())
            return failure(formatted("what {} gets is undefined", condition.name));
        if (!isWanted(delivery.resource, condition))
            return failure(formatted("{} gets {}", condition.name, delivery.resource));
    }
    if (!isUsed)
        return failure(formatted("nothing reaches {}", condition.name));
    return {};
}

Result<void> checkStep(const Condition& condition, const DrawStep& step) {
    if (condition.name == "signature") {
        if (!isWanted(step.signature, condition))
            return failure(formatted("{} is set", step.signature.empty() ? "no signature" : step.signature));
    } else if (condition.name == "stride" && step.commands) {
        if (!isWanted(std::to_string(step.commands->stride), condition))
            return failure(formatted("the commands are {} bytes apart", step.commands->stride));
    } else {
        return checkDelivery(condition, step);
    }
    return {};
}

Result<void> checkDraw(uint64_t number, const Condition& condition, const Draw& draw) {
    const std::vector<const DrawStep*> launches = draw.launches();
    if (number > launches.size())
        return failure(launches.empty() ? "nothing is drawn" : formatted("there is no draw {}", number));
    return checkStep(condition, *launches[number - 1]).map_error([&](const std::string& shortfall) {
        return formatted("at {}, {}", launches.size() == 1 ? "the draw" : formatted("draw {}", number), shortfall);
    });
}

} // namespace

bool isDrawCheck(std::string_view line) {
    const std::string_view verb = line.substr(0, skipWhile(line, 0, isLetter));
    return verb == "draw" || verb == "calls";
}

Result<DrawCheck> parseDrawCheck(std::string_view line) {
    const std::vector<std::string_view> words = splitAt(line, " \t");
    const bool isOfDraw = line.starts_with("draw");
    const size_t firstCondition = isOfDraw ? 2 : 1;
    const char* usage = isOfDraw ? "write the draw's number, from 1, and what it gets, as in draw 1 albedo=brick"
                                 : "write a call's name and a number, as in calls SetDescriptorHeaps<=1";
    if (words.size() <= firstCondition)
        return failure(usage);
    DrawCheck check{isOfDraw ? parseUnsigned(words[1]) : std::nullopt};
    if (isOfDraw && check.draw.value_or(0) == 0)
        return failure(usage);
    for (const std::string_view word : std::span(words).subspan(firstCondition)) {
        const Result<WrittenCondition> written = splitCondition(word);
        if (!written)
            return failure(written.error());
        if (isOfDraw ? written->comparison != Comparison::Is : !parseUnsigned(written->value))
            return failure(usage);
        check.conditions.push_back({printable(written->name), written->comparison, std::string(written->value)});
    }
    return check;
}

Result<void> applyDrawCheck(const DrawCheck& check, const Draw& draw) {
    for (const Condition& condition : check.conditions)
        if (Result<void> met = check.draw ? checkDraw(*check.draw, condition, draw) : countCalls(condition, draw); !met)
            return met;
    return {};
}

} // namespace rootsig
