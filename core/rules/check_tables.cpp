#include "core/rules/validate.h"

#include "core/base/format.h"
#include "core/base/interval_map.h"
#include "core/model/describe.h"
#include "core/model/unknowns.h"

namespace rootsig {
namespace {

bool isUnbounded(const Element& range) {
    return range.get(Field::DescriptorCount) == unbounded;
}

void checkHeapKind(const Element& table, size_t index, Findings& findings) {
    const auto isSampler = [](const Element& range) { return range.kind == ElementKind::SamplerRange; };
    for (size_t range = 1; range < table.ranges.size(); ++range) {
        if (isSampler(table.ranges[range]) == isSampler(table.ranges.front()))
            continue;
        findings.push_back({Rule::MixedTable,
                            ElementPath{index, range},
                            {},
                            "samplers cannot share a table with CBVs, SRVs or UAVs; give them a table of their own",
                            ElementPath{index, 0}});
        return;
    }
}

void checkOffsets(const Element& table, const std::vector<Slots>& slots, size_t index, Findings& findings) {
    for (size_t range = 0; range < slots.size(); ++range) {
        const ElementPath path{index, range};
        if (slots[range].first == unknownSlot)
            continue;
        const bool appended = range > 0 && table.ranges[range].get(Field::Offset) == offsetAppend;
        if (appended && isUnbounded(table.ranges[range - 1]))
            findings.push_back({Rule::AppendAfterUnbounded, path, Field::Offset,
                                "this range is appended to an unbounded one, which has no end; give it an offset, or "
                                "put the unbounded range last",
                                path.sibling(range - 1)});
        else if (appended && (slots[range - 1].first >= addressLimit || slots[range - 1].end > addressLimit))
            continue; // Follows from what was reported for an earlier range.
        else if (slots[range].first >= addressLimit || slots[range].end > addressLimit)
            findings.push_back(
                {Rule::OffsetOverflow, path, Field::Offset,
                 formatted(
                     "the range starts at offset {} and runs past the last one, {}; lower the offset or the count",
                     slots[range].first, addressLimit - 1)});
    }
}

void checkAliasing(const Signature& signature, const std::vector<Slots>& slots, size_t index, Findings& findings) {
    const std::vector<Element>& ranges = signature.elements[index].ranges;
    std::map<std::pair<ElementKind, bool>, IntervalMap<size_t>> lanes;
    for (size_t range = 0; range < ranges.size(); ++range) {
        if (slots[range].first == unknownSlot)
            continue;
        const std::pair own{ranges[range].kind, isUnbounded(ranges[range])};
        for (const auto& [lane, claims] : lanes) {
            if (lane.first == own.first || (lane.second && own.second))
                continue;
            const size_t* other = claims.findOverlap(slots[range].first, slots[range].end);
            if (!other)
                continue;
            findings.push_back(
                {Rule::TableAliasing, ElementPath{index, range}, Field::Offset,
                 formatted("{} shares slot {} of the table with {}, but a descriptor has one type; change an offset",
                           describeElement(signature, {index, range}),
                           std::max(slots[range].first, slots[*other].first),
                           describeElement(signature, {index, *other})),
                 ElementPath{index, *other}});
            break;
        }
        lanes[own].claim(slots[range].first, std::min(slots[range].end, addressLimit), range);
    }
}

} // namespace

void checkTable(const Signature& signature, size_t index, Findings& findings) {
    const Element& table = signature.elements[index];
    const std::vector<Slots> slots = slotsOf(table);
    checkHeapKind(table, index, findings);
    checkOffsets(table, slots, index, findings);
    if (slots.size() > 1)
        checkAliasing(signature, slots, index, findings);
}

} // namespace rootsig
