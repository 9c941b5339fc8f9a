#pragma once

#include "core/analysis/analysis.h"

#include <set>

namespace rootsig {

/// A signature of the same name in another #if branch.
struct Counterpart {
    std::string name;
    Selection selection;
    Place place;
};

/// The counterparts that are still as they were in `oldText`, of the signatures that are not.
std::vector<Counterpart> counterpartsLeftBehind(const SourcePtr& oldText, const Analysis& analysis);

using MacroNames = std::set<std::string, std::less<>>;

MacroNames macrosOf(const Selection& selection);
/// Neither defines nor undefines these.
Environment leavingOpen(Environment environment, const MacroNames& macros);

} // namespace rootsig
