#include "core/fix/model_fixes.h"

#include "core/base/format.h"
#include "core/edit/gestures.h"
#include "core/fix/offers.h"
#include "core/fix/reshape.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/model/describe.h"
#include "core/model/free_registers.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace rootsig {
namespace {

class ModelFixer {
public:
    ModelFixer(const FoundSignature& found, const Diagnostic& diagnostic)
        : found_(found), signature_(found.model()), diagnostic_(diagnostic), offers_(found, diagnostic),
          path_(diagnostic.element.value_or(ElementPath{})) {}

    Actions run() {
        if (diagnostic_.rule == Rule::CompilerVersion) {
            offerDialect({Version::V1_2, Compiler::Clang});
            offerDialect({Version::V1_1, Compiler::Dxc});
        } else if (diagnostic_.rule == Rule::RootSize || diagnostic_.rule == Rule::LocalSize) {
            if (!signature_.hasUnknowns())
                offerShrinking();
        } else if (diagnostic_.element && signature_.contains(path_) && !element().isKindUnknown) {
            offerForElement();
            if (const std::optional<Field> field = fieldConcerned())
                offerForField(*field);
        }
        return offers_.take();
    }

private:
    const Element& element() const { return signature_.at(path_); }
    const Element& table() const { return signature_.at(path_.root()); }

    /// The parser names no field, but its place lies in one.
    std::optional<Field> fieldConcerned() const {
        for (const ArgumentSyntax& argument : nodeAt(found_.parsed.syntax, path_).arguments)
            if (const Place place = found_.frontEnd->placeOf(argument.span);
                !diagnostic_.field && place.file == diagnostic_.place.file &&
                place.span.contains(diagnostic_.place.span.begin))
                return argument.field;
        return diagnostic_.field;
    }

    void offerForElement() {
        switch (diagnostic_.rule) {
        case Rule::UnboundedStatic: return offerVolatileDescriptors();
        case Rule::NewerDenyFlags:
            return offers_.addWithoutFlags(path_, Field::RootFlags,
                                           rootFlag::denying(visibility::amplification) |
                                               rootFlag::denying(visibility::mesh));
        case Rule::ParameterOrder: return offerFirstPlace();
        case Rule::DuplicateRootFlags: return offerJoiningRootFlags();
        case Rule::EmptyList:
            return offers_.add("remove-element", "Remove the table", offers_.builder().add(step::Remove{path_}));
        case Rule::MixedTable: return offerSamplerTable();
        case Rule::AppendAfterUnbounded: return offerAfterUnbounded();
        case Rule::OffsetOverflow:
        case Rule::TableAliasing: return offerFreeOffset();
        case Rule::RegisterOverlap: return offerForOverlap();
        case Rule::ReservedSpace: return offerFreeRegister(Element(element()).set(Field::Space, std::nullopt));
        case Rule::DeniedStage:
            offers_.addWithoutFlags({*signature_.rootFlagsIndex()}, Field::RootFlags,
                                    rootFlag::denying(element().get(Field::Visibility)));
            [[fallthrough]];
        case Rule::LocalVisibility: return offerAllStages();
        case Rule::LocalFlags:
            offers_.addWithoutFlags(path_, Field::RootFlags,
                                    found_.isDeclaredAs(DeclarationKind::GlobalSubobject) ? 0 : ~rootFlag::local);
            return offers_.addWithoutFlags(path_, Field::RootFlags, rootFlag::local);
        default: return;
        }
    }

