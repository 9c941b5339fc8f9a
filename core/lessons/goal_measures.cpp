#include "core/lessons/goal_measures.h"

#include "core/base/format.h"
#include "core/model/keyword_tables.h"

#include <algorithm>

namespace rootsig {
namespace {

using Taken = std::optional<uint64_t>;

enum Way : uint8_t { constants, descriptor, table, staticSampler };

constexpr Keyword ways[]{
    {"constants", constants}, {"descriptor", descriptor}, {"table", table}, {"static-sampler", staticSampler}};

constexpr std::string_view waysInWords[]{"made of root constants", "a root descriptor", "in a table",
                                         "a static sampler"};

constexpr Keyword versions[]{{"1.0", static_cast<uint32_t>(Version::V1_0)},
                             {"1.1", static_cast<uint32_t>(Version::V1_1)},
                             {"1.2", static_cast<uint32_t>(Version::V1_2)}};

Taken wayOf(const Signature& signature, const Route* route) {
    const ElementKind kind = signature.at(route->binding.path).kind;
    if (kind == ElementKind::Constants)
        return constants;
    if (isRootDescriptor(kind))
        return descriptor;
    return isRange(kind) ? table : staticSampler;
}

template <Field Wanted>
Taken fieldOf(const Signature& signature, const Route* route) {
    const Element& element = signature.at(route->binding.path);
    return specOf(element.kind).has(Wanted) ? Taken(element.get(Wanted)) : std::nullopt;
}

Taken promisesOf(const Signature& signature, const Route* route) {
    const Element& element = signature.at(route->binding.path);
    return volatilityFieldOf(element.kind) ? Taken(effectiveVolatility(element, signature.dialect.version))
                                           : std::nullopt;
}

Taken parameterCount(const Signature& signature, const Route*) {
    return std::ranges::count_if(signature.elements, isParameter, &Element::kind);
}

Taken strideOf(const Signature& signature, const Route*) {
    return isLocal(signature) ? Taken(shaderRecordOf(signature).stride) : std::nullopt;
}

Taken writtenFlagsOf(const Signature& signature, const Route* route) {
    const Element& element = signature.at(route->binding.path);
    const std::optional<Field> field = volatilityFieldOf(element.kind);
    return field ? Taken(element.get(*field)) : std::nullopt;
}

Taken aliasCount(const Signature& signature, const Route*) {
    uint64_t count = 0;
    for (const Element& element : signature.elements) {
        std::vector<Slots> ranges = slotsOf(element);
        std::ranges::sort(ranges, {}, &Slots::first);
        uint64_t reached = 0;
        for (const Slots& range : ranges) {
            count += range.first < reached ? 1 : 0;
            reached = std::max(reached, range.end);
        }
    }
    return count;
}

Taken samplerCount(const Signature& signature, const Route*) {
    return std::ranges::count(signature.elements, ElementKind::StaticSampler, &Element::kind);
}

Taken rootFlagsOf(const Signature& signature, const Route*) {
    return signature.rootFlags();
}
Taken costOf(const Signature& signature, const Route*) {
    return dwordCost(signature);
}
Taken versionOf(const Signature& signature, const Route*) {
    return static_cast<uint64_t>(signature.dialect.version);
}
Taken parameterOf(const Signature&, const Route* route) {
    return route->parameter;
}
Taken slotOf(const Signature&, const Route* route) {
    return route->slot;
}
Taken byteOf(const Signature&, const Route* route) {
    return route->recordOffset;
}
Taken visibilityOf(const Signature&, const Route* route) {
    return route->binding.visibility;
}

constexpr std::string_view noSampler = "{0} is not a static sampler";
constexpr std::string_view noFlags = "{0} is bound in a way that takes no flags";
constexpr std::string_view notLocal = "only a local signature has a record";

constexpr GoalMeasure measures[]{
    {"via", "at the moment {0} is {1}", {}, true, ways, false, wayOf},
    {"parameter",
     "{0} is in parameter #{1}",
     "{0} is a static sampler, which has no root index",
     true,
     {},
     false,
     parameterOf},
    {"slot", "{0} lands at +{1} of its table", "{0} has no slot in a table", true, {}, false, slotOf, true},
    {"byte", "{0} starts at byte {1} of the record", notLocal, true, {}, false, byteOf},
    {"visibility", "{0} has {1}", {}, true, keywordTables::visibilities, false, visibilityOf},
    {"constants",
     "{0} has room for {1} of them",
     "{0} is not made of root constants",
     true,
     {},
     false,
     fieldOf<Field::ConstantCount>},
    {"promise", "for {0} the driver is told {1}", noFlags, true, keywordTables::rangeFlags, true, promisesOf},
    {"flags", "the blob stores {1} for the flags of {0}", noFlags, true, {}, false, writtenFlagsOf},
    {"filter", "{0} samples with {1}", noSampler, true, keywordTables::filters, false, fieldOf<Field::Filter>},
    {"addressU", "along U, {0} uses {1}", noSampler, true, keywordTables::addressModes, false,
     fieldOf<Field::AddressU>},
    {"addressV", "along V, {0} uses {1}", noSampler, true, keywordTables::addressModes, false,
     fieldOf<Field::AddressV>},
    {"addressW", "along W, {0} uses {1}", noSampler, true, keywordTables::addressModes, false,
     fieldOf<Field::AddressW>},
    {"comparisonFunc", "{0} compares with {1}", noSampler, true, keywordTables::comparisons, false,
     fieldOf<Field::ComparisonFunc>},
    {"borderColor", "beyond the edges, {0} gives {1}", noSampler, true, keywordTables::borderColors, false,
     fieldOf<Field::BorderColor>},

    {"cost", "it takes {1} of the 64 DWORDs", {}, false, {}, false, costOf},
    {"parameters", "the root parameters come to {1}", {}, false, {}, false, parameterCount},
    {"samplers", "the static samplers come to {1}", {}, false, {}, false, samplerCount},
    {"aliases", "ranges that lie on the slots of another come to {1}", {}, false, {}, false, aliasCount},
    {"stride", "its records are {1} bytes apart", notLocal, false, {}, false, strideOf},
    {"flag", "the root flags say {1}", {}, false, keywordTables::rootFlags, true, rootFlagsOf},
    {"rootFlags", "the blob stores {1} for the root flags", {}, false, {}, false, rootFlagsOf},
    {"version", "this is a version {1} signature", {}, false, versions, false, versionOf},
};

std::string describeValue(const GoalMeasure& measure, uint64_t value) {
    if (measure.take == wayOf)
        return std::string(waysInWords[value]);
    if (measure.isFlags && value == 0)
        return "nothing";
    std::vector<std::string> names;
    for (const Keyword& keyword : measure.keywords)
        if (measure.isFlags ? (value & keyword.value) != 0 : value == keyword.value && names.empty())
            names.emplace_back(keyword.name);
    return names.empty() ? std::to_string(value) : joined(names, " | ");
}

} // namespace

std::string GoalMeasure::describe(std::string_view subject, std::optional<uint64_t> value) const {
    const std::string words = value ? describeValue(*this, *value) : "";
    return formatArguments(value ? sentence : sentenceIfNone, fmt::make_format_args(subject, words));
}

std::span<const GoalMeasure> goalMeasures() {
    return measures;
}

} // namespace rootsig
