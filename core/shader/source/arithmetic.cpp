#include "core/shader/source/arithmetic.h"

#include "core/base/strings.h"
#include "core/preprocessor/condition.h"

#include <cmath>
#include <utility>

namespace rootsig::hlsl {
namespace {

/// Past this, a double does not hold every whole number.
constexpr double largestExact = 0x1p53;

bool isComparison(std::string_view op) {
    return op == "==" || op == "!=" || op == "<" || op == ">" || op == "<=" || op == ">=";
}

Cell fold(std::string_view op, double a, double b, Scalar scalar) {
    if (kindOf(scalar) != NumberKind::Float) {
        const auto bitsOf = [](double value) { return static_cast<uint64_t>(static_cast<int64_t>(value)); };
        const bool shifts = op == "<<" || op == ">>";
        const std::optional<uint64_t> bits =
            applyOperator(op, bitsOf(a), shifts && bytesOf(scalar) < 8 ? bitsOf(b) & 31 : bitsOf(b));
        if (!bits)
            return {Knowledge::Unsure};
        const bool wraps = bytesOf(scalar) < 8 && scalar != Scalar::IntLiteral;
        return constantAs(wraps ? static_cast<int32_t>(*bits) : static_cast<double>(static_cast<int64_t>(*bits)),
                          scalar);
    }
    if (isComparison(op))
        return Cell::constant(static_cast<double>(*applyOperator(op, a < b ? 0 : a == b ? 1 : 2, 1)));
    switch (op.front()) {
    case '+': return constantAs(a + b, scalar);
    case '-': return constantAs(a - b, scalar);
    case '*': return constantAs(a * b, scalar);
    case '/': return constantAs(a / b, scalar);
    case '%': return constantAs(std::fmod(a, b), scalar);
    default: return {Knowledge::Unsure};
    }
}

/// The result, if one constant operand settles it.
std::optional<double> absorb(std::string_view op, const Cell& left, const Cell& right, Scalar scalar) {
    const bool isUnsigned = kindOf(scalar) == NumberKind::Uint;
    if ((op == "*" || op == "&" || op == "&&") && (left.is(0) || right.is(0)))
        return 0;
    if ((op == "||" || (op == "|" && scalar == Scalar::Bool)) && (left.is(1) || right.is(1)))
        return 1;
    if ((op == "/" || op == "%" || op == "<<" || op == ">>") && left.is(0))
        return 0;
    if (isUnsigned && (((op == "<" || op == ">=") && right.is(0)) || ((op == ">" || op == "<=") && left.is(0))))
        return op.size() - 1;
    return std::nullopt;
}

} // namespace

Cell constantAs(double value, Scalar scalar) {
    const NumberKind kind = kindOf(scalar);
    if (kind == NumberKind::Bool && !std::isnan(value))
        return Cell::constant(value != 0 ? 1 : 0);
    if (!(std::abs(value) < (kind == NumberKind::Float ? 0x1p128 - 0x1p103 : largestExact)))
        return {Knowledge::Unsure};
    if (kind == NumberKind::Float)
        return Cell::constant(scalar == Scalar::Double || scalar == Scalar::FloatLiteral ? value
                                                                                         : static_cast<float>(value));
    const auto whole = static_cast<int64_t>(value);
    if (bytesOf(scalar) == 8 || scalar == Scalar::IntLiteral)
        return whole < 0 && kind == NumberKind::Uint ? Cell{Knowledge::Unsure}
                                                     : Cell::constant(static_cast<double>(whole));
    return kind == NumberKind::Uint ? Cell::constant(static_cast<uint32_t>(whole))
                                    : Cell::constant(static_cast<int32_t>(whole));
}

Value Arithmetic::literal(const PpToken& token) {
    if (token.kind != PpKind::Number)
        return unsure();
    auto& known = literals_[token.text];
    if (!known.first)
        known = readLiteral(token.text);
    return filled(known.first, token.uncertain ? Cell{Knowledge::Unsure} : known.second);
}

std::pair<const Type*, Cell> Arithmetic::readLiteral(std::string_view text) {
    // The lexer takes a swizzle, as in 0.5.xxx, for part of the number.
    uint32_t columns = 1;
    if (const size_t dot = text.rfind('.'); dot != std::string_view::npos && dot + 1 < text.size() &&
                                            text.find_first_not_of("xr", dot + 1) == std::string_view::npos) {
        columns = static_cast<uint32_t>(text.size() - dot - 1);
        text = text.substr(0, dot);
    }
    Scalar scalar = text.find_first_of("uU") == std::string_view::npos ? Scalar::IntLiteral : Scalar::Uint;
    std::optional<double> value = integerOf(text);
    if (!value) {
        const size_t suffix = std::min(text.find_first_of("fFhHlL"), text.size());
        scalar = suffix == text.size()          ? Scalar::FloatLiteral
                 : toLower(text[suffix]) == 'h' ? Scalar::Half
                                                : Scalar::Float;
        value = parseDouble(text.substr(0, suffix));
    } else if (scalar == Scalar::Uint && *value > UINT32_MAX) {
        scalar = Scalar::Uint64;
    }
    return {types_.numeric(scalar, columns), value ? constantAs(*value, scalar) : Cell{Knowledge::Unsure}};
}

Cell Arithmetic::mixAll(std::span<const Cell> cells) {
    Cell all{Knowledge::Unsure};
    NodeId last = 0;
    for (const Cell& cell : cells)
        all = flow_.mix(all, {cell.knowledge, std::exchange(last, cell.node) == cell.node ? 0 : cell.node});
    return all;
}

Cell Arithmetic::truthOf(const Value& value) {
    if (value.cells.empty())
        return {Knowledge::Unsure};
    const Cell& first = value.cells.front();
    return first.isConstant() ? constantAs(first.value, Scalar::Bool) : first;
}

void Arithmetic::convertCells(const Type& type, std::span<Cell> cells) {
    for (const Field& field : type.fields)
        convertCells(*field.type, cells.subspan(field.firstCell, field.type->cells));
    for (size_t first = 0; type.is(TypeKind::Array) && first < cells.size(); first += type.element->cells)
        convertCells(*type.element, cells.subspan(first, type.element->cells));
    for (Cell& cell : type.is(TypeKind::Numeric) ? cells : std::span<Cell>())
        if (cell.isConstant() && cell.value != 0)
            cell = constantAs(cell.value, type.scalar);
}

void Arithmetic::changeType(Value& value, const Type* type) {
    const Type& from = *value.type;
    Cells& cells = value.cells;
    if (from.rows > 1 && type->rows > 0 && type->columns < from.columns && type->rows <= from.rows) {
        for (uint32_t index = 0; index < type->cells; ++index)
            cells[index] = cells[index / type->columns * from.columns + index % type->columns];
    } else if (cells.size() == 1) {
        cells.assign(type->cells, cells.front());
    } else if (cells.size() < type->cells || type->is(TypeKind::Unknown) ||
               type->isSummarised() != from.isSummarised()) {
        const bool areAlike = !cells.empty() && std::ranges::count(cells, cells.front()) == std::ssize(cells);
        cells.assign(type->cells, areAlike ? cells.front() : mixAll(cells));
    }
    cells.resize(type->cells);
    value.type = type;
    convertCells(*type, cells);
}

Value Arithmetic::concatenate(std::span<const Value> parts, const Type* type) {
    if (parts.size() == 1)
        return converted(Value(parts.front()), type);
    Value whole{type};
    for (const Value& part : parts)
        whole.cells.append(part.cells);
    if (whole.cells.size() != type->cells)
        return filled(type, type->is(TypeKind::Array) && whole.cells.size() > type->cells
                                ? Cell{Knowledge::Varying, mixAll(whole.cells).node}
                                : mixAll(whole.cells));
    convertCells(*type, whole.cells);
    return whole;
}

const Type* Arithmetic::commonType(const Type* first, const Type* second) {
    if (!first->is(TypeKind::Numeric) || !second->is(TypeKind::Numeric))
        return first->kind == second->kind ? first : types_.unknown();
    const Type* shape = first->cells == 1 || (second->cells > 1 && second->cells < first->cells) ? second : first;
    const Scalar widest = std::max(first->scalar, second->scalar);
    // Beside a whole number that is no literal, a literal with a point is a float.
    const bool isFloat = widest == Scalar::FloatLiteral &&
                         std::min(first->scalar, second->scalar) != Scalar::IntLiteral &&
                         first->scalar != second->scalar;
    return types_.withScalar(shape, isFloat ? Scalar::Float : widest);
}

Value Arithmetic::unary(std::string_view op, Value operand) {
    const Type* whole = types_.numeric(Scalar::IntLiteral);
    if (op == "~")
        return binary("^", std::move(operand), filled(whole, Cell::constant(-1)));
    return op == "+" ? std::move(operand)
                     : binary(op == "!" ? "==" : "-", filled(whole, Cell::constant(0)), std::move(operand));
}

Cell Arithmetic::binary(std::string_view op, const Cell& left, const Cell& right, Scalar scalar) {
    if (left.isConstant() && right.isConstant())
        return fold(op, left.value, right.value, scalar);
    if (left.isConstant() || right.isConstant())
        if (const std::optional<double> result = absorb(op, left, right, scalar))
            return Cell::constant(*result);
    Cell result = flow_.mix(left, right);
    // An operand that turns out to be constant may wipe the other out.
    const auto isUnsure = [](const Cell& cell) {
        return cell.knowledge == Knowledge::Unsure || cell.knowledge == Knowledge::Undefined;
    };
    if ((isUnsure(left) || isUnsure(right)) && (op == "*" || op == "&" || op == "&&" || op == "||"))
        result = {Knowledge::Unsure, flow_.graph.weak(result.node)};
    return result;
}

Value Arithmetic::binary(std::string_view op, Value&& left, Value&& right) {
    const Type* type = commonType(left.type, right.type);
    if (op == "&&" || op == "||")
        type = types_.withScalar(type, Scalar::Bool);
    else if (type->scalar == Scalar::Bool && op != "|" && op != "&")
        type = types_.withScalar(type, Scalar::Int);
    else if ((op == "<<" || op == ">>") && left.type->is(TypeKind::Numeric) && left.type->scalar > Scalar::IntLiteral)
        type = types_.withScalar(type, left.type->scalar);
    convert(left, type);
    convert(right, type);
    Cell last;
    for (size_t index = 0; index < left.cells.size(); ++index) {
        Cell& cell = left.cells[index];
        // The components of a vector often share all that they depend on.
        const bool repeats = index > 0 && cell == last && right.cells[index] == right.cells[index - 1];
        last = cell;
        cell = repeats ? left.cells[index - 1] : binary(op, cell, right.cells[index], type->scalar);
    }
    left.type = isComparison(op) ? types_.withScalar(type, Scalar::Bool) : type;
    return std::move(left);
}

Value Arithmetic::select(Value condition, Value first, Value second) {
    const Type* type = commonType(first.type, second.type);
    if (type->cells == 1 && condition.type->is(TypeKind::Numeric))
        type = type->is(TypeKind::Numeric) ? types_.withScalar(condition.type, type->scalar) : type;
    convert(first, type);
    convert(second, type);
    if (condition.cells.size() < first.cells.size())
        condition.cells.assign(first.cells.size(),
                               condition.cells.size() == 1 ? truthOf(condition) : mixAll(condition.cells));
    for (size_t index = 0; index < first.cells.size(); ++index) {
        const Cell& test = condition.cells[index];
        Cell& cell = first.cells[index];
        if (test.is(0))
            cell = second.cells[index];
        if (test.isConstant() || cell == second.cells[index])
            continue;
        cell = flow_.mix(flow_.mix(cell, second.cells[index]), test);
        if (test.knowledge != Knowledge::Varying)
            cell = {Knowledge::Unsure, flow_.graph.weak(cell.node)};
    }
    return first;
}

} // namespace rootsig::hlsl
