#pragma once

#include "core/model/front_end.h"

namespace rootsig {

/// A statement of C++ that gives an element some of its values.
struct CppStretch {
    ElementPath path;
    Span statement;
    /// From the first of the element's own values in it to the last. One list in braces may hold many elements.
    Span values;
};

/// Those in one file, in the order of the elements. None for a signature in another form.
std::vector<CppStretch> cppStretchesOf(const ReadSignature& signature, const SourceFile& file);

/// Where the function that builds the signature first sets an element. Nothing for another form or file.
std::optional<Span> firstStatementOf(const ReadSignature& signature, const SourceFile& file);

/// The offset is in the body of the function that builds the signature.
bool isInBuilder(const ReadSignature& signature, const SourceFile& file, size_t offset);

} // namespace rootsig
