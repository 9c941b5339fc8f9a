#include "core/shader/source/interpreter.h"

#include <array>
#include <cmath>

namespace rootsig::hlsl {
namespace {

/// How an intrinsic's result depends on its arguments.
enum class Form : uint8_t {
    /// Each component on the same component of each argument.
    ByComponent,
    /// The same, but it varies even for constants.
    AcrossLanes,
    /// Each component on all.
    Mixing,
    /// A scalar on all.
    Reducing,
    /// It stays in the shader, whatever becomes of its result.
    Effect,
    /// The first argument goes to the others.
    Splitting,
    Atomic,
    Multiply,
    Transpose,
    Select,
    Interpolate,
    MultiplyAdd,
    Any,
    All,
};

using Fold = double (*)(double, double, double);

struct Intrinsic {
    Form form = Form::ByComponent;
    Fold fold = nullptr;
    /// Of the result, where it is not that of the arguments.
    std::optional<Scalar> scalar = {};
    uint32_t columns = 0;
    uint32_t rows = 0;
};

using Table = NameMap<Intrinsic>;

void addAll(Table& table, std::initializer_list<std::string_view> names, const Intrinsic& intrinsic) {
    for (const std::string_view name : names)
        table[name] = intrinsic;
}

template <double (*Function)(double)>
double ofFirst(double x, double /*y*/, double /*z*/) {
    return Function(x);
}

/// For those that work on a number's bits, of which only zero's are the same in every type.
double zeroStays(double x, double /*y*/, double /*z*/) {
    return x == 0 ? 0 : NAN;
}

Table makeTable() {
    using enum Form;
    using S = Scalar;
    const std::pair<std::string_view, Intrinsic> unique[]{
        {"abs", {ByComponent, ofFirst<std::fabs>}},
        {"floor", {ByComponent, ofFirst<std::floor>}},
        {"ceil", {ByComponent, ofFirst<std::ceil>}},
        {"round", {ByComponent, ofFirst<std::nearbyint>}},
        {"trunc", {ByComponent, ofFirst<std::trunc>}},
        {"sqrt", {ByComponent, ofFirst<std::sqrt>}},
        {"sin", {ByComponent, ofFirst<std::sin>}},
        {"cos", {ByComponent, ofFirst<std::cos>}},
        {"tan", {ByComponent, ofFirst<std::tan>}},
        {"exp", {ByComponent, ofFirst<std::exp>}},
        {"exp2", {ByComponent, ofFirst<std::exp2>}},
        {"log", {ByComponent, ofFirst<std::log>}},
        {"log2", {ByComponent, ofFirst<std::log2>}},
        {"rcp", {ByComponent, [](double x, double, double) { return 1 / x; }}},
        {"rsqrt", {ByComponent, [](double x, double, double) { return 1 / std::sqrt(x); }}},
        {"frac", {ByComponent, [](double x, double, double) { return x - std::floor(x); }}},
        {"saturate", {ByComponent, [](double x, double, double) { return std::clamp(x, 0.0, 1.0); }}},
        {"min", {ByComponent, [](double x, double y, double) { return std::min(x, y); }}},
        {"max", {ByComponent, [](double x, double y, double) { return std::max(x, y); }}},
        {"pow", {ByComponent, [](double x, double y, double) { return std::pow(x, y); }}},
        {"step", {ByComponent, [](double x, double y, double) { return y >= x ? 1.0 : 0.0; }}},
        {"clamp", {ByComponent, [](double x, double y, double z) { return std::min(std::max(x, y), z); }}},
        {"NonUniformResourceIndex", {ByComponent, [](double x, double, double) { return x; }}},
        {"mul", {Multiply}},
        {"transpose", {Transpose}},
        {"select", {Select}},
        {"lerp", {Interpolate}},
        {"mad", {MultiplyAdd}},
        {"fma", {MultiplyAdd}},
        {"any", {Any}},
        {"all", {All}},
        {"asdouble", {ByComponent, nullptr, S::Double}},
        {"asfloat16", {ByComponent, nullptr, S::Float16}},
        {"asint16", {ByComponent, nullptr, S::Int16}},
        {"asuint16", {ByComponent, nullptr, S::Uint16}},
        {"WaveActiveBallot", {Effect, nullptr, S::Uint, 4}},
        {"WaveMatch", {Effect, nullptr, S::Uint, 4}}};
    Table table;
    for (const auto& [name, intrinsic] : unique)
        table[name] = intrinsic;
    addAll(table, {"acos",    "asin",    "atan",       "atan2",      "cosh",     "sinh",       "tanh",
                   "degrees", "radians", "fmod",       "ldexp",      "log10",    "smoothstep", "reversebits",
                   "ddx",     "ddy",     "ddx_coarse", "ddy_coarse", "ddx_fine", "ddy_fine",   "fwidth"},
           {});
    addAll(table, {"asfloat", "f16tof32"}, {ByComponent, zeroStays, S::Float});
    addAll(table, {"asuint", "f32tof16", "countbits"}, {ByComponent, zeroStays, S::Uint});
    addAll(table, {"firstbithigh", "firstbitlow"}, {ByComponent, nullptr, S::Uint});
    addAll(table, {"asint", "sign"}, {ByComponent, zeroStays, S::Int});
    addAll(table, {"isnan", "isinf", "isfinite", "isnormal", "and", "or", "CheckAccessFullyMapped"},
           {ByComponent, nullptr, S::Bool});
    addAll(table,
           {"normalize", "cross", "reflect", "refract", "faceforward", "dst", "msad4", "EvaluateAttributeAtSample",
            "EvaluateAttributeCentroid", "EvaluateAttributeSnapped", "GetAttributeAtVertex"},
           {Mixing});
    addAll(table, {"lit"}, {Mixing, nullptr, S::Float, 4});
    addAll(table, {"D3DCOLORtoUBYTE4", "unpack_s8s32", "unpack_s8s16"}, {Mixing, nullptr, S::Int, 4});
    addAll(table, {"unpack_u8u32", "unpack_u8u16"}, {Mixing, nullptr, S::Uint, 4});
    addAll(table, {"AddUint64"}, {Mixing});
    addAll(table,
           {"dot", "length", "distance", "determinant", "dot2add", "dot4add_i8packed", "dot4add_u8packed", "pack_s8",
            "pack_u8", "pack_clamp_s8", "pack_clamp_u8"},
           {Reducing});
    addAll(table, {"sincos", "modf", "frexp"}, {Splitting});
    addAll(table,
           {"InterlockedAdd", "InterlockedMin", "InterlockedMax", "InterlockedAnd", "InterlockedOr", "InterlockedXor",
            "InterlockedExchange", "InterlockedCompareExchange", "InterlockedCompareStore",
            "InterlockedCompareExchangeFloatBitwise", "InterlockedCompareStoreFloatBitwise"},
           {Atomic});
    addAll(table, {"WaveReadLaneAt",         "WaveReadLaneFirst",     "WaveActiveSum",          "WaveActiveProduct",
                   "WaveActiveMin",          "WaveActiveMax",         "WaveActiveBitAnd",       "WaveActiveBitOr",
                   "WaveActiveBitXor",       "WavePrefixSum",         "WavePrefixProduct",      "WaveMultiPrefixSum",
                   "WaveMultiPrefixProduct", "WaveMultiPrefixBitAnd", "WaveMultiPrefixBitOr",   "WaveMultiPrefixBitXor",
                   "QuadReadAcrossX",        "QuadReadAcrossY",       "QuadReadAcrossDiagonal", "QuadReadLaneAt"},
           {AcrossLanes});
    addAll(table, {"WaveActiveAnyTrue", "WaveActiveAllTrue", "WaveActiveAllEqual", "QuadAny", "QuadAll"},
           {AcrossLanes, nullptr, S::Bool});
    addAll(table, {"WaveActiveCountBits", "WavePrefixCountBits", "WaveMultiPrefixCountBits"},
           {AcrossLanes, nullptr, S::Uint});
    addAll(table,
           {"WaveGetLaneIndex", "WaveGetLaneCount", "WaveIsFirstLane", "IsHelperLane", "InstanceID", "InstanceIndex",
            "PrimitiveIndex", "GeometryIndex", "RayFlags", "HitKind", "GetRenderTargetSampleCount",
            "GetRemainingRecursionLevels"},
           {AcrossLanes, nullptr, S::Uint, 1});
    addAll(table, {"RayTMin", "RayTCurrent"}, {AcrossLanes, nullptr, S::Float, 1});
    addAll(table, {"GetRenderTargetSamplePosition"}, {AcrossLanes, nullptr, S::Float, 2});
    addAll(table, {"DispatchRaysIndex", "DispatchRaysDimensions"}, {AcrossLanes, nullptr, S::Uint, 3});
    addAll(table, {"WorldRayOrigin", "WorldRayDirection", "ObjectRayOrigin", "ObjectRayDirection"},
           {AcrossLanes, nullptr, S::Float, 3});
    addAll(table, {"ObjectToWorld", "WorldToObject", "ObjectToWorld3x4", "WorldToObject3x4"},
           {AcrossLanes, nullptr, S::Float, 4, 3});
    addAll(table, {"ObjectToWorld4x3", "WorldToObject4x3"}, {AcrossLanes, nullptr, S::Float, 3, 4});
    addAll(table,
           {"clip", "abort", "Barrier", "AllMemoryBarrier", "AllMemoryBarrierWithGroupSync", "DeviceMemoryBarrier",
            "DeviceMemoryBarrierWithGroupSync", "GroupMemoryBarrier", "GroupMemoryBarrierWithGroupSync", "TraceRay",
            "CallShader", "ReportHit", "IgnoreHit", "AcceptHitAndEndSearch", "DispatchMesh", "SetMeshOutputCounts",
            "MaybeReorderThread", "Invoke"},
           {Effect, nullptr, S::Bool, 1});
    return table;
}

const Intrinsic* intrinsicNamed(std::string_view name) {
    static const Table table = makeTable();
    return table.find(name);
}

/// The intrinsics that only compute.
class Calculation {
public:
    Calculation(Types& types, Arithmetic& arithmetic, std::span<Value> arguments)
        : types_(types), arithmetic_(arithmetic), arguments_(arguments) {}

