#include "core/model/schema.h"

#include "core/base/strings.h"
#include "core/model/keyword_tables.h"

#include <bit>
#include <limits>

namespace rootsig {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

constexpr FieldSpec addressField(std::string_view keyword, std::string_view label) {
    return {.keyword = keyword,
            .label = label,
            .type = ValueType::Choice,
            .help = "What sampling finds outside the texture along this axis.",
            .keywords = keywordTables::addressModes,
            .keywordPrefix = "TEXTURE_ADDRESS_",
            .defaultValue = addressMode::wrap};
}

constexpr FieldSpec fieldSpecs[fieldCount]{
    {.keyword = "",
     .label = "Root flags",
     .type = ValueType::Flags,
     .help = "Options for the whole signature.",
     .keywords = keywordTables::rootFlags},
    {.keyword = "",
     .label = "Register",
     .type = ValueType::Register,
     .help = "The HLSL register that this binds; for a range, the first one.",
     .required = true},
    {.keyword = "num32BitConstants",
     .label = "Constants",
     .help = "How many 32-bit values the root holds. Each costs one DWORD.",
     .required = true},
    {.keyword = "numDescriptors",
     .label = "Descriptors",
     .help = "How many consecutive registers and heap slots the range takes.",
     .keywords = keywordTables::counts,
     .defaultValue = 1,
     .minimum = 1},
    {.keyword = "space",
     .label = "Space",
     .help = "The register space. The same register in another space is another binding."},
    {.keyword = "offset",
     .label = "Offset",
     .help = "Where the range starts, in descriptors from the start of its table.",
     .keywords = keywordTables::offsets,
     .keywordPrefix = "DESCRIPTOR_RANGE_OFFSET_",
     .defaultValue = offsetAppend},
    {.keyword = "filter",
     .label = "Filter",
     .type = ValueType::Choice,
     .help = "How texels are blended when minifying, when magnifying and between mip levels.",
     .keywords = keywordTables::filters,
     .keywordPrefix = "FILTER_",
     .defaultValue = 0x55},
    addressField("addressU", "Address U"),
    addressField("addressV", "Address V"),
    addressField("addressW", "Address W"),
    {.keyword = "mipLODBias",
     .label = "Mip LOD bias",
     .type = ValueType::Float,
     .help = "Added to the computed mip level.",
     .minimum = -16,
     .maximum = static_cast<double>(15.99F)},
    {.keyword = "maxAnisotropy",
     .label = "Max anisotropy",
     .help = "The most samples that an anisotropic filter takes.",
     .defaultValue = 16,
     .maximum = 16},
    {.keyword = "comparisonFunc",
     .label = "Comparison",
     .type = ValueType::Choice,
     .help = "The test that a comparison filter applies.",
     .keywords = keywordTables::comparisons,
     .keywordPrefix = "COMPARISON_",
     .defaultValue = 4},
    {.keyword = "borderColor",
     .label = "Border colour",
     .type = ValueType::Choice,
     .help = "The colour outside the texture, for the BORDER address mode.",
     .keywords = keywordTables::borderColors,
     .keywordPrefix = "STATIC_BORDER_COLOR_",
     .defaultValue = borderColor::opaqueWhite},
    {.keyword = "minLOD",
     .label = "Min LOD",
     .type = ValueType::Float,
     .help = "The most detailed mip level that may be used.",
     .minimum = -infinity,
     .maximum = infinity},
    {.keyword = "maxLOD",
     .label = "Max LOD",
     .type = ValueType::Float,
     .help = "The least detailed mip level that may be used.",
     .defaultValue = std::bit_cast<uint32_t>(std::numeric_limits<float>::max()),
     .minimum = -infinity,
     .maximum = infinity},
    {.keyword = "flags",
     .label = "Flags",
     .type = ValueType::Flags,
     .help = "What you promise the driver about when the buffer's data changes.",
     .keywords = keywordTables::descriptorFlags,
     .since = Version::V1_1},
    {.keyword = "flags",
     .label = "Flags",
     .type = ValueType::Flags,
     .help = "What you promise the driver about when the descriptors and their data change.",
     .keywords = keywordTables::rangeFlags,
     .since = Version::V1_1},
    {.keyword = "flags",
     .label = "Flags",
     .type = ValueType::Flags,
     .help = "Integer border colours and texel coordinates.",
     .keywords = keywordTables::samplerFlags,
     .since = Version::V1_2},
    {.keyword = "visibility",
     .label = "Visibility",
     .type = ValueType::Choice,
     .help = "Which shader stage sees this. Different stages may reuse a register.",
     .keywords = keywordTables::visibilities,
     .keywordPrefix = "SHADER_VISIBILITY_"},
};

using enum Field;

constexpr Field flagsFields[]{RootFlags};
constexpr Field tableFields[]{Visibility};

constexpr Field constantsFields[]{ConstantCount, Register, Space, Visibility};
constexpr Field constantsMetadata[]{Visibility, Register, Space, ConstantCount};
constexpr Field constantsBinary[]{Register, Space, ConstantCount};

constexpr Field descriptorFields[]{Register, Space, Visibility, DescriptorFlags};
constexpr Field descriptorMetadata[]{Visibility, Register, Space, DescriptorFlags};
constexpr Field descriptorBinary[]{Register, Space, DescriptorFlags};

constexpr Field rangeFields[]{Register, DescriptorCount, Space, Offset, RangeFlags};
constexpr Field rangeMetadata[]{DescriptorCount, Register, Space, Offset, RangeFlags};
constexpr Field rangeBinary[]{DescriptorCount, Register, Space, RangeFlags, Offset};

constexpr Field samplerFields[]{Register,    Space,    Visibility, Filter,        AddressU,
                                AddressV,    AddressW, MipLodBias, MaxAnisotropy, ComparisonFunc,
                                BorderColor, MinLod,   MaxLod,     SamplerFlags};
constexpr Field samplerStored[]{Filter,      AddressU, AddressV, AddressW, MipLodBias, MaxAnisotropy, ComparisonFunc,
                                BorderColor, MinLod,   MaxLod,   Register, Space,      Visibility,    SamplerFlags};

constexpr ElementSpec rangeSpec(ElementKind kind, RegisterClass type, std::string_view keyword, std::string_view label,
                                std::string_view help) {
    return {kind,       keyword, label, help, type, rangeFields, keyword, rangeMetadata, static_cast<uint32_t>(type),
            rangeBinary};
}

constexpr ElementSpec elementSpecs[]{
    {ElementKind::RootFlags,
     "RootFlags",
     "Root flags",
     "Options for the whole signature. They cost nothing.",
     std::nullopt,
     flagsFields,
     "RootFlags",
     flagsFields,
     0,
     {}},
    {ElementKind::Constants, "RootConstants", "Root constants",
     "32-bit values stored in the root itself, which the shader sees as a constant buffer. One DWORD each.",
     RegisterClass::Cbv, constantsFields, "RootConstants", constantsMetadata, 1, constantsBinary},
    {ElementKind::RootCbv, "CBV", "Root CBV", "The GPU address of a constant buffer, stored in the root. Two DWORDs.",
     RegisterClass::Cbv, descriptorFields, "RootCBV", descriptorMetadata, 2, descriptorBinary},
    {ElementKind::RootSrv, "SRV", "Root SRV",
     "The GPU address of a read-only raw or structured buffer, with no bounds checks. Two DWORDs.", RegisterClass::Srv,
     descriptorFields, "RootSRV", descriptorMetadata, 3, descriptorBinary},
    {ElementKind::RootUav, "UAV", "Root UAV",
     "The GPU address of a writable raw or structured buffer, with no bounds checks. Two DWORDs.", RegisterClass::Uav,
     descriptorFields, "RootUAV", descriptorMetadata, 4, descriptorBinary},
    {ElementKind::Table,
     "DescriptorTable",
     "Descriptor table",
     "Points into a descriptor heap; its ranges map registers to the slots there. One DWORD.",
     std::nullopt,
     tableFields,
     "DescriptorTable",
     tableFields,
     0,
     {}},
    {ElementKind::StaticSampler, "StaticSampler", "Static sampler",
     "A sampler fixed in the signature. It needs no heap and costs no DWORD.", RegisterClass::Sampler, samplerFields,
     "StaticSampler", samplerStored, 0, samplerStored},
    rangeSpec(ElementKind::CbvRange, RegisterClass::Cbv, "CBV", "CBV range",
              "Constant buffers in consecutive heap slots."),
    rangeSpec(ElementKind::SrvRange, RegisterClass::Srv, "SRV", "SRV range",
              "Textures or read-only buffers in consecutive heap slots."),
    rangeSpec(ElementKind::UavRange, RegisterClass::Uav, "UAV", "UAV range",
              "Writable textures or buffers in consecutive heap slots."),
    rangeSpec(ElementKind::SamplerRange, RegisterClass::Sampler, "Sampler", "Sampler range",
              "Samplers in consecutive slots of the sampler heap."),
};

constexpr std::string_view registerLetters = "tubs";
constexpr auto firstRange = static_cast<size_t>(ElementKind::CbvRange);

} // namespace

