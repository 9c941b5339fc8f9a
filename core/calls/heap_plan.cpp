#include "core/calls/heap_plan.h"

#include <algorithm>

namespace rootsig {
namespace {

/// Of a longer range or array, only the first slot gets a descriptor of its own.
constexpr uint64_t longestFilled = 32;

/// An unbounded range needs only one slot.
uint64_t slotsNeededBy(const Element& table) {
    const std::vector<Slots> slots = slotsOf(table);
    uint64_t needed = 1;
    for (size_t range = 0; range < slots.size(); ++range)
        needed = std::max(needed, table.ranges[range].get(Field::DescriptorCount) == unbounded ? slots[range].first + 1
                                                                                               : slots[range].end);
    return needed;
}

} // namespace

uint64_t HeapPlan::addTable(const Signature& signature, size_t element, std::span<const Binding> used) {
    const uint64_t needed = slotsNeededBy(signature.elements[element]);
    const uint64_t room = std::max({portableSize_, size_, needed});
    if (size_ + needed > room) {
        HeapPlan shared = *this;
        if (shared.place(signature, element, used, room - needed)) {
            *this = std::move(shared);
            return room - needed;
        }
    }
    const uint64_t start = size_;
    place(signature, element, used, start);
    return start;
}

/// Returns false if a slot is taken by another type where that matters.
bool HeapPlan::place(const Signature& signature, size_t element, std::span<const Binding> used, uint64_t start) {
    const Element& table = signature.elements[element];
    const std::vector<Slots> slots = slotsOf(table);
    size_ = std::max(size_, start + slotsNeededBy(table));
    const auto needOf = [&](const Binding& registers) {
        const Binding range = *bindingAt(signature, registers.path);
        const Slots all = slots[*registers.path.range];
        const uint64_t first = all.first + (registers.first - range.first);
        return Need{registers,
                    {start + first, start + std::clamp(first + (registers.end - registers.first), first + 1,
                                                       std::max(all.end, first + 1))}};
    };
    std::vector<Need> variables;
    std::ranges::transform(used, std::back_inserter(variables), needOf);
    std::vector<Need> ranges;
    ranges.reserve(slots.size());
    for (size_t range = 0; range < slots.size(); ++range)
        ranges.push_back(needOf(*bindingAt(signature, {element, range})));

    // Where types share slots, each gets one before any gets a second, and those with the least choice go first.
    bool suitsAll = true;
    for (std::vector<Need>* needs : {&variables, &ranges}) {
        std::ranges::stable_sort(*needs, {}, [](const Need& need) { return need.slots.end; });
        for (const Need& need : *needs) {
            if (!holdsOneFor(need))
                fill(need, 1, false);
            suitsAll &= holdsOneFor(need);
        }
    }
    for (const std::vector<Need>* needs : {&variables, &ranges})
        for (const Need& need : *needs)
            if (!need.registers.isUnbounded && need.slots.end - need.slots.first <= longestFilled)
                fill(need, longestFilled, false);
    for (const Need& need : ranges) {
        const uint32_t promise = effectiveVolatility(signature.at(need.registers.path), signature.dialect.version);
        if (need.registers.isUnbounded || (promise & volatility::descriptorsVolatile) != 0)
            continue;
        fill(need, addressLimit, true);
        for (const auto& [type, filled] : filled_)
            suitsAll &= type == need.registers.registerClass || !filled.findOverlap(need.slots.first, need.slots.end);
    }
    return suitsAll;
}

bool HeapPlan::holdsOneFor(const Need& need) {
    return filled_[need.registers.registerClass].findOverlap(need.slots.first, need.slots.end) != nullptr;
}

/// The first of its slots that are still free.
void HeapPlan::fill(const Need& need, uint64_t mostSlots, bool isFiller) {
    auto next = fillings_.upper_bound(need.slots.first);
    uint64_t slot = std::max(need.slots.first, next == fillings_.begin() ? 0 : std::prev(next)->second.end);
    while (slot < need.slots.end && mostSlots != 0) {
        const uint64_t end =
            std::min({need.slots.end, slot + mostSlots, next == fillings_.end() ? need.slots.end : next->first});
        if (end > slot) {
            Binding registers = need.registers;
            registers.first += slot - need.slots.first;
            Filling* before = next == fillings_.begin() ? nullptr : &std::prev(next)->second;
            if (before && before->end == slot && before->isFiller == isFiller &&
                before->registers.path == registers.path && before->registers.end == registers.end)
                before->end = end;
            else
                fillings_.emplace_hint(next, slot, Filling{end, registers, isFiller});
            filled_[registers.registerClass].claim(slot, end, true);
            size_ = std::max(size_, end);
            mostSlots -= end - slot;
        }
        if (next == fillings_.end())
            return;
        slot = (next++)->second.end;
    }
}

} // namespace rootsig
