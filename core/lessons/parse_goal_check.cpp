#include "core/lessons/goal_check.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/lessons/check_words.h"

namespace rootsig {
namespace {

using Verb = GoalCheck::Verb;
using Comparison = GoalCondition::Comparison;

constexpr std::pair<std::string_view, Verb> verbs[]{
    {"binds", Verb::Binds}, {"hides", Verb::Hides}, {"together", Verb::Together}, {"signature", Verb::Signature}};

Result<uint64_t> parseValue(const GoalMeasure& measure, std::string_view text) {
    std::vector<std::string> names;
    for (const Keyword& keyword : measure.keywords)
        if (equalsIgnoringCase(names.emplace_back(keyword.name), text))
            return keyword.value;
    if (const std::optional<uint64_t> number = parseUnsigned(text); number && names.empty())
        return *number;
    return failure(formatted("{} is no value of {}; write {}", inQuotes(text), measure.name,
                             names.empty() ? "a number" : listed(names, "or")));
}

Result<const GoalMeasure*> findMeasure(Verb verb, std::string_view name) {
    std::vector<std::string> names;
    if (verb != Verb::Signature)
        names.emplace_back("stage");
    for (const GoalMeasure& measure : goalMeasures())
        if (verb == (measure.ofRegister ? Verb::Binds : Verb::Signature) && names.emplace_back(measure.name) == name)
            return &measure;
    return failure(formatted("this check has no condition {}; it takes {}", inQuotes(name), listed(names, "and")));
}

Result<void> addCondition(GoalCheck& check, std::string_view word) {
    const Result<WrittenCondition> written = splitCondition(word);
    if (!written)
        return failure(written.error());
    const auto [name, comparison, values] = *written;
    if (name == "stage" && check.verb != Verb::Signature) {
        if (comparison != Comparison::Is || check.stage)
            return failure("a check takes one stage, written as stage=pixel");
        return parseWantedStage(values).map([&](uint32_t stage) { check.stage = stage; });
    }
    const Result<const GoalMeasure*> measure = findMeasure(check.verb, name);
    if (!measure)
        return failure(measure.error());
    GoalCondition& condition = check.conditions.emplace_back(GoalCondition{*measure, comparison});
    if ((*measure)->isFlags && condition.comparison > Comparison::IsNot)
        return failure(formatted("{} takes only = and !=", name));
    for (const std::string_view text : splitAt(values, "|")) {
        const Result<uint64_t> value = parseValue(**measure, text);
        if (!value)
            return failure(value.error());
        condition.values.push_back(*value);
    }
    if (condition.values.empty())
        return failure(formatted("{} needs a value", inQuotes(word)));
    return {};
}

} // namespace

Result<GoalCheck> parseGoalCheck(std::string_view line) {
    const std::vector<std::string_view> words = splitAt(line, " \t");
    const std::string_view first = words.empty() ? "" : words.front();
    const auto* verb = std::ranges::find_if(verbs, [&](const auto& entry) { return entry.first == first; });
    if (verb == std::end(verbs))
        return failure(
            formatted("{} is not a check; start the line with binds, hides, together, signature, draw or calls",
                      inQuotes(first)));
    GoalCheck check{verb->second};
    for (const std::string_view word : std::span(words).subspan(1)) {
        const Result<void> added =
            word.find_first_of("=!<>") != std::string_view::npos
                ? addCondition(check, word)
                : parseWantedRegisters(word).map([&](const Binding& wanted) { check.registers.push_back(wanted); });
        if (!added)
            return failure(added.error());
    }
    if (check.verb == Verb::Signature && (check.conditions.empty() || !check.registers.empty()))
        return failure("signature takes conditions, such as cost<=16, and no registers");
    if (check.verb != Verb::Signature && check.registers.empty())
        return failure(formatted("{} needs a register, such as t0 or t0-t3,space1", first));
    return check;
}

} // namespace rootsig