    void offerForField(Field field) {
        using namespace volatility;
        const uint32_t value = element().get(field);
        switch (diagnostic_.rule) {
        case Rule::MissingField:
            if (field == Field::Register)
                return offerFreeRegister(Element(element()).set(field, 0));
            offers_.addValue(path_, field, 1);
            return offers_.addValue(path_, field, 4);
        case Rule::MisplacedElement: return offerWithoutRangeFlags(field);
        case Rule::CompilerValue:
            if (field == Field::Register)
                return offerFreeRegister(Element(element()).set(field, 0));
            offers_.addWithoutFlags(path_, field, keepingBoundsChecks);
            return offers_.addWithoutFlags(path_, field, descriptorsVolatile);
        case Rule::CompilerSpelling:
        case Rule::RawValue: return offerSpellable(field);
        case Rule::ValueRange: return offerInRange(field);
        case Rule::UnknownValue: return offerKnownValue(field);
        case Rule::FlagsVersion:
            offerDialect(
                {specOf(field).since, field == Field::SamplerFlags ? Compiler::Clang : signature_.dialect.compiler});
            return offers_.addValue(path_, field, std::nullopt);
        case Rule::FlagConflict:
            for (const uint32_t kept : {dataVolatile, dataStaticWhileSet, dataStatic})
                if ((value & kept) != 0)
                    offers_.addWithoutFlags(path_, field, anyData & ~kept);
            if ((value & anyData) == dataStatic)
                offers_.addValue(path_, field, (value & ~anyData) | dataStaticWhileSet);
            return offers_.addWithoutFlags(path_, field, descriptorsVolatile);
        case Rule::RegisterOverflow:
            offers_.addValue(path_, field, static_cast<uint32_t>(addressLimit - element().get(Field::Register)));
            return offers_.addValue(path_, field, unbounded);
        default: return offerForSampler(field);
        }
    }

    void offerVolatileDescriptors() {
        using namespace volatility;
        const uint32_t data = element().get(Field::RangeFlags) & anyData;
        offers_.addValue(path_, Field::RangeFlags,
                         descriptorsVolatile | (data == dataStatic ? dataStaticWhileSet : data));
    }

    void offerFirstPlace() {
        const auto first =
            std::ranges::find_if(signature_.elements, isParameter, &Element::kind) - signature_.elements.begin();
        offers_.add("move-first", "Make it root parameter 0",
                    offers_.builder().add(step::Move{path_, {static_cast<size_t>(first)}}));
    }

    void offerForSampler(Field field) {
        using namespace samplerFlag;
        constexpr uint32_t toInteger = borderColor::opaqueBlackUint - borderColor::opaqueBlack;
        const uint32_t value = element().get(field);
        switch (diagnostic_.rule) {
        case Rule::ComparisonFilter:
            offers_.addValue(path_, field, specOf(field).defaultValue);
            return offers_.addValue(path_, Field::Filter, element().get(Field::Filter) & ~filterBits::comparison);
        case Rule::BorderColor:
            offers_.addValue(path_, field, value + toInteger);
            return offers_.addWithoutFlags(path_, Field::SamplerFlags, uintBorderColor);
        case Rule::NonNormalizedSampler:
            if (field == Field::Filter)
                offers_.addValue(path_, field, filterBits::minLinear | filterBits::magLinear);
            offers_.addValue(path_, field,
                             field == Field::AddressU || field == Field::AddressV ? addressMode::clamp : 0);
            return offers_.addWithoutFlags(path_, Field::SamplerFlags, nonNormalizedCoordinates);
        default: return;
        }
    }

    /// Keeps the meaning, and the flags that were written ahead of their version.
    void offerDialect(Dialect target) {
        if (found_.frontEnd->isInStoredForm())
            return;
        // The comment has no say while an option overrides it.
        if ((stringOf(found_).dialectComment ? stringOf(found_).dialectComment->choice : DialectChoice{}).resolved() !=
            signature_.dialect)
            return;
        gesture::DialectChange change = gesture::changeDialect(found_, target);
        GestureBuilder builder = offers_.builder();
        for (Step& step : change.gesture.steps) {
            if (auto* set = std::get_if<step::SetFields>(&step))
                std::erase_if(set->changes, [&](const step::FieldChange& field) {
                    return specOf(field.field).since > signature_.dialect.version &&
                           signature_.at(field.path).isWritten(field.field);
                });
            builder.add(std::move(step));
        }
        if (change.losses.empty())
            offers_.add("change-dialect",
                        formatted("Change to version {} for {}", nameOf(target.version), titleOf(target.compiler)),
                        builder);
    }

