#include "core/diff/diff.h"

#include "core/base/format.h"
#include "core/diff/pairing.h"
#include "core/model/describe.h"
#include "core/model/unknowns.h"

#include <algorithm>
#include <bit>

namespace rootsig {
namespace {

using Node = DiffSide::Node;

/// True if the new flags forbid a change that the old ones allowed.
bool promisesMore(uint32_t before, uint32_t after) {
    using namespace volatility;
    return (before & ~after & descriptorsVolatile) != 0 || (after & anyData) > (before & anyData);
}

void finish(DiffRow& row, bool hasUnknowns) {
    if (row.change == Change::Same && !row.differences.empty())
        row.change = Change::Changed;
    else if (row.change == Change::Same && hasUnknowns)
        row.change = Change::Unknown;
    row.breaksCallers |= std::ranges::any_of(row.differences, &Difference::breaksCallers);
}

std::string describeIndex(const std::optional<size_t>& index) {
    return index ? std::to_string(*index) : "none";
}

uint64_t slotEndOf(const Node& range) {
    return range.binding->isUnbounded ? addressLimit : range.slot + (range.binding->end - range.binding->first);
}

class Differ {
public:
    Differ(const Signature& before, const Signature& after)
        : before_(before, after), after_(after, before),
          hasRecords_(isLocal(before) && isLocal(after) && isCostKnown(before) && isCostKnown(after)) {
        pairNodes(before_, after_);
        for (const Node& node : before_.nodes)
            if (node.path.range && node.binding && node.slot != unknownSlot)
                oldSlots_[{node.path.element, node.binding->registerClass}].claim(node.slot, slotEndOf(node), &node);
    }

    Diff run() {
        addFlagsRow();
        // The old nodes without a partner, by the new node that they come after.
        std::map<const Node*, std::vector<const Node*>> leftOver;
        const Node* anchor = nullptr;
        for (const Node& node : before_.nodes) {
            if (node.partner)
                anchor = node.partner;
            else
                leftOver[anchor].push_back(&node);
        }
        std::vector<const Node*> removedElements = std::move(leftOver[nullptr]);
        const auto addRemovedElements = [&] {
            for (const Node* node : removedElements)
                addRow(node, nullptr);
            removedElements.clear();
        };
        for (const Node& node : after_.nodes) {
            // A removed element waits for the end of a table, so that the table's ranges stay together.
            if (!node.path.range)
                addRemovedElements();
            addRow(node.partner, &node);
            for (const Node* old : leftOver[&node]) {
                if (old->path.range && removedElements.empty())
                    addRow(old, nullptr);
                else
                    removedElements.push_back(old);
            }
        }
        addRemovedElements();
        return std::move(diff_);
    }

private:
    void note(std::string property, std::string before, std::string after, bool breaksCallers,
              std::optional<Field> field = {}) {
        if (before != after)
            diff_.rows.back().differences.push_back(
                {std::move(property), std::move(before), std::move(after), breaksCallers, field});
    }

    void noteField(Field field, uint32_t before, uint32_t after, bool breaksCallers = false) {
        const bool sameFloat =
            specOf(field).type == ValueType::Float && std::bit_cast<float>(before) == std::bit_cast<float>(after);
        if (before != after && !sameFloat)
            note(nameOf(field), describeValue(field, before), describeValue(field, after), breaksCallers, field);
    }

    void addFlagsRow() {
        const auto pathIn = [](const Signature& signature) -> std::optional<ElementPath> {
            const std::optional<size_t> index = signature.rootFlagsIndex();
            return index ? std::optional(ElementPath{*index}) : std::nullopt;
        };
        const Signature& before = before_.signature;
        const Signature& after = after_.signature;
        if (!pathIn(before) && !pathIn(after) && before.rootFlags() == after.rootFlags())
            return;
        diff_.rows.push_back({pathIn(before), pathIn(after)});
        const bool hasUnknowns = hasUnknownRootFlags(before) || hasUnknownRootFlags(after);
        if (!hasUnknowns)
            noteField(Field::RootFlags, before.rootFlags(), after.rootFlags(), isLocal(before) != isLocal(after));
        finish(diff_.rows.back(), hasUnknowns);
    }

    void addRow(const Node* before, const Node* after) {
        DiffRow& row = diff_.rows.emplace_back();
        if (before)
            row.before = before->path;
        if (after)
            row.after = after->path;
        const Node& either = before ? *before : *after;
        const bool hasUnknowns = either.mayHavePartner || either.element->hasUnknowns() ||
                                 (either.partner && either.partner->element->hasUnknowns());
        if (either.settled || either.mayHavePartner)
            return finish(row, hasUnknowns);
        if (before && after) {
            comparePlaces(*before, *after);
            compareFields(*before, *after);
        } else {
            row.change = before ? Change::Removed : Change::Added;
            row.breaksCallers = before && isParameter(before->element->kind);
        }
        followSharedRegisters(before, after);
        if (after && after->path.range && after->binding && after->slot != unknownSlot)
            compareDescriptorTypes(*after);
        finish(row, hasUnknowns);
    }

    /// A range that shares registers with one that is not its partner was cut from that one, or joined to it.
    void followSharedRegisters(const Node* before, const Node* after) {
        const auto sharing = [](const Node* node, const DiffSide& other) -> const Node* {
            const Binding* clash =
                node && node->binding && node->path.range ? other.registers.findClash(*node->binding) : nullptr;
            return clash && &other.at(clash->path) != node->partner ? &other.at(clash->path) : nullptr;
        };
        if (before && after && before->binding && after->binding && before->binding->first == after->binding->first &&
            before->binding->space == after->binding->space)
            return;
        if (const Node* source = sharing(after, before_))
            comparePlaces(*source, *after);
        else if (const Node* target = sharing(before, after_))
            comparePlaces(*before, *target);
    }

