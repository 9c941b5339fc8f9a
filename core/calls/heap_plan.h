#pragma once

#include "core/base/interval_map.h"
#include "core/model/layout.h"

#include <span>

namespace rootsig {

/// Chooses where tables start in a heap, and which descriptor each slot gets that needs one.
class HeapPlan {
public:
    /// Neighbouring slots of one variable or range.
    struct Filling {
        uint64_t end = 0;
        /// From the register of the first slot on.
        Binding registers;
        /// They are too many to stand for anything, but are static, so they must hold something.
        bool isFiller = false;
    };

    /// Tables share slots where they can, rather than make the heap larger than this.
    explicit HeapPlan(uint64_t portableSize) : portableSize_(portableSize) {}

    /// Returns the table's first slot. `used` are the registers that shaders read through it, each with its range's
    /// path.
    uint64_t addTable(const Signature& signature, size_t element, std::span<const Binding> used);
    uint64_t size() const { return size_; }
    /// By their first slots.
    const std::map<uint64_t, Filling>& fillings() const { return fillings_; }

private:
    /// Registers, and the slots that they are read from.
    struct Need {
        Binding registers;
        Slots slots;
    };

    bool place(const Signature& signature, size_t element, std::span<const Binding> used, uint64_t start);
    bool holdsOneFor(const Need& need);
    void fill(const Need& need, uint64_t mostSlots, bool isFiller);

    uint64_t portableSize_;
    uint64_t size_ = 0;
    std::map<uint64_t, Filling> fillings_;
    std::map<RegisterClass, IntervalMap<bool>> filled_;
};

} // namespace rootsig
