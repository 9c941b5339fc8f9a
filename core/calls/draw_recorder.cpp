#include "core/calls/draw_recorder.h"

#include "core/base/format.h"

#include <set>

namespace rootsig {

using State = RootArgument::State;

DrawRecorder::DrawRecorder(const Signature& signature, Shaders shaders)
    : signature_(signature), deliveries_(signature, shaders, draw_) {
    for (size_t element = 0; element < signature.elements.size(); ++element)
        if (isParameter(signature.elements[element].kind))
            elements_.push_back(element);
    bound_.fill({.arguments = std::vector<RootArgument>(elements_.size())});
}

void DrawRecorder::beginStep(const Place& place, std::string_view call, bool continues) {
    if (continues && !draw_.steps.empty() && step().place == place)
        return;
    draw_.steps.push_back({place, std::string(call)});
    written_ = 0;
}

void DrawRecorder::endStep() {
    step().bindPoint = last_;
    step().signature = boundAt(last_).signature;
    // A launch has taken its own, which an indirect one changes afterwards.
    if (!step().launches)
        step().arguments = boundAt(last_).arguments;
    step().heapsSet = heaps_;
    step().isInFlight = !inFlight_.empty();
}

Draw DrawRecorder::finish() && {
    wait();
    deliveries_.settle(recording_);
    // A loop makes the same mistake in each round.
    std::set<std::pair<Span, std::string>> seen;
    for (const DrawStep& each : draw_.steps)
        for (const Diagnostic& mistake : each.mistakes)
            if (seen.emplace(mistake.place.span, mistake.message).second)
                draw_.problems.add(mistake);
    return std::move(draw_);
}

const Element* DrawRecorder::parameter(BindPoint bindPoint, size_t index, ElementKind kind) const {
    const Element* element = index < elements_.size() ? &signature_.elements[elements_[index]] : nullptr;
    return hasGivenSignature(bindPoint) && element && element->kind == kind ? element : nullptr;
}

size_t DrawRecorder::createHeap(DescriptorHeap heap) {
    heap.step = now();
    step().summary = formatted("Creates {}, with {} that shaders {} see.", heap.name, counted(heap.size, "empty slot"),
                               heap.isShaderVisible ? "can" : "cannot");
    if (const uint64_t portable = portableHeapSize(heap.holdsSamplers); heap.isShaderVisible && heap.size > portable)
        step().mistakes.push_back(
            {Rule::ValueRange, Severity::Note, step().place,
             formatted("only some devices can create such a heap with more than {} slots", portable)});
    draw_.heaps.push_back(std::move(heap));
    return draw_.heaps.size() - 1;
}

void DrawRecorder::write(HeapSlot first, uint64_t count, RegisterClass type, const ResourcePart& resource) {
    DescriptorHeap& heap = draw_.heaps[first.heap];
    if (heap.holdsSamplers != (type == RegisterClass::Sampler))
        return report(Rule::WrongDescriptor,
                      formatted("{} holds {}, so the {} is not written", heap.name,
                                heap.holdsSamplers ? "only samplers" : "no samplers", nameOf(type)));
    heap.contents.write(first.index, first.index + count, {type, resource, now()});
    firstWritten_ = written_ == 0 ? first.index : firstWritten_;
    written_ += count;
    step().summary = written_ == 1 ? formatted("Writes the {} of {} into {}.",
                                               type == RegisterClass::Sampler ? "descriptor" : nameOf(type),
                                               resource.words(), describeSlot(draw_, first))
                                   : formatted("Writes {} descriptors into {}, from slot {} to slot {}.", written_,
                                               heap.name, firstWritten_, first.index + count - 1);
}

void DrawRecorder::makeStale(RootArgument& argument, std::string_view because) {
    if (argument.state != State::Set)
        return;
    argument.state = State::Stale;
    argument.staleBecause = because;
    argument.step = now();
}

void DrawRecorder::setHeaps(std::vector<size_t> heaps) {
    std::ranges::sort(heaps);
    std::vector<std::string> names;
    std::set<bool> types;
    for (const size_t index : heaps) {
        const DescriptorHeap& heap = draw_.heaps[index];
        names.push_back(heap.name);
        if (!heap.isShaderVisible)
            report(Rule::HiddenHeap,
                   formatted("{} was created without D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE, so no "
                             "shader can read its descriptors",
                             heap.name));
        if (!types.insert(heap.holdsSamplers).second)
            report(Rule::TableOutsideHeap,
                   formatted("{} is a second heap of its type, but a list takes only one of each", heap.name));
    }
    step().summary = formatted("Tables now point into {}.", names.empty() ? "no heap" : listed(names, "and"));
    for (Bound& bound : bound_)
        for (RootArgument& argument : bound.arguments)
            if (argument.table && heaps != heaps_)
                makeStale(argument, "the heaps changed");
    heaps_ = std::move(heaps);
}

void DrawRecorder::setSignature(BindPoint bindPoint, const std::string& name) {
    Bound& bound = boundAt(bindPoint);
    bound.heaps = heaps_;
    step().summary = bound.signature == name   ? formatted("Sets {} again, which keeps its arguments.", name)
                     : bound.signature.empty() ? formatted("Sets {}. No parameter has an argument yet.", name)
                                               : formatted("Changes to {}, which loses all arguments.", name);
    if (std::exchange(bound.signature, name) != name)
        for (RootArgument& argument : bound.arguments)
            makeStale(argument, "the root signature changed");
}

void DrawRecorder::setTable(BindPoint bindPoint, size_t index, HeapSlot start) {
    const DescriptorHeap& heap = draw_.heaps[start.heap];
    const std::string slot = describeSlot(draw_, start);
    step().summary = formatted("The table of parameter {} starts at {}.", index, slot);
    RootArgument& argument = boundAt(bindPoint).arguments[index];
    argument = {.state = State::Set, .value = slot, .table = start, .step = now()};
    const ElementKind first = signature_.elements[elements_[index]].ranges.empty()
                                  ? ElementKind::Table
                                  : signature_.elements[elements_[index]].ranges.front().kind;
    if (!heap.isShaderVisible) {
        report(Rule::HiddenHeap, formatted("shaders cannot see {}, so the table leads nowhere; copy its descriptors "
                                           "into a shader-visible heap",
                                           heap.name));
    } else if (std::ranges::count(heaps_, start.heap) == 0) {
        // With no heaps at all, the list has reported the order.
        if (step().mistakes.empty())
            report(Rule::TableOutsideHeap,
                   formatted("{} is not among the heaps that are set, so the table leads nowhere", heap.name));
    } else if (first != ElementKind::Table && heap.holdsSamplers != (first == ElementKind::SamplerRange)) {
        report(Rule::WrongDescriptor, formatted("{} holds {}, so it has nothing for this table", heap.name,
                                                heap.holdsSamplers ? "only samplers" : "no samplers"));
    } else {
        deliveries_.checkTable(recording_.tables.emplace_back(TableUse{now(), elements_[index], start}));
    }
}

void DrawRecorder::setBuffer(BindPoint bindPoint, size_t index, const std::string& words,
                             std::optional<ResourcePart> buffer) {
    step().summary = formatted("Parameter {} holds the address of {}; no heap is involved.", index, words);
    boundAt(bindPoint).arguments[index] = {
        .state = State::Set, .value = words, .buffer = std::move(buffer), .step = now()};
}

void DrawRecorder::setConstants(BindPoint bindPoint, size_t index, uint64_t first,
                                const std::vector<std::string>& values) {
    RootArgument& argument = boundAt(bindPoint).arguments[index];
    std::vector<std::string> all = argument.state == State::Set ? argument.constants : std::vector<std::string>();
    all.resize(std::min<uint64_t>(dwordCost(signature_.elements[elements_[index]]), maxRootDwords));
    for (size_t each = 0; each < values.size() && first + each < all.size(); ++each)
        all[first + each] = values[each];
    std::vector<std::string> words;
    std::ranges::unique_copy(all, std::back_inserter(words));
    std::ranges::replace(words, std::string(), std::string("unset"));
    argument = {.state = State::Set,
                .value = words.empty() ? "no values" : joined(words, ", "),
                .constants = std::move(all),
                .step = now()};
    step().summary = formatted("Copies {} into parameter {}.", counted(values.size(), "constant"), index);
}

void DrawRecorder::checkIndexedHeaps(const Bound& bound) {
    for (const bool samplers : {false, true}) {
        if ((signature_.rootFlags() & (samplers ? rootFlag::samplerHeapIndexed : rootFlag::resourceHeapIndexed)) == 0)
            continue;
        if (bound.heaps != heaps_)
            report(Rule::CallOrder, "the heaps were set after a signature that lets shaders index them, so what those "
                                    "shaders read is undefined");
        else if (std::ranges::none_of(heaps_, [&](size_t heap) { return draw_.heaps[heap].holdsSamplers == samplers; }))
            report(Rule::CallOrder, formatted("the signature lets shaders index the {} heap, but none is set",
                                              samplers ? "sampler" : "CBV/SRV/UAV"));
    }
}

void DrawRecorder::launch(BindPoint bindPoint, std::string_view kind) {
    const Bound& bound = boundAt(bindPoint);
    step().launches = true;
    step().arguments = bound.arguments;
    step().summary = "The shaders get their resources through the arguments that are set now.";
    if (hasGivenSignature(bindPoint)) {
        checkIndexedHeaps(bound);
        recording_.launches.push_back({now(), std::string(kind)});
    } else if (bound.signature.empty()) {
        report(Rule::CallOrder, formatted("no {} root signature is set, so the shaders get nothing",
                                          bindPoint == BindPoint::Compute ? "compute" : "graphics"));
    } else {
        step().summary = formatted("Uses {}, whose parameters and shaders are not shown.", bound.signature);
    }
}

void DrawRecorder::changeData(ResourcePart written, bool byCpu) {
    step().summary = formatted("The {} writes {}.", byCpu ? "CPU" : "GPU", written.words());
    deliveries_.noteChange({now(), std::move(written), byCpu});
}

void DrawRecorder::reset() {
    step().summary = "The list starts anew, with no heaps, signature or arguments.";
    deliveries_.settle(std::exchange(recording_, {}));
    bound_.fill({.arguments = std::vector<RootArgument>(elements_.size())});
    heaps_.clear();
}

void DrawRecorder::submit() {
    step().summary = "The GPU may run the list, and read its descriptors, at any time until the next wait.";
    recording_.submitted = now();
    inFlight_.push_back(std::exchange(recording_, {}));
}

void DrawRecorder::wait() {
    for (const Recording& recording : std::exchange(inFlight_, {}))
        deliveries_.settle(recording);
}

} // namespace rootsig