    Value run(const Intrinsic& intrinsic) {
        const auto argument = [&](size_t index) {
            return index < arguments_.size() ? arguments_[index] : arithmetic_.unsure();
        };
        switch (intrinsic.form) {
        case Form::Multiply: return multiply(argument(0), argument(1));
        case Form::Transpose: return transpose(argument(0));
        case Form::Select: return arithmetic_.select(argument(0), argument(1), argument(2));
        case Form::MultiplyAdd:
            return arithmetic_.binary("+", arithmetic_.binary("*", argument(0), argument(1)), argument(2));
        case Form::Interpolate:
            return arithmetic_.binary(
                "+", argument(0),
                arithmetic_.binary("*", argument(2), arithmetic_.binary("-", argument(1), argument(0))));
        case Form::Any:
        case Form::All: return reduce(intrinsic.form == Form::Any ? "||" : "&&", argument(0));
        default: return byComponent(intrinsic);
        }
    }

private:
    Value byComponent(const Intrinsic& intrinsic) {
        const Type* type = arguments_.empty() ? types_.unknown() : arguments_.front().type;
        for (const Value& argument : arguments_)
            type = arithmetic_.commonType(type, argument.type);
        for (Value& argument : arguments_)
            arithmetic_.convert(argument, type);
        Value result{intrinsic.scalar ? types_.withScalar(type, *intrinsic.scalar) : type};
        for (size_t index = 0; index < type->cells; ++index) {
            std::array<Cell, 3> cells{Cell::constant(0), Cell::constant(0), Cell::constant(0)};
            for (size_t each = 0; each < std::min(arguments_.size(), cells.size()); ++each)
                cells[each] = arguments_[each].cells[index];
            const bool isConstant = std::ranges::all_of(cells, &Cell::isConstant);
            if (isConstant && intrinsic.fold)
                result.cells.push_back(
                    constantAs(intrinsic.fold(cells[0].value, cells[1].value, cells[2].value), type->scalar));
            else
                result.cells.push_back(arithmetic_.mixAll(cells));
        }
        return result;
    }

