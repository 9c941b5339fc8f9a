#pragma once

#include "core/evaluator/evaluator.h"
#include "core/model/signature.h"

namespace rootsig::cpp {

struct ElementSource;

/// The parameters, the static samplers, or a table's ranges.
struct ListSource {
    /// The record that holds the count and the pointer, and their names in it.
    Operand owner;
    std::string countMember = {};
    std::string pointerMember = {};
    Value count = {};
    Value pointer = {};
    /// What the pointer is declared to point at.
    const Type* type = nullptr;
    std::vector<ElementSource> items;
    /// If there may be more than `items`, the count, pointer or type that hides them.
    std::optional<Value> obstacle = {};
};

struct ElementSource {
    Operand place = {};
    /// Nothing if `type` does not tell.
    std::optional<ElementKind> kind = {};
    /// Its ParameterType or RangeType.
    Value type = {};
    std::map<Field, Value> fields = {};
    ListSource ranges;
};

/// What a description held at one moment, with the origin of each value.
struct Description {
    /// As it is serialized, which may be lower than it is written.
    Version version = Version::V1_0;
    /// A `Version` member that is not known.
    std::optional<Value> unknownVersion = {};
    ElementSource flags;
    ListSource parameters;
    ListSource samplers;

    /// Of every field, type, count and pointer.
    void forEachValue(const std::function<void(const Value&)>& visit) const;
    /// All of it comes from a caller, as in a helper that serializes whatever it is given.
    bool isWhollyUnknown() const;
};

/// A number as a field holds it.
uint32_t bitsOf(const Value& number);
/// The record, if the operand is a description or points at one.
std::optional<Operand> descriptionIn(const Operand& operand, Evaluator& evaluator);
Description readDescription(const Operand& record, Version highest, Evaluator& evaluator);

} // namespace rootsig::cpp