bool ElementSpec::has(Field field) const {
    return std::ranges::find(fields, field) != fields.end();
}

const FieldSpec& specOf(Field field) {
    return fieldSpecs[static_cast<size_t>(field)];
}

const ElementSpec& specOf(ElementKind kind) {
    return elementSpecs[static_cast<size_t>(kind)];
}

std::span<const ElementSpec> rootLevelSpecs() {
    return std::span(elementSpecs).first(firstRange);
}

std::span<const ElementSpec> rangeSpecs() {
    return std::span(elementSpecs).subspan(firstRange);
}

std::string nameOf(Field field) {
    const FieldSpec& spec = specOf(field);
    return spec.keyword.empty() ? lowercased(spec.label) : std::string(spec.keyword);
}

char letterOf(RegisterClass registerClass) {
    return registerLetters[static_cast<size_t>(registerClass)];
}

std::optional<RegisterClass> registerClassOf(char letter) {
    const size_t index = registerLetters.find(letter);
    return index == std::string_view::npos ? std::nullopt : std::optional(static_cast<RegisterClass>(index));
}

std::string_view nameOf(RegisterClass registerClass) {
    return specOf(rangeKindOf(registerClass)).keyword;
}

ElementKind rangeKindOf(RegisterClass registerClass) {
    return std::ranges::find(rangeSpecs(), registerClass, &ElementSpec::registerClass)->kind;
}