    /// The largest constants become CBVs, and then root descriptors tables from the last, until the signature fits.
    void offerShrinking() {
        const bool local = isLocal(signature_);
        std::vector<size_t> order;
        for (size_t index = signature_.elements.size(); index-- > 0;)
            if (const Element& candidate = signature_.elements[index];
                isRootDescriptor(candidate.kind) ? !local : dwordCost(candidate) > 2)
                order.push_back(index);
        std::ranges::stable_sort(order, std::greater(),
                                 [&](size_t index) { return dwordCost(signature_.elements[index]); });
        // More than this is a redesign, not a fix.
        order.resize(std::min<size_t>(order.size(), maxRootDwords));
        GestureBuilder builder = offers_.builder();
        std::vector<std::string> changes;
        size_t tables = 0;
        for (const size_t index : order) {
            if (local ? !shaderRecordOf(builder.signature()).isTooLarge()
                      : dwordCost(builder.signature()) <= maxRootDwords)
                break;
            if (isRootDescriptor(signature_.elements[index].kind)) {
                reshape::descriptorToTable(builder, {index});
                ++tables;
            } else {
                reshape::constantsToCbv(builder, {index});
                changes.push_back(describeElement(signature_, {index}) + " into a CBV");
            }
        }
        if (tables > 0)
            changes.push_back(
                formatted("{} into {}", counted(tables, "root descriptor"), tables == 1 ? "a table" : "tables"));
        if (!changes.empty())
            offers_.add("shrink-parameters", "Turn " + listed(changes, "and"), builder);
    }

    void offerJoiningRootFlags() {
        const ElementPath first{*signature_.rootFlagsIndex()};
        if (nodeAt(found_.parsed.syntax, path_).damaged || nodeAt(found_.parsed.syntax, first).damaged)
            return;
        const uint32_t flags = signature_.at(first).get(Field::RootFlags) | element().get(Field::RootFlags);
        offers_.add("join-root-flags", "Join the flags in the first RootFlags",
                    offers_.builder().set(first, Field::RootFlags, flags).add(step::Remove{path_}));
    }

    void offerSamplerTable() {
        GestureBuilder builder = offers_.builder();
        reshape::extractRanges(builder, path_.element,
                               [&](size_t index) { return table().ranges[index].kind == ElementKind::SamplerRange; });
        offers_.add("split-samplers", "Give the samplers a table of their own", builder);
    }

    void offerAfterUnbounded() {
        const ElementPath endless = path_.sibling(path_.index() - 1);
        offers_.add("move-unbounded-last", "Put the unbounded range last",
                    offers_.builder().add(step::Move{endless, path_.sibling(table().ranges.size())}));
        if (const uint64_t start = slotsOf(table())[endless.index()].first; start < offsetAppend)
            offers_.addValue(path_, Field::Offset, static_cast<uint32_t>(start));
        GestureBuilder builder = offers_.builder();
        if (reshape::splitTable(builder, path_))
            offers_.add("split-table", "Start a new table here", builder);
    }

    /// Behind the ranges before it, or behind all others.
    void offerFreeOffset() {
        if (element().isWritten(Field::Offset))
            offers_.addValue(path_, Field::Offset, std::nullopt);
        const std::vector<Slots> slots = slotsOf(table());
        uint64_t end = 0;
        for (size_t index = 0; index < slots.size(); ++index)
            if (index != path_.index() && slots[index].end < offsetAppend)
                end = std::max(end, slots[index].end);
        if (path_.index() + 1 < slots.size() || end != (path_.index() == 0 ? 0 : slots[path_.index() - 1].end))
            offers_.addValue(path_, Field::Offset, static_cast<uint32_t>(end));
    }

