#include "core/calls/descriptor_heap.h"

#include "core/base/format.h"

namespace rootsig {

std::string ResourcePart::words() const {
    return offset == 0 ? name : formatted("{} + {}", name, offset);
}

bool ResourcePart::overlaps(const ResourcePart& other) const {
    if (bytes == allBytes || other.bytes == allBytes)
        return true;
    return bytes != 0 && other.bytes != 0 &&
           (offset < other.offset ? other.offset - offset < bytes : offset - other.offset < other.bytes);
}

const Descriptor* SlotRun::after(size_t step) const {
    const auto later = std::ranges::upper_bound(history, step, {}, &Descriptor::step);
    return later == history.begin() ? nullptr : &*std::prev(later);
}

const Descriptor* SlotRun::firstWriteAfter(size_t step) const {
    const auto later = std::ranges::upper_bound(history, step, {}, &Descriptor::step);
    return later == history.end() ? nullptr : &*later;
}

void HeapContents::splitAt(uint64_t slot) {
    const auto run = runs_.upper_bound(slot);
    if (run == runs_.end() || run->second.first >= slot)
        return;
    runs_.emplace_hint(run, slot, SlotRun{run->second.first, slot, run->second.history});
    run->second.first = slot;
}

void HeapContents::write(uint64_t first, uint64_t end, const Descriptor& descriptor) {
    splitAt(first);
    splitAt(end);
    for (uint64_t slot = first; slot < end;) {
        auto run = runs_.upper_bound(slot);
        if (const uint64_t written = run == runs_.end() ? end : std::min(run->second.first, end); written > slot)
            run = runs_.emplace_hint(run, written, SlotRun{slot, written});
        run->second.history.push_back(descriptor);
        slot = run->second.end;
    }
}

const SlotRun* HeapContents::runAt(uint64_t slot) const {
    const auto run = runs_.upper_bound(slot);
    return run != runs_.end() && run->second.first <= slot ? &run->second : nullptr;
}

const Descriptor* HeapContents::at(uint64_t slot, size_t afterStep) const {
    const SlotRun* run = runAt(slot);
    return run ? run->after(afterStep) : nullptr;
}

} // namespace rootsig