    /// Calling code goes on writing descriptors of the old type into these slots.
    void compareDescriptorTypes(const Node& range) {
        const Node* oldTable = after_.at(range.path.root()).partner;
        if (!oldTable)
            return;
        const RegisterClass type = range.binding->registerClass;
        for (const RegisterClass oldType :
             {RegisterClass::Cbv, RegisterClass::Srv, RegisterClass::Uav, RegisterClass::Sampler}) {
            const Node* const* old =
                oldSlots_[{oldTable->path.element, oldType}].findOverlap(range.slot, slotEndOf(range));
            if (!old || oldType == type)
                continue;
            const uint64_t slot = std::max(range.slot, (*old)->slot);
            const Binding& binding = *(*old)->binding;
            // A register that only moved is marked in its own row.
            if (!after_.registers.findClash(singleRegister(binding, binding.first + slot - (*old)->slot)))
                note(formatted("type at offset {}", slot), std::string(nameOf(oldType)), std::string(nameOf(type)),
                     true);
        }
    }

    /// Where calling code puts the resource.
    void comparePlaces(const Node& before, const Node& after) {
        const bool ranges = before.path.range && after.path.range;
        if (before.element->kind != after.element->kind)
            note("kind", nounFor(before.element->kind), nounFor(after.element->kind), true);
        const auto showsHeap = [](const Node& table) {
            return !table.element->ranges.empty() && !table.element->ranges.front().isKindUnknown;
        };
        if (showsHeap(before) && showsHeap(after))
            note("heap", std::string(heapNameOf(before.element->ranges.front().kind)),
                 std::string(heapNameOf(after.element->ranges.front().kind)), true);
        // A table speaks for the ranges that stay in it.
        if (!ranges || before_.at(before.path.root()).partner != &after_.at(after.path.root())) {
            note("root index", describeIndex(before.rootIndex), describeIndex(after.rootIndex), true);
            if (hasRecords_ && before.rootIndex && after.rootIndex)
                note("record offset", std::to_string(before_.record.offsets[*before.rootIndex]),
                     std::to_string(after_.record.offsets[*after.rootIndex]), true);
            const Element& old = before_.signature.at(before.path.root());
            const Element& now = after_.signature.at(after.path.root());
            if (!old.isUnknown(Field::Visibility) && !now.isUnknown(Field::Visibility))
                noteField(Field::Visibility, old.get(Field::Visibility), now.get(Field::Visibility));
        }
        if (ranges && before.binding && after.binding && before.slot != unknownSlot && after.slot != unknownSlot)
            compareOffsets(before, after);
    }

    void compareOffsets(const Node& before, const Node& after) {
        const Binding& old = *before.binding;
        const Binding& now = *after.binding;
        const uint64_t shared = std::max(old.first, now.first);
        if (old.first == now.first || old.space != now.space || shared >= std::min(old.end, now.end))
            note("offset", std::to_string(before.slot), std::to_string(after.slot), true, Field::Offset);
        else
            note(formatted("offset of {}{}", letterOf(old.registerClass), shared),
                 std::to_string(before.slot + shared - old.first), std::to_string(after.slot + shared - now.first),
                 true, Field::Offset);
    }

    void compareFields(const Node& before, const Node& after) {
        const Element& old = *before.element;
        const Element& now = *after.element;
        for (const Field field : specOf(now.kind).fields) {
            const bool isVolatility = field == volatilityFieldOf(now.kind) && volatilityFieldOf(old.kind);
            if (now.isUnknown(field) || old.isUnknown(isVolatility ? *volatilityFieldOf(old.kind) : field))
                continue;
            if (isVolatility) {
                const uint32_t oldFlags = effectiveVolatility(old, before_.signature.dialect.version);
                const uint32_t newFlags = effectiveVolatility(now, after_.signature.dialect.version);
                noteField(Field::RangeFlags, oldFlags, newFlags, promisesMore(oldFlags, newFlags));
            } else if (field == Field::Register) {
                const char letter = letterOf(*specOf(now.kind).registerClass);
                note("register", formatted("{}{}", letter, old.get(field)), formatted("{}{}", letter, now.get(field)),
                     false, field);
            } else if (specOf(old.kind).has(field) && field != Field::Visibility && field != Field::Offset) {
                noteField(field, old.get(field), now.get(field),
                          field == Field::ConstantCount && now.get(field) < old.get(field));
            }
        }
    }

    DiffSide before_;
    DiffSide after_;
    bool hasRecords_;
    /// The old ranges by their slots, for each table and type.
    std::map<std::pair<size_t, RegisterClass>, IntervalMap<const Node*>> oldSlots_;
    Diff diff_;
};

} // namespace

bool Diff::isEqual() const {
    return std::ranges::all_of(rows, [](const DiffRow& row) { return row.change == Change::Same; });
}

bool Diff::differs() const {
    return std::ranges::any_of(rows, &DiffRow::differs);
}

bool Diff::breaksCallers() const {
    return std::ranges::any_of(rows, &DiffRow::breaksCallers);
}

Diff diffSignatures(const Signature& before, const Signature& after) {
    return Differ(before, after).run();
}

} // namespace rootsig
