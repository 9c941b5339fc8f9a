#include "core/calls/draw.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/calls/command_list.h"
#include "core/calls/deliveries.h"
#include "core/calls/heap_plan.h"
#include "core/rules/validate.h"

#include <bit>

namespace rootsig {
namespace {

/// Longer ranges are written by a loop.
constexpr uint64_t longestList = 4;
/// In a heap. The rest are copies of one descriptor, so that the calls stay within what a draw can follow.
constexpr uint64_t mostOwnDescriptors = 400;

/// The names that the calls give to what belongs to one of the two heaps.
struct HeapWords {
    std::string_view heap, desc, size, cpu, gpu, type, staging, stagingCpu, fill;
};
constexpr HeapWords heapWords[]{{"heap", "heapDesc", "size", "cpu", "gpu", "CBV_SRV_UAV", "staging", "staged", "fill"},
                                {"samplerHeap", "samplerHeapDesc", "samplerSize", "samplerCpu", "samplerGpu", "SAMPLER",
                                 "samplerStaging", "samplerStaged", "fillSamplers"}};

std::string creation(const HeapWords& words, std::string_view heap, uint64_t size, std::string_view flag) {
    return formatted("{1}.NumDescriptors = {2};\n"
                     "{1}.Flags = D3D12_DESCRIPTOR_HEAP_FLAG_{3};\n"
                     "ID3D12DescriptorHeap* {0};\n"
                     "device->CreateDescriptorHeap(&{1}, IID_PPV_ARGS(&{0}));\n",
                     heap, words.desc, size, flag);
}

std::string handleLambda(const HeapWords& words, std::string_view name, std::string_view heap, std::string_view side) {
    return formatted("auto {0} = [&](UINT slot) {{\n    return CD3DX12_{1}_DESCRIPTOR_HANDLE(\n        "
                     "{2}->Get{1}DescriptorHandleForHeapStart(),\n        slot, {3});\n}};\n",
                     name, side, heap, words.size);
}

std::string_view suffixOf(RegisterClass type) {
    return type == RegisterClass::Sampler ? "State" : type == RegisterClass::Cbv ? "Buffer" : "Resource";
}

std::string view(RegisterClass type, const std::string& resource, const std::string& handle,
                 std::string_view indent = {}) {
    switch (type) {
    case RegisterClass::Srv: return formatted("device->CreateShaderResourceView({}, nullptr, {});\n", resource, handle);
    case RegisterClass::Uav:
        return formatted("device->CreateUnorderedAccessView({}, nullptr, nullptr, {});\n", resource, handle);
    case RegisterClass::Sampler: return formatted("device->CreateSampler(&{}, {});\n", resource, handle);
    default:
        return formatted("cbv.BufferLocation = {}->GetGPUVirtualAddress();\n"
                         "{}device->CreateConstantBufferView(&cbv, {});\n",
                         resource, indent, handle);
    }
}

/// A loop over a million slots could not be followed, so one descriptor of each type is doubled and then copied.
std::string fillerViews(const HeapWords& words, const std::map<RegisterClass, std::vector<Slots>>& fillers) {
    uint64_t staged = 0;
    for (const auto& [type, stretches] : fillers)
        for (const Slots& slots : stretches)
            staged = std::max(staged, std::min(std::bit_ceil(slots.end - slots.first), addressLimit / 2));
    if (staged == 0)
        return {};
    std::string text = "// Each slot of a static range needs a descriptor.\n"
                       "// The rest get copies of one, from a staging heap.\n" +
                       creation(words, words.staging, staged, "NONE") +
                       handleLambda(words, words.stagingCpu, words.staging, "CPU");
    text += formatted("auto {0} = [&](UINT slot, UINT count) {{\n    device->CopyDescriptorsSimple(count, {1}(slot), "
                      "{2}(0), {3}.Type);\n}};\n",
                      words.fill, words.cpu, words.stagingCpu, words.desc);
    for (const auto& [type, stretches] : fillers) {
        text += view(type, formatted("filler{}", nameOf(type)), formatted("{}(0)", words.stagingCpu));
        if (staged > 1)
            text += formatted("for (UINT n = 1; n < {0}; n *= 2) {{\n    device->CopyDescriptorsSimple(n, {1}(n), "
                              "{1}(0), {2}.Type);\n}}\n",
                              staged, words.stagingCpu, words.desc);
        for (const Slots& slots : stretches)
            for (uint64_t slot = slots.first; slot < slots.end; slot += staged)
                text += formatted("{}({}, {});\n", words.fill, slot, std::min(staged, slots.end - slot));
    }
    return text;
}

class CallWriter {
public:
    CallWriter(const Signature& signature, Shaders shaders)
        : signature_(signature), variables_(variablesOf(shaders)), indices_(parameterIndices(signature)),
          record_(isLocal(signature) ? std::optional(shaderRecordOf(signature)) : std::nullopt) {
        const std::vector<Consumer> consumers = consumersOf(shaders);
        for (const Consumer& consumer : consumers)
            if (&consumer == &consumers.front() || launchOf(consumer.stage) == "DispatchMesh" ||
                (consumer.stage < Stage::Compute && launch_ != "DispatchMesh"))
                launch_ = launchOf(consumer.stage);
        const RegisterFinder finder(signature);
        for (Wanted& wanted : wantedBy(launch_, consumers, finder))
            if (const Binding* feeder = wanted.isAssumed ? nullptr : finder.findWhole(wanted.binding)) {
                wanted.binding.path = feeder->path;
                used_[feeder->path.element].push_back(wanted.binding);
            }
    }

