#pragma once

#include "core/ide/snapshot.h"
#include "core/text/source_map.h"

namespace rootsig {

struct Completion {
    std::string label;
    std::string insertion;
    /// Goes after the cursor.
    std::string closing = {};
    std::string_view help = {};
};

struct Completions {
    /// The word around the cursor in the signature string, which a completion replaces.
    Span word;
    std::vector<Completion> items = {};
    /// Its part before the cursor, in lower case.
    std::string typed = {};
};

/// What the dialect allows at a position of the signature string, whatever has been typed of it.
Completions completeAt(const SignatureText& source, const ParsedSignature& parsed, size_t offset);

/// The completions at an offset of the file that hold what was typed, those that start with it first. While typing,
/// there are none where the user is unlikely to want them. A macro gets them from its first word on, before it is a
/// signature. `shown` is as for `signatureAt`.
Completions suggestAt(const Snapshot& snapshot, size_t offset, bool whileTyping, const FoundSignature* shown = nullptr);

struct Help {
    std::string title;
    std::string text;
};

std::optional<Help> helpAt(const SignatureText& source, const ParsedSignature& parsed, size_t offset);

/// The problems at an offset of the document, then what the word there means.
std::vector<Help> hoverAt(const Snapshot& snapshot, size_t offset);

/// A field's meaning, default and allowed range in a few sentences.
std::string helpFor(ElementKind kind, Field field, Dialect dialect);

} // namespace rootsig
