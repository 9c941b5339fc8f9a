#include "core/formats/cpp/reader/direct3d_library.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/formats/cpp/cpp_values.h"

namespace rootsig::cpp {
namespace {

constexpr std::string_view macros = R"(
#define __d3d12_h__
#define __D3DX12_H__
#define D3D12_DEFAULT_MIP_LOD_BIAS 0.0f
#define D3D12_DEFAULT_MAX_ANISOTROPY 16
#define D3D12_MAX_MAXANISOTROPY 16
#define D3D12_REQ_MAXANISOTROPY 16
#define D3D12_MAX_ROOT_COST 64
#define D3D12_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT 14
#define D3D12_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT 128
#define D3D12_COMMONSHADER_SAMPLER_SLOT_COUNT 16
#define D3D12_UAV_SLOT_COUNT 64
#define D3D12_PS_CS_UAV_REGISTER_COUNT 8
#define D3D12_MAX_SHADER_VISIBLE_SAMPLER_HEAP_SIZE 2048
#define D3D12_MAX_SHADER_VISIBLE_DESCRIPTOR_HEAP_SIZE_TIER_1 1000000
#define D3D12_MAX_SHADER_VISIBLE_DESCRIPTOR_HEAP_SIZE_TIER_2 1000000
#define D3D12_SIMULTANEOUS_RENDER_TARGET_COUNT 8
#define D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT 256
#define D3D12_REQ_MIP_LEVELS 15
#define D3D12_FILTER_TYPE_POINT 0
#define D3D12_FILTER_TYPE_LINEAR 1
#define D3D12_FILTER_REDUCTION_TYPE_STANDARD 0
#define D3D12_FILTER_REDUCTION_TYPE_COMPARISON 1
#define D3D12_ENCODE_BASIC_FILTER(min, mag, mip, reduction) (D3D12_FILTER)((min) << 4 | (mag) << 2 | (mip) | (reduction) << 7)
)";

constexpr std::string_view basics = R"(
enum D3D_ROOT_SIGNATURE_VERSION { D3D_ROOT_SIGNATURE_VERSION_1 = 1, D3D_ROOT_SIGNATURE_VERSION_1_0 = 1,
    D3D_ROOT_SIGNATURE_VERSION_1_1, D3D_ROOT_SIGNATURE_VERSION_1_2 };
enum D3D12_DESCRIPTOR_RANGE_TYPE { D3D12_DESCRIPTOR_RANGE_TYPE_SRV, D3D12_DESCRIPTOR_RANGE_TYPE_UAV,
    D3D12_DESCRIPTOR_RANGE_TYPE_CBV, D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER };
enum D3D12_ROOT_PARAMETER_TYPE { D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE, D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS,
    D3D12_ROOT_PARAMETER_TYPE_CBV, D3D12_ROOT_PARAMETER_TYPE_SRV, D3D12_ROOT_PARAMETER_TYPE_UAV };
const UINT D3D12_DESCRIPTOR_RANGE_OFFSET_APPEND = 0xffffffff;
const FLOAT D3D12_FLOAT32_MAX = 3.402823466e+38f;
typedef UINT64 D3D12_GPU_VIRTUAL_ADDRESS;
struct D3D12_CPU_DESCRIPTOR_HANDLE { SIZE_T ptr; };
struct D3D12_GPU_DESCRIPTOR_HANDLE { UINT64 ptr; };
struct D3D12_FEATURE_DATA_ROOT_SIGNATURE { D3D_ROOT_SIGNATURE_VERSION HighestVersion; };
struct D3D12_ROOT_CONSTANTS { UINT ShaderRegister; UINT RegisterSpace; UINT Num32BitValues; };
struct D3D12_SAMPLER_DESC {
    D3D12_FILTER Filter; D3D12_TEXTURE_ADDRESS_MODE AddressU, AddressV, AddressW; FLOAT MipLODBias; UINT MaxAnisotropy;
    D3D12_COMPARISON_FUNC ComparisonFunc; FLOAT BorderColor[4]; FLOAT MinLOD, MaxLOD;
};
enum D3D12_INDIRECT_ARGUMENT_TYPE { D3D12_INDIRECT_ARGUMENT_TYPE_DRAW, D3D12_INDIRECT_ARGUMENT_TYPE_DRAW_INDEXED,
    D3D12_INDIRECT_ARGUMENT_TYPE_DISPATCH, D3D12_INDIRECT_ARGUMENT_TYPE_VERTEX_BUFFER_VIEW,
    D3D12_INDIRECT_ARGUMENT_TYPE_INDEX_BUFFER_VIEW, D3D12_INDIRECT_ARGUMENT_TYPE_CONSTANT,
    D3D12_INDIRECT_ARGUMENT_TYPE_CONSTANT_BUFFER_VIEW, D3D12_INDIRECT_ARGUMENT_TYPE_SHADER_RESOURCE_VIEW,
    D3D12_INDIRECT_ARGUMENT_TYPE_UNORDERED_ACCESS_VIEW, D3D12_INDIRECT_ARGUMENT_TYPE_DISPATCH_RAYS,
    D3D12_INDIRECT_ARGUMENT_TYPE_DISPATCH_MESH, D3D12_INDIRECT_ARGUMENT_TYPE_INCREMENTING_CONSTANT };
struct D3D12_INDIRECT_ARGUMENT_DESC {
    D3D12_INDIRECT_ARGUMENT_TYPE Type;
    union {
        struct { UINT Slot; } VertexBuffer;
        struct { UINT RootParameterIndex, DestOffsetIn32BitValues, Num32BitValuesToSet; } Constant;
        struct { UINT RootParameterIndex; } ConstantBufferView, ShaderResourceView, UnorderedAccessView;
        struct { UINT RootParameterIndex, DestOffsetIn32BitValues; } IncrementingConstant;
    };
};
struct D3D12_COMMAND_SIGNATURE_DESC {
    UINT ByteStride, NumArgumentDescs; const D3D12_INDIRECT_ARGUMENT_DESC* pArgumentDescs; UINT NodeMask;
};
struct D3D12_DRAW_ARGUMENTS { UINT VertexCountPerInstance, InstanceCount, StartVertexLocation, StartInstanceLocation; };
struct D3D12_DRAW_INDEXED_ARGUMENTS {
    UINT IndexCountPerInstance, InstanceCount, StartIndexLocation; INT BaseVertexLocation; UINT StartInstanceLocation;
};
struct D3D12_DISPATCH_ARGUMENTS { UINT ThreadGroupCountX, ThreadGroupCountY, ThreadGroupCountZ; };
struct CD3DX12_DEFAULT {};
const CD3DX12_DEFAULT D3D12_DEFAULT = {};

namespace DirectX {
struct alignas(16) XMVECTOR { float m128_f32[4]; };
typedef XMVECTOR FXMVECTOR, GXMVECTOR, HXMVECTOR, CXMVECTOR;
struct XMVECTORF32 { union { float f[4]; XMVECTOR v; }; operator XMVECTOR() const { return v; } };
struct XMMATRIX { XMVECTOR r[4]; };
struct XMFLOAT2 { float x, y; };
struct XMFLOAT3 { float x, y, z; };
struct XMFLOAT4 { float x, y, z, w; };
struct alignas(16) XMFLOAT2A : XMFLOAT2 {};
struct alignas(16) XMFLOAT3A : XMFLOAT3 {};
struct alignas(16) XMFLOAT4A : XMFLOAT4 {};
struct XMINT2 { int x, y; };
struct XMINT3 { int x, y, z; };
struct XMINT4 { int x, y, z, w; };
struct XMUINT2 { UINT x, y; };
struct XMUINT3 { UINT x, y, z; };
struct XMUINT4 { UINT x, y, z, w; };
struct XMFLOAT3X3 { float m[3][3]; };
struct XMFLOAT3X4 { float m[3][4]; };
struct XMFLOAT4X3 { float m[4][3]; };
struct XMFLOAT4X4 { float m[4][4]; };
struct alignas(16) XMFLOAT3X4A : XMFLOAT3X4 {};
struct alignas(16) XMFLOAT4X3A : XMFLOAT4X3 {};
struct alignas(16) XMFLOAT4X4A : XMFLOAT4X4 {};
XMVECTOR XMVectorSet(float x, float y, float z, float w) { return {{x, y, z, w}}; }
float XMVectorGetX(XMVECTOR v) { return v.m128_f32[0]; }
float XMVectorGetY(XMVECTOR v) { return v.m128_f32[1]; }
float XMVectorGetZ(XMVECTOR v) { return v.m128_f32[2]; }
float XMVectorGetW(XMVECTOR v) { return v.m128_f32[3]; }
}
using namespace DirectX;
)";

