#include "core/evaluator/reach.h"

#include "core/base/limits.h"

namespace rootsig::cpp {

using code::Declaration;
using enum code::DeclarationKind;

void Reach::index(const code::Declarations& declarations) {
    for (const Declaration* declaration : declarations) {
        if (declaration->kind == Namespace || declaration->kind == Record)
            index(declaration->members);
        else if (declaration->kind == Function || declaration->kind == Alias)
            byName_[declaration->text()].push_back(declaration);
    }
}

bool Reach::leadsToWanted(const Declaration& function, size_t depth) {
    if (depth > limits::callDepth)
        return false;
    const auto [known, isNew] = nodes_.try_emplace(&function);
    Node& node = known->second;
    if (!isNew)
        return node.leads;
    const PpToken* end =
        function.body.empty() ? std::to_address(function.head.end()) : std::to_address(function.body.end());
    std::unordered_set<const code::Declarations*> seen;
    for (const PpToken& token :
         code::Tokens(function.head.empty() ? function.body.data() : function.head.data(), end)) {
        if (token.kind != PpKind::Identifier || &token == function.name)
            continue;
        node.leads |= isWanted_(token.text);
        // A function or a type is followed by a bracket, a name or the like, and most other words are not.
        const PpToken* next = &token + 1;
        if (next == end || (next->kind == PpKind::Punctuator && !next->is("(") && !next->is("<") && !next->is("{")))
            continue;
        const auto named = byName_.find(token.text);
        if (named == byName_.end() || !seen.insert(&named->second).second)
            continue;
        for (const Declaration* callee : named->second)
            if (callee != &function && leadsToWanted(*callee, depth + 1))
                node.callees.push_back(callee);
    }
    return node.leads |= !node.callees.empty();
}

const std::vector<const Declaration*>& Reach::calleesOf(const Declaration& function) {
    leadsToWanted(function);
    return nodes_[&function].callees;
}

} // namespace rootsig::cpp
