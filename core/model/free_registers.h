#pragma once

#include "core/model/register_map.h"

namespace rootsig {

/// Hands out registers that nothing in a signature uses.
class FreeRegisters {
public:
    explicit FreeRegisters(const Signature& signature, const std::optional<ElementPath>& ignored = {});

    /// Leaves the element, or each range of a table, where it is if it clashes with nothing. Otherwise it gets the
    /// next free register, or where unbounded ranges leave none, the next space with room.
    /// `stage` is the visibility of the table that a range is meant for.
    void place(Element& element, uint32_t stage = visibility::all);

private:
    RegisterMap taken_;
};

} // namespace rootsig
