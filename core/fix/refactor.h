#pragma once

#include "core/analysis/found_signature.h"
#include "core/model/steps.h"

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

std::string_view titleOf(RefactoringKind kind);

/// The refactorings to offer for a selection. `refactor` may still refuse them.
std::vector<RefactoringKind> refactoringsFor(const Signature& signature, const std::optional<ElementPath>& selection);
/// Less those that are about signature text, where there is none, and those that would copy an unknown value.
std::vector<RefactoringKind> refactoringsFor(const FoundSignature& found, const std::optional<ElementPath>& selection);

/// Keeps the set of bound registers and adds no error, or says why that cannot be done. Its
/// consequences, if it has any, are the cost, what calling code must do differently, and what no signature can check.
Result<Action> refactor(const FoundSignature& found, const RefactoringRequest& request);

} // namespace rootsig
