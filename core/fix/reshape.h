#pragma once

#include "core/base/result.h"
#include "core/fix/draft.h"

#include <functional>

/// The changes of shape behind refactorings and fixes. Each keeps the bound registers, and expects a path to an
/// element of the kind that it names.
namespace rootsig::reshape {

void descriptorToTable(Draft& draft, const ElementPath& descriptor);
Result<void> tableToDescriptor(Draft& draft, size_t table);
void constantsToCbv(Draft& draft, const ElementPath& constants);
void cbvToConstants(Draft& draft, const ElementPath& cbv, uint32_t count);

/// The ranges of `second` go behind all the slots of `first`.
Result<void> mergeTables(Draft& draft, size_t first, size_t second);
/// Moves the chosen ranges, as written, to a new table after this one.
void extractRanges(Draft& draft, size_t table, const std::function<bool(size_t)>& isChosen);
/// The new table starts at this range.
Result<void> splitTable(Draft& draft, const ElementPath& range);

/// Gives the place of the first static sampler.
Result<ElementPath> samplersToStatic(Draft& draft, const ElementPath& range);

/// For an element with its ranges, or with no path for all.
void writeDefaults(Draft& draft, const std::optional<ElementPath>& scope);
void dropDefaults(Draft& draft, const std::optional<ElementPath>& scope);

} // namespace rootsig::reshape
