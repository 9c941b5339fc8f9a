#include "core/diff/pairing.h"

#include "core/model/unknowns.h"

#include <algorithm>

namespace rootsig {
namespace {

using Node = DiffSide::Node;
using Key = std::array<uint64_t, 8>;

void link(Node& before, Node& after) {
    before.partner = &after;
    after.partner = &before;
}

/// Pairs, in order, the free nodes that have the same key.
template <typename KeyOf>
void pairByKey(DiffSide& before, DiffSide& after, KeyOf keyOf) {
    const auto freeKey = [&](const DiffSide& side, const Node& node) -> std::optional<Key> {
        return node.partner || node.settled || node.element->isKindUnknown ? std::nullopt : keyOf(side, node);
    };
    std::multimap<Key, Node*> waiting;
    for (Node& node : before.nodes)
        if (const std::optional<Key> key = freeKey(before, node))
            waiting.emplace(*key, &node);
    for (Node& node : after.nodes) {
        const std::optional<Key> key = freeKey(after, node);
        if (const auto found = key ? waiting.lower_bound(*key) : waiting.end();
            found != waiting.end() && found->first == key) {
            link(*found->second, node);
            waiting.erase(found);
        }
    }
}

/// The ranges that continue one another in both registers and slots, by all that they mean together.
std::map<Key, std::vector<Node*>> runsOf(DiffSide& side) {
    std::vector<std::pair<Key, Node*>> ranges;
    for (Node& node : side.nodes)
        if (const std::optional<Binding>& binding = node.binding; binding && node.path.range)
            ranges.emplace_back(Key{*node.rootIndex, binding->visibility, static_cast<uint64_t>(binding->registerClass),
                                    binding->space, effectiveVolatility(*node.element, side.signature.dialect.version),
                                    node.slot - binding->first, binding->first, binding->end},
                                &node);
    std::ranges::sort(ranges);
    constexpr size_t first = 6;
    constexpr size_t end = 7;
    std::map<Key, std::vector<Node*>> runs;
    for (auto range = ranges.begin(); range != ranges.end();) {
        Key key = range->first;
        std::vector<Node*> run{range->second};
        for (++range; range != ranges.end() && range->first[first] == key[end] &&
                      std::equal(key.begin(), key.begin() + first, range->first.begin());
             ++range) {
            key[end] = range->first[end];
            run.push_back(range->second);
        }
        runs.emplace(key, std::move(run));
    }
    return runs;
}

void settleEqualRuns(DiffSide& before, DiffSide& after) {
    const std::map<Key, std::vector<Node*>> old = runsOf(before);
    for (const auto& [key, run] : runsOf(after)) {
        const auto same = old.find(key);
        if (same == old.end())
            continue;
        for (const std::vector<Node*>* nodes : {&run, &same->second})
            for (Node* node : *nodes)
                node->settled = true;
        for (size_t index = 0; index < std::min(run.size(), same->second.size()); ++index)
            link(*same->second[index], *run[index]);
    }
}

/// Tables are the same where they share most ranges; on a tie, where the index stays.
void pairTables(DiffSide& before, DiffSide& after) {
    std::map<std::pair<size_t, size_t>, ptrdiff_t> scores;
    for (const Node& node : before.nodes)
        if (node.path.range && node.partner && node.partner->path.range)
            scores
                .try_emplace({node.path.element, node.partner->path.element}, node.rootIndex == node.partner->rootIndex)
                .first->second += 2;
    std::vector<std::pair<std::pair<size_t, size_t>, ptrdiff_t>> ranked(scores.begin(), scores.end());
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return -entry.second; });
    for (const auto& [tables, score] : ranked) {
        Node& old = before.nodes[before.indexOf({tables.first})];
        Node& now = after.nodes[after.indexOf({tables.second})];
        if (!old.partner && !now.partner)
            link(old, now);
    }
}

/// Partners are looked for among the static samplers, among the ranges of a pair of tables, or among all the rest.
void markHiddenPartners(DiffSide& before, DiffSide& after) {
    const auto groupOf = [&](const DiffSide& side, const Node& node) -> std::pair<bool, const Node*> {
        const Node& table = side.at(node.path.root());
        return {!node.rootIndex, !table.partner ? nullptr : &side == &before ? &table : table.partner};
    };
    for (const auto& [side, other] : {std::pair(&before, &after), std::pair(&after, &before)}) {
        // For each group that has free nodes, whether any has unknown registers.
        std::map<std::pair<bool, const Node*>, bool> groups;
        for (const Node& node : other->nodes)
            if (!node.partner && !node.settled)
                groups[groupOf(*other, node)] |= hasUnknownRegisters(*node.element);
        for (Node& node : side->nodes) {
            const auto group = node.partner ? groups.end() : groups.find(groupOf(*side, node));
            node.mayHavePartner = node.element->isKindUnknown ||
                                  (group != groups.end() && (group->second || hasUnknownRegisters(*node.element)));
        }
    }
}

} // namespace

DiffSide::DiffSide(const Signature& of, const Signature& other)
    : signature(of), registers(bindingsOf(of)), record(shaderRecordOf(of, of.isForNodes || other.isForNodes)) {
    const std::vector<size_t> indices = parameterIndices(of);
    std::vector<Slots> slots;
    forEachNode(of.elements, [&](const Element& element, const ElementPath& path) {
        if (!path.range)
            slots = slotsOf(element);
        if (element.kind != ElementKind::RootFlags)
            nodes.push_back(
                {path, &element, bindingAt(of, path),
                 element.kind == ElementKind::StaticSampler ? std::nullopt : std::optional(indices[path.element]),
                 path.range ? slots[*path.range].first : 0});
    });
}

size_t DiffSide::indexOf(const ElementPath& path) const {
    return static_cast<size_t>(std::ranges::lower_bound(nodes, path, {}, &Node::path) - nodes.begin());
}

void pairNodes(DiffSide& before, DiffSide& after) {
    settleEqualRuns(before, after);
    for (const bool sameVisibility : {true, false})
        pairByKey(before, after, [&](const DiffSide&, const Node& node) -> std::optional<Key> {
            if (!node.binding)
                return std::nullopt;
            return Key{static_cast<uint64_t>(node.binding->registerClass), node.binding->space, node.binding->first,
                       sameVisibility ? node.binding->visibility : 0};
        });
    pairTables(before, after);
    pairByKey(before, after, [](const DiffSide&, const Node& node) -> std::optional<Key> {
        if (!isParameter(node.element->kind))
            return std::nullopt;
        return Key{*node.rootIndex, static_cast<uint64_t>(node.element->kind)};
    });
    pairByKey(before, after, [&](const DiffSide& side, const Node& node) -> std::optional<Key> {
        const Node& table = side.at(node.path.root());
        if (!node.path.range || !table.partner)
            return std::nullopt;
        const Node& oldTable = &side == &before ? table : *table.partner;
        return Key{oldTable.path.element, static_cast<uint64_t>(node.element->kind), node.slot};
    });
    markHiddenPartners(before, after);
}

} // namespace rootsig
