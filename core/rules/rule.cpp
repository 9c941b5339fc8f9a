#include "core/rules/rule.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/base/suggest.h"
#include "core/rules/catalogue/advice.h"
#include "core/rules/catalogue/calls.h"
#include "core/rules/catalogue/compilers.h"
#include "core/rules/catalogue/direct3d.h"
#include "core/rules/catalogue/files.h"
#include "core/rules/catalogue/language.h"
#include "core/rules/catalogue/shaders.h"

namespace rootsig {
namespace {

constexpr RuleGroup groups[]{
    {"Language", catalogue::language}, {"Compilers", catalogue::compilers}, {"Direct3D 12", catalogue::direct3d},
    {"Files", catalogue::files},       {"Shaders", catalogue::shaders},     {"Calls", catalogue::calls},
    {"Advice", catalogue::advice},
};

constexpr bool followsTheEnum() {
    size_t next = 0;
    for (const RuleGroup& group : groups)
        for (const RuleSpec& spec : group.rules)
            if (static_cast<size_t>(spec.rule) != next++)
                return false;
    return true;
}
static_assert(followsTheEnum());

} // namespace

std::span<const RuleGroup> ruleGroups() {
    return groups;
}

std::vector<const RuleSpec*> allRules() {
    std::vector<const RuleSpec*> rules;
    for (const RuleGroup& group : groups)
        for (const RuleSpec& spec : group.rules)
            rules.push_back(&spec);
    return rules;
}

const RuleSpec& specOf(Rule rule) {
    auto index = static_cast<size_t>(rule);
    const RuleGroup* group = groups;
    for (; index >= group->rules.size(); ++group)
        index -= group->rules.size();
    return group->rules[index];
}

Result<Rule> findRule(std::string_view id) {
    std::vector<std::string_view> ids;
    for (const RuleSpec* spec : allRules()) {
        if (equalsIgnoringCase(spec->id, id))
            return spec->rule;
        ids.push_back(spec->id);
    }
    const std::optional<Guess> guess = guessWord(id, ids);
    return failure(
        formatted("there is no rule {}; {}", inQuotes(id),
                  guess ? formatted("did you mean {}?", inQuotes(ids[guess->index])) : "'rootsig explain' lists them"));
}

bool canBeSwitchedOff(Rule rule) {
    const auto isIn = [&](std::span<const RuleSpec> rules) {
        return std::ranges::count(rules, rule, &RuleSpec::rule) != 0;
    };
    const bool isAboutReading = isIn(catalogue::language) || (isIn(catalogue::files) && rule != Rule::TwinDrift);
    return rule != Rule::UncertainBranch && rule != Rule::RunTimeValue &&
           (!isAboutReading || specOf(rule).severity != Severity::Error);
}

std::string_view nameOf(Severity severity) {
    constexpr std::string_view names[]{"error", "warning", "note"};
    return names[static_cast<size_t>(severity)];
}

} // namespace rootsig
