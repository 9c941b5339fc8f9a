#include "core/evaluator/reach.h"

#include "core/base/limits.h"

#include <utility>

namespace rootsig::cpp {

using code::Declaration;
using code::DeclarationKind;

namespace {

/// The token is the type of a parameter that is constant, and that the body never gives to a call.
bool isOnlyRead(const Declaration& function, const PpToken& type) {
    const auto parameter =
        std::ranges::find_if(function.members, [&](auto* each) { return isWithin(type, each->head); });
    if (parameter == function.members.end() || !(*parameter)->has("const") || function.body.empty())
        return false;
    const auto isArgument = [&](const PpToken& token, const PpToken& next) {
        return token.text == (*parameter)->text() && (next.is(",") || next.is(")"));
    };
    return std::ranges::adjacent_find(function.body, isArgument) == function.body.end();
}

} // namespace

void Reach::index(const code::Declarations& declarations) {
    for (const Declaration* declaration : declarations) {
        if (declaration->kind == DeclarationKind::Namespace || declaration->kind == DeclarationKind::Record)
            index(declaration->members);
        else if (declaration->kind == DeclarationKind::Function || declaration->kind == DeclarationKind::Alias)
            byName_[declaration->text()].push_back(declaration);
    }
}

bool Reach::addCallees(Node& caller, const code::Declarations& namesakes, size_t depth) {
    const size_t earlier = caller.callees.size();
    for (const Declaration* callee : namesakes)
        if (leadsToWanted(*callee, depth))
            caller.callees.push_back(callee);
    return caller.callees.size() != earlier;
}

bool Reach::namesWanted(code::Tokens tokens) {
    return std::ranges::any_of(tokens, [&](const PpToken& token) {
        const auto named = token.kind == PpKind::Identifier ? byName_.find(token.text) : byName_.end();
        return isWanted_(token.text) ||
               (named != byName_.end() && std::ranges::any_of(named->second, [&](const Declaration* function) {
                    return leadsToWanted(*function);
                }));
    });
}

bool Reach::isPast(const Declaration& function, const PpToken& token) {
    return function.name && leadsToWanted(function) && nodes_[&function].last < &token;
}

bool Reach::leadsToWanted(const Declaration& function, size_t depth) {
    constexpr size_t mostVariables = 16;
    if (depth > limits::callDepth)
        return false;
    const auto [known, isNew] = nodes_.try_emplace(&function);
    Node& node = known->second;
    if (!isNew)
        return node.leads;
    const PpToken* end =
        function.body.empty() ? std::to_address(function.head.end()) : std::to_address(function.body.end());
    std::unordered_map<const code::Declarations*, bool> seen;
    std::vector<std::string_view> variables;
    bool followsWanted = false;
    for (const PpToken& token :
         code::Tokens(function.head.empty() ? function.body.data() : function.head.data(), end)) {
        if (token.kind != PpKind::Identifier || &token == function.name)
            continue;
        if (std::exchange(followsWanted, isWanted_(token.text)) && variables.size() < mostVariables)
            variables.push_back(token.text);
        node.leads = node.leads || (followsWanted && !isOnlyRead(function, token));
        if (followsWanted || variables.size() == mostVariables || std::ranges::count(variables, token.text) != 0)
            node.last = &token;
        // A function or a type is followed by a bracket, a name or the like, and most other words are not.
        const PpToken* next = &token + 1;
        if (next == end || (next->kind == PpKind::Punctuator && !next->is("(") && !next->is("<") && !next->is("{")))
            continue;
        const auto named = byName_.find(token.text);
        if (named == byName_.end())
            continue;
        const auto [leading, isFirst] = seen.try_emplace(&named->second);
        if (isFirst)
            leading->second = addCallees(node, named->second, depth + 1);
        if (leading->second)
            node.last = &token;
    }
    return node.leads |= !node.callees.empty();
}

const std::vector<const Declaration*>& Reach::calleesOf(const Declaration& function) {
    leadsToWanted(function);
    return nodes_[&function].callees;
}

} // namespace rootsig::cpp
