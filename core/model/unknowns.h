#pragma once

#include "core/model/layout.h"

/// What can still be said of a signature whose source leaves some of it unknown.
namespace rootsig {

/// Where `slotsOf` starts a range whose offset is unknown, or that is appended to one whose end is.
inline constexpr uint64_t unknownSlot = addressLimit << 24;

inline constexpr std::string_view unknownsCannotBeCopied = "some of its values are unknown, so it cannot be copied";

/// In the element itself, or in one of its ranges.
bool holdsUnknowns(const Element& element);
/// Its kind, register, space or count is unknown, so it has no `Binding`.
bool hasUnknownRegisters(const Element& element);
bool hasUnknownRootFlags(const Signature& signature);

/// Where it is not, `dwordCost` gives the least that it can be.
bool isCostKnown(const Element& element);
bool isCostKnown(const Signature& signature);
/// "at least " where the cost is not known, and else nothing.
std::string_view costQualifier(bool isKnown);
/// "3 DWORDs", "at least 3 DWORDs"; for an element, "unknown cost".
std::string describeCost(const Element& element);
std::string describeCost(const Signature& signature);

/// "t?", "t3-t?", "t3, space?". For an element of a known kind that has unknown registers.
std::string describeUnknownRegisters(const Element& element);

/// The elements with unknown registers, any of which may bind what the others do not.
class UnknownBindings {
public:
    explicit UnknownBindings(const Signature& signature);

    bool empty() const { return paths_.empty(); }
    /// The first that may give the wanted registers to their stage.
    std::optional<ElementPath> find(const Binding& wanted) const;

private:
    const Signature& signature_;
    std::vector<ElementPath> paths_;
};

} // namespace rootsig
