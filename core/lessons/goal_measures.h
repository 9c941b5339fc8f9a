#pragma once

#include "core/model/route.h"

namespace rootsig {

/// Something that a lesson can ask about a signature or one of its registers.
struct GoalMeasure {
    std::string_view name;
    /// Tells the learner how things are: {0} is the register and {1} the value.
    std::string_view sentence;
    /// The same for where it does not apply.
    std::string_view sentenceIfNone;
    bool ofRegister = false;
    /// The names of its values; none for a number.
    Keywords keywords = {};
    /// `=` then asks whether a flag is among those set.
    bool isFlags = false;
    /// Nothing where it does not apply, as a table offset does not to a root descriptor. The route is null unless
    /// `ofRegister`.
    std::optional<uint64_t> (*take)(const Signature&, const Route*) = nullptr;
    /// It grows by one from each wanted register to the next.
    bool counts = false;

    std::string describe(std::string_view subject, std::optional<uint64_t> value) const;
};

std::span<const GoalMeasure> goalMeasures();

} // namespace rootsig
