#pragma once

#include "core/model/variable.h"
#include "core/text/printer.h"

namespace rootsig {

struct GeneratedName {
    /// Starts with a capital, so it is no keyword and none of the generated code's own names.
    std::string identifier;
    /// The same with its stage, which stays when another stage's element takes the same register. May be empty.
    std::string alias = {};
};

struct VariableName : GeneratedName {
    Binding binding;
};

struct ElementName : GeneratedName {
    /// For a range, the variables in it that its own name does not stand for.
    std::vector<VariableName> variables = {};
};

using ElementNames = std::map<ElementPath, ElementName>;

/// A C++ identifier for every element and range but the root flags, unique in its namespace. It follows from the
/// element alone, unless another one claims it too.
ElementNames nameElements(const Signature& signature, const Remarks& remarks = {},
                          std::span<const Variable> variables = {});

/// The namespace of the generated code. It differs from the signature's name, which may be a macro in C++ too.
std::string namespaceFor(std::string_view signatureName);

} // namespace rootsig
