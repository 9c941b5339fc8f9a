#pragma once

#include "core/model/schema.h"

namespace rootsig {

struct Enumeration {
    std::string_view type;
    std::string_view prefix;
};

/// For a field that holds a choice or flags.
Enumeration enumerationOf(Field field);

struct ParameterSpelling {
    std::string_view type;
    std::string_view member;
    std::string_view helper;
};

ParameterSpelling spellingOf(ElementKind parameter);
/// The enumerator for a parameter's or a range's type.
std::string cppKind(ElementKind kind);
/// The way to a field from its element's record, such as "Constants.RegisterSpace".
std::string memberOf(ElementKind kind, Field field);
/// What d3dx12.h's helper takes, after a range's type or a table's ranges.
Fields helperArgumentsOf(ElementKind kind);

/// The expression for a field's value, in the names of d3d12.h.
std::string cppValue(Field field, uint32_t value);

} // namespace rootsig
