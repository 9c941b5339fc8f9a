#pragma once

#include <cstdint>
#include <map>

namespace rootsig {

/// Remembers who last claimed each point of a line, in logarithmic time a claim.
template <typename Owner>
class IntervalMap {
public:
    /// An owner of some point from `first` up to, not including, `end`.
    const Owner* findOverlap(uint64_t first, uint64_t end) const {
        const auto next = byEnd_.upper_bound(first);
        return first < end && next != byEnd_.end() && next->second.first < end ? &next->second.owner : nullptr;
    }

    void claim(uint64_t first, uint64_t end, const Owner& owner) {
        if (first >= end)
            return;
        auto next = byEnd_.upper_bound(first);
        if (next != byEnd_.end() && next->second.first < first)
            byEnd_.emplace(first, next->second);
        next = byEnd_.erase(next, byEnd_.upper_bound(end));
        if (next != byEnd_.end() && next->second.first < end)
            next->second.first = end;
        byEnd_.emplace_hint(next, end, Claim{first, owner});
    }

private:
    struct Claim {
        uint64_t first;
        Owner owner;
    };

    std::map<uint64_t, Claim> byEnd_;
};

} // namespace rootsig
