#pragma once

#include "core/model/layout.h"

#include <algorithm>

namespace rootsig {

/// The heap slots that a table spans; `addressLimit` or more with an unbounded range.
inline uint64_t slotCountOf(const Element& table) {
    uint64_t count = 0;
    for (const Slots& slots : slotsOf(table))
        count = std::max(count, slots.end);
    return count;
}

} // namespace rootsig
