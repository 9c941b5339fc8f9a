#pragma once

#include "core/calls/calls.h"
#include "core/model/front_end.h"

namespace rootsig {

namespace cpp {
class Unit;
}

/// By its words alone.
bool mayMakeBindingCalls(const cpp::Unit& unit);

/// Runs the main file's functions, and holds their calls against the signatures, where the code shows which one is set.
/// Those of the unit's other files are run too if they name the variable of a signature.
/// `given` is taken to be set everywhere. Returns what it finds for each signature, and then for the file.
std::vector<Calls> checkCalls(const std::shared_ptr<cpp::Unit>& unit, std::span<const ReadSignature* const> signatures,
                              std::optional<size_t> given = {});

} // namespace rootsig
