#pragma once

#include "core/hlsl/macro_table.h"

namespace rootsig {

/// Tells which macros lead to a word that introduces a signature, so that no other code need be tokenized or expanded.
class IntroducingMacros {
public:
    explicit IntroducingMacros(MacroTable& macros) : macros_(macros) {}

    /// Call it after following a #define or #undef.
    void noteChange(const Directive& directive);
    /// Judges by the text alone. It errs toward true, but misses a name that a continuation splits.
    bool mayBeNamedIn(std::string_view text) const;
    /// The name is such a word, or such a macro as things stand.
    bool leadsToSignature(std::string_view name, size_t depth = 0);

private:
    void suspect(std::string_view name);

    MacroTable& macros_;
    /// Every name that has ever been such a macro, until they are too many to search for.
    std::vector<std::string_view> suspects_;
    std::unordered_map<std::string_view, bool> verdicts_;
};

} // namespace rootsig
