#include "core/calls/draw.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/calls/command_list.h"
#include "core/calls/deliveries.h"
#include "core/rules/validate.h"

namespace rootsig {
namespace {

/// Longer ranges are written by a loop.
constexpr uint64_t longestList = 4;

/// The names that the calls give to what belongs to one of the two heaps.
struct HeapWords {
    std::string_view heap, desc, size, cpu, gpu, type;
};
constexpr HeapWords heapWords[]{
    {"heap", "heapDesc", "size", "cpu", "gpu", "CBV_SRV_UAV"},
    {"samplerHeap", "samplerHeapDesc", "samplerSize", "samplerCpu", "samplerGpu", "SAMPLER"}};

class CallWriter {
public:
    CallWriter(const Signature& signature, Shaders shaders)
        : signature_(signature), variables_(variablesOf(shaders)), indices_(parameterIndices(signature)) {
        for (const Consumer& consumer : consumersOf(shaders))
            if (launch_.empty() || launchOf(consumer.stage) == "DispatchMesh" ||
                (consumer.stage < Stage::Compute && launch_ != "DispatchMesh"))
                launch_ = launchOf(consumer.stage);
    }

    Result<std::string> write() {
        for (size_t element = 0; element < signature_.elements.size(); ++element)
            if (const Result<void> set = setParameter(element); !set)
                return failure(set.error());
        const std::string heaps = createHeaps();
        return formatted("{}{}list->Set{}RootSignature({});\n{}list->{}({});\n", heaps, setHeaps(),
                         bindPoint() == BindPoint::Compute ? "Compute" : "Graphics", drawnSignatureName, arguments_,
                         launch_.empty() ? "DrawInstanced" : launch_,
                         launch_ == "DispatchRays"         ? "&rays"
                         : launch_.starts_with("Dispatch") ? "1, 1, 1"
                                                           : "3, 1, 0, 0");
    }

private:
    struct Heap {
        uint64_t size = 0;
        std::string views = {};
    };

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

    std::string view(const Binding& binding, const std::string& handle, std::string_view indent) {
        switch (binding.registerClass) {
        case RegisterClass::Srv:
            return formatted("device->CreateShaderResourceView({}, nullptr, {});\n", resourceAt(binding, "Resource"),
                             handle);
        case RegisterClass::Uav:
            return formatted("device->CreateUnorderedAccessView({}, nullptr, nullptr, {});\n",
                             resourceAt(binding, "Resource"), handle);
        case RegisterClass::Sampler:
            return formatted("device->CreateSampler(&{}, {});\n", resourceAt(binding, "State"), handle);
        default:
            hasConstantBufferViews_ = true;
            return formatted(
                "cbv.BufferLocation = {}->GetGPUVirtualAddress();\n{}device->CreateConstantBufferView(&cbv, "
                "{});\n",
                resourceAt(binding, "Buffer"), indent, handle);
        }
    }

    void writeViews(size_t heap, uint64_t slot, const Binding& binding, uint64_t count) {
        const HeapWords& words = heapWords[heap];
        if (count > longestList) {
            heaps_[heap].views += formatted(
                "for (UINT i = 0; i < {}; ++i) {{\n    {}}}\n", count,
                view(binding, formatted("{}({}i)", words.cpu, slot == 0 ? "" : formatted("{} + ", slot)), "    "));
            return;
        }
        for (uint64_t each = 0; each < count; ++each)
            heaps_[heap].views +=
                view(singleRegister(binding, binding.first + each), formatted("{}({})", words.cpu, slot + each), "");
    }

    /// An unbounded range gets a slot for each variable that starts in it.
    uint64_t countOf(const Binding& range) const {
        uint64_t count = range.isUnbounded ? 1 : range.end - range.first;
        for (const Variable& variable : variables_)
            if (range.isUnbounded && variable.binding.registerClass == range.registerClass &&
                variable.binding.space == range.space && variable.binding.first >= range.first)
                count =
                    std::max(count, (variable.binding.isUnbounded ? variable.binding.first + 1 : variable.binding.end) -
                                        range.first);
        return count;
    }

