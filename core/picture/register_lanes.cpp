#include "core/picture/register_lanes.h"

#include "core/base/format.h"
#include "core/model/describe.h"
#include "core/model/unknowns.h"

#include <algorithm>
#include <set>

namespace rootsig::picture {
namespace {

using Lanes = std::map<std::pair<uint32_t, ElementKind>, Lane>;

Lane& laneFor(Lanes& lanes, const Binding& binding) {
    return lanes[{binding.space, rangeKindOf(binding.registerClass)}];
}

void markOverlaps(const Signature& signature, Lane& lane) {
    std::vector<Binding> bindings;
    std::ranges::transform(lane.bars, std::back_inserter(bindings), &Bar::binding);
    const std::vector<std::optional<Binding>> earlier = findClashes(bindings);
    // Backwards, the walk finds the bars that a later one overlaps.
    const std::vector<std::optional<Binding>> later = findClashes({bindings.rbegin(), bindings.rend()});
    for (size_t index = 0; index < bindings.size(); ++index) {
        lane.bars[index].broken = earlier[index] || later[bindings.size() - 1 - index];
        if (earlier[index])
            lane.problems.push_back(describeClash(signature, bindings[index], *earlier[index]));
    }
}

/// Whether the rule is reported that a variable with no whole binding would break.
bool isMissed(const Subject& subject, const RegisterFinder& finder, const Binding& wanted) {
    if (!finder.findAny(wanted) && UnknownBindings(subject.signature).find(wanted))
        return false;
    if (finder.denies(wanted.visibility) && subject.breaks(Rule::DeniedShader))
        return true;
    if (finder.findAny(wanted))
        return subject.breaks(Rule::PartlyBound);
    return subject.breaks(Rule::UnboundResource) || subject.breaks(Rule::WrongVisibility);
}

void addVariables(Lanes& lanes, const Subject& subject, const RegisterFinder& finder, const RegisterView& view) {
    // Shaders that share a variable show it once, unless it reaches them differently.
    std::set<std::tuple<std::string_view, const Lane*, uint64_t, uint64_t, std::optional<ElementPath>>> shown;
    for (const Variable& variable : view.variables) {
        const Binding& wanted = variable.binding;
        if ((view.stage && wanted.visibility != *view.stage) || wanted.first >= std::min(wanted.end, addressLimit))
            continue;
        const Binding* found = finder.findWhole(wanted);
        const std::optional<ElementPath> boundBy = found ? std::optional(found->path) : std::nullopt;
        Lane& lane = laneFor(lanes, wanted);
        if (!shown.emplace(variable.name, &lane, wanted.first, wanted.end, boundBy).second)
            continue;
        lane.bars.push_back({wanted, &variable, !found && isMissed(subject, finder, wanted), boundBy});
        if (lane.bars.back().broken)
            lane.problems.push_back(
                formatted("{} is not {}bound for the {} shader",
                          variable.name.empty() ? describeRegisters(wanted) : inQuotes(variable.name),
                          finder.findAny(wanted) ? "wholly " : "", describeWantedStage(wanted.visibility)));
    }
}

void divideIntoColumns(Lane& lane) {
    const auto endOf = [](const Bar& bar) { return std::min(bar.binding.end, addressLimit); };
    std::ranges::stable_sort(lane.bars, {}, [](const Bar& bar) { return bar.binding.first; });
    for (const Bar& bar : lane.bars)
        lane.edges.insert(lane.edges.end(), {bar.binding.first, endOf(bar)});
    std::ranges::sort(lane.edges);
    lane.edges.erase(std::unique(lane.edges.begin(), lane.edges.end()), lane.edges.end());
    const auto columnAt = [&](uint64_t edge) {
        return static_cast<size_t>(std::ranges::lower_bound(lane.edges, edge) - lane.edges.begin());
    };
    for (Bar& bar : lane.bars) {
        bar.firstColumn = columnAt(bar.binding.first);
        bar.endColumn = columnAt(endOf(bar));
        lane.used.resize(std::max(lane.used.size(), bar.firstColumn), false);
        lane.used.resize(std::max(lane.used.size(), bar.endColumn), true);
    }
}

} // namespace

std::vector<Lane> lanesOf(const Subject& subject, const RegisterView& view) {
    const Signature& signature = subject.signature;
    const RegisterFinder finder(signature);
    Lanes lanes;
    for (const Binding& binding : bindingsOf(signature))
        if (binding.first < binding.end &&
            (!view.stage || (binding.visibleTo(*view.stage) && !finder.denies(*view.stage))))
            laneFor(lanes, binding).bars.push_back({binding});
    if (subject.breaks(Rule::RegisterOverlap))
        for (auto& [key, lane] : lanes)
            markOverlaps(signature, lane);
    addVariables(lanes, subject, finder, view);
    std::vector<Lane> ordered;
    for (auto& [key, lane] : lanes)
        divideIntoColumns(ordered.emplace_back(std::move(lane)));
    return ordered;
}

} // namespace rootsig::picture
