#include "core/calls/draw_follower.h"

#include "core/base/format.h"
#include "core/base/suggest.h"
#include "core/calls/call_names.h"

namespace rootsig::cpp {
namespace {

Signature unknownSignature() {
    Signature signature;
    signature.elements.emplace_back(ElementKind::Table).isKindUnknown = true;
    return signature;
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
                                  {"Map", &DrawFollower::map},
                                  {"memcpy", &DrawFollower::writeMapped},
                                  {"WriteToSubresource", &DrawFollower::writeSubresource},
                                  {"CopyResource", &DrawFollower::copyResource},
                                  {"CopyBufferRegion", &DrawFollower::copyBufferRegion},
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
    if (hasNoBearingOnBinding(call.name, true) || startsWithAny(call.name, {"Signal", "Present"}) ||
        (call.name == "Reset" && call.arguments.empty()))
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
    if (name == "GetGPUVirtualAddress" && call_->receiver)
        return number(objects_.addressOf(arguments.nameOf(*call_->receiver)).number(), 8);
    if (name == "memcpy" && !objects_.mappedAt(arguments, 0))
        return copyBytes(arguments);
    const bool isCpu = name == "GetCPUDescriptorHandleForHeapStart";
    if (!call_->receiver || (!isCpu && name != "GetGPUDescriptorHandleForHeapStart"))
        return std::nullopt;
    const Address start{isCpu ? AddressSpace::CpuHandle : AddressSpace::GpuHandle,
                        objects_.heapOf(arguments, *call_->receiver)};
    const Operand handle = evaluator_.unknown(Cause(), builtIn(isCpu ? "__cpuHandle" : "__gpuHandle").type);
    evaluator_.store(evaluator_.member(handle, "ptr"), Value::integer(start.number()));
    return handle;
}

/// A memcpy that writes no mapped resource.
Operand DrawFollower::copyBytes(Arguments arguments) {
    const Value target = evaluator_.valueOf(arguments[0]);
    const Value source = evaluator_.valueOf(arguments[1]);
    const std::optional<uint64_t> size = arguments.knownNumber(arguments[2]);
    if (size && target.is(Value::Kind::Pointer) && source.is(Value::Kind::Pointer))
        evaluator_.memory().copy(target, source, std::min(*size, largestObject));
    else
        call_->mayWrite.front() = target.object != nullptr;
    return number(0, 4);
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

} // namespace rootsig::cpp
