#pragma once

#include "core/base/name_map.h"
#include "core/code/syntax.h"
#include "core/shader/shader.h"

#include <deque>

/// Reads what a shader binds from its HLSL source.
namespace rootsig::hlsl {

struct Scope;

enum class NumberKind : uint8_t { Bool, Int, Uint, Float };

/// From the narrowest to the widest, which is the one that an operator converts to.
enum class Scalar : uint8_t {
    Bool,
    IntLiteral,
    Min16Int,
    Min16Uint,
    Int16,
    Uint16,
    Int,
    Uint,
    Int64,
    Uint64,
    FloatLiteral,
    Min16Float,
    Float16,
    Half,
    Float,
    Double,
};

constexpr NumberKind kindOf(Scalar scalar) {
    using enum Scalar;
    if (scalar >= FloatLiteral || scalar == Bool)
        return scalar == Bool ? NumberKind::Bool : NumberKind::Float;
    const bool isUnsigned = scalar == Min16Uint || scalar == Uint16 || scalar == Uint || scalar == Uint64;
    return isUnsigned ? NumberKind::Uint : NumberKind::Int;
}

uint32_t bytesOf(Scalar scalar);

enum class TypeKind : uint8_t {
    /// Anything that could not be worked out. A value of it is one cell that stands for all of its parts.
    Unknown,
    Void,
    Numeric,
    Record,
    Array,
    Resource,
    /// A ray query, a stream, a node's records and their kin.
    Object,
};

struct Type;

struct Field {
    HashedName name;
    const code::Declaration* declaration = nullptr;
    const Type* type = nullptr;
    uint32_t firstCell = 0;
    /// In a constant buffer.
    uint32_t offset = 0;
};

/// A value of a type is a row of cells, one for each number or resource in it.
struct Type {
    TypeKind kind = TypeKind::Unknown;
    uint32_t cells = 1;
    /// In a constant buffer, without the padding after it.
    uint32_t bytes = 0;
    bool holdsResource = false;
    bool holdsArray = false;
    bool hasUnknownLayout = false;

    Scalar scalar = Scalar::Float;
    /// 0 for all but a matrix.
    uint32_t rows = 0;
    uint32_t columns = 1;
    bool rowMajor = false;

    /// Of an array, a resource or an object.
    const Type* element = nullptr;
    /// May be `unbounded`; 0 if it is not known.
    uint32_t count = 0;

    /// With those of its base.
    std::vector<Field> fields = {};
    const Type* base = nullptr;
    Scope* members = nullptr;

    RegisterClass registerClass = RegisterClass::Srv;
    ResourceShape shape = ResourceShape::Unknown;
    bool compares = false;

    bool is(TypeKind wanted) const { return kind == wanted; }
    /// A long array keeps one element that stands for all.
    bool isSummarised() const { return is(TypeKind::Array) && count != 1 && cells == element->cells; }
    /// The distance between an array's elements in a constant buffer.
    uint32_t stride() const { return (element->bytes + 15) / 16 * 16; }
    const Field* field(const HashedName& name) const;
};

/// Where a member goes in a constant buffer that is filled up to `end`.
uint32_t packAfter(uint32_t end, const Type& member);

bool isBuiltInType(std::string_view word);

/// Owns types. Those that HLSL has built in are made once, so they can be compared by address.
class Types {
public:
    /// A template argument: a type, or else a number.
    struct Argument {
        const Type* type = nullptr;
        uint32_t number = 0;

        auto operator<=>(const Argument&) const = default;
    };

    const Type* unknown() const { return &unknown_; }
    const Type* numeric(Scalar scalar, uint32_t columns = 1, uint32_t rows = 0, bool rowMajor = false) {
        if (rows != 0 || columns > 4)
            return anyNumeric(scalar, columns, rows, rowMajor);
        const Type*& known = vectors_[static_cast<size_t>(scalar)][columns];
        return known ? known : known = anyNumeric(scalar, columns, 0, false);
    }
    /// The same shape; the type itself if it is not numeric.
    const Type* withScalar(const Type* type, Scalar scalar) {
        return type->is(TypeKind::Numeric) && type->scalar != scalar ? numeric(scalar, type->columns, type->rows)
                                                                     : type;
    }
    const Type* arrayOf(const Type* element, uint32_t count);
    Type& newRecord() { return made_.emplace_back(Type{TypeKind::Record, 0}); }
    /// Null if HLSL has no such type.
    const Type* builtIn(const HashedName& name, std::span<const Argument> arguments);

private:
    const Type* anyNumeric(Scalar scalar, uint32_t columns, uint32_t rows, bool rowMajor);
    const Type* anyBuiltIn(std::string_view name, std::span<const Argument> arguments);

    Type unknown_{.hasUnknownLayout = true};
    Type void_{TypeKind::Void, 0};
    std::deque<Type> made_;
    std::map<uint64_t, const Type*> numerics_;
    std::map<std::pair<std::string_view, const Type*>, const Type*> objects_;
    /// The usual ones again, where they are found at once.
    std::array<std::array<const Type*, 5>, static_cast<size_t>(Scalar::Double) + 1> vectors_ = {};
    NameMap<const Type*> withoutArguments_;
};

} // namespace rootsig::hlsl
