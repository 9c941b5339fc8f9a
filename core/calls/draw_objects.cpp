#include "core/calls/draw_objects.h"

#include "core/base/format.h"

namespace rootsig::cpp {

void DrawObjects::give(Arguments arguments, size_t index, const Value& value) {
    const Operand place = arguments.pointee(index);
    named_[arguments.textOf(index)] = value;
    evaluator_.store(place, value);
}

/// Heaps have the even handles, and command signatures the odd ones.
void DrawObjects::giveHeap(Arguments arguments, size_t index, size_t heap) {
    give(arguments, index, {Value::Kind::Handle, static_cast<int64_t>(2 * heap)});
}

void DrawObjects::giveCommands(Arguments arguments, size_t index, size_t commands) {
    give(arguments, index, {Value::Kind::Handle, static_cast<int64_t>(2 * commands + 1)});
}

void DrawObjects::giveMapping(Arguments arguments, size_t index, const std::string& resource) {
    Object& bytes = evaluator_.memory().create({evaluator_.program().types.unknown(), Storage::Lasting});
    mappings_[&bytes] = resource;
    give(arguments, index, Value::pointer(bytes));
}

Value DrawObjects::valueOf(Arguments arguments, const Operand& operand) const {
    const Value value = operand.type->isAggregate() ? Value() : evaluator_.valueOf(operand);
    const auto named = named_.find(arguments.nameOf(operand));
    return value.is(Value::Kind::Handle) || value.object || named == named_.end() ? value : named->second;
}

size_t DrawObjects::objectOf(Arguments arguments, const Operand& operand, bool isHeap) const {
    const Value value = valueOf(arguments, operand);
    if (!value.is(Value::Kind::Handle) || (value.number % 2 == 0) != isHeap)
        throw RefusedCall{Rule::RunTimeValue,
                          formatted("{} has not been created with {}", inQuotes(arguments.nameOf(operand)),
                                    isHeap ? "CreateDescriptorHeap" : "CreateCommandSignature")};
    return value.offset() / 2;
}

HeapSlot DrawObjects::slotAt(Arguments arguments, size_t index, AddressSpace space, uint64_t count) const {
    const Address address = arguments.handle(index);
    const std::vector<DescriptorHeap>& heaps = draw_.heaps;
    if (address.space != space || address.object >= heaps.size())
        throw RefusedCall{Rule::TableOutsideHeap,
                          formatted("{} needs a handle that comes from Get{}DescriptorHandleForHeapStart",
                                    arguments.callName(), space == AddressSpace::CpuHandle ? "CPU" : "GPU")};
    const DescriptorHeap& heap = heaps[address.object];
    if (address.offset % descriptorBytes != 0)
        throw RefusedCall{Rule::TableOutsideHeap,
                          formatted("the handle is {} from the start of {}, which is between two slots; multiply by "
                                    "GetDescriptorHandleIncrementSize",
                                    counted(static_cast<uint64_t>(std::abs(address.offset)), "byte"), heap.name)};
    const int64_t slot = address.offset / descriptorBytes;
    if (slot < 0 || static_cast<uint64_t>(slot) + count > heap.size)
        throw RefusedCall{Rule::TableOutsideHeap,
                          formatted("{} has only {}, so slot {} is memory that is not the heap's", heap.name,
                                    counted(heap.size, "slot"),
                                    slot < 0 ? slot : std::max(slot, static_cast<int64_t>(heap.size)))};
    return {address.object, static_cast<uint64_t>(slot)};
}

Address DrawObjects::addressOf(const std::string& buffer) {
    const auto index = static_cast<size_t>(std::ranges::find(buffers_, buffer) - buffers_.begin());
    if (index == buffers_.size())
        buffers_.push_back(buffer);
    return {AddressSpace::Buffer, index};
}

ResourcePart DrawObjects::bufferAt(Arguments arguments, Address address) const {
    if (address.space == AddressSpace::None && address.number() == 0)
        return {"null"};
    if (address.space != AddressSpace::Buffer || address.object >= buffers_.size() || address.offset < 0)
        throw RefusedCall{Rule::RunTimeValue,
                          formatted("{} needs an address that comes from GetGPUVirtualAddress", arguments.callName())};
    return {buffers_[address.object], static_cast<uint64_t>(address.offset), 1};
}

std::optional<ResourcePart> DrawObjects::mappedAt(Arguments arguments, size_t index) const {
    const Value pointer = valueOf(arguments, arguments[index]);
    const auto mapping = mappings_.find(pointer.object);
    if (mapping == mappings_.end())
        return std::nullopt;
    // An undeclared pointer is found by its name, which says nothing of what has been added to it.
    const bool isExact = pointer.is(Value::Kind::Pointer) && pointer.number >= 0 &&
                         (evaluator_.valueOf(arguments[index]).object || named_.contains(arguments.textOf(index)));
    return isExact ? ResourcePart{mapping->second, pointer.offset(), 1} : ResourcePart{mapping->second};
}

} // namespace rootsig::cpp
