#include "core/fit/fit_fixes.h"

#include "core/base/format.h"
#include "core/model/describe.h"

#include <algorithm>

namespace rootsig {
namespace {

Step setting(const ElementPath& path, Field field, std::optional<uint32_t> value) {
    return step::SetFields{{{path, field, value}}};
}

uint32_t countOf(const Binding& binding) {
    return binding.isUnbounded ? unbounded : static_cast<uint32_t>(binding.end - binding.first);
}

Element tableFor(const Binding& binding, Version version) {
    Element table(ElementKind::Table);
    table.ranges.push_back(rangeFor(binding, version));
    return table.set(Field::Visibility, writtenVisibility(binding.visibility));
}

Gesture replacing(const ElementPath& path, Element element) {
    return {{step::Insert{{path.element + 1}, {std::move(element)}}, step::Remove{path}}, path};
}

/// How many ranges after this one take their offsets from its end.
size_t countAppended(const Signature& signature, const ElementPath& range) {
    const auto later = std::span(signature.at(range.root()).ranges).subspan(range.index() + 1);
    const auto isAppended = [](const Element& each) { return each.get(Field::Offset) == offsetAppend; };
    return static_cast<size_t>(std::ranges::find_if_not(later, isAppended) - later.begin());
}

/// The code that fills the table has to follow, so the fix's title says it.
std::string describeSlotMoves(bool movesOwn, size_t appended) {
    std::vector<std::string> moved;
    if (movesOwn)
        moved.emplace_back("its descriptors");
    if (appended != 0)
        moved.push_back(counted(appended, "later range"));
    return moved.empty() ? "" : formatted(", moving {} in the table", listed(moved, "and"));
}

} // namespace

std::optional<uint32_t> writtenVisibility(uint32_t stage) {
    return stage == visibility::all ? std::nullopt : std::optional(stage);
}

Element elementAt(ElementKind kind, const Binding& binding) {
    Element element(kind);
    element.set(Field::Register, static_cast<uint32_t>(binding.first));
    if (binding.space != 0)
        element.set(Field::Space, binding.space);
    if (!isRange(kind))
        element.set(Field::Visibility, writtenVisibility(binding.visibility));
    return element;
}

Element rangeFor(const Binding& binding, Version version) {
    Element range = elementAt(rangeKindOf(binding.registerClass), binding);
    if (countOf(binding) != 1)
        range.set(Field::DescriptorCount, countOf(binding));
    // Static descriptors must all be filled in, which those of an unbounded range never are.
    if (binding.isUnbounded && version != Version::V1_0)
        range.set(Field::RangeFlags, volatility::descriptorsVolatile);
    return range;
}

FitFixes::FitFixes(const Signature& signature, const RegisterMap& registers)
    : signature_(signature), registers_(registers), cost_(dwordCost(signature)), local_(isLocal(signature)),
      flagsIndex_(signature.rootFlagsIndex()),
      writtenFlags_(flagsIndex_ ? signature.elements[*flagsIndex_].get(Field::RootFlags) : 0),
      afterParameters_(signature.elements.size()) {
    while (afterParameters_ > 0 && signature.elements[afterParameters_ - 1].kind == ElementKind::StaticSampler)
        --afterParameters_;
}

bool FitFixes::affords(uint64_t dwords) const {
    return cost_ + dwords <= (local_ ? (maxShaderRecordBytes - shaderIdentifierBytes) / 4 : maxRootDwords) ||
           signature_.isForNodes;
}

bool FitFixes::isFree(Binding binding, uint64_t first, uint64_t end) const {
    binding.first = first;
    binding.end = end;
    return !registers_.findClash(binding);
}

bool FitFixes::hasSlotsToGrow(const ElementPath& range, uint64_t extra) const {
    const std::vector<Slots> slots = slotsOf(signature_.at(range.root()));
    const uint64_t end = slots[range.index() + countAppended(signature_, range)].end;
    return std::ranges::none_of(slots,
                                [&](const Slots& other) { return other.first >= end && other.first < end + extra; });
}

FitFixes::Offer FitFixes::bind(const Resource& resource, const Binding& wanted) const {
    if (registers_.findClash(wanted) || !affords(1) || wanted.space >= firstReservedSpace)
        return std::nullopt;
    const bool direct = wanted.registerClass == RegisterClass::Cbv && countOf(wanted) == 1 && affords(2);
    const ElementPath at{afterParameters_};
    step::Insert insert{
        at, {direct ? elementAt(ElementKind::RootCbv, wanted) : tableFor(wanted, signature_.dialect.version)}};
    if (!resource.name.empty())
        insert.remarks[{0}] = resource.name;
    return Action{"add-parameter",
                  formatted("Add a {} for {}", direct ? "root CBV" : "table", describeResource(resource)),
                  {{std::move(insert)}, at}};
}

FitFixes::Offer FitFixes::cover(const Binding& partial, const Binding& wanted) const {
    Binding grown = partial;
    grown.first = std::min(partial.first, wanted.first);
    grown.end = std::max(partial.end, wanted.isUnbounded ? 0 : wanted.end);
    if (!isFree(partial, grown.first, partial.first) || !isFree(partial, partial.end, grown.end))
        return std::nullopt;
    if (!partial.path.range)
        return turnIntoTable(grown);
    if (!hasSlotsToGrow(partial.path, (grown.end - grown.first) - (partial.end - partial.first)))
        return std::nullopt;
    Gesture gesture{{}, partial.path};
    if (grown.first != partial.first)
        gesture.steps.push_back(setting(partial.path, Field::Register, static_cast<uint32_t>(grown.first)));
    if (!grown.isUnbounded)
        gesture.steps.push_back(setting(partial.path, Field::DescriptorCount, countOf(grown)));
    return Action{"extend-range",
                  formatted("Extend the range to {}{}", describeRegisters(grown),
                            describeSlotMoves(grown.first != partial.first, countAppended(signature_, partial.path))),
                  std::move(gesture)};
}

FitFixes::Offer FitFixes::showToAll(size_t element) {
    const auto [known, isNew] = canShowToAll_.try_emplace(element, true);
    const Element& root = signature_.elements[element];
    const auto consider = [&, &possible = known->second](const Element& node) {
        if (const std::optional<Binding> binding = bindingOf(node, visibility::all))
            for (uint32_t stage = visibility::vertex; stage < visibility::count; ++stage)
                possible &= stage == root.get(Field::Visibility) || !registers_.findFor(stage, *binding);
    };
    if (isNew) {
        consider(root);
        std::ranges::for_each(root.ranges, consider);
    }
    if (!known->second)
        return std::nullopt;
    return Action{"show-to-all",
                  "Make it visible to all stages",
                  {{setting({element}, Field::Visibility, std::nullopt)}, ElementPath{element}}};
}

FitFixes::Offer FitFixes::setConstantCount(const ElementPath& path, uint64_t count) const {
    if (!affords(count - signature_.at(path).get(Field::ConstantCount)))
        return turnIntoRootCbv(path);
    return Action{"add-constants",
                  formatted("Give it {}", counted(count, "constant")),
                  {{setting(path, Field::ConstantCount, static_cast<uint32_t>(count))}, path},
                  true};
}

FitFixes::Offer FitFixes::turnIntoTable(const Binding& descriptor) const {
    return Action{"descriptor-to-table", formatted("Bind {} through a table", describeRegisters(descriptor)),
                  replacing(descriptor.path, tableFor(descriptor, signature_.dialect.version))};
}

FitFixes::Offer FitFixes::turnIntoRootCbv(const ElementPath& constants) const {
    const Binding binding = *bindingAt(signature_, constants);
    if (dwordCost(signature_.at(constants)) < 2 && !affords(2))
        return turnIntoTable(binding);
    return Action{"constants-to-cbv", formatted("Bind {} as a root CBV", describeRegisters(binding)),
                  replacing(constants, elementAt(ElementKind::RootCbv, binding))};
}

FitFixes::Offer FitFixes::makeComparing(const ElementPath& sampler) const {
    const Element& element = signature_.at(sampler);
    if (element.get(Field::ComparisonFunc) == comparisonNone ||
        (element.get(Field::SamplerFlags) & samplerFlag::nonNormalizedCoordinates) != 0)
        return std::nullopt;
    const uint32_t filter = (element.get(Field::Filter) & ~filterBits::reduction) | filterBits::comparison;
    return Action{"use-comparison-filter",
                  "Use " + describeValue(Field::Filter, filter),
                  {{setting(sampler, Field::Filter, filter)}, sampler}};
}

Gesture FitFixes::settingRootFlags(uint32_t flags) const {
    const ElementPath path{flagsIndex_.value_or(0)};
    if (flagsIndex_)
        return {{setting(path, Field::RootFlags, flags)}, path};
    return {{step::Insert{path, {Element(ElementKind::RootFlags).set(Field::RootFlags, flags)}}}, path};
}

Action FitFixes::addRootFlag(uint32_t flag) const {
    return {"add-root-flag", "Add " + describeValue(Field::RootFlags, flag), settingRootFlags(writtenFlags_ | flag),
            true};
}

Action FitFixes::removeRootFlag(uint32_t flag) const {
    return {"remove-root-flag", "Remove " + describeValue(Field::RootFlags, flag),
            settingRootFlags(writtenFlags_ & ~flag), true};
}

} // namespace rootsig
