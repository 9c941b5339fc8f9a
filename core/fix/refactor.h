#pragma once

#include "core/analysis/found_signature.h"
#include "core/edit/steps.h"

namespace rootsig {

enum class RefactoringKind : uint8_t {
    DescriptorToTable,
    TableToDescriptor,
    ConstantsToCbv,
    CbvToConstants,
    MergeTables,
    SplitTable,
    SamplersToStatic,
    WriteDefaults,
    DropDefaults,
};

struct RefactoringRequest {
    RefactoringKind kind = RefactoringKind::WriteDefaults;
    /// The selection. Without one, defaults are written or dropped throughout.
    std::optional<ElementPath> path = {};
    /// For CbvToConstants: the size of the buffer in DWORDs, which a signature does not know.
    uint32_t constantCount = 4;
    /// For MergeTables: the element to take in; by default the next table that fits.
    std::optional<size_t> otherTable = {};
};

struct Refactoring {
    Gesture gesture;
    uint64_t costBefore = 0;
    uint64_t costAfter = 0;
    /// What calling code must do differently, a sentence each.
    std::vector<std::string> callChanges = {};
    /// What the signature cannot check; may be empty.
    std::string_view caveat = {};

    /// "7 -> 6 DWORDs (-1)".
    std::string describeCost() const;
};

std::string_view titleOf(RefactoringKind kind);

/// The refactorings to offer for a selection. `refactor` may still refuse them.
std::vector<RefactoringKind> refactoringsFor(const Signature& signature, const std::optional<ElementPath>& selection);

/// Keeps the set of bound registers and adds no error, or says why that cannot be done.
Result<Refactoring> refactor(const FoundSignature& found, const RefactoringRequest& request);

} // namespace rootsig
