#include "core/calls/draw_follower.h"

#include "core/base/format.h"
#include "core/base/suggest.h"
#include "core/calls/command_signature.h"

namespace rootsig::cpp {
namespace {

/// They have no bearing on what is bound.
bool isBeside(std::string_view name) {
    constexpr std::string_view starts[]{"IASet",
                                        "RSSet",
                                        "OMSet",
                                        "ClearRenderTarget",
                                        "ClearDepthStencil",
                                        "PIX",
                                        "XM",
                                        "Transition",
                                        "SetPipelineState",
                                        "ResourceBarrier",
                                        "Signal",
                                        "Unmap",
                                        "Present",
                                        "SetName",
                                        "SetEventOnCompletion",
                                        "memcpy",
                                        "UAV",
                                        "GetCompletedValue"};
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

Signature unknownSignature() {
    Signature signature;
    signature.elements.emplace_back(ElementKind::Table).isKindUnknown = true;
    return signature;
}

std::string_view launchOf(const CommandLayout& layout) {
    const std::string_view type = layout.arguments.back().type;
    return type == "DISPATCH"        ? "Dispatch"
           : type == "DISPATCH_RAYS" ? "DispatchRays"
           : type == "DISPATCH_MESH" ? "DispatchMesh"
                                     : "DrawInstanced";
}

} // namespace

DrawFollower::DrawFollower(Unit& unit, const Signature& signature, Shaders shaders,
                           std::function<Place(const Place&)> placeIn)
    : unit_(unit), placeIn_(std::move(placeIn)), other_(unknownSignature()), signatures_{&signature, &other_},
      list_(evaluator_, checker_, [this](const Value&) { return signatureName_ == drawnSignatureName ? 0U : 1U; }, {}),
      recorder_(signature, shaders) {}

std::span<const DrawFollower::Method> DrawFollower::methods() {
    static const std::vector<std::string> setters = [] {
        std::vector<std::string> names;
        for (const BindPoint bindPoint : {BindPoint::Graphics, BindPoint::Compute})
            for (const ElementSpec& spec : rootLevelSpecs())
                if (isParameter(spec.kind))
                    names.push_back(setterOf(spec.kind, bindPoint));
        return names;
    }();
    static const std::vector<Method> all = [] {
        std::vector<Method> known{{"CreateDescriptorHeap", &DrawFollower::createHeap},
                                  {"CreateShaderResourceView", &DrawFollower::createView},
                                  {"CreateUnorderedAccessView", &DrawFollower::createView},
                                  {"CreateConstantBufferView", &DrawFollower::createView},
                                  {"CreateSampler", &DrawFollower::createView},
                                  {"CopyDescriptorsSimple", &DrawFollower::copyDescriptors},
                                  {"CreateCommandSignature", &DrawFollower::createCommandSignature},
                                  {"SetDescriptorHeaps", &DrawFollower::setHeaps},
                                  {"SetGraphicsRootSignature", &DrawFollower::setSignature},
                                  {"SetComputeRootSignature", &DrawFollower::setSignature},
                                  {"SetGraphicsRoot32BitConstant", &DrawFollower::setArgument},
                                  {"SetComputeRoot32BitConstant", &DrawFollower::setArgument},
                                  {"DrawInstanced", &DrawFollower::launch},
                                  {"DrawIndexedInstanced", &DrawFollower::launch},
                                  {"Dispatch", &DrawFollower::launch},
                                  {"DispatchMesh", &DrawFollower::launch},
                                  {"DispatchRays", &DrawFollower::launch},
                                  {"ExecuteIndirect", &DrawFollower::executeIndirect},
                                  {"Map", &DrawFollower::changeData},
                                  {"WriteToSubresource", &DrawFollower::changeData},
                                  {"CopyResource", &DrawFollower::changeData},
                                  {"CopyBufferRegion", &DrawFollower::changeData},
                                  {"Reset", &DrawFollower::reset},
                                  {"Close", &DrawFollower::close},
                                  {"ExecuteCommandLists", &DrawFollower::submit},
                                  {"WaitForSingleObject", &DrawFollower::wait},
                                  {"WaitForGpu", &DrawFollower::wait}};
        for (const std::string& setter : setters)
            known.push_back({setter, &DrawFollower::setArgument});
        return known;
    }();
    return all;
}

void DrawFollower::refuse(code::Tokens tokens, Rule rule, std::string message) {
    if (refused_.insert(tokens.data()).second)
        refusals_.add({rule, Severity::Error, placeIn_(unit_.placeOf(tokens)), std::move(message)});
}

Draw DrawFollower::finish() && {
    Draw draw = std::move(recorder_).finish();
    draw.problems.append(refusals_);
    draw.problems.sort();
    return draw;
}

Operand DrawFollower::builtIn(std::string_view name) {
    return evaluator_.placeOf(*evaluator_.program().find(name, evaluator_.program().globals()));
}

Operand DrawFollower::number(int64_t value, uint64_t bytes) const {
    return {evaluator_.program().types.integer(bytes, false), Value::integer(value)};
}

std::optional<Operand> DrawFollower::called(ExternalCall& call) {
    call.mayWrite.assign(call.mayWrite.size(), false);
    // An allocator's Reset takes nothing.
    if (isBeside(call.name) || (call.name == "Reset" && call.arguments.empty()))
        return call.name == "GetCompletedValue" || call.receiver ? std::optional(number(0, 4)) : std::nullopt;
    const Setting inCall(call_, &call);
    const CallArguments arguments(evaluator_, call);
    try {
        if (const std::optional<Operand> result = answer(arguments))
            return result;
        const auto method = std::ranges::find(methods(), call.name, &Method::name);
        if (method == methods().end())
            throw unknownCall();
        // A wait is mostly skipped only where the fence has been passed.
        if (evaluator_.unknownBranches() != 0 && method->follow != &DrawFollower::wait)
            throw RefusedCall{
                Rule::RunTimeValue,
                formatted("{} cannot be followed: it is not known whether, or how often, it runs", call.name)};
        makeStep(*method, arguments);
    } catch (const RefusedCall& refusal) {
        refuse(call.expression.tokens, refusal.rule, refusal.message);
        if (call.name.starts_with("Get"))
            return std::nullopt;
    }
    return number(0, 4);
}

RefusedCall DrawFollower::unknownCall() const {
    std::vector<std::string_view> names{"GetCPUDescriptorHandleForHeapStart", "GetGPUDescriptorHandleForHeapStart",
                                        "GetDescriptorHandleIncrementSize", "GetGPUVirtualAddress"};
    std::ranges::transform(methods(), std::back_inserter(names), &Method::name);
    const std::optional<Guess> guess = guessWord(call_->name, names);
    return {Rule::UnknownKeyword, formatted("{} is not a call that can be followed here{}", inQuotes(call_->name),
                                            guess ? formatted("; did you mean {}?", names[guess->index]) : "")};
}

/// The calls that only give a value, and make no step.
std::optional<Operand> DrawFollower::answer(Arguments arguments) {
    const std::string_view name = call_->name;
    if (name == "GetDescriptorHandleIncrementSize")
        return number(descriptorBytes, 4);
    if (name == "GetGPUVirtualAddress" && call_->receiver) {
        const std::string buffer = arguments.nameOf(*call_->receiver);
        const auto index = static_cast<size_t>(std::ranges::find(buffers_, buffer) - buffers_.begin());
        if (index == buffers_.size())
            buffers_.push_back(buffer);
        return number(Address{AddressSpace::Buffer, index}.number(), 8);
    }
    const bool isCpu = name == "GetCPUDescriptorHandleForHeapStart";
    if (!call_->receiver || (!isCpu && name != "GetGPUDescriptorHandleForHeapStart"))
        return std::nullopt;
    const Address start{isCpu ? AddressSpace::CpuHandle : AddressSpace::GpuHandle,
                        objectOf(arguments, *call_->receiver, true)};
    const Operand handle = evaluator_.unknown(Cause(), builtIn(isCpu ? "__cpuHandle" : "__gpuHandle").type);
    evaluator_.store(evaluator_.member(handle, "ptr"), Value::integer(start.number()));
    return handle;
}

void DrawFollower::makeStep(const Method& method, Arguments arguments) {
    if (recorder_.draw().steps.size() >= mostDrawSteps)
        throw OutOfSteps();
    // The evaluator gives up on a long loop unless it writes to a record that is watched.
    evaluator_.store(builtIn("__progress"), Value::integer(0));
    recorder_.beginStep(placeIn_(unit_.placeOf(call_->expression.tokens)), method.name,
                        method.follow == &DrawFollower::createView || method.follow == &DrawFollower::copyDescriptors);
    try {
        (this->*method.follow)(arguments);
    } catch (const RefusedCall& refusal) {
        recorder_.report(refusal.rule, refusal.message);
    }
    takeListProblems();
    recorder_.endStep();
    // Only the recorder knows which arguments were of no use, or have gone stale with their heap.
    for (const BindPoint each : {BindPoint::Graphics, BindPoint::Compute})
        for (size_t index = 0; index < recorder_.arguments(each).size(); ++index)
            list_.markArgument(each, index, recorder_.arguments(each)[index].state == RootArgument::State::Set);
}

void DrawFollower::takeListProblems() {
    for (Diagnostic problem : checker_.takeProblems()) {
        problem.place = placeIn_(problem.place);
        recorder_.step().mistakes.push_back(std::move(problem));
    }
}

/// Has the list check the call, which must be one of its own.
void DrawFollower::tellList() {
    const std::string name = call_->receiver ? CallArguments(evaluator_, *call_).nameOf(*call_->receiver) : "";
    if (name.empty())
        throw RefusedCall{Rule::UnexpectedToken, formatted("{0} is a method; write list->{0}", call_->name)};
    if (listName_.empty()) {
        listName_ = name;
        list_.start(*call_->receiver);
    }
    if (name != listName_)
        throw RefusedCall{Rule::RunTimeValue,
                          formatted("only one command list is followed, and that is {}", inQuotes(listName_))};
    if (isClosed_ && call_->name != "Reset")
        throw RefusedCall{Rule::CallOrder, "the list is closed, so it records nothing until it is Reset"};
    list_.call(*call_, call_->name, *call_->receiver, call_->arguments);
    takeListProblems();
}

BindPoint DrawFollower::bindPoint() const {
    return CommandList::bindPointOf(call_->name);
}

/// Stores a new heap or command signature where IID_PPV_ARGS points.
void DrawFollower::give(Arguments arguments, size_t index, size_t object) {
    const Value handle{Value::Kind::Handle, static_cast<int64_t>(object)};
    const Operand place = arguments.pointee(index);
    named_[arguments.textOf(index)] = handle;
    evaluator_.store(place, handle);
}

/// Heaps have the even handles, and command signatures the odd ones.
size_t DrawFollower::objectOf(Arguments arguments, const Operand& operand, bool isHeap) {
    Value value = operand.type->isAggregate() ? Value() : evaluator_.valueOf(operand);
    const std::string name = arguments.nameOf(operand);
    if (!value.is(Value::Kind::Handle) && named_.contains(name))
        value = named_[name];
    if (!value.is(Value::Kind::Handle) || (value.number % 2 == 0) != isHeap)
        throw RefusedCall{Rule::RunTimeValue, formatted("{} has not been created with {}", inQuotes(name),
                                                        isHeap ? "CreateDescriptorHeap" : "CreateCommandSignature")};
    return value.offset() / 2;
}

HeapSlot DrawFollower::slotAt(Arguments arguments, size_t index, AddressSpace space, uint64_t further) const {
    const Address address = arguments.handle(index);
    const std::vector<DescriptorHeap>& heaps = recorder_.draw().heaps;
    if (address.space != space || address.object >= heaps.size())
        throw RefusedCall{Rule::TableOutsideHeap,
                          formatted("{} needs a handle that comes from Get{}DescriptorHandleForHeapStart", call_->name,
                                    space == AddressSpace::CpuHandle ? "CPU" : "GPU")};
    const DescriptorHeap& heap = heaps[address.object];
    if (address.offset % descriptorBytes != 0)
        throw RefusedCall{Rule::TableOutsideHeap,
                          formatted("the handle is {} from the start of {}, which is between two slots; multiply by "
                                    "GetDescriptorHandleIncrementSize",
                                    counted(static_cast<uint64_t>(std::abs(address.offset)), "byte"), heap.name)};
    const int64_t slot = address.offset / descriptorBytes + static_cast<int64_t>(further);
    if (slot < 0 || std::cmp_greater_equal(slot, heap.size))
        throw RefusedCall{Rule::TableOutsideHeap,
                          formatted("{} has only {}, so slot {} is memory that is not the heap's", heap.name,
                                    counted(heap.size, "slot"), slot)};
    return {address.object, static_cast<uint64_t>(slot)};
}

std::string DrawFollower::bufferAt(Address address) {
    if (address.space == AddressSpace::None && address.number() == 0)
        return "null";
    if (address.space != AddressSpace::Buffer || address.object >= buffers_.size() || address.offset < 0)
        throw RefusedCall{Rule::RunTimeValue,
                          formatted("{} needs an address that comes from GetGPUVirtualAddress", call_->name)};
    if (address.offset != 0)
        recorder_.noteParts(buffers_[address.object]);
    return buffers_[address.object] + (address.offset == 0 ? "" : formatted(" + {}", address.offset));
}

void DrawFollower::createHeap(Arguments arguments) {
    const int64_t type = arguments.member(0, "Type");
    if (type != 0 && type != 1)
        throw RefusedCall{Rule::HiddenHeap,
                          "RTV and DSV heaps are never bound through a root signature, and are not shown"};
    DescriptorHeap heap{arguments.textOf(2), type == 1, (arguments.member(0, "Flags") & 1) != 0,
                        static_cast<uint64_t>(arguments.member(0, "NumDescriptors"))};
    if (heap.size == 0 || (heap.isShaderVisible && heap.holdsSamplers && heap.size > mostVisibleSamplers))
        throw RefusedCall{Rule::ValueRange,
                          formatted("a heap has at least 1 slot, and one of samplers that shaders see "
                                    "at most {}, so it is not created",
                                    mostVisibleSamplers)};
    give(arguments, 2, 2 * recorder_.createHeap(std::move(heap)));
}

void DrawFollower::createView(Arguments arguments) {
    const auto write = [&](RegisterClass type, const std::string& resource, size_t handle) {
        recorder_.write(slotAt(arguments, handle, AddressSpace::CpuHandle), type, resource);
    };
    if (call_->name == "CreateSampler")
        write(RegisterClass::Sampler, arguments.textOf(0), 1);
    else if (call_->name == "CreateShaderResourceView")
        write(RegisterClass::Srv, arguments.nameOf(arguments[0]), 2);
    else if (call_->name == "CreateUnorderedAccessView")
        write(RegisterClass::Uav, arguments.nameOf(arguments[0]), 3);
    else if (arguments.nameOf(arguments[0]) == "null")
        write(RegisterClass::Cbv, "null", 1);
    else
        write(RegisterClass::Cbv, bufferAt(Address::of(arguments.member(0, "BufferLocation"))), 1);
}

void DrawFollower::copyDescriptors(Arguments arguments) {
    for (uint64_t index = 0, count = arguments.number(0); index < count; ++index) {
        evaluator_.charge(8);
        const HeapSlot from = slotAt(arguments, 2, AddressSpace::CpuHandle, index);
        const DescriptorHeap& source = recorder_.draw().heaps[from.heap];
        if (source.isShaderVisible)
            throw RefusedCall{Rule::HiddenHeap,
                              formatted("{} is shader-visible, so the CPU may not read it and nothing "
                                        "is copied",
                                        source.name)};
        const Descriptor* held = source.at(from.index, recorder_.draw().steps.size());
        if (!held)
            throw RefusedCall{Rule::UnwrittenSlot, formatted("{} has not been written, so its copy is garbage",
                                                             describeSlot(recorder_.draw(), from))};
        recorder_.write(slotAt(arguments, 1, AddressSpace::CpuHandle, index), held->type, std::string(held->resource));
    }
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
    give(arguments, 3, 2 * commands_.size() + 1);
    commands_.push_back({layout, signature});
    recorder_.step().commands = layout;
    recorder_.step().summary = "Says how each command lies in an argument buffer.";
}

void DrawFollower::setHeaps(Arguments arguments) {
    if (arguments.number(0) > 2)
        throw RefusedCall{Rule::ValueRange, "a list takes at most 2 heaps, one of each type, so none is set"};
    std::vector<size_t> heaps(arguments.number(0));
    for (size_t index = 0; index < heaps.size(); ++index)
        heaps[index] = objectOf(arguments, arguments.pointee(1, index), true);
    tellList();
    recorder_.setHeaps(std::move(heaps));
}

void DrawFollower::setSignature(Arguments arguments) {
    signatureName_ = arguments.nameOf(arguments[0]);
    tellList();
    recorder_.turnTo(bindPoint());
    recorder_.setSignature(bindPoint(), signatureName_);
}

void DrawFollower::setArgument(Arguments arguments) {
    const size_t index = arguments.number(0);
    tellList();
    recorder_.turnTo(bindPoint());
    const ElementKind kind = *CommandList::kindSetBy(call_->name);
    if (!recorder_.parameter(bindPoint(), index, kind))
        recorder_.step().summary =
            recorder_.step().mistakes.empty() ? "Sets an argument of another signature." : "The call sets nothing.";
    else if (kind == ElementKind::Table)
        recorder_.setTable(bindPoint(), index, slotAt(arguments, 1, AddressSpace::GpuHandle));
    else if (kind == ElementKind::Constants)
        setConstants(arguments, index);
    else
        recorder_.setBuffer(bindPoint(), index, bufferAt(arguments.address(1)));
}

void DrawFollower::setConstants(Arguments arguments, size_t index) {
    if (call_->name.ends_with("Constants"))
        return recorder_.setConstants(bindPoint(), index, arguments.number(3),
                                      std::vector(std::min(arguments.number(1), maxRootDwords), arguments.textOf(2)));
    const Value value = evaluator_.valueOf(arguments[1]);
    recorder_.setConstants(bindPoint(), index, arguments.number(2),
                           {value.is(Value::Kind::Integer) ? std::to_string(value.number) : arguments.textOf(1)});
}

void DrawFollower::launch(Arguments /*arguments*/) {
    tellList();
    recorder_.turnTo(bindPoint());
    recorder_.launch(bindPoint(), call_->name);
}

/// With no buffer, to what the commands leave behind: zeros and null views.
void DrawFollower::setIndirectArguments(const CommandLayout& layout, BindPoint bindPoint, const std::string& buffer) {
    for (const IndirectArgument& argument : layout.arguments) {
        if (!argument.parameter || !recorder_.parameter(bindPoint, *argument.parameter, argument.kind))
            continue;
        const bool isConstant = argument.kind == ElementKind::Constants;
        const std::string value = buffer.empty() ? (isConstant ? "0" : "null")
                                  : argument.bytes == 0
                                      ? "the command's index"
                                      : formatted("byte {} of each command in {}", argument.offset, buffer);
        if (isConstant)
            recorder_.setConstants(bindPoint, *argument.parameter, argument.firstConstant,
                                   std::vector(std::clamp<size_t>(argument.bytes / 4, 1, maxRootDwords), value));
        else
            recorder_.setBuffer(bindPoint, *argument.parameter, value);
        list_.markArgument(bindPoint, *argument.parameter, true);
    }
}

void DrawFollower::executeIndirect(Arguments arguments) {
    const Commands& commands = commands_[objectOf(arguments, arguments[0], false)];
    const std::string buffer = arguments.nameOf(arguments[2]);
    tellList();
    if (!commands.layout || commands.layout->arguments.empty())
        throw RefusedCall{Rule::CommandSignature, "its command signature could not be created, so nothing is drawn"};
    const std::string_view kind = launchOf(*commands.layout);
    const BindPoint own = CommandList::bindPointOf(kind);
    recorder_.turnTo(own);
    if (commands.signature != "null" && (commands.signature == drawnSignatureName) != recorder_.hasGivenSignature(own))
        throw RefusedCall{
            Rule::CommandSignature,
            formatted("the command signature is for {}, which is not the one that is set", commands.signature)};
    setIndirectArguments(*commands.layout, own, buffer);
    list_.launch(own, call_->name, call_->expression.tokens);
    takeListProblems();
    recorder_.launch(own, kind);
    setIndirectArguments(*commands.layout, own, {});
    recorder_.step().commands = commands.layout;
    recorder_.step().summary =
        formatted("The GPU takes each command from {}. Arguments that the commands set are zero afterwards.", buffer);
}

void DrawFollower::changeData(Arguments arguments) {
    const bool byCpu = !call_->name.starts_with("Copy") && call_->receiver;
    if (!byCpu)
        tellList();
    recorder_.changeData(arguments.nameOf(byCpu ? *call_->receiver : arguments[0]), byCpu,
                         call_->name == "CopyResource");
}

void DrawFollower::reset(Arguments /*arguments*/) {
    tellList();
    list_.start(*call_->receiver);
    isClosed_ = false;
    recorder_.reset();
}

void DrawFollower::close(Arguments /*arguments*/) {
    tellList();
    isClosed_ = true;
    recorder_.step().summary = "The list is recorded, but the GPU has not seen it yet.";
}

void DrawFollower::submit(Arguments /*arguments*/) {
    if (!isClosed_)
        throw RefusedCall{Rule::CallOrder, "the list has not been closed, so the queue refuses it"};
    recorder_.submit();
}

void DrawFollower::wait(Arguments /*arguments*/) {
    recorder_.wait();
    recorder_.step().summary = "The GPU has finished, so descriptors and data may change again.";
}

} // namespace rootsig::cpp
