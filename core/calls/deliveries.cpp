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
    const Descriptor* held = heap.at(slot.index, step);
    if (slot.index >= heap.size)
        return {{Rule::TableOutsideHeap, formatted("slot {} is past the end of {}", slot.index, heap.name)}};
    if (!held)
        return {{Rule::UnwrittenSlot, formatted("{} has not been written", describeSlot(draw, slot))}};
    if (held->type != type)
        return {{Rule::WrongDescriptor, formatted("{} holds {}, not {}", describeSlot(draw, slot),
                                                  withArticle(held->type), withArticle(type))}};
    return std::nullopt;
}

const Descriptor* firstWriteAfter(const std::vector<Descriptor>& history, size_t step) {
    const auto later = std::ranges::upper_bound(history, step, {}, &Descriptor::step);
    return later == history.end() ? nullptr : &*later;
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
    : signature_(signature), finder_(signature), consumers_(consumersOf(shaders)), draw_(draw) {}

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
        for (uint64_t slot = table.start.index + slots[range].first; slot < end; ++slot) {
            const auto fault =
                faultOf(draw_, {table.start.heap, slot}, *specOf(element.ranges[range].kind).registerClass, table.step);
            if (!fault)
                continue;
            reportMistake(draw_.steps[table.step], fault->first,
                          formatted("{}; the {} is static, so the driver may read it now and get garbage",
                                    fault->second, describeElement(signature_, path)),
                          path);
            break;
        }
    }
}

void Deliveries::checkStaticDescriptors(const TableUse& table) {
    const DescriptorHeap& heap = draw_.heaps[table.start.heap];
    const std::vector<Slots> slots = slotsOf(signature_.elements[table.element]);
    for (size_t range = 0; range < slots.size(); ++range) {
        const ElementPath path{table.element, range};
        if ((promiseAt(path) & volatility::descriptorsVolatile) != 0)
            continue;
        for (auto slot = heap.contents.lower_bound(table.start.index + slots[range].first);
             slot != heap.contents.end() && slot->first < table.start.index + slots[range].end; ++slot)
            if (const Descriptor* later = firstWriteAfter(slot->second, table.step);
                later && later != slot->second.data())
                reportMistake(draw_.steps[later->step], Rule::BrokenPromise,
                              formatted("{} is static from line {}, where its table is set, until the list has "
                                        "finished; draws may get the old descriptor or the new",
                                        describeSlot(draw_, {table.start.heap, slot->first}),
                                        lineOf(draw_.steps[table.step])),
                              path);
    }
}

std::vector<Deliveries::Wanted> Deliveries::wantedBy(std::string_view kind) const {
    std::vector<Wanted> wanted;
    bool hasShaders = false;
    for (const Consumer& consumer : consumers_) {
        if (!runsIn(consumer.stage, kind))
            continue;
        hasShaders = true;
        for (const Demand& demand : consumer.demands)
            if (demand.resource->isAllocated())
                wanted.push_back(
                    {demand.resource->name, demand.resource->binding(visibilityOf(consumer.stage)), demand.usage});
    }
    if (!hasShaders)
        for (const Binding& binding : finder_.bindings())
            if (finder_.findWhole(binding))
                wanted.push_back({{}, binding});
    return wanted;
}

void Deliveries::settle(const Recording& recording) {
    for (const TableUse& table : recording.tables)
        checkStaticDescriptors(table);
    for (const Recording::Launch& launch : recording.launches) {
        // Stages that get a variable from the same element get the same.
        std::set<std::tuple<std::string, std::optional<ElementPath>, RegisterClass, uint32_t, uint64_t>> seen;
        for (const Wanted& wanted : wantedBy(launch.kind)) {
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
    if (isRootDescriptor(signature_.at(delivery.binding.path).kind))
        checkData(delivery, times);
}

/// Which elements of an array a shader reads is not known, so only one with none to read is a mistake.
void Deliveries::deliverFromTable(const Delivery& first, const Wanted& wanted, Times times) {
    DrawStep& step = draw_.steps[times.launch];
    const HeapSlot table = *step.arguments[*first.parameter].table;
    const DescriptorHeap& heap = draw_.heaps[table.heap];
    const uint64_t start = table.index + *first.tableOffset;
    const uint64_t count = wanted.binding.end - wanted.binding.first;
    std::vector<uint64_t> elements;
    for (auto slot = heap.contents.lower_bound(start);
         slot != heap.contents.end() && slot->first - start < count && elements.size() < mostElementsShown; ++slot)
        if (const Descriptor* held = heap.at(slot->first, times.submission);
            held && held->type == wanted.binding.registerClass)
            elements.push_back(slot->first - start);
    if (elements.empty())
        elements.push_back(0);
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
    const DescriptorHeap& heap = draw_.heaps[delivery.slot->heap];
    const std::string slot = describeSlot(draw_, *delivery.slot);
    const Descriptor& held = *heap.at(delivery.slot->index, read);
    if (const Descriptor* later = firstWriteAfter(heap.contents.at(delivery.slot->index), read)) {
        delivery.note = formatted("it may be {} or {}, since line {} overwrites the slot too soon", held.resource,
                                  later->resource, lineOf(draw_.steps[later->step]));
        if (isVolatile)
            reportMistake(draw_.steps[later->step], Rule::BrokenPromise,
                          formatted("the list that reads {} is still in flight, so {} may get {} or {}", slot,
                                    delivery.variable, held.resource, later->resource),
                          path);
        return;
    }
    delivery.resource = held.resource;
    if (held.step > times.launch)
        delivery.note = formatted("line {} writes the slot after this call, but before the GPU reads it",
                                  lineOf(draw_.steps[held.step]));
    if (held.type != RegisterClass::Sampler)
        checkData(delivery, times);
}

void Deliveries::checkData(Delivery& delivery, Times times) {
    const uint32_t promise = promiseAt(delivery.binding.path);
    const size_t set = *draw_.steps[times.launch].arguments[*delivery.parameter].step;
    const std::string resource = delivery.resource.substr(0, delivery.resource.find(" + "));
    for (const DataChange& change : changes_[resource]) {
        if (!change.isWhole && parted_.contains(resource))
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
