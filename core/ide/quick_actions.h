#pragma once

#include "core/base/text_edit.h"
#include "core/ide/snapshot.h"

namespace rootsig {

/// A fix or a refactoring that has yet to be planned. It points into the snapshot.
struct QuickAction {
    Action action;
    /// Nothing for an action that writes a new signature.
    std::optional<size_t> signature = {};
    /// The one that it mends.
    const Diagnostic* problem = nullptr;
    bool isRefactoring = false;
};

/// The fixes for the problems at and around a selection, what the shaders need as a whole, then refactorings.
std::vector<QuickAction> quickActionsAt(const Snapshot& snapshot, Span selection);

/// The snapshot may be another of the same text. `cautions` has all that the user should know first, and `others` the
/// edits to further files.
Result<FileEdits> planQuickAction(const Snapshot& snapshot, const QuickAction& quick);

/// What the fixes that leave no choice do to the document.
TextEdits certainFixesOf(const Snapshot& snapshot);

} // namespace rootsig