    Result<void> setTable(size_t element) {
        const Element& table = signature_.elements[element];
        const size_t heap = !table.ranges.empty() && table.ranges.front().kind == ElementKind::SamplerRange ? 1 : 0;
        const uint64_t start = heaps_[heap].size;
        const std::vector<Slots> slots = slotsOf(table);
        std::map<uint64_t, RegisterClass> types;
        heaps_[heap].size = start + 1;
        for (size_t range = 0; range < slots.size(); ++range) {
            const Binding binding = *bindingAt(signature_, {element, range});
            const uint64_t count = countOf(binding);
            heaps_[heap].size = std::max(heaps_[heap].size, start + slots[range].first + count);
            descriptors_ += count;
            if (descriptors_ > mostDrawnDescriptors)
                return failure(formatted("the tables hold more than the {} descriptors that can be followed",
                                         mostDrawnDescriptors));
            if (heaps_[heap].size > (heap == 1 ? mostVisibleSamplers : mostVisibleViews))
                return failure("the tables need more slots than a shader-visible heap is sure to have");
            for (uint64_t slot = slots[range].first; slot < slots[range].first + count; ++slot)
                if (types.try_emplace(slot, binding.registerClass).first->second != binding.registerClass)
                    return failure("ranges of different types share a slot, which can hold only one of them");
            writeViews(heap, start + slots[range].first, binding, count);
        }
        arguments_ += formatted("list->{}({}, {}({}));\n", setterOf(table.kind, bindPoint()), indices_[element],
                                heapWords[heap].gpu, start);
        return {};
    }

    Result<void> setParameter(size_t element) {
        const Element& parameter = signature_.elements[element];
        if (parameter.kind == ElementKind::Table)
            return setTable(element);
        if (!isParameter(parameter.kind))
            return {};
        const Binding binding = *bindingAt(signature_, {element});
        arguments_ += formatted("list->{}({}, {});\n", setterOf(parameter.kind, bindPoint()), indices_[element],
                                parameter.kind == ElementKind::Constants
                                    ? formatted("{}, &{}, 0", dwordCost(parameter), resourceAt(binding, "Values"))
                                    : resourceAt(binding, "Buffer") + "->GetGPUVirtualAddress()");
        return {};
    }

    std::string createHeaps() {
        std::string text;
        for (size_t heap = 0; heap < heaps_.size(); ++heap) {
            if ((signature_.rootFlags() & (heap == 1 ? rootFlag::samplerHeapIndexed : rootFlag::resourceHeapIndexed)) !=
                0)
                heaps_[heap].size = std::max<uint64_t>(heaps_[heap].size, 1);
            if (heaps_[heap].size == 0)
                continue;
            const HeapWords& words = heapWords[heap];
            text += formatted("D3D12_DESCRIPTOR_HEAP_DESC {1} = {{}};\n"
                              "{1}.Type = D3D12_DESCRIPTOR_HEAP_TYPE_{2};\n"
                              "{1}.NumDescriptors = {3};\n"
                              "{1}.Flags = D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE;\n"
                              "ID3D12DescriptorHeap* {0};\n"
                              "device->CreateDescriptorHeap(&{1}, IID_PPV_ARGS(&{0}));\n"
                              "UINT {4} =\n    device->GetDescriptorHandleIncrementSize({1}.Type);\n",
                              words.heap, words.desc, words.type, heaps_[heap].size, words.size);
            for (const auto& [name, side] : {std::pair(words.cpu, "CPU"), std::pair(words.gpu, "GPU")})
                text += formatted("auto {0} = [&](INT slot) {{\n    return CD3DX12_{1}_DESCRIPTOR_HANDLE(\n        "
                                  "{2}->Get{1}DescriptorHandleForHeapStart(),\n        slot, {3});\n}};\n",
                                  name, side, words.heap, words.size);
            if (heap == 0 && hasConstantBufferViews_)
                text += "D3D12_CONSTANT_BUFFER_VIEW_DESC cbv = {0, 256};\n";
            text += heaps_[heap].views + "\n";
        }
        return text;
    }

    std::string setHeaps() const {
        if (heaps_[0].size != 0 && heaps_[1].size != 0)
            return "ID3D12DescriptorHeap* heaps[] = {heap, samplerHeap};\nlist->SetDescriptorHeaps(2, heaps);\n";
        if (heaps_[0].size == 0 && heaps_[1].size == 0)
            return {};
        return formatted("list->SetDescriptorHeaps(1, &{});\n", heapWords[heaps_[0].size != 0 ? 0 : 1].heap);
    }

    const Signature& signature_;
    std::vector<Variable> variables_;
    std::vector<size_t> indices_;
    std::string_view launch_;
    std::array<Heap, 2> heaps_;
    std::string arguments_;
    uint64_t descriptors_ = 0;
    bool hasConstantBufferViews_ = false;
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
    if (std::ranges::count(validate(signature), Severity::Error, &Finding::severity) != 0 ||
        std::ranges::any_of(signature.elements, [](const Element& element) {
            return std::ranges::any_of(element.ranges, [](const Element& range) { return !bindingOf(range, 0); }) ||
                   (isParameter(element.kind) && element.kind != ElementKind::Table && !bindingOf(element, 0));
        }))
        return canBeDrawn(signature).and_then(
            []() -> Result<std::string> { return failure("the signature has errors"); });
    return canBeDrawn(signature).and_then([&] { return CallWriter(signature, shaders).write().map(withShortLines); });
}

} // namespace rootsig
