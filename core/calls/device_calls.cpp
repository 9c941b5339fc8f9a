#include "core/calls/draw_follower.h"

#include "core/base/format.h"
#include "core/calls/command_signature.h"

namespace rootsig::cpp {

void DrawFollower::createHeap(Arguments arguments) {
    const int64_t type = arguments.member(0, "Type");
    if (type != 0 && type != 1)
        throw RefusedCall{Rule::HiddenHeap,
                          "RTV and DSV heaps are never bound through a root signature, and are not shown"};
    DescriptorHeap heap{arguments.textOf(2), type == 1, (arguments.member(0, "Flags") & 1) != 0,
                        static_cast<uint32_t>(arguments.member(0, "NumDescriptors"))};
    if (heap.size == 0)
        throw RefusedCall{Rule::ValueRange, "a heap has at least 1 slot, so it is not created"};
    objects_.giveHeap(arguments, 2, recorder_.createHeap(std::move(heap)));
}

void DrawFollower::createView(Arguments arguments) {
    const auto write = [&](RegisterClass type, const ResourcePart& resource, size_t handle) {
        recorder_.write(objects_.slotAt(arguments, handle, AddressSpace::CpuHandle), 1, type, resource);
    };
    // A description may choose any part of the resource.
    const auto viewed = [&](size_t description) {
        return ResourcePart{arguments.nameOf(arguments[0]), 0,
                            arguments.nameOf(arguments[description]) == "null" ? ResourcePart::allBytes : 0};
    };
    if (call_->name == "CreateSampler") {
        write(RegisterClass::Sampler, {arguments.textOf(0)}, 1);
    } else if (call_->name == "CreateShaderResourceView") {
        write(RegisterClass::Srv, viewed(1), 2);
    } else if (call_->name == "CreateUnorderedAccessView") {
        write(RegisterClass::Uav, viewed(2), 3);
    } else if (arguments.nameOf(arguments[0]) == "null") {
        write(RegisterClass::Cbv, {"null"}, 1);
    } else {
        ResourcePart buffer = objects_.bufferAt(arguments, Address::of(arguments.member(0, "BufferLocation")));
        buffer.bytes = arguments.knownNumber(evaluator_.member(arguments.pointee(0), "SizeInBytes")).value_or(1);
        write(RegisterClass::Cbv, buffer, 1);
    }
}

void DrawFollower::copyDescriptors(Arguments arguments) {
    const uint64_t count = arguments.number(0);
    if (count == 0)
        return;
    const HeapSlot from = objects_.slotAt(arguments, 2, AddressSpace::CpuHandle, count);
    const HeapSlot to = objects_.slotAt(arguments, 1, AddressSpace::CpuHandle, count);
    const DescriptorHeap& source = recorder_.draw().heaps[from.heap];
    if (source.isShaderVisible)
        throw RefusedCall{
            Rule::HiddenHeap,
            formatted("{} is shader-visible, so the CPU may not read it and nothing is copied", source.name)};
    // Each with how many slots in a row hold it. They are read first, since the two heaps may be one.
    std::vector<std::pair<Descriptor, uint64_t>> copies;
    uint64_t next = from.index;
    source.contents.forEachRun(next, next + count, [&](uint64_t first, uint64_t end, const SlotRun& run) {
        evaluator_.charge(8);
        if (first != next)
            return;
        const Descriptor& held = run.history.back();
        if (copies.empty() || copies.back().first.type != held.type || copies.back().first.resource != held.resource)
            copies.emplace_back(held, 0);
        copies.back().second += end - first;
        next = end;
    });
    HeapSlot target = to;
    for (const auto& [descriptor, slots] : copies) {
        // Each copy lengthens the history of all that it overwrites.
        recorder_.draw().heaps[to.heap].contents.forEachRun(
            target.index, target.index + slots, [&](uint64_t, uint64_t, const SlotRun&) { evaluator_.charge(8); });
        recorder_.write(target, slots, descriptor.type, descriptor.resource);
        target.index += slots;
    }
    if (next != from.index + count)
        throw RefusedCall{Rule::UnwrittenSlot, formatted("{} has not been written, so its copy is garbage",
                                                         describeSlot(recorder_.draw(), {from.heap, next}))};
}

void DrawFollower::createCommandSignature(Arguments arguments) {
    const std::string signature = arguments.nameOf(arguments[1]);
    arguments.member(0, "ByteStride");
    const std::optional<CommandLayout> layout = checkCommandSignature(
        arguments.pointee(0), signature == "null" ? Value::integer(0) : Value{Value::Kind::Handle},
        signature == drawnSignatureName ? std::optional<size_t>(0) : std::nullopt, call_->expression.tokens, evaluator_,
        checker_);
    takeListProblems();
    if ((!layout || layout->arguments.empty()) && recorder_.step().mistakes.empty())
        throw RefusedCall{Rule::RunTimeValue, "CreateCommandSignature cannot be followed: its arguments are not known"};
    objects_.giveCommands(arguments, 3, commands_.size());
    commands_.push_back({layout, signature});
    recorder_.step().commands = layout;
    recorder_.step().summary = "Says how each command lies in an argument buffer.";
}

std::string DrawFollower::resourceCalled(Arguments arguments) const {
    if (!call_->receiver)
        throw RefusedCall{Rule::UnexpectedToken, formatted("{0} is a method; write buffer->{0}", call_->name)};
    return arguments.nameOf(*call_->receiver);
}

void DrawFollower::map(Arguments arguments) {
    const std::string resource = resourceCalled(arguments);
    if (call_->arguments.size() > 2 && arguments.nameOf(arguments[2]) != "null")
        objects_.giveMapping(arguments, 2, resource);
    recorder_.changeData({resource}, true);
    recorder_.step().summary =
        formatted("Lets the CPU write {}. Which bytes it writes shows only at a memcpy to the pointer.", resource);
}

void DrawFollower::writeMapped(Arguments arguments) {
    ResourcePart written = *objects_.mappedAt(arguments, 0);
    if (written.bytes != 0)
        written.bytes = arguments.knownNumber(arguments[2]).value_or(1);
    recorder_.changeData(std::move(written), true);
}

void DrawFollower::writeSubresource(Arguments arguments) {
    recorder_.changeData({resourceCalled(arguments)}, true);
}

} // namespace rootsig::cpp