    Value reduce(std::string_view op, Value value) {
        arithmetic_.convert(value, types_.withScalar(value.type, Scalar::Bool));
        Cell result = Cell::constant(op == "&&" ? 1 : 0);
        for (const Cell& cell : value.cells)
            result = arithmetic_.binary(op, result, cell, Scalar::Bool);
        return Arithmetic::filled(types_.numeric(Scalar::Bool), result);
    }

    Value transpose(const Value& matrix) {
        const Type& type = *matrix.type;
        if (type.rows == 0)
            return matrix;
        Value result{types_.numeric(type.scalar, type.rows, type.columns)};
        for (uint32_t cell = 0; cell < type.cells; ++cell)
            result.cells.push_back(matrix.cells[cell % type.rows * type.columns + cell / type.rows]);
        return result;
    }

    Value multiply(Value left, Value right) {
        const Type& a = *left.type;
        const Type& b = *right.type;
        if (a.cells == 1 || b.cells == 1 || !a.is(TypeKind::Numeric) || !b.is(TypeKind::Numeric))
            return arithmetic_.binary("*", std::move(left), std::move(right));
        // A vector is a row on the left, and a column on the right.
        const uint32_t rows = std::max(a.rows, 1U);
        const uint32_t columns = b.rows == 0 ? 1 : b.columns;
        const uint32_t terms = std::min(a.columns, b.rows == 0 ? b.columns : b.rows);
        const Scalar scalar = std::max(a.scalar, b.scalar);
        Value result{a.rows != 0 && b.rows != 0 ? types_.numeric(scalar, columns, rows)
                                                : types_.numeric(scalar, rows * columns)};
        for (uint32_t cell = 0; cell < rows * columns; ++cell) {
            Cell sum = Cell::constant(0);
            for (uint32_t term = 0; term < terms; ++term)
                sum = arithmetic_.binary("+", sum,
                                         arithmetic_.binary("*", left.cells[cell / columns * a.columns + term],
                                                            right.cells[term * columns + cell % columns], scalar),
                                         scalar);
            result.cells.push_back(sum);
        }
        return result;
    }

