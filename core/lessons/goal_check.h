#pragma once

#include "core/lessons/goal_measures.h"

namespace rootsig {

/// Such as `cost<=13` or `via=table|descriptor`.
struct GoalCondition {
    enum class Comparison : uint8_t { Is, IsNot, AtMost, AtLeast };

    const GoalMeasure* measure = nullptr;
    Comparison comparison = Comparison::Is;
    /// Alternatives.
    std::vector<uint64_t> values = {};

    /// `shift` is added to each value. With no measure, they are plain numbers.
    bool holdsFor(uint64_t actual, uint64_t shift = 0) const;
};

/// One line of a goal. It asks what a signature means, never how it is written.
struct GoalCheck {
    enum class Verb : uint8_t { Binds, Hides, Together, Signature };

    Verb verb = Verb::Binds;
    std::vector<Binding> registers = {};
    /// Nothing for any stage.
    std::optional<uint32_t> stage = {};
    std::vector<GoalCondition> conditions = {};
};

Result<GoalCheck> parseGoalCheck(std::string_view line);

/// The failure tells the learner how things are, and not how they should be.
Result<void> applyGoalCheck(const GoalCheck& check, const Signature& signature);

} // namespace rootsig
