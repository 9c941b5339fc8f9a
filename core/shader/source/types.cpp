#include "core/shader/source/types.h"

#include "core/base/strings.h"

#include <unordered_map>

namespace rootsig::hlsl {
namespace {

constexpr uint32_t mostArrayCells = 128;
constexpr uint32_t mostColumns = 1024;

struct NumericName {
    Scalar scalar;
    uint32_t columns = 1;
    uint32_t rows = 0;
};

std::optional<NumericName> numericNamed(std::string_view name) {
    using enum Scalar;
    static const std::unordered_map<std::string_view, Scalar, NameHash> scalars{{"bool", Bool},
                                                                                {"int", Int},
                                                                                {"uint", Uint},
                                                                                {"unsigned", Uint},
                                                                                {"dword", Uint},
                                                                                {"float", Float},
                                                                                {"half", Half},
                                                                                {"double", Double},
                                                                                {"min16float", Min16Float},
                                                                                {"min10float", Min16Float},
                                                                                {"min16int", Min16Int},
                                                                                {"min12int", Min16Int},
                                                                                {"min16uint", Min16Uint},
                                                                                {"int16_t", Int16},
                                                                                {"uint16_t", Uint16},
                                                                                {"int32_t", Int},
                                                                                {"uint32_t", Uint},
                                                                                {"int64_t", Int64},
                                                                                {"uint64_t", Uint64},
                                                                                {"float16_t", Float16},
                                                                                {"float32_t", Float},
                                                                                {"float64_t", Double},
                                                                                {"int8_t4_packed", Uint},
                                                                                {"uint8_t4_packed", Uint}};
    const auto takeSize = [&]() -> uint32_t {
        const char digit = name.empty() ? '\0' : name.back();
        if (digit < '1' || digit > '4')
            return 0;
        name.remove_suffix(1);
        return static_cast<uint32_t>(digit - '0');
    };
    const uint32_t columns = takeSize();
    uint32_t rows = 0;
    if (columns != 0 && name.ends_with('x')) {
        name.remove_suffix(1);
        rows = takeSize();
    }
    const auto found = scalars.find(name);
    return found == scalars.end() ? std::nullopt
                                  : std::optional(NumericName{found->second, std::max(columns, 1U), rows});
}

std::optional<Type> resourceNamed(std::string_view name) {
    using enum ResourceShape;
    static const std::unordered_map<std::string_view, ResourceShape, NameHash> shapes{
        {"Texture1D", Texture1D},
        {"Texture1DArray", Texture1DArray},
        {"Texture2D", Texture2D},
        {"Texture2DArray", Texture2DArray},
        {"Texture2DMS", Texture2DMS},
        {"Texture2DMSArray", Texture2DMSArray},
        {"Texture3D", Texture3D},
        {"TextureCube", TextureCube},
        {"TextureCubeArray", TextureCubeArray},
        {"Buffer", TypedBuffer},
        {"ByteAddressBuffer", RawBuffer},
        {"StructuredBuffer", StructuredBuffer},
        {"ConstantBuffer", ConstantBuffer},
        {"TextureBuffer", TextureBuffer},
        {"SamplerState", Sampler},
        {"SamplerComparisonState", Sampler},
        {"sampler", Sampler},
        {"RaytracingAccelerationStructure", AccelerationStructure},
        {"FeedbackTexture2D", FeedbackTexture2D},
        {"FeedbackTexture2DArray", FeedbackTexture2DArray}};
    Type type{.kind = TypeKind::Resource, .holdsResource = true, .compares = name == "SamplerComparisonState"};
    for (const std::string_view prefix : {"RW", "RasterizerOrdered", "Append", "Consume"}) {
        if (name.starts_with(prefix)) {
            name.remove_prefix(prefix.size());
            type.registerClass = RegisterClass::Uav;
        }
    }
    const auto found = shapes.find(name);
    if (found == shapes.end())
        return std::nullopt;
    type.shape = found->second;
    if (name.starts_with("Feedback"))
        type.registerClass = RegisterClass::Uav;
    if (type.shape == ConstantBuffer || type.shape == Sampler)
        type.registerClass = type.shape == Sampler ? RegisterClass::Sampler : RegisterClass::Cbv;
    return type;
}

bool isObject(std::string_view name) {
    constexpr std::string_view objects[]{"RayQuery",
                                         "HitObject",
                                         "PointStream",
                                         "LineStream",
                                         "TriangleStream",
                                         "DispatchNodeInputRecord",
                                         "RWDispatchNodeInputRecord",
                                         "GroupNodeInputRecords",
                                         "RWGroupNodeInputRecords",
                                         "ThreadNodeInputRecord",
                                         "RWThreadNodeInputRecord",
                                         "NodeOutput",
                                         "NodeOutputArray",
                                         "EmptyNodeInput",
                                         "EmptyNodeOutput",
                                         "EmptyNodeOutputArray",
                                         "ThreadNodeOutputRecords",
                                         "GroupNodeOutputRecords"};
    return std::ranges::find(objects, name) != std::end(objects);
}

} // namespace

uint32_t bytesOf(Scalar scalar) {
    using enum Scalar;
    if (scalar == Int16 || scalar == Uint16 || scalar == Float16)
        return 2;
    return scalar == Int64 || scalar == Uint64 || scalar == Double ? 8 : 4;
}

const Field* Type::field(const HashedName& name) const {
    const auto found = std::ranges::find(fields, name, &Field::name);
    return found == fields.end() ? nullptr : &*found;
}

uint32_t packAfter(uint32_t end, const Type& member) {
    const auto alignedTo = [&](uint32_t size) { return (end + size - 1) / size * size; };
    if (member.bytes == 0)
        return end;
    const uint32_t offset = alignedTo(bytesOf(member.scalar));
    return member.is(TypeKind::Numeric) && offset % 16 + member.bytes <= 16 ? offset : alignedTo(16);
}

bool isBuiltInType(std::string_view word) {
    return numericNamed(word) || resourceNamed(word) || isObject(word) || word == "vector" || word == "matrix" ||
           word == "void" || word == "InputPatch" || word == "OutputPatch" || word == "RayDesc";
}

const Type* Types::anyNumeric(Scalar scalar, uint32_t columns, uint32_t rows, bool rowMajor) {
    if (columns == 0 || columns > (rows == 0 ? mostColumns : 4) || rows > 4)
        return unknown();
    rowMajor &= rows != 0;
    const Type*& known =
        numerics_[uint64_t{columns} << 16 | rows << 8 | static_cast<uint32_t>(scalar) << 1 | (rowMajor ? 1 : 0)];
    if (known)
        return known;
    // Each column of a matrix, or each row, starts a register.
    const uint32_t registers = rows == 0 || rowMajor ? std::max(rows, 1U) : columns;
    const uint32_t cells = columns * std::max(rows, 1U);
    const uint32_t each = cells / registers * bytesOf(scalar);
    return known = &made_.emplace_back(Type{.kind = TypeKind::Numeric,
                                            .cells = cells,
                                            .bytes = (registers - 1) * ((each + 15) / 16 * 16) + each,
                                            .scalar = scalar,
                                            .rows = rows,
                                            .columns = columns,
                                            .rowMajor = rowMajor});
}

const Type* Types::arrayOf(const Type* element, uint32_t count) {
    Type& array = made_.emplace_back(Type{.kind = TypeKind::Array,
                                          .cells = element->cells,
                                          .holdsResource = element->holdsResource,
                                          .holdsArray = true,
                                          .hasUnknownLayout = element->hasUnknownLayout || count == 0,
                                          .element = element,
                                          .count = count});
    if (count == 0 || count == unbounded)
        return &array;
    if (uint64_t{count} * element->cells <= mostArrayCells)
        array.cells *= count;
    array.bytes =
        static_cast<uint32_t>(std::min<uint64_t>(uint64_t{count - 1} * array.stride() + element->bytes, 1U << 30));
    return &array;
}

const Type* Types::builtIn(const HashedName& name, std::span<const Argument> arguments) {
    if (!arguments.empty())
        return anyBuiltIn(name.text, arguments);
    const Type* const* known = withoutArguments_.find(name);
    return known ? *known : withoutArguments_[name] = anyBuiltIn(name.text, {});
}

const Type* Types::anyBuiltIn(std::string_view name, std::span<const Argument> arguments) {
    if (const std::optional<NumericName> found = numericNamed(name))
        return numeric(found->scalar, found->columns, found->rows);
    const Type* element = arguments.empty() || !arguments[0].type ? numeric(Scalar::Float, 4) : arguments[0].type;
    const auto size = [&](size_t index) { return index < arguments.size() ? arguments[index].number : 4; };
    if (name == "vector" || name == "matrix") {
        if (!element->is(TypeKind::Numeric))
            return unknown();
        return name == "vector" ? numeric(element->scalar, size(1)) : numeric(element->scalar, size(2), size(1));
    }
    if (name == "InputPatch" || name == "OutputPatch")
        return arrayOf(element, size(1));
    if (name == "void")
        return &void_;
    if (const auto known = objects_.find({name, element}); known != objects_.end())
        return known->second;
    std::optional<Type> type = isObject(name) ? Type{TypeKind::Object} : resourceNamed(name);
    if (!type)
        return nullptr;
    type->element = element;
    return objects_[{name, element}] = &made_.emplace_back(std::move(*type));
}

} // namespace rootsig::hlsl
