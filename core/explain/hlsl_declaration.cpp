#include "core/explain/hlsl_declaration.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/model/describe.h"

namespace rootsig {
namespace {

/// Words that people write beside elements and that HLSL keeps for itself.
constexpr std::string_view reservedWords[]{"buffer", "cbuffer", "const",   "default",  "in",      "linear",
                                           "matrix", "out",     "pass",    "point",    "sample",  "sampler",
                                           "shared", "static",  "texture", "triangle", "uniform", "vector"};

std::string variableName(std::string_view remark, const Binding& binding) {
    constexpr size_t longest = 32;
    const bool isName = !remark.empty() && remark.size() <= longest &&
                        std::ranges::all_of(remark, [](char c) { return isWordCharacter(c) || c == ' '; });
    if (isName)
        return identifierFrom(remark) + (std::ranges::count(reservedWords, remark) != 0 ? "0" : "");
    return formatted("{}{}{}", lowercased(nameOf(binding.registerClass)), binding.first,
                     binding.space == 0 ? "" : formatted("_space{}", binding.space));
}

std::string_view typeOf(const Element& element) {
    switch (element.kind) {
    case ElementKind::RootSrv: return "StructuredBuffer<float4>";
    case ElementKind::RootUav: return "RWStructuredBuffer<float4>";
    case ElementKind::SrvRange: return "Texture2D<float4>";
    case ElementKind::UavRange: return "RWTexture2D<float4>";
    default: return filterBits::compares(element.get(Field::Filter)) ? "SamplerComparisonState" : "SamplerState";
    }
}

/// Root constants may not hold arrays, so each four get a vector of their own.
std::string constantMembers(uint64_t count) {
    constexpr uint64_t mostVectors = maxRootDwords / 4;
    std::string members;
    for (uint64_t index = 0; 4 * index < count && index < mostVectors; ++index) {
        const uint64_t size = std::min<uint64_t>(count - 4 * index, 4);
        members += formatted("uint{} v{}; ", size == 1 ? "" : std::to_string(size), index);
    }
    return count > maxRootDwords ? members + formatted("/* and {} more values */ ", count - maxRootDwords) : members;
}

} // namespace

std::vector<std::string> exampleDeclaration(const Signature& signature, const ElementPath& path,
                                            std::string_view remark) {
    const std::optional<Binding> binding = bindingAt(signature, path);
    const Element& element = signature.at(path);
    if (!binding || element.isUnknown(Field::ConstantCount) || element.isUnknown(Field::Filter))
        return {};
    const uint64_t count = binding->end - binding->first;
    const std::string name = variableName(remark, *binding);
    const std::string extent = binding->isUnbounded ? "[]" : count == 1 ? "" : formatted("[{}]", count);
    const std::string declarator =
        formatted("{}{} : register({});", name, extent, describeRegisters(singleRegister(*binding, binding->first)));
    if (binding->registerClass != RegisterClass::Cbv)
        return {formatted("{} {}", typeOf(element), declarator)};
    const std::string members =
        element.kind == ElementKind::Constants ? constantMembers(dwordCost(element)) : "float4 value; ";
    return {formatted("struct {}_t {{ {}}};", name, members), formatted("ConstantBuffer<{}_t> {}", name, declarator)};
}

} // namespace rootsig
