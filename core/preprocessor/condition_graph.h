#pragma once

#include "core/preprocessor/condition.h"

#include <functional>

namespace rootsig {

/// Why the outcome of a conditional cannot be known.
struct Uncertainty {
    Place place;
    std::string reason;
};

/// 0 is "no condition".
using ConditionId = uint32_t;

struct Condition {
    std::vector<std::string_view> testedMacros = {};
    /// The conditions around it and before it, and those that decided the macros that it tests.
    std::vector<ConditionId> causes = {};
    std::shared_ptr<const Uncertainty> uncertainty = {};

    Place place = {};
    bool holds = false;
    /// Empty if a build has no way, or no reason, to reverse it.
    std::vector<ConditionTerm> terms = {};
};

/// Records which conditions decided what, so that any text can tell which macros shape it, and whether one of them is
/// unknown.
class ConditionGraph {
public:
    ConditionId add(Condition condition);
    ConditionId both(ConditionId first, ConditionId second);
    Condition& operator[](ConditionId id) { return conditions_[id]; }
    const Condition& operator[](ConditionId id) const { return conditions_[id]; }

    const std::vector<Condition>& all() const { return conditions_; }

    /// The given conditions and their causes, each once, until `visit` returns false.
    void forEachCause(std::vector<ConditionId> ids, const std::function<bool(const Condition&)>& visit) const;
    /// Sorted, over the given conditions and their causes.
    std::vector<std::string> testedMacros(std::vector<ConditionId> ids) const;

private:
    std::vector<Condition> conditions_{1};
};

} // namespace rootsig