    /// `wanted` is the element as it should be if its register is free.
    void offerFreeRegister(Element wanted, std::string title = {}) {
        Signature others = signature_;
        // A table's own ranges are placed afresh.
        nodeAt(others.elements, path_).ranges.clear();
        FreeRegisters(others, path_).place(wanted, table().get(Field::Visibility));
        std::vector<step::FieldChange> changes;
        for (const Field field : {Field::Register, Field::Space, Field::Visibility}) {
            changes.push_back({path_, field, wanted.written(field)});
            for (size_t index = 0; index < wanted.ranges.size(); ++index)
                changes.push_back({{path_.element, index}, field, wanted.ranges[index].written(field)});
        }
        const GestureBuilder builder = offers_.builder().set(std::move(changes));
        const std::optional<Binding> binding = bindingAt(builder.signature(), path_);
        if (title.empty() && binding)
            title = formatted("{} {}", element().isWritten(Field::Register) ? "Move to" : "Bind",
                              describeRegisters(*binding));
        offers_.add("change-register", std::move(title), builder);
    }

    void offerForOverlap() {
        offerFreeRegister(element());
        uint32_t freeSpace = 0;
        for (const Binding& binding : bindingsOf(signature_))
            if (binding.registerClass == specOf(element().kind).registerClass && binding.space < firstReservedSpace)
                freeSpace = std::max(freeSpace, binding.space + 1);
        offerFreeRegister(Element(element()).set(Field::Space, freeSpace));
        if (std::ranges::count(siblingsAt(signature_.elements, path_), element()) > 1)
            offers_.add("remove-element", "Remove the duplicate", offers_.builder().add(step::Remove{path_}));
    }

    void offerAllStages() {
        offers_.add("show-to-all", "Make it visible to all stages",
                    offers_.builder().set(path_, Field::Visibility, std::nullopt));
        offerFreeRegister(Element(element()).set(Field::Visibility, std::nullopt),
                          "Make it visible to all stages, on free registers");
    }

    /// The model holds only the flags that could be read, so writing it back drops the others.
    void offerWithoutRangeFlags(Field field) {
        const uint32_t flags = element().get(field);
        if (field == Field::DescriptorFlags)
            offers_.add("remove-flags", "Remove the flag",
                        offers_.builder().add(
                            step::SetFields{{{path_, field, flags == 0 ? std::nullopt : std::optional(flags)}}}));
    }

    /// The filters that no compiler knows are the anisotropic ones with point mip filtering.
    void offerSpellable(Field field) {
        const uint32_t value = element().get(field);
        if (field == Field::Filter && findKeyword(field, value, Compiler::Dxc))
            offers_.addValue(path_, field, value | filterBits::mipLinear);
        else if (field == Field::ComparisonFunc)
            offers_.addValue(path_, field, std::nullopt);
        else if (specOf(field).type == ValueType::Float && std::isinf(std::bit_cast<float>(value)))
            offerInRange(field);
    }

    void offerInRange(Field field) {
        const FieldSpec& spec = specOf(field);
        const uint32_t value = element().get(field);
        if (spec.type != ValueType::Float) {
            offers_.addValue(path_, field,
                             static_cast<uint32_t>(std::clamp<double>(value, spec.minimum, spec.maximum)));
            if (field == Field::DescriptorCount)
                offers_.addValue(path_, field, unbounded);
        } else if (const auto number = static_cast<double>(std::bit_cast<float>(value)); !std::isnan(number)) {
            constexpr auto largest = static_cast<double>(std::numeric_limits<float>::max());
            const double nearest =
                std::clamp(number, std::max(spec.minimum, -largest), std::min(spec.maximum, largest));
            offers_.addValue(path_, field, std::bit_cast<uint32_t>(static_cast<float>(nearest)));
        } else {
            offers_.addValue(path_, field, std::nullopt);
        }
    }

    void offerKnownValue(Field field) {
        if (specOf(field).type != ValueType::Flags)
            return offers_.addValue(path_, field, std::nullopt);
        uint32_t known = 0;
        for (const Keyword& keyword : specOf(field).keywords)
            known |= keyword.value;
        offers_.addWithoutFlags(path_, field, ~known);
    }

    const FoundSignature& found_;
    const Signature& signature_;
    const Diagnostic& diagnostic_;
    Offers offers_;
    ElementPath path_;
};

} // namespace

Actions modelFixesFor(const FoundSignature& found, const Diagnostic& diagnostic) {
    return ModelFixer(found, diagnostic).run();
}

} // namespace rootsig
