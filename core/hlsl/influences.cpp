#include "core/hlsl/influences.h"

#include "core/base/limits.h"

#include <set>
#include <unordered_set>

namespace rootsig {

Influences::Id Influences::add(Node node) {
    nodes_.push_back(std::move(node));
    return static_cast<Id>(nodes_.size() - 1);
}

Influences::Id Influences::both(Id first, Id second) {
    if (first == 0 || first == second)
        return second;
    if (second == 0)
        return first;
    return add({{}, {first, second}, doubtOf(first) ? doubtOf(first) : doubtOf(second)});
}

std::vector<std::string> Influences::testedMacros(std::vector<Id> ids) const {
    std::set<std::string_view> names;
    std::unordered_set<Id> seen;
    while (!ids.empty() && names.size() < limits::testedMacros) {
        const Id id = ids.back();
        ids.pop_back();
        if (id == 0 || !seen.insert(id).second)
            continue;
        names.insert(nodes_[id].testedMacros.begin(), nodes_[id].testedMacros.end());
        ids.insert(ids.end(), nodes_[id].causes.begin(), nodes_[id].causes.end());
    }
    return {names.begin(), names.end()};
}

} // namespace rootsig
