#pragma once

#include "core/formats/cpp/writer/code_edits.h"
#include "core/model/signature.h"

/// The code for a new element.
namespace rootsig::cpp {

struct CodeStyle {
    Dialect dialect;
    /// It uses d3dx12.h's classes.
    bool hasHelpers = false;
    bool isDesignated = false;
};

/// The record's name for an element of this kind.
std::string recordNameOf(ElementKind kind, const CodeStyle& style);
/// An item for a list in braces. `ranges` names the array that a table's are in.
std::string initializerFor(const Element& element, const CodeStyle& style, const std::string& ranges = {});
/// Those that set the record which `name` gives.
Texts statementsFor(const Element& element, const CodeStyle& style, const std::string& name,
                    const std::string& ranges = {});

} // namespace rootsig::cpp