const ElementSpec* findElement(std::span<const ElementSpec> specs, std::string_view keyword) {
    for (const ElementSpec& spec : specs)
        if (equalsIgnoringCase(spec.keyword, keyword))
            return &spec;
    return nullptr;
}

std::optional<Field> findField(ElementKind kind, std::string_view keyword) {
    for (const Field field : specOf(kind).fields)
        if (!keyword.empty() && equalsIgnoringCase(specOf(field).keyword, keyword))
            return field;
    return std::nullopt;
}

const Keyword* findKeyword(Field field, std::string_view name) {
    for (const Keyword& keyword : specOf(field).keywords)
        if (equalsIgnoringCase(keyword.name, name))
            return &keyword;
    return nullptr;
}

const Keyword* findKeyword(Field field, uint32_t value, Compiler compiler) {
    const Keyword* found = nullptr;
    for (const Keyword& keyword : specOf(field).keywords) {
        if (keyword.value != value)
            continue;
        if (keyword.knownTo(compiler))
            return &keyword;
        found = &keyword;
    }
    return found;
}

std::vector<const Keyword*> distinctKeywords(Field field, Compiler compiler) {
    std::vector<const Keyword*> distinct;
    for (const Keyword& keyword : specOf(field).keywords)
        if (findKeyword(field, keyword.value, compiler) == &keyword)
            distinct.push_back(&keyword);
    return distinct;
}

std::string_view shortName(Field field, const Keyword& keyword) {
    return keyword.name.substr(specOf(field).keywordPrefix.size());
}

} // namespace rootsig
