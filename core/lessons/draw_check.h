#pragma once

#include "core/lessons/goal_check.h"

namespace rootsig {

struct Draw;

/// A line of a goal that asks about the calls: `draw 2 albedo=brick` or `calls SetDescriptorHeaps<=1`.
struct DrawCheck {
    struct Condition {
        std::string name;
        GoalCondition::Comparison comparison = GoalCondition::Comparison::Is;
        std::string value;
    };

    /// Counted from 1. With none, the conditions count calls.
    std::optional<uint64_t> draw = {};
    std::vector<Condition> conditions = {};
};

bool isDrawCheck(std::string_view line);
Result<DrawCheck> parseDrawCheck(std::string_view line);

/// The failure tells the learner how things are, and not how they should be.
Result<void> applyDrawCheck(const DrawCheck& check, const Draw& draw);

} // namespace rootsig