    Result<std::string> write() {
        std::string arguments;
        for (size_t element = 0; element < signature_.elements.size(); ++element)
            if (isParameter(signature_.elements[element].kind))
                arguments += setParameter(element);
        if (std::max(plans_[0].size(), plans_[1].size()) >= addressLimit)
            return failure(
                formatted("the tables need more than the {} slots that a heap can be asked for", addressLimit - 1));
        const std::string heaps = createHeap(0) + createHeap(1) + setHeaps();
        if (record_)
            return formatted("{}// Local arguments go into a shader record of {} bytes.\n{}{}", heaps, record_->size,
                             record_->identifierBytes == 0
                                 ? ""
                                 : formatted("memcpy(record, shaderIdentifier, {});\n", record_->identifierBytes),
                             arguments);
        return formatted("{}list->Set{}RootSignature({});\n{}list->{}({});\n", heaps,
                         bindPoint() == BindPoint::Compute ? "Compute" : "Graphics", drawnSignatureName, arguments,
                         launch_,
                         launch_ == "DispatchRays"         ? "&rays"
                         : launch_.starts_with("Dispatch") ? "1, 1, 1"
                                                           : "3, 1, 0, 0");
    }

private:
    BindPoint bindPoint() const { return cpp::CommandList::bindPointOf(launch_); }

    /// The suffix keeps it apart from C++'s words and from the names that the calls declare.
    std::string resourceAt(const Binding& binding, std::string_view suffix) const {
        const auto variable = std::ranges::find_if(variables_, [&](const Variable& each) {
            return each.binding.registerClass == binding.registerClass && each.binding.space == binding.space &&
                   each.binding.first <= binding.first && binding.first < each.binding.end &&
                   binding.visibleTo(each.binding.visibility);
        });
        std::string name = variable == variables_.end() ? "" : variable->name;
        std::erase_if(name, [](char c) { return c != '_' && std::isalnum(static_cast<unsigned char>(c)) == 0; });
        if (name.empty() || std::isdigit(static_cast<unsigned char>(name.front())) != 0)
            return formatted("{}{}{}{}", letterOf(binding.registerClass), binding.first,
                             binding.space == 0 ? "" : formatted("Space{}", binding.space), suffix);
        return formatted("{}{}{}", name, suffix,
                         variable->binding.end - variable->binding.first == 1
                             ? ""
                             : std::to_string(binding.first - variable->binding.first));
    }

    std::string ownViews(const HeapWords& words, Slots slots, const Binding& registers) const {
        const RegisterClass type = registers.registerClass;
        if (slots.end - slots.first > longestList)
            return formatted(
                "for (UINT i = 0; i < {}; ++i) {{\n    {}}}\n", slots.end - slots.first,
                view(type, resourceAt(registers, suffixOf(type)),
                     formatted("{}({}i)", words.cpu, slots.first == 0 ? "" : formatted("{} + ", slots.first)), "    "));
        std::string text;
        for (uint64_t each = 0; each < slots.end - slots.first; ++each)
            text += view(type, resourceAt(singleRegister(registers, registers.first + each), suffixOf(type)),
                         formatted("{}({})", words.cpu, slots.first + each));
        return text;
    }

    std::string setParameter(size_t element) {
        const Element& parameter = signature_.elements[element];
        std::string argument;
        if (parameter.kind == ElementKind::Table) {
            const size_t heap =
                !parameter.ranges.empty() && parameter.ranges.front().kind == ElementKind::SamplerRange ? 1 : 0;
            argument =
                formatted("{}({})", heapWords[heap].gpu, plans_[heap].addTable(signature_, element, used_[element]));
        } else if (parameter.kind == ElementKind::Constants) {
            argument = resourceAt(*bindingAt(signature_, {element}), "Values");
        } else {
            argument = resourceAt(*bindingAt(signature_, {element}), "Buffer") + "->GetGPUVirtualAddress()";
        }
        const size_t index = indices_[element];
        if (record_)
            return formatted("auto argument{0} = {1};\nmemcpy(record + {2}, &argument{0}, {3});\n", index, argument,
                             record_->offsets[index], recordBytesOf(parameter));
        return formatted("list->{}({}, {});\n", setterOf(parameter.kind, bindPoint()), index,
                         parameter.kind == ElementKind::Constants
                             ? formatted("{}, &{}, 0", dwordCost(parameter), argument)
                             : argument);
    }

