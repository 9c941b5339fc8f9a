#pragma once

#include "core/ide/assist.h"

/// Between a shader's variable, the element that feeds it, and the call that sets that element.
namespace rootsig {

/// Nothing if the signature has no such root index.
std::optional<ElementPath> pathOfParameter(const Signature& signature, size_t rootIndex);

/// From a variable or a call to its element, from an element to its variables, and from a macro's name in a signature
/// to the macro.
std::vector<Place> definitionsAt(const Snapshot& snapshot, size_t offset);

/// Whether `referencesAt` has anything to look for.
bool hasReferencesAt(const Snapshot& snapshot, size_t offset);

/// The element that is at the offset, or that the variable or call there leads to; then its variables and calls. In
/// `others`, those of the same text and of its twins.
std::vector<Place> referencesAt(const Snapshot& snapshot, size_t offset, std::span<const SnapshotPtr> others,
                                bool withElements);

/// What the word, variable or binding call at the offset means. Unlike `hoverAt`, it leaves out the problems there.
std::vector<Help> meaningsAt(const Snapshot& snapshot, size_t offset);

/// The signature at the offset or of what is there, or else the nearest; null if there is none. With it, the element.
std::pair<const FoundSignature*, std::optional<ElementPath>> subjectNear(const Snapshot& snapshot, size_t offset);

} // namespace rootsig