    Types& types_;
    Arithmetic& arithmetic_;
    std::span<Value> arguments_;
};

} // namespace

const Type* Interpreter::resultOfIntrinsic(std::string_view name) {
    const Intrinsic* intrinsic = intrinsicNamed(name);
    return intrinsic && intrinsic->columns != 0
               ? types_.numeric(*intrinsic->scalar, intrinsic->columns, intrinsic->rows)
               : nullptr;
}

bool Interpreter::isIntrinsic(std::string_view name) {
    return intrinsicNamed(name) != nullptr;
}

Cell Interpreter::mixOf(std::span<const Operand> operands) {
    Cell all{Knowledge::Unsure};
    for (const Operand& operand : operands)
        all = flow_.mix(all, arithmetic_.mixAll(load(operand).cells));
    return all;
}

std::optional<Value> Interpreter::callIntrinsic(std::string_view name, std::vector<Operand>& arguments) {
    const Intrinsic* intrinsic = intrinsicNamed(name);
    if (!intrinsic)
        return std::nullopt;
    const Form form = name == "asuint" && arguments.size() == 3 ? Form::Splitting : intrinsic->form;
    const std::span<const Operand> all = arguments;
    const Type* type = arguments.empty() ? types_.unknown() : arguments.front().type;
    if (intrinsic->columns != 0)
        type = resultOfIntrinsic(name);
    else if (intrinsic->scalar)
        type = types_.withScalar(type, *intrinsic->scalar);
    const auto storeIn = [&](std::span<const Operand> targets, const Cell& cell) {
        for (const Operand& target : targets)
            store(target, Arithmetic::filled(target.type, cell));
    };
    switch (form) {
    case Form::Mixing: return Arithmetic::filled(type, mixOf(all));
    case Form::Reducing:
        return Arithmetic::filled(
            type->is(TypeKind::Numeric) ? types_.numeric(type->scalar) : types_.numeric(Scalar::Float), mixOf(all));
    case Form::AcrossLanes:
    case Form::Effect: {
        const Cell result{Knowledge::Varying, mixOf(all).node};
        if (!arguments.empty() || form == Form::Effect)
            flow_.keep(result.node);
        // The payload comes back changed.
        if (!arguments.empty() && (name == "TraceRay" || name == "CallShader" || name == "Invoke"))
            storeIn(all.last(1), result);
        return Arithmetic::filled(type, result);
    }
    case Form::Splitting:
    case Form::Atomic: {
        if (arguments.empty())
            return std::nullopt;
        const size_t inputs = std::min<size_t>(form == Form::Splitting                  ? 1
                                               : name.starts_with("InterlockedCompare") ? 3
                                                                                        : 2,
                                               all.size());
        const Cell result = mixOf(all.first(inputs));
        // A compiler does not remove an atomic operation, even on memory that nothing reads.
        if (form == Form::Atomic) {
            flow_.keep(result.node);
            storeIn(all.first(1), result);
        }
        storeIn(all.subspan(inputs), result);
        return Arithmetic::filled(type, result);
    }
    default: break;
    }
    return Calculation(types_, arithmetic_, loadAll(arguments)).run(*intrinsic);
}

} // namespace rootsig::hlsl
