#pragma once

#include "core/ide/snapshot.h"

namespace rootsig {

/// The signature whose text or declaration is at the offset; null if none is. A fragment is part of several: `shown`
/// keeps it, and otherwise a whole one gets it.
const FoundSignature* signatureAt(const Analysis& analysis, size_t offset, const FoundSignature* shown = nullptr);

/// The innermost element at a cursor in a file, or else the nearest one that begins or ends on the cursor's line.
std::optional<ElementPath> elementAt(const FoundSignature& found, const SourceFile& file, size_t offset);

/// The text of an element in a file: in C++, each statement that sets it, or its share of one that sets others too.
std::vector<Span> spansOf(const FoundSignature& found, const ElementPath& path, const SourceFile& file);

/// The UTF-16 positions to mark for a span. An empty one gets the next character, or at a line's end the last.
std::pair<int, int> markedRange(const Snapshot& snapshot, Span span);

/// Where the text shows a problem. A misfit that stands in another file shows at the signature and the first use.
std::vector<Span> markedSpans(const Snapshot& snapshot, const Diagnostic& problem);

/// The problems whose marks the offset touches, the narrowest first.
std::vector<const Diagnostic*> problemsAt(const Snapshot& snapshot, size_t offset);

} // namespace rootsig
