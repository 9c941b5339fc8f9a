#pragma once

#include "core/analysis/analysis.h"
#include "core/model/conversion.h"
#include "core/model/steps.h"

/// What the user's actions mean, as steps. None of these touches text.
namespace rootsig::gesture {

using Selection = std::optional<ElementPath>;

/// Adds a new element near the selection, on the next free register. A range outside any table brings its own.
Gesture add(const Signature& signature, const Selection& selection, ElementKind kind);

/// A copy after the original, on free registers.
Result<Gesture> duplicate(const Signature& signature, const ElementPath& path);

Gesture remove(const Signature& signature, const ElementPath& path);

/// `to` is a place to insert at.
Result<Gesture> move(const Signature& signature, const ElementPath& from, const ElementPath& to);

/// One place up or down. A range at the end of its table goes on to the next table that can take it.
Result<Gesture> shift(const Signature& signature, const ElementPath& path, bool down);

Gesture setField(const ElementPath& path, Field field, std::optional<uint32_t> value);

/// Between the root descriptor kinds, or between the range kinds.
Gesture changeKind(const Signature& signature, const ElementPath& path, ElementKind kind);

/// Inserts the elements of signature text near the selection, moving those that clash to free registers.
Result<Gesture> paste(const Signature& signature, const Selection& selection, const std::string& text);

struct DialectChange {
    Gesture gesture;
    std::vector<Loss> losses;
};

/// Keeps the meaning as far as the target can say it, and respells what its compiler would read differently.
DialectChange changeDialect(const FoundSignature& found, Dialect target);

} // namespace rootsig::gesture