/// A member of a record, or a parameter of a helper that sets the member of the same name.
struct Item {
    std::string type;
    std::string name;
    std::string initializer = {};
    /// What a helper assigns it to, if not that member.
    std::string target = {};
};

using Items = std::vector<Item>;

Items operator+(Items first, const Items& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string record(const std::string& name, const Items& members) {
    std::string text;
    for (const Item& member : members)
        text += formatted("{} {}; ", member.type, member.name);
    return formatted("struct D3D12_{} {{ {}}};\n", name, text);
}

/// A method, its static form that takes the record first, and perhaps a constructor.
std::string helper(const std::string& base, std::string_view method, const Items& parameters, bool constructs,
                   const std::string& fixed = {}, const std::string& within = {}) {
    std::vector<std::string> declared;
    std::string stores = fixed.empty() ? "" : formatted("to.{}; ", fixed);
    for (const Item& item : parameters) {
        declared.push_back(
            formatted("{} {}{}{}", item.type, item.name, item.initializer.empty() ? "" : " = ", item.initializer));
        stores += formatted("to.{} = {}; ", item.target.empty() ? within + item.name : item.target, item.name);
    }
    const std::string list = joined(declared, ", ");
    const std::string onItself = formatted("({}) {{ D3D12_{}& to = *this; {}}}\n", list, base, stores);
    return formatted("static void {}(D3D12_{}& to, {}) {{ {}}}\nvoid {}{}", method, base, list, stores, method,
                     onItself) +
           (constructs ? formatted("CD3DX12_{}{}", base, onItself) : "");
}

std::string helperClass(const std::string& base, const std::string& methods) {
    return formatted(
        "struct CD3DX12_{0} : D3D12_{0} {{\nCD3DX12_{0}(const D3D12_{0}& from) : D3D12_{0}(from) {{}}\n{1}}};\n", base,
        methods);
}

std::string recordWithHelper(const std::string& name, const Items& members) {
    return record(name, members) + helperClass(name, helper(name, "Init", members, true));
}

const Item shaderRegister{"UINT", "ShaderRegister"};
const Item registerSpace{"UINT", "RegisterSpace", "0"};
const Item shaderVisibility{"D3D12_SHADER_VISIBILITY", "ShaderVisibility", "D3D12_SHADER_VISIBILITY_ALL",
                            "ShaderVisibility"};
const Items constants{{"UINT", "Num32BitValues"}, shaderRegister, registerSpace};

/// The suffix is "1" for the records that have flags.
std::string parameterRecords(const std::string& suffix) {
    const auto flags = [&](const std::string& stem) {
        return suffix.empty()
                   ? Items()
                   : Items{{formatted("D3D12_{}_FLAGS", stem), "Flags", formatted("D3D12_{}_FLAG_NONE", stem)}};
    };
    const Items range = Items{{"D3D12_DESCRIPTOR_RANGE_TYPE", "RangeType"},
                              {"UINT", "NumDescriptors"},
                              {"UINT", "BaseShaderRegister"},
                              registerSpace} +
                        flags("DESCRIPTOR_RANGE") +
                        Items{{"UINT", "OffsetInDescriptorsFromTableStart", cppValue(Field::Offset, offsetAppend)}};
    const Items table{{"UINT", "NumDescriptorRanges"},
                      {formatted("const D3D12_DESCRIPTOR_RANGE{}*", suffix), "pDescriptorRanges"}};
    const Items descriptor = Items{shaderRegister, registerSpace} + flags("ROOT_DESCRIPTOR");
    const std::string parameter = "ROOT_PARAMETER" + suffix;
    std::string methods;
    for (const ElementKind kind : {ElementKind::Table, ElementKind::Constants, ElementKind::RootCbv,
                                   ElementKind::RootSrv, ElementKind::RootUav}) {
        const ParameterSpelling spelling = spellingOf(kind);
        const Items& own = kind == ElementKind::Table ? table : kind == ElementKind::Constants ? constants : descriptor;
        methods += helper(parameter, spelling.helper, own + Items{shaderVisibility}, false,
                          "ParameterType = " + cppKind(kind), formatted("{}.", spelling.member));
    }
    return recordWithHelper("DESCRIPTOR_RANGE" + suffix, range) +
           recordWithHelper("ROOT_DESCRIPTOR_TABLE" + suffix, table) +
           recordWithHelper("ROOT_DESCRIPTOR" + suffix, descriptor) +
           record(
               parameter,
               {{"D3D12_ROOT_PARAMETER_TYPE", "ParameterType"},
                {formatted("union {{ D3D12_ROOT_DESCRIPTOR_TABLE{0} DescriptorTable; D3D12_ROOT_CONSTANTS Constants; "
                           "D3D12_ROOT_DESCRIPTOR{0} Descriptor; }}",
                           suffix),
                 ""},
                shaderVisibility}) +
           helperClass(parameter, methods);
}

std::string samplerRecords(const std::string& suffix) {
    const auto itemsOf = [&](Fields fields) {
        Items items;
        for (const Field field : fields) {
            const FieldSpec& spec = specOf(field);
            const bool isEnumerated = spec.type == ValueType::Choice || spec.type == ValueType::Flags;
            if (field != Field::SamplerFlags || !suffix.empty())
                items.push_back({std::string(isEnumerated                    ? enumerationOf(field).type
                                             : spec.type == ValueType::Float ? "FLOAT"
                                                                             : "UINT"),
                                 memberOf(ElementKind::StaticSampler, field),
                                 spec.required ? "" : cppValue(field, spec.defaultValue)});
        }
        return items;
    };
    const std::string name = "STATIC_SAMPLER_DESC" + suffix;
    return record(name, itemsOf(specOf(ElementKind::StaticSampler).binaryOrder)) +
           helperClass(name, helper(name, "Init", itemsOf(helperArgumentsOf(ElementKind::StaticSampler)), true));
}

std::string descriptionRecords() {
    const std::string versioned = "VERSIONED_ROOT_SIGNATURE_DESC";
    std::string text;
    std::string methods;
    for (const int minor : {0, 1, 2}) {
        const std::string name = formatted("ROOT_SIGNATURE_DESC{}", minor == 0 ? "" : std::to_string(minor));
        const Items members{
            {"UINT", "NumParameters"},
            {formatted("const D3D12_ROOT_PARAMETER{}*", minor > 0 ? "1" : ""), "pParameters"},
            {"UINT", "NumStaticSamplers", "0"},
            {formatted("const D3D12_STATIC_SAMPLER_DESC{}*", minor > 1 ? "1" : ""), "pStaticSamplers", "nullptr"},
            {"D3D12_ROOT_SIGNATURE_FLAGS", "Flags", "D3D12_ROOT_SIGNATURE_FLAG_NONE"}};
        const std::string version = formatted("Version = D3D_ROOT_SIGNATURE_VERSION_1_{}", minor);
        text += record(name, members);
        if (minor == 0)
            text += helperClass(name, helper(name, "Init", members, true) +
                                          "CD3DX12_ROOT_SIGNATURE_DESC(CD3DX12_DEFAULT) { Init(0, nullptr); }\n");
        methods += helper(versioned, formatted("Init_1_{}", minor), members, minor < 2, version,
                          formatted("Desc_1_{}.", minor));
        methods += formatted("CD3DX12_{}(const D3D12_{}& from) {{ {}; Desc_1_{} = from; }}\n", versioned, name, version,
                             minor);
    }
    return text +
           record(versioned, {{"D3D_ROOT_SIGNATURE_VERSION", "Version"},
                              {"union { D3D12_ROOT_SIGNATURE_DESC Desc_1_0; D3D12_ROOT_SIGNATURE_DESC1 Desc_1_1; "
                               "D3D12_ROOT_SIGNATURE_DESC2 Desc_1_2; }",
                               ""}}) +
           helperClass(versioned,
                       methods + formatted("CD3DX12_{}(CD3DX12_DEFAULT) {{ Init_1_1(0, nullptr); }}\n", versioned));
}

std::string enumerations() {
    std::string text;
    for (const Field field :
         {Field::RootFlags, Field::Filter, Field::AddressU, Field::ComparisonFunc, Field::BorderColor,
          Field::DescriptorFlags, Field::RangeFlags, Field::SamplerFlags, Field::Visibility}) {
        const auto [type, prefix] = enumerationOf(field);
        text += formatted("enum {} {{ ", type);
        if (specOf(field).type == ValueType::Flags)
            text += formatted("{}NONE, ", prefix);
        for (const Keyword* keyword : distinctKeywords(field, Compiler::Dxc))
            text += formatted("{}{} = {}, ", prefix, shortName(field, *keyword), keyword->value);
        text += "};\n";
    }
    return text;
}

bool isReplaced(std::string_view header) {
    constexpr std::string_view headers[]{
        "d3d12.h",      "d3d12_x.h",     "d3d12_xs.h",   "d3d12sdklayers.h", "d3d12shader.h", "d3d12video.h",
        "d3dcommon.h",  "d3dcompiler.h", "d3dx12.h",     "directxmath.h",    "dxcapi.h",      "dxgi.h",
        "dxgiformat.h", "windows.h",     "winadapter.h", "wrladapter.h",     "wrl.h"};
    return header.starts_with("d3dx12_") || header.starts_with("dxgi1_") || std::ranges::count(headers, header) != 0;
}

bool isWatched(std::string_view record) {
    return record.starts_with("D3D12_") && !record.ends_with("_HANDLE") && !record.ends_with("_ARGUMENTS") &&
           !record.starts_with("D3D12_FEATURE");
}

} // namespace

Library direct3dLibraryWith(std::string_view more) {
    return {formatted("{}{}{}{}{}{}{}{}{}", enumerations(), basics,
                      helperClass("ROOT_CONSTANTS", helper("ROOT_CONSTANTS", "Init", constants, true)),
                      parameterRecords(""), parameterRecords("1"), samplerRecords(""), samplerRecords("1"),
                      descriptionRecords(), more),
            std::string(macros), isReplaced, isWatched};
}

const Library& direct3dLibrary() {
    static const Library library = direct3dLibraryWith({});
    return library;
}

} // namespace rootsig::cpp
