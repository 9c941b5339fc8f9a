#pragma once

#include "core/model/schema.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace rootsig {

/// What a descriptor, an address or a write is known to reach of a resource.
struct ResourcePart {
    static constexpr uint64_t allBytes = UINT64_MAX;

    /// "null" for a null descriptor. A sampler is named after its description.
    std::string name;
    uint64_t offset = 0;
    /// So many are sure to belong to it.
    uint64_t bytes = 0;

    bool operator==(const ResourcePart&) const = default;
    /// "camera", or "camera + 256".
    std::string words() const;
    /// For two parts of one resource: they are sure to have a byte in common.
    bool overlaps(const ResourcePart& other) const;
};

struct Descriptor {
    RegisterClass type = RegisterClass::Srv;
    ResourcePart resource;
    /// The step that wrote it.
    size_t step = 0;
};

/// Neighbouring slots that have always held the same.
struct SlotRun {
    uint64_t first = 0;
    uint64_t end = 0;
    /// In order.
    std::vector<Descriptor> history = {};

    /// Null if they are still unwritten then.
    const Descriptor* after(size_t step) const;
    /// Null if nothing is written later.
    const Descriptor* firstWriteAfter(size_t step) const;
};

/// What the slots of a heap have held. It grows with the number of writes, however many slots each one reaches.
class HeapContents {
public:
    void write(uint64_t first, uint64_t end, const Descriptor& descriptor);
    /// After that step; null if the slot is unwritten.
    const Descriptor* at(uint64_t slot, size_t afterStep) const;
    /// Null if the slot is never written.
    const SlotRun* runAt(uint64_t slot) const;
    /// Visits the runs that have any of these slots, with the first and the end of those that they have.
    template <typename Visit>
    void forEachRun(uint64_t first, uint64_t end, Visit visit) const {
        for (auto run = runs_.upper_bound(first); first < end && run != runs_.end() && run->second.first < end; ++run)
            visit(std::max(first, run->second.first), std::min(end, run->second.end), run->second);
    }

private:
    void splitAt(uint64_t slot);

    /// By their ends.
    std::map<uint64_t, SlotRun> runs_;
};

struct DescriptorHeap {
    std::string name;
    bool holdsSamplers = false;
    bool isShaderVisible = false;
    uint64_t size = 0;
    /// The step that created it.
    size_t step = 0;
    HeapContents contents = {};
};

/// What a shader-visible heap can hold on every device.
constexpr uint64_t portableHeapSize(bool holdsSamplers) {
    return holdsSamplers ? 2'048 : 1'000'000;
}

} // namespace rootsig
