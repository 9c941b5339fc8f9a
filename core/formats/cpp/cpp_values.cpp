#include "core/formats/cpp/cpp_values.h"

#include "core/base/format.h"
#include "core/model/describe.h"

#include <bit>
#include <cmath>
#include <limits>

namespace rootsig {
namespace {

/// What no compiler spells is missing from many copies of d3d12.h too, so it goes by number.
std::string enumerator(Field field, uint32_t value) {
    const Enumeration enumeration = enumerationOf(field);
    const Keyword* keyword = findKeyword(field, value, Compiler::Dxc);
    if (keyword && keyword->knownTo(Compiler::Dxc))
        return formatted("{}{}", enumeration.prefix, shortName(field, *keyword));
    // GCC warns of a constant with the top bit set, which no enumerator has.
    if (value > uint32_t{std::numeric_limits<int32_t>::max()})
        return formatted("[](UINT bits) {{ return static_cast<{}>(bits); }}({:#x})", enumeration.type, value);
    return formatted("static_cast<{}>({:#x})", enumeration.type, value);
}

std::string flags(Field field, uint32_t value) {
    std::vector<std::string> names;
    for (uint32_t rest = value; rest != 0; rest &= rest - 1)
        names.push_back(enumerator(field, 1U << std::countr_zero(rest)));
    return names.empty() ? formatted("{}NONE", enumerationOf(field).prefix) : joined(names, " | ");
}

std::string floatLiteral(float value) {
    const std::string_view sign = std::signbit(value) ? "-" : "";
    if (!std::isfinite(value))
        return formatted("{}std::numeric_limits<float>::{}()", sign, std::isnan(value) ? "quiet_NaN" : "infinity");
    if (std::abs(value) == std::numeric_limits<float>::max())
        return formatted("{}D3D12_FLOAT32_MAX", sign);
    return describeFloat(value) + 'f';
}

} // namespace

Enumeration enumerationOf(Field field) {
    switch (field) {
    case Field::RootFlags: return {"D3D12_ROOT_SIGNATURE_FLAGS", "D3D12_ROOT_SIGNATURE_FLAG_"};
    case Field::Filter: return {"D3D12_FILTER", "D3D12_FILTER_"};
    case Field::ComparisonFunc: return {"D3D12_COMPARISON_FUNC", "D3D12_COMPARISON_FUNC_"};
    case Field::BorderColor: return {"D3D12_STATIC_BORDER_COLOR", "D3D12_STATIC_BORDER_COLOR_"};
    case Field::DescriptorFlags: return {"D3D12_ROOT_DESCRIPTOR_FLAGS", "D3D12_ROOT_DESCRIPTOR_FLAG_"};
    case Field::RangeFlags: return {"D3D12_DESCRIPTOR_RANGE_FLAGS", "D3D12_DESCRIPTOR_RANGE_FLAG_"};
    case Field::SamplerFlags: return {"D3D12_SAMPLER_FLAGS", "D3D12_SAMPLER_FLAG_"};
    case Field::Visibility: return {"D3D12_SHADER_VISIBILITY", "D3D12_SHADER_VISIBILITY_"};
    default: return {"D3D12_TEXTURE_ADDRESS_MODE", "D3D12_TEXTURE_ADDRESS_MODE_"};
    }
}

ParameterSpelling spellingOf(ElementKind parameter) {
    switch (parameter) {
    case ElementKind::Constants: return {"32BIT_CONSTANTS", "Constants", "InitAsConstants"};
    case ElementKind::RootCbv: return {"CBV", "Descriptor", "InitAsConstantBufferView"};
    case ElementKind::RootSrv: return {"SRV", "Descriptor", "InitAsShaderResourceView"};
    case ElementKind::RootUav: return {"UAV", "Descriptor", "InitAsUnorderedAccessView"};
    default: return {"DESCRIPTOR_TABLE", "DescriptorTable", "InitAsDescriptorTable"};
    }
}

std::string cppKind(ElementKind kind) {
    if (!isRange(kind))
        return formatted("D3D12_ROOT_PARAMETER_TYPE_{}", spellingOf(kind).type);
    return formatted("D3D12_DESCRIPTOR_RANGE_TYPE_{}",
                     kind == ElementKind::SamplerRange ? "SAMPLER" : specOf(kind).keyword);
}

std::string memberOf(ElementKind kind, Field field) {
    constexpr std::string_view members[fieldCount]{
        "Flags",          "ShaderRegister",  "Num32BitValues",
        "NumDescriptors", "RegisterSpace",   "OffsetInDescriptorsFromTableStart",
        "Filter",         "AddressU",        "AddressV",
        "AddressW",       "MipLODBias",      "MaxAnisotropy",
        "ComparisonFunc", "BorderColor",     "MinLOD",
        "MaxLOD",         "Flags",           "Flags",
        "Flags",          "ShaderVisibility"};
    const std::string_view member = members[static_cast<size_t>(field)];
    if (isParameter(kind) && field != Field::Visibility)
        return formatted("{}.{}", spellingOf(kind).member, member);
    return formatted("{}{}", isRange(kind) && field == Field::Register ? "Base" : "", member);
}

Fields helperArgumentsOf(ElementKind kind) {
    using enum Field;
    static constexpr Field descriptor[]{Register, Space, DescriptorFlags, Visibility};
    static constexpr Field sampler[]{Register,   Filter,        AddressU,       AddressV,    AddressW,
                                     MipLodBias, MaxAnisotropy, ComparisonFunc, BorderColor, MinLod,
                                     MaxLod,     Visibility,    Space,          SamplerFlags};
    if (isRootDescriptor(kind))
        return descriptor;
    return kind == ElementKind::StaticSampler ? sampler
           : isRange(kind)                    ? specOf(kind).binaryOrder
                                              : specOf(kind).fields;
}

std::string cppRecordName(ElementKind kind, Version version, bool isHelper) {
    const bool isSampler = kind == ElementKind::StaticSampler;
    // A structure gains the suffix 1 in the version that gives it flags.
    return formatted("{}_{}{}", isHelper ? "CD3DX12" : "D3D12",
                     isSampler       ? "STATIC_SAMPLER_DESC"
                     : isRange(kind) ? "DESCRIPTOR_RANGE"
                                     : "ROOT_PARAMETER",
                     version >= (isSampler ? Version::V1_2 : Version::V1_1) ? "1" : "");
}

std::vector<std::string> cppValues(const Element& element, Fields fields, Dialect dialect, bool forHelper,
                                   std::vector<std::string> leading) {
    std::vector<std::string> values = std::move(leading);
    size_t needed = values.size();
    for (const Field field : fields) {
        const FieldSpec& spec = specOf(field);
        if (spec.since > dialect.version)
            continue;
        const uint32_t value = storedValue(element, field, dialect);
        values.push_back(cppValue(field, value));

        if (!forHelper || spec.required || value != spec.defaultValue)
            needed = values.size();
    }
    values.resize(needed);
    return values;
}

std::string cppValue(Field field, uint32_t value) {
    switch (specOf(field).type) {
    case ValueType::Choice: return enumerator(field, value);
    case ValueType::Flags: return flags(field, value);
    case ValueType::Float: return floatLiteral(std::bit_cast<float>(value));
    case ValueType::Register:
    case ValueType::Integer: break;
    }
    if (field == Field::Offset && value == offsetAppend)
        return "D3D12_DESCRIPTOR_RANGE_OFFSET_APPEND";
    if (field == Field::DescriptorCount && value == unbounded)
        return "UINT_MAX";
    return formatted("{}{}", value, value > uint32_t{std::numeric_limits<int32_t>::max()} ? "u" : "");
}

} // namespace rootsig
