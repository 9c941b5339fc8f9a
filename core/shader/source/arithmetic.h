#pragma once

#include "core/shader/source/flow.h"
#include "core/shader/source/types.h"

namespace rootsig::hlsl {

struct Value {
    const Type* type = nullptr;
    Cells cells = {};
};

/// HLSL's conversions and operators on cells, folding constants as a compiler does.
class Arithmetic {
public:
    Arithmetic(Types& types, Flow& flow) : types_(types), flow_(flow) {}

    Value literal(const PpToken& token);
    static Value filled(const Type* type, const Cell& cell) { return {type, Cells(type->cells, cell)}; }
    Value unsure() const { return filled(types_.unknown(), {Knowledge::Unsure}); }
    /// One cell that depends on all of them.
    Cell mixAll(std::span<const Cell> cells);
    Cell truthOf(const Value& value);

    /// Casts too: what is too long is cut, and one cell fills all.
    void convert(Value& value, const Type* type) {
        if (value.type != type)
            changeType(value, type);
    }
    Value converted(Value&& value, const Type* type) {
        convert(value, type);
        return std::move(value);
    }
    /// A constructor, or a list in braces.
    Value concatenate(std::span<const Value> parts, const Type* type);
    /// The type that an operator brings both to.
    const Type* commonType(const Type* first, const Type* second);

    Value unary(std::string_view op, Value operand);
    Value binary(std::string_view op, Value&& left, Value&& right);
    Cell binary(std::string_view op, const Cell& left, const Cell& right, Scalar scalar);
    Value select(Value condition, Value first, Value second);

private:
    std::pair<const Type*, Cell> readLiteral(std::string_view text);
    void changeType(Value& value, const Type* type);
    void convertCells(const Type& type, std::span<Cell> cells);

    Types& types_;
    Flow& flow_;
    /// By their text, with one of their cells.
    NameMap<std::pair<const Type*, Cell>> literals_;
};

/// The constant as that type holds it; unsure if it cannot be told.
Cell constantAs(double value, Scalar scalar);

} // namespace rootsig::hlsl
