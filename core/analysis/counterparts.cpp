#include "core/analysis/counterparts.h"

#include "core/analysis/branches.h"
#include "core/formats/hlsl/signature_string.h"

#include <algorithm>

namespace rootsig {
namespace {

using Signatures = std::vector<const FoundSignature*>;

/// The whole signatures that `oldText` has too, and that mean the same there or do not.
Signatures comparedWith(const SourcePtr& oldText, const Analysis& analysis, bool same) {
    const Analysis old = analyse({oldText, analysis.input.kind}, analysis.options);
    std::multimap<std::string_view, const Signature*> oldModels;
    for (const FoundSignature& found : old.signatures)
        oldModels.emplace(found.name(), &found.model());
    Signatures chosen;
    for (const FoundSignature& found : analysis.signatures) {
        const auto [first, last] = oldModels.equal_range(found.name());
        const auto isSame = [&](const auto& entry) { return *entry.second == found.model(); };
        if (found.partOf.empty() && first != last && std::any_of(first, last, isSame) == same)
            chosen.push_back(&found);
    }
    return chosen;
}

/// Also undefines the opened macros that the environment defines and the selection does not.
Selection completed(Selection selection, const Environment& environment, const MacroNames& opened) {
    MacroNames stated = macrosOf(selection);
    for (const std::string& define : environment.defines)
        if (const std::string_view name = nameOfDefine(define); opened.contains(name) && stated.emplace(name).second)
            selection.undefines.emplace_back(name);
    return selection;
}

} // namespace

std::vector<Counterpart> counterpartsLeftBehind(const SourcePtr& oldText, const Analysis& analysis) {
    MacroNames edited, tested;
    std::set<std::pair<std::string, std::string>> seen;
    for (const FoundSignature* found : comparedWith(oldText, analysis, false)) {
        for (const Declaration& declaration : found->declarations)
            edited.insert(declaration.name);
        tested.insert(stringOf(*found).testedMacros.begin(), stringOf(*found).testedMacros.end());
    }
    if (edited.empty())
        return {};
    // A namesake in the same branch is no counterpart.
    for (const FoundSignature& found : analysis.signatures)
        seen.emplace(describe(found.declarations.front().place), contentOf(found));
    // The defines that selected this branch must not hide the others.
    Options options = analysis.options;
    options.environment = leavingOpen(options.environment, tested);
    options.findReversals = true;
    Analysis plain = analyse(analysis.input, options);
    std::vector<Analysis> branches = analyseOtherBranches(plain);
    branches.insert(branches.begin(), std::move(plain));

    std::vector<Counterpart> counterparts;
    for (const Analysis& branch : branches) {
        for (const FoundSignature* found : comparedWith(oldText, branch, true)) {
            const auto shared = std::ranges::find_if(
                found->declarations, [&](const Declaration& declaration) { return edited.contains(declaration.name); });
            const Place& place = found->declarations.front().place;
            if (shared != found->declarations.end() && seen.emplace(describe(place), contentOf(*found)).second)
                counterparts.push_back(
                    {shared->name, completed(branch.selection, analysis.options.environment, tested), place});
        }
    }
    return counterparts;
}

MacroNames macrosOf(const Selection& selection) {
    MacroNames names(selection.undefines.begin(), selection.undefines.end());
    for (const std::string& define : selection.defines)
        names.emplace(nameOfDefine(define));
    return names;
}

Environment leavingOpen(Environment environment, const MacroNames& macros) {
    for (std::vector<std::string>* list : {&environment.defines, &environment.undefines})
        std::erase_if(*list, [&](const std::string& item) { return macros.contains(nameOfDefine(item)); });
    return environment;
}

} // namespace rootsig
