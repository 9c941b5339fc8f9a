#include "core/shader/source/interpreter.h"

#include "core/base/strings.h"

#include <utility>

namespace rootsig::hlsl {
namespace {

using Kind = Operand::Kind;

/// What "xzy", "_m00_m11" or "_11_22" names; empty if the type has no such cells.
Swizzle readSwizzle(std::string_view letters, const Type& type) {
    Swizzle swizzle;
    for (size_t at = 0; at < letters.size();) {
        constexpr std::string_view components = "xyzwrgba";
        size_t cell = SIZE_MAX;
        if (const auto found = std::ranges::find(components, letters[at]); found != components.end()) {
            cell = static_cast<size_t>(found - components.begin()) % 4;
            ++at;
        } else if (const bool fromZero = letters.substr(at).starts_with("_m");
                   at + (fromZero ? 4 : 3) <= letters.size()) {
            at += fromZero ? 4 : 3;
            const auto number = [&](char digit) { return static_cast<size_t>(digit - (fromZero ? '0' : '1')); };
            cell = number(letters[at - 2]) * type.columns + number(letters[at - 1]);
        }
        if (cell >= std::min(type.cells, 16U) || swizzle.size == swizzle.cells.size())
            return {};
        swizzle.cells[swizzle.size++] = static_cast<uint8_t>(cell);
    }
    return swizzle;
}

/// Where a cell of a vector or matrix lies in a constant buffer.
uint32_t offsetOfCell(const Type& type, uint32_t cell) {
    const uint32_t row = cell / type.columns;
    const uint32_t column = cell % type.columns;
    const uint32_t size = bytesOf(type.scalar);
    const bool byColumn = type.rows != 0 && !type.rowMajor;
    const uint32_t stride = ((byColumn ? type.rows : type.columns) * size + 15) / 16 * 16;
    return byColumn ? column * stride + row * size : row * stride + column * size;
}

} // namespace

Cell Interpreter::accessOf(uint32_t resource, const PpToken& token) {
    const NodeId node = flow_.graph.access({resource, &token}, 0);
    return {Knowledge::Varying, token.uncertain ? flow_.graph.weak(node) : node, resource + 1.0};
}

void Interpreter::loadConstants(const Operand& from, const Type& type, uint32_t offset, Cells& cells) {
    for (const Field& field : type.fields)
        loadConstants(from, *field.type, offset + field.offset, cells);
    if (type.is(TypeKind::Array)) {
        const uint32_t count = type.element->cells == 0 ? 0 : type.cells / type.element->cells;
        for (uint32_t index = 0; index < count; ++index)
            loadConstants(from, *type.element, offset + index * type.stride(), cells);
    }
    if (type.is(TypeKind::Record) || type.is(TypeKind::Array))
        return;
    for (uint32_t cell = 0; cell < type.cells; ++cell) {
        Access access{static_cast<uint32_t>(std::max(from.handle.value, 1.0) - 1), from.token};
        access.dynamicallyIndexed = from.dynamicallyIndexed;
        if (type.is(TypeKind::Numeric) && !from.dynamicallyIndexed)
            access.dwordsRead = (offset + offsetOfCell(type, cell) + bytesOf(type.scalar) + 3) / 4;
        cells.push_back({Knowledge::Varying,
                         from.handle.value == 0 ? from.handle.node : flow_.graph.access(access, from.handle.node)});
    }
}

void Interpreter::loadVariable(const Operand& from, Cells& cells) {
    const bool isIndexed = !from.handle.isConstant();
    cells.reserve(from.type->cells);
    for (size_t index = 0; index < from.type->cells; ++index) {
        const auto cell = static_cast<Address>(from.swizzle.cellAt(index));
        const Cell& first = flow_.read(from.start + cell);
        Cell held = first;
        for (const Address other : from.alternatives)
            held = flow_.either(held, flow_.read(other + cell));
        if (isIndexed && !held.isConstant())
            held = flow_.indexed({held.knowledge, held.node, first.value}, from.handle);
        cells.push_back(held);
    }
}

Value Interpreter::load(const Operand& operand) {
    const uint32_t count = operand.type->cells;
    steps_ += count / 8;
    Value value{operand.type};
    if (operand.kind == Kind::Value)
        value.cells.append(operand.cells);
    else if (operand.kind == Kind::Constants)
        loadConstants(operand, *operand.type, static_cast<uint32_t>(operand.start), value.cells);
    else if (operand.kind != Kind::Variable)
        value.cells.assign(count, {Knowledge::Varying, operand.handle.node});
    else if (operand.swizzle.size == 0 && operand.alternatives.empty() && operand.handle.isConstant())
        flow_.read(operand.start, count, value.cells);
    else
        loadVariable(operand, value.cells);
    return value;
}

void Interpreter::store(const Operand& target, Value&& value) {
    if (target.kind == Kind::Element)
        flow_.keep(flow_.graph.both(target.handle.node, arithmetic_.mixAll(value.cells).node));
    if (target.kind == Kind::Shared)
        flow_.graph.extend(static_cast<NodeId>(target.start),
                           flow_.graph.both(flow_.graph.both(target.handle.node, flow_.control()),
                                            arithmetic_.mixAll(value.cells).node));
    if (target.kind != Kind::Variable)
        return;
    arithmetic_.convert(value, target.type);
    const bool adds = target.isShared || !target.alternatives.empty();
    for (size_t index = 0; index < value.cells.size(); ++index) {
        const auto write = [&](Address start) {
            const Address address = start + static_cast<Address>(target.swizzle.cellAt(index));
            const Cell& stored = value.cells[index];
            const bool replaces = !adds || flow_.read(address) == stored;
            flow_.write(address, replaces ? stored : flow_.mix(flow_.mix(flow_.read(address), stored), target.handle));
        };
        write(target.start);
        std::ranges::for_each(target.alternatives, write);
    }
}

void Interpreter::takePart(Operand& whole, const Type* type, uint32_t firstCell, uint32_t offset) {
    if (whole.swizzle.size != 0)
        whole.swizzle = {{whole.swizzle.cells[firstCell]}, 1};
    else if (whole.kind == Kind::Value)
        whole.cells = Cells(std::span(whole.cells).subspan(firstCell, type->cells));
    else if (whole.kind == Kind::Constants)
        whole.start += offset;
    else if (whole.kind == Kind::Variable) {
        whole.start += firstCell;
        for (Address& other : whole.alternatives)
            other += firstCell;
    }
    whole.type = type;
}

void Interpreter::forgetType(Operand& operand) {
    operand = operandOf(arithmetic_.converted(load(operand), types_.unknown()));
}

void Interpreter::takeSwizzle(Operand& whole, std::string_view letters) {
    Swizzle swizzle = readSwizzle(letters, *whole.type);
    if (swizzle.size == 0)
        return forgetType(whole);
    const std::span<uint8_t> cells = std::span(swizzle.cells).first(swizzle.size);
    const Type* type = types_.numeric(whole.type->scalar, swizzle.size);
    if (whole.kind == Kind::Value || whole.kind == Kind::Constants) {
        const Value all = load(whole);
        whole = operandOf(Value{type});
        for (const uint8_t cell : cells)
            whole.cells.push_back(all.cells[cell]);
        return;
    }
    for (uint8_t& cell : cells)
        cell = static_cast<uint8_t>(whole.swizzle.cellAt(cell));
    whole.swizzle = swizzle;
    whole.type = type;
}

void Interpreter::takeMember(Operand& whole, const PpToken& name) {
    const Type& type = *whole.type;
    if (type.is(TypeKind::Numeric)) {
        takeSwizzle(whole, name.text);
    } else if (type.shape == ResourceShape::ConstantBuffer || type.shape == ResourceShape::TextureBuffer) {
        whole = {Kind::Constants, type.element, load(whole).cells.front(), &name};
        takeMember(whole, name);
    } else if (type.is(TypeKind::Resource)) {
        // "mips" and "sample" take one index more than the texture does.
        whole = operandOf(Value{types_.arrayOf(&type, unbounded), {load(whole).cells.front()}});
    } else if (const Field* field = type.field(name.text)) {
        takePart(whole, field->type, field->firstCell, field->offset);
    } else if (Symbol* shared = type.members ? Program::findMember(name.text, *type.members) : nullptr) {
        whole = operandOf(*shared, name);
    } else if (type.is(TypeKind::Unknown)) {
        whole.isShared = true;
    } else {
        forgetType(whole);
    }
}

void Interpreter::takeAnyElement(Operand& whole, const Type* type, const Cell& index) {
    const uint32_t count = type->cells == 0 ? 1 : whole.type->cells / type->cells;
    steps_ += size_t{count} * (whole.alternatives.size() + 1) / 8;
    if (whole.kind == Kind::Value || whole.swizzle.size != 0) {
        const Value all = load(whole);
        Value any{type, Cells(std::span(all.cells).first(type->cells))};
        for (size_t cell = 0; cell < all.cells.size(); ++cell)
            any.cells[cell % type->cells] = flow_.either(any.cells[cell % type->cells], all.cells[cell]);
        for (size_t cell = 0; cell < any.cells.size(); ++cell)
            if (!any.cells[cell].isConstant())
                any.cells[cell] =
                    flow_.indexed({any.cells[cell].knowledge, any.cells[cell].node, all.cells[cell].value}, index);
        whole = operandOf(std::move(any));
        return;
    }
    if (whole.kind == Kind::Variable) {
        std::vector<Address> starts = std::exchange(whole.alternatives, {});
        starts.push_back(whole.start);
        for (const Address start : starts)
            for (uint32_t each = start == whole.start ? 1 : 0; each < count; ++each)
                whole.alternatives.push_back(start + Address{each} * type->cells);
        whole.isShared = true;
    }
    whole.handle = flow_.indexed(whole.handle, index);
    whole.dynamicallyIndexed |= index.knowledge == Knowledge::Varying && whole.type->is(TypeKind::Array);
    whole.type = type;
}

void Interpreter::takeElement(Operand& whole, const Value& index, const PpToken& token) {
    const Type& type = *whole.type;
    const Cell at = index.cells.size() == 1 ? index.cells.front() : arithmetic_.mixAll(index.cells);
    if (type.is(TypeKind::Resource) || type.is(TypeKind::Object)) {
        const Cell handle = flow_.mix(load(whole).cells.front(), at);
        whole = {Kind::Element, type.element, handle, &token};
        return;
    }
    if (!type.is(TypeKind::Array) && !type.is(TypeKind::Numeric)) {
        if (!type.is(TypeKind::Unknown))
            forgetType(whole);
        // It may be a resource from a heap, so that a store to it counts.
        if (whole.kind == Kind::Value && whole.cells.front().value > 0 && !whole.cells.front().isConstant())
            whole = {Kind::Element, &type, flow_.mix(whole.cells.front(), at)};
        else
            takeAnyElement(whole, types_.unknown(), at);
        return;
    }
    const bool isArray = type.is(TypeKind::Array);
    const Type* inner = isArray ? type.element : types_.numeric(type.scalar, type.rows == 0 ? 1 : type.columns);
    const bool isFixed =
        at.isConstant() && at.value >= 0 && at.value < (isArray ? type.count : type.cells / inner->cells);
    const auto number = static_cast<uint32_t>(isFixed ? at.value : 0);
    if (whole.kind == Kind::Constants && !isArray)
        whole = operandOf(load(whole));
    if (!isFixed || (type.isSummarised() && whole.kind != Kind::Constants))
        return takeAnyElement(whole, inner, at);
    takePart(whole, inner, number * inner->cells, isArray ? number * type.stride() : 0);
}

void Interpreter::fillResources(const Type& type, uint32_t& resource, const PpToken& token, std::span<Cell> cells) {
    if (type.is(TypeKind::Resource))
        cells.front() = accessOf(resource++, token);
    for (const Field& field : type.fields)
        if (field.type->holdsResource)
            fillResources(*field.type, resource, token, cells.subspan(field.firstCell, field.type->cells));
    if (!type.is(TypeKind::Array))
        return;
    // An array's elements are one resource.
    fillResources(*type.element, resource, token, cells.first(type.element->cells));
    for (size_t cell = type.element->cells; cell < cells.size(); ++cell)
        cells[cell] = cells[cell - type.element->cells];
}

Operand Interpreter::uniformOf(const Symbol& symbol, const PpToken& token) {
    Operand constants(Kind::Constants, symbol.type, Cell::constant(0), &token);
    constants.start = symbol.offset;
    if (symbol.type->bytes != 0 || !symbol.type->holdsResource)
        constants.handle = accessOf(symbol.buffer, token);
    if (!symbol.type->holdsResource)
        return constants;
    Value value = load(constants);
    uint32_t resource = symbol.firstResource;
    fillResources(*symbol.type, resource, token, value.cells);
    return operandOf(std::move(value));
}

Operand Interpreter::staticOf(Symbol& symbol, bool seesLocals) {
    const auto [known, isNew] = statics_.try_emplace(&symbol, arithmetic_.unsure());
    Operand& variable = known->second;
    if (!isNew)
        return variable;
    const code::Declaration& declaration = *symbol.declaration;
    if (declaration.has("groupshared")) {
        const NodeId all = flow_.graph.open(0);
        variable = {Kind::Shared, program_.typeOf(symbol), {Knowledge::Varying, all}};
        variable.start = all;
        return variable;
    }
    Frame own{nullptr, symbol.scope, seesLocals ? frame_->firstLocal : locals_.size()};
    Frame* const outer = std::exchange(frame_, &own);
    const Type* type = program_.typeOf(symbol);
    const Value value = declaration.initializer ? initialValue(declaration.initializer, type)
                                                : Arithmetic::filled(type, Cell::constant(0));
    frame_ = outer;
    return variable = {value.type, flow_.addStatic(value.cells)};
}

Operand Interpreter::operandOf(Symbol& symbol, const PpToken& token) {
    if (symbol.kind == SymbolKind::Uniform)
        return uniformOf(symbol, token);
    if (symbol.kind == SymbolKind::Static)
        return staticOf(symbol);
    if (symbol.kind != SymbolKind::Constant)
        return operandOf(arithmetic_.unsure());
    return operandOf(
        Arithmetic::filled(symbol.type, symbol.value ? Cell::constant(*symbol.value) : Cell{Knowledge::Unsure}));
}

} // namespace rootsig::hlsl
