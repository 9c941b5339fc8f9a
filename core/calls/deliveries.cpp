#include "core/calls/deliveries.h"

#include "core/base/format.h"
#include "core/model/describe.h"

#include <set>

namespace rootsig {
namespace {

/// Of one array.
constexpr size_t mostElementsShown = 16;

std::string withArticle(RegisterClass type) {
    return type == RegisterClass::Sampler ? "a sampler"
                                          : formatted("{} {}", type == RegisterClass::Srv ? "an" : "a", nameOf(type));
}

/// Why a slot cannot serve a range of this type after that step; nothing if it can.
std::optional<std::pair<Rule, std::string>> faultOf(const Draw& draw, HeapSlot slot, RegisterClass type, size_t step) {
    const DescriptorHeap& heap = draw.heaps[slot.heap];
    const Descriptor* held = heap.contents.at(slot.index, step);
    if (slot.index >= heap.size)
        return {{Rule::TableOutsideHeap, formatted("slot {} is past the end of {}", slot.index, heap.name)}};
    if (!held)
        return {{Rule::UnwrittenSlot, formatted("{} has not been written", describeSlot(draw, slot))}};
    if (held->type != type)
        return {{Rule::WrongDescriptor, formatted("{} holds {}, not {}", describeSlot(draw, slot),
                                                  withArticle(held->type), withArticle(type))}};
    return std::nullopt;
}

size_t lineOf(const DrawStep& step) {
    return step.place.file->lineColumn(step.place.span.begin).line;
}

bool runsIn(Stage stage, std::string_view kind) {
    return launchOf(stage) == (kind == "DrawIndexedInstanced" ? "DrawInstanced" : kind) ||
           (stage == Stage::Pixel && kind == "DispatchMesh");
}

} // namespace

std::string_view launchOf(Stage stage) {
    if (stage == Stage::Mesh || stage == Stage::Amplification)
        return "DispatchMesh";
    if (stage == Stage::Compute || stage == Stage::Node)
        return "Dispatch";
    return stage < Stage::Compute ? "DrawInstanced" : "DispatchRays";
}

std::string describeSlot(const Draw& draw, HeapSlot slot) {
    return formatted("slot {} of {}", slot.index, draw.heaps[slot.heap].name);
}

void reportMistake(DrawStep& step, Rule rule, std::string message, std::optional<ElementPath> element) {
    if (std::ranges::none_of(step.mistakes,
                             [&](const Diagnostic& other) { return other.rule == rule && other.element == element; }))
        step.mistakes.push_back({rule, Severity::Error, step.place, std::move(message), {}, element});
}

Deliveries::Deliveries(const Signature& signature, Shaders shaders, Draw& draw)
    : signature_(signature), finder_(signature), consumers_(consumersOf(shaders)), draw_(draw) {
    for (size_t element = 0; element < signature.elements.size(); ++element) {
        const Element& table = signature.elements[element];
        const std::vector<Slots> slots = slotsOf(table);
        std::multimap<uint64_t, size_t> ranges;
        for (size_t range = 0; range < slots.size(); ++range)
            ranges.emplace(slots[range].first, range);
        for (const auto& [first, range] : ranges) {
            auto& stretches = served_[{element, *specOf(table.ranges[range].kind).registerClass}];
            uint64_t& end =
                stretches.empty() || stretches.rbegin()->second < first ? stretches[first] : stretches.rbegin()->second;
            end = std::max(end, slots[range].end);
        }
    }
}

/// Where the table's ranges of that type end, going on from an offset; the offset itself if none of them has it.
uint64_t Deliveries::servedUpTo(size_t element, RegisterClass type, uint64_t offset) const {
    const auto stretches = served_.find({element, type});
    if (stretches == served_.end())
        return offset;
    const auto later = stretches->second.upper_bound(offset);
    return later == stretches->second.begin() ? offset : std::max(offset, std::prev(later)->second);
}

/// A slot that ranges of several types share can hold the descriptor of only one, and any of them will do.
std::optional<uint64_t> Deliveries::firstUnfitSlot(const TableUse& table, Slots range) const {
    const uint64_t start = table.start.index;
    uint64_t next = start + range.first;
    draw_.heaps[table.start.heap].contents.forEachRun(
        next, start + range.end, [&](uint64_t first, uint64_t end, const SlotRun& run) {
            if (const Descriptor* held = first == next ? run.after(table.step) : nullptr)
                next = std::min(end, start + servedUpTo(table.element, held->type, first - start));
        });
    return next < start + range.end ? std::optional(next) : std::nullopt;
}

uint32_t Deliveries::promiseAt(const ElementPath& path) const {
    return effectiveVolatility(signature_.at(path), signature_.dialect.version);
}

void Deliveries::checkTable(const TableUse& table) {
    const Element& element = signature_.elements[table.element];
    const DescriptorHeap& heap = draw_.heaps[table.start.heap];
    const std::vector<Slots> slots = slotsOf(element);
    for (size_t range = 0; range < slots.size(); ++range) {
        const ElementPath path{table.element, range};
        const uint64_t end = table.start.index + slots[range].end;
        if (element.ranges[range].get(Field::DescriptorCount) == unbounded)
            continue;
        if (end > heap.size)
            return reportMistake(draw_.steps[table.step], Rule::TableOutsideHeap,
                                 formatted("the {} reaches slot {}, but {} ends at slot {}, so the table runs off it",
                                           describeElement(signature_, path), end - 1, heap.name, heap.size - 1),
                                 path);
        if ((promiseAt(path) & volatility::descriptorsVolatile) != 0)
            continue;
        const std::optional<uint64_t> unfit = firstUnfitSlot(table, slots[range]);
        if (const auto fault = unfit ? faultOf(draw_, {table.start.heap, *unfit},
                                               *specOf(element.ranges[range].kind).registerClass, table.step)
                                     : std::nullopt)
            reportMistake(draw_.steps[table.step], fault->first,
                          formatted("{}; the {} is static, so the driver may read it now and get garbage",
                                    fault->second, describeElement(signature_, path)),
                          path);
    }
}

void Deliveries::checkStaticDescriptors(const TableUse& table) {
    const DescriptorHeap& heap = draw_.heaps[table.start.heap];
    const std::vector<Slots> slots = slotsOf(signature_.elements[table.element]);
    for (size_t range = 0; range < slots.size(); ++range) {
        const ElementPath path{table.element, range};
        if ((promiseAt(path) & volatility::descriptorsVolatile) != 0)
            continue;
        const auto check = [&](uint64_t slot, uint64_t /*end*/, const SlotRun& run) {
            if (const Descriptor* later = run.after(table.step) ? run.firstWriteAfter(table.step) : nullptr)
                reportMistake(draw_.steps[later->step], Rule::BrokenPromise,
                              formatted("{} is static from line {}, where its table is set, until the list has "
                                        "finished; draws may get the old descriptor or the new",
                                        describeSlot(draw_, {table.start.heap, slot}), lineOf(draw_.steps[table.step])),
                              path);
        };
        heap.contents.forEachRun(table.start.index + slots[range].first, table.start.index + slots[range].end, check);
    }
}

std::vector<Wanted> wantedBy(std::string_view kind, std::span<const Consumer> consumers, const RegisterFinder& finder) {
    std::vector<Wanted> wanted;
    bool hasShaders = false;
    for (const Consumer& consumer : consumers) {
        if (!runsIn(consumer.stage, kind))
            continue;
        hasShaders = true;
        for (const Demand& demand : consumer.demands)
            if (demand.resource->isAllocated())
                wanted.push_back(
                    {demand.resource->name, demand.resource->binding(visibilityOf(consumer.stage)), demand.usage});
    }
    if (!hasShaders)
        for (const Binding& binding : finder.bindings())
            if (finder.findWhole(binding))
                wanted.push_back({.name = {}, .binding = binding, .isAssumed = true});
    return wanted;
}

void Deliveries::settle(const Recording& recording) {
    for (const TableUse& table : recording.tables)
        checkStaticDescriptors(table);
    for (const Recording::Launch& launch : recording.launches) {
        // Stages that get a variable from the same element get the same.
        std::set<std::tuple<std::string, std::optional<ElementPath>, RegisterClass, uint32_t, uint64_t>> seen;
        for (const Wanted& wanted : wantedBy(launch.kind, consumers_, finder_)) {
            const Binding* feeder = finder_.lookup().find(wanted.binding);
            if (seen.emplace(wanted.name, feeder ? std::optional(feeder->path) : std::nullopt,
                             wanted.binding.registerClass, wanted.binding.space, wanted.binding.first)
                    .second)
                deliver(wanted, {launch.step, recording.submitted.value_or(draw_.steps.size() - 1)});
        }
        std::ranges::stable_sort(draw_.steps[launch.step].deliveries, {}, [](const Delivery& delivery) {
            return std::pair(delivery.parameter.value_or(maxRootDwords), delivery.tableOffset);
        });
    }
}

void Deliveries::deliver(const Wanted& wanted, Times times) {
    DrawStep& step = draw_.steps[times.launch];
    Delivery delivery{wanted.name.empty() ? describeRegisters(wanted.binding) : wanted.name,
                      singleRegister(wanted.binding, wanted.binding.first)};
    const Binding* feeder = finder_.findWhole(wanted.binding);
    if (!feeder) {
        delivery.note = "the signature does not give it to this shader";
        return step.deliveries.push_back(std::move(delivery));
    }
    const Route route = finder_.routeOf(*feeder, wanted.binding.first);
    delivery.isBound = true;
    delivery.binding.path = feeder->path;
    delivery.parameter = route.parameter;
    delivery.tableOffset = route.slot;
    if (!route.parameter)
        delivery.resource = "static sampler";
    else if (step.arguments[*route.parameter].state != RootArgument::State::Set)
        reportUnset(delivery, step);
    else if (!feeder->path.range)
        deliverRootArgument(delivery, wanted, times);
    else if (route.slot)
        return deliverFromTable(delivery, wanted, times);
    step.deliveries.push_back(std::move(delivery));
}

/// The list's note becomes an error, now that a variable is known to need the parameter.
void Deliveries::reportUnset(Delivery& delivery, DrawStep& step) {
    const RootArgument& argument = step.arguments[*delivery.parameter];
    const ElementPath parameter = delivery.binding.path.root();
    delivery.note = argument.state == RootArgument::State::Unset
                        ? formatted("parameter {} has not been set", *delivery.parameter)
                        : formatted("parameter {} is stale, since {} in line {}", *delivery.parameter,
                                    argument.staleBecause, lineOf(draw_.steps[*argument.step]));
    std::erase_if(step.mistakes,
                  [&](const Diagnostic& note) { return note.severity == Severity::Note && note.element == parameter; });
    reportMistake(step, Rule::UnsetArgument, formatted("{}, so {} gets garbage", delivery.note, delivery.variable),
                  parameter);
}

void Deliveries::deliverRootArgument(Delivery& delivery, const Wanted& wanted, Times times) {
    DrawStep& step = draw_.steps[times.launch];
    const RootArgument& argument = step.arguments[*delivery.parameter];
    const uint64_t read =
        std::min<uint64_t>(wanted.usage ? wanted.usage->dwordsRead : maxRootDwords, argument.constants.size());
    if (read != 0 && argument.constants[read - 1].empty()) {
        delivery.note = formatted("constant {} of parameter {} has not been set", read - 1, *delivery.parameter);
        return reportMistake(step, Rule::UnsetArgument,
                             formatted("{}, so {} gets garbage", delivery.note, delivery.variable),
                             delivery.binding.path);
    }
    delivery.resource = argument.value;
    if (argument.buffer)
        checkData(delivery, *argument.buffer, times);
}

/// Which elements of an array a shader reads is not known, so only one with none to read is a mistake.
void Deliveries::deliverFromTable(const Delivery& first, const Wanted& wanted, Times times) {
    DrawStep& step = draw_.steps[times.launch];
    const HeapSlot table = *step.arguments[*first.parameter].table;
    const DescriptorHeap& heap = draw_.heaps[table.heap];
    const uint64_t start = table.index + *first.tableOffset;
    const uint64_t count = wanted.binding.end - wanted.binding.first;
    std::vector<uint64_t> elements;
    heap.contents.forEachRun(start, start + count, [&](uint64_t slot, uint64_t end, const SlotRun& run) {
        if (const Descriptor* held = run.after(times.submission); held && held->type == wanted.binding.registerClass)
            for (; slot < end && elements.size() < mostElementsShown; ++slot)
                elements.push_back(slot - start);
    });
    if (elements.empty()) {
        // With no shader to tell which of the ranges that share the slot is used, it is the one that the slot suits.
        if (const Descriptor* held = heap.contents.at(start, times.submission);
            held && wanted.isAssumed &&
            servedUpTo(first.binding.path.element, held->type, *first.tableOffset) != *first.tableOffset)
            return;
        elements.push_back(0);
    }
    for (const uint64_t element : elements) {
        Delivery delivery = first;
        delivery.binding = singleRegister(first.binding, first.binding.first + element);
        delivery.tableOffset = *first.tableOffset + element;
        delivery.slot = {table.heap, start + element};
        if (count > 1)
            delivery.variable =
                wanted.name.empty() ? describeRegisters(delivery.binding) : formatted("{}[{}]", wanted.name, element);
        if (heap.isShaderVisible && std::ranges::count(step.heapsSet, table.heap) != 0)
            readSlot(delivery, times);
        else
            delivery.note = formatted("{} is {}", heap.name, heap.isShaderVisible ? "not set" : "hidden from shaders");
        step.deliveries.push_back(std::move(delivery));
    }
}

void Deliveries::readSlot(Delivery& delivery, Times times) {
    const ElementPath path = delivery.binding.path;
    const bool isVolatile = (promiseAt(path) & volatility::descriptorsVolatile) != 0;
    const size_t set = *draw_.steps[times.launch].arguments[*delivery.parameter].step;
    const size_t read = isVolatile ? times.submission : set;
    if (const auto fault = faultOf(draw_, *delivery.slot, delivery.binding.registerClass, read)) {
        delivery.note = fault->second;
        if (draw_.steps[set].mistakes.empty())
            reportMistake(draw_.steps[times.launch], fault->first,
                          formatted("{}, so {} gets garbage", delivery.note, delivery.variable), path);
        return;
    }
    const SlotRun& run = *draw_.heaps[delivery.slot->heap].contents.runAt(delivery.slot->index);
    const std::string slot = describeSlot(draw_, *delivery.slot);
    const Descriptor& held = *run.after(read);
    if (const Descriptor* later = run.firstWriteAfter(read)) {
        delivery.note = formatted("it may be {} or {}, since line {} overwrites the slot too soon",
                                  held.resource.words(), later->resource.words(), lineOf(draw_.steps[later->step]));
        if (isVolatile)
            reportMistake(draw_.steps[later->step], Rule::BrokenPromise,
                          formatted("the list that reads {} is still in flight, so {} may get {} or {}", slot,
                                    delivery.variable, held.resource.words(), later->resource.words()),
                          path);
        return;
    }
    delivery.resource = held.resource.words();
    if (held.step > times.launch)
        delivery.note = formatted("line {} writes the slot after this call, but before the GPU reads it",
                                  lineOf(draw_.steps[held.step]));
    if (held.type != RegisterClass::Sampler)
        checkData(delivery, held.resource, times);
}

void Deliveries::checkData(Delivery& delivery, const ResourcePart& read, Times times) {
    const uint32_t promise = promiseAt(delivery.binding.path);
    const size_t set = *draw_.steps[times.launch].arguments[*delivery.parameter].step;
    const std::string& resource = read.name;
    for (const DataChange& change : changes_[resource]) {
        // Any buffer may be a ring, in which the CPU writes one part while the GPU reads another.
        if (!change.written.overlaps(read))
            continue;
        std::string_view broken;
        if (change.step > set && (promise & volatility::dataStatic) != 0 &&
            (change.byCpu || change.step <= times.submission))
            broken = "is DATA_STATIC from when it is set until the list has finished";
        else if (change.byCpu && change.step > times.submission)
            broken = "is read by a list that is still in flight";
        else if (!change.byCpu && change.step > set && change.step < times.launch &&
                 (promise & volatility::dataStaticWhileSet) != 0)
            broken = "is DATA_STATIC_WHILE_SET_AT_EXECUTE, and is not set again before the next draw";
        else if (change.byCpu && change.step > times.launch)
            delivery.note = formatted("with the data of line {}, which is written before the GPU reads it",
                                      lineOf(draw_.steps[change.step]));
        if (broken.empty())
            continue;
        reportMistake(draw_.steps[change.step], Rule::BrokenPromise,
                      formatted("{} {}, so {} may get the old data or the new", resource, broken, delivery.variable),
                      delivery.binding.path);
        delivery.note = formatted("line {} changes {} too soon", lineOf(draw_.steps[change.step]), resource);
        delivery.resource.clear();
        return;
    }
}

} // namespace rootsig
