#pragma once

#include "core/analysis/found_signature.h"

/// The ray tracing rules that concern several signatures at once. Problems are reported on the local ones.
namespace rootsig {

/// Holds a file's local signatures against each other, and against its global subobject if it has just one.
void checkSubobjects(std::vector<FoundSignature>& signatures);

void checkAgainstGlobal(std::vector<FoundSignature>& signatures, const FoundSignature& global);

} // namespace rootsig
