#pragma once

#include "core/lessons/goal_check.h"

namespace rootsig {

/// Leaves out empty parts.
std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators);

/// The parts of a word such as `cost<=13`.
struct WrittenCondition {
    std::string_view name;
    GoalCondition::Comparison comparison = GoalCondition::Comparison::Is;
    std::string_view value;
};

Result<WrittenCondition> splitCondition(std::string_view word);

} // namespace rootsig
