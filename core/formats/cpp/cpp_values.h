#pragma once

#include "core/model/signature.h"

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
/// `leading`, and those of the fields that the version has. For a helper, without the last ones where they are its
/// defaults, which are the language's.
std::vector<std::string> cppValues(const Element& element, Fields fields, Dialect dialect, bool forHelper,
                                   std::vector<std::string> leading);
std::string cppRecordName(ElementKind kind, Version version, bool isHelper);

} // namespace rootsig