    /// 0 if there is no need for the heap.
    uint64_t sizeOf(size_t heap) const {
        const uint32_t indexed = heap == 1 ? rootFlag::samplerHeapIndexed : rootFlag::resourceHeapIndexed;
        return std::max<uint64_t>(plans_[heap].size(), (signature_.rootFlags() & indexed) != 0 ? 1 : 0);
    }

    std::string createHeap(size_t heap) const {
        if (sizeOf(heap) == 0)
            return {};
        const HeapWords& words = heapWords[heap];
        std::string views;
        std::map<RegisterClass, std::vector<Slots>> fillers;
        uint64_t own = 0;
        bool hasConstantBuffers = false;
        for (const auto& [first, filling] : plans_[heap].fillings()) {
            const RegisterClass type = filling.registers.registerClass;
            hasConstantBuffers |= type == RegisterClass::Cbv;
            own += filling.isFiller ? 0 : filling.end - first;
            if (!filling.isFiller && own <= mostOwnDescriptors)
                views += ownViews(words, {first, filling.end}, filling.registers);
            else if (std::vector<Slots>& stretches = fillers[type]; !stretches.empty() && stretches.back().end == first)
                stretches.back().end = filling.end;
            else
                stretches.push_back({first, filling.end});
        }
        return formatted("D3D12_DESCRIPTOR_HEAP_DESC {0} = {{}};\n{0}.Type = D3D12_DESCRIPTOR_HEAP_TYPE_{1};\n",
                         words.desc, words.type) +
               creation(words, words.heap, sizeOf(heap), "SHADER_VISIBLE") +
               formatted("UINT {} =\n    device->GetDescriptorHandleIncrementSize({}.Type);\n", words.size,
                         words.desc) +
               handleLambda(words, words.cpu, words.heap, "CPU") + handleLambda(words, words.gpu, words.heap, "GPU") +
               (hasConstantBuffers ? "D3D12_CONSTANT_BUFFER_VIEW_DESC cbv = {0, 256};\n" : "") + views +
               fillerViews(words, fillers) + '\n';
    }

    std::string setHeaps() const {
        if (sizeOf(0) != 0 && sizeOf(1) != 0)
            return "ID3D12DescriptorHeap* heaps[] = {heap, samplerHeap};\nlist->SetDescriptorHeaps(2, heaps);\n";
        if (sizeOf(0) == 0 && sizeOf(1) == 0)
            return {};
        return formatted("list->SetDescriptorHeaps(1, &{});\n", heapWords[sizeOf(0) != 0 ? 0 : 1].heap);
    }

    const Signature& signature_;
    std::vector<Variable> variables_;
    std::vector<size_t> indices_;
    std::optional<ShaderRecord> record_;
    std::string_view launch_ = "DrawInstanced";
    /// By element, the registers that the shaders read through it.
    std::map<size_t, std::vector<Binding>> used_;
    std::array<HeapPlan, 2> plans_{HeapPlan(portableHeapSize(false)), HeapPlan(portableHeapSize(true))};
};

/// Puts the arguments of a long call on a line of their own, since the text stands in a narrow panel.
std::string withShortLines(std::string_view text) {
    constexpr size_t columns = 62;
    std::string result;
    for (size_t begin = 0; begin < text.size(); begin = lineEndAt(text, begin) + 1) {
        std::string line(text.substr(begin, lineEndAt(text, begin) - begin));
        if (const size_t bracket = line.find('(');
            line.size() > columns && bracket != std::string::npos && line[bracket + 1] != ')')
            line.insert(bracket + 1, '\n' + std::string(line.find_first_not_of(' ') + 4, ' '));
        result += line + '\n';
    }
    return result;
}

} // namespace

Result<std::string> writeCalls(const Signature& signature, Shaders shaders) {
    if (signature.hasUnknowns())
        return failure("some of the signature's values are unknown");
    if (std::ranges::count(validate(signature), Severity::Error, &Finding::severity) != 0 ||
        std::ranges::any_of(signature.elements, [](const Element& element) {
            return std::ranges::any_of(element.ranges, [](const Element& range) { return !bindingOf(range, 0); }) ||
                   (isParameter(element.kind) && element.kind != ElementKind::Table && !bindingOf(element, 0));
        }))
        return failure("the signature has errors");
    return CallWriter(signature, shaders).write().map(withShortLines);
}

} // namespace rootsig
