#include "core/model/layout.h"

#include "core/model/unknowns.h"

#include <algorithm>

namespace rootsig {
namespace {

uint64_t endOf(uint64_t first, uint32_t count) {
    return count == unbounded ? addressLimit : first + count;
}

uint64_t alignedUp(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

} // namespace

Binding singleRegister(Binding binding, uint64_t number) {
    binding.first = number;
    binding.end = number + 1;
    binding.isUnbounded = false;
    return binding;
}

std::optional<Binding> bindingOf(const Element& element, uint32_t stage, const ElementPath& path) {
    const std::optional<RegisterClass> registerClass = specOf(element.kind).registerClass;
    if (!registerClass || !element.isWritten(Field::Register) || hasUnknownRegisters(element))
        return std::nullopt;
    const uint32_t first = element.get(Field::Register);
    const uint32_t count = element.get(Field::DescriptorCount);
    return Binding{path,  *registerClass,      element.get(Field::Space), stage,
                   first, endOf(first, count), count == unbounded};
}

std::optional<Binding> bindingAt(const Signature& signature, const ElementPath& path) {
    return bindingOf(signature.at(path), signature.at(path.root()).get(Field::Visibility), path);
}

std::vector<Binding> bindingsOf(const Signature& signature) {
    std::vector<Binding> bindings;
    forEachNode(signature.elements, [&](const Element&, const ElementPath& path) {
        if (const std::optional<Binding> binding = bindingAt(signature, path))
            bindings.push_back(*binding);
    });
    return bindings;
}

std::vector<Slots> slotsOf(const Element& table) {
    std::vector<Slots> slots;
    uint64_t next = 0;
    for (const Element& range : table.ranges) {
        if (range.isUnknown(Field::Offset))
            next = unknownSlot;
        const uint64_t first = range.get(Field::Offset) == offsetAppend ? next : range.get(Field::Offset);
        slots.push_back({first, endOf(first, range.get(Field::DescriptorCount))});
        next = first == unknownSlot || range.isUnknown(Field::DescriptorCount) ? unknownSlot : slots.back().end;
    }
    return slots;
}

uint64_t slotCountOf(const Element& table) {
    uint64_t count = 0;
    for (const Slots& slots : slotsOf(table))
        count = std::max(count, slots.end);
    return count;
}

uint64_t dwordCost(const Element& element) {
    if (!isCostKnown(element))
        return 0;
    if (element.kind == ElementKind::Constants)
        return element.get(Field::ConstantCount);
    if (isRootDescriptor(element.kind))
        return 2;
    return element.kind == ElementKind::Table ? 1 : 0;
}

uint64_t dwordCost(const Signature& signature) {
    uint64_t total = 0;
    for (const Element& element : signature.elements)
        total += dwordCost(element);
    return total;
}

std::vector<size_t> parameterIndices(const Signature& signature) {
    std::vector<size_t> indices;
    size_t next = 0;
    for (const Element& element : signature.elements) {
        indices.push_back(next);
        if (isParameter(element.kind))
            ++next;
    }
    return indices;
}

bool isLocal(const Signature& signature) {
    return (signature.rootFlags() & rootFlag::local) != 0;
}

uint64_t recordBytesOf(const Element& parameter) {
    return parameter.kind == ElementKind::Constants ? 4 * dwordCost(parameter) : 8;
}

ShaderRecord shaderRecordOf(const Signature& signature) {
    return shaderRecordOf(signature, signature.isForNodes);
}

ShaderRecord shaderRecordOf(const Signature& signature, bool isForNodes) {
    ShaderRecord record{isForNodes ? 0 : shaderIdentifierBytes};
    uint64_t strideAlignment = isForNodes ? 4 : 32;
    for (const Element& element : signature.elements) {
        if (!isParameter(element.kind))
            continue;
        const uint64_t alignment = element.kind == ElementKind::Constants ? 4 : 8;
        strideAlignment = std::max(strideAlignment, alignment);
        record.offsets.push_back(alignedUp(record.size, alignment));
        record.size = record.offsets.back() + recordBytesOf(element);
    }
    record.stride = alignedUp(record.size, strideAlignment);
    return record;
}

} // namespace rootsig
