#pragma once

#include "core/model/schema.h"

#include <array>
#include <compare>
#include <map>

namespace rootsig {

/// One item of a signature, or one range of a table.
class Element {
public:
    explicit Element(ElementKind elementKind) : kind(elementKind) {}

    bool isWritten(Field field) const { return (written_ & bitOf(field)) != 0; }
    std::optional<uint32_t> written(Field field) const;
    /// The written value, or the schema's default.
    uint32_t get(Field field) const;
    /// Nothing makes the field unwritten.
    Element& set(Field field, std::optional<uint32_t> value);

    /// The source does not settle the field, so `get` gives only a stand-in.
    bool isUnknown(Field field) const { return (unknown_ & bitOf(field)) != 0; }
    bool hasUnknowns() const { return unknown_ != 0; }
    void setUnknown(Field field);

    bool operator==(const Element&) const = default;

    ElementKind kind;
    /// The source does not settle what is here, or whether anything is. All its fields are unknown too.
    bool isKindUnknown = false;
    std::vector<Element> ranges;

private:
    static uint32_t bitOf(Field field) { return 1U << static_cast<unsigned>(field); }

    std::array<uint32_t, fieldCount> values_{};
    uint32_t written_ = 0;
    uint32_t unknown_ = 0;
};

/// Names an element, or a range of the table at `element`. Also names a place to insert at.
struct ElementPath {
    size_t element = 0;
    std::optional<size_t> range = {};

    /// The position within its own list.
    size_t index() const { return range.value_or(element); }
    ElementPath sibling(size_t index) const { return range ? ElementPath{element, index} : ElementPath{index}; }
    ElementPath root() const { return {element}; }
    auto operator<=>(const ElementPath&) const = default;
};

/// The model, the syntax tree and the field places all nest the same way.
template <typename Nodes>
auto& siblingsAt(Nodes& nodes, const ElementPath& path) {
    return path.range ? nodes[path.element].ranges : nodes;
}

template <typename Nodes>
auto& nodeAt(Nodes& nodes, const ElementPath& path) {
    return siblingsAt(nodes, path)[path.index()];
}

/// Calls `visit(node, path)` for every element and range, in text order.
template <typename Nodes, typename Visit>
void forEachNode(Nodes& nodes, Visit visit) {
    for (size_t element = 0; element < nodes.size(); ++element) {
        visit(nodes[element], ElementPath{element});
        for (size_t range = 0; range < nodes[element].ranges.size(); ++range)
            visit(nodes[element].ranges[range], ElementPath{element, range});
    }
}

struct Signature {
    Dialect dialect;
    std::vector<Element> elements;
    /// Root flags that the text gets from where it stands: a LocalRootSignature needs no flag of its own.
    uint32_t contextFlags = 0;
    /// A local signature whose shaders are known to be the nodes of a work graph. No text or blob of it says so.
    bool isForNodes = false;

    const Element& at(const ElementPath& path) const { return nodeAt(elements, path); }
    bool contains(const ElementPath& path) const;
    std::optional<size_t> rootFlagsIndex() const;
    uint32_t rootFlags() const;
    bool hasUnknowns() const;
    /// Compares what is written, whichever shaders it is for.
    bool operator==(const Signature& other) const;
};

/// The signature with its context flags written out, so that it means the same anywhere.
Signature standalone(Signature signature);

/// The flags field of a root descriptor or range.
std::optional<Field> volatilityFieldOf(ElementKind kind);

/// The flags that a root descriptor or range has when it states none.
uint32_t impliedVolatility(ElementKind kind, Version version);

/// What the element promises: its own flags, with the default data flag where it names none.
uint32_t effectiveVolatility(const Element& element, Version version);

/// What the dialect's compiler stores for the field when the text leaves it out.
uint32_t storedDefault(ElementKind kind, Field field, Dialect dialect);
uint32_t storedValue(const Element& element, Field field, Dialect dialect);

/// Sets a value read from a blob or metadata, leaving it unwritten where the dialect stores that anyway.
void setStored(Element& element, Field field, uint32_t value, Dialect dialect);

/// The same stored values, written for another compiler.
Signature withCompiler(const Signature& signature, Compiler compiler);

/// Words to print as comments beside elements.
using Remarks = std::map<ElementPath, std::string>;

} // namespace rootsig
