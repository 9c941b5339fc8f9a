#include "core/explain/trace.h"

#include "core/base/format.h"
#include "core/model/binding_call.h"
#include "core/model/describe.h"
#include "core/model/unknowns.h"

namespace rootsig {
namespace {

using Kind = TraceStep::Kind;

class Tracer {
public:
    Tracer(const RegisterFinder& finder, const Variable& wanted, const Remarks& remarks)
        : finder_(finder), signature_(finder.signature()), remarks_(remarks), wanted_(wanted.binding), trace_{wanted} {}

    RegisterTrace run() && {
        if (finder_.denies(wanted_.visibility))
            reportDenial();
        else if (const Binding* whole = finder_.findWhole(wanted_))
            follow(finder_.routeOf(*whole, wanted_.first));
        else if (const Binding* part = finder_.findFirst(wanted_))
            fail("an array must lie within one range", part->path,
                 formatted("{} ends before the array does.", named(part->path)));
        else if (const std::optional<ElementPath> unknown = UnknownBindings(signature_).find(wanted_))
            leaveOpen(*unknown, "may bind it");
        else
            reportNearMisses();
        const std::string& name = trace_.wanted.name;
        add(Kind::Register, "Shader register",
            formatted("The {} shader reads {}register({}).", stage(), name.empty() ? "" : inQuotes(name) + " at ",
                      describeRegisters(singleRegister(wanted_, wanted_.first))),
            trace_.route ? std::optional(trace_.route->binding.path) : std::nullopt);
        return std::move(trace_);
    }

private:
    std::string stage() const {
        if (finder_.isLocal() && wanted_.visibility == visibility::all)
            return signature_.isForNodes ? "node" : "ray tracing";
        return describeWantedStage(wanted_.visibility);
    }

    std::string named(const ElementPath& path) const {
        const auto remark = remarks_.find(path);
        return formatted("The {}{}", describeElement(signature_, path),
                         remark == remarks_.end() ? "" : formatted(" ({})", inQuotes(remark->second)));
    }

    void add(Kind kind, std::string title, std::string detail, std::optional<ElementPath> path, bool indirect = false) {
        trace_.steps.push_back({kind, std::move(title), std::move(detail), path, indirect});
    }

    void fail(std::string_view why) {
        trace_.summary = formatted("{} does not reach the {} shader: {}.",
                                   trace_.wanted.name.empty()
                                       ? describeRegisters(wanted_)
                                       : formatted("{} ({})", inQuotes(trace_.wanted.name), describeRegisters(wanted_)),
                                   stage(), why);
    }

    void fail(std::string_view why, const ElementPath& culprit, std::string reason) {
        fail(why);
        trace_.nearMisses.push_back({culprit, std::move(reason)});
    }

    void leaveOpen(const ElementPath& path, std::string_view doubt) {
        trace_.isUnknown = true;
        trace_.summary = formatted("How {} reaches the {} shader is unknown.", describeRegisters(wanted_), stage());
        trace_.nearMisses.push_back({path, formatted("{} {}.", named(path), doubt)});
    }

    bool hasUnknownRecordOffset(const Route& route) const {
        return route.recordOffset &&
               !std::ranges::all_of(std::span(signature_.elements).first(route.binding.path.element),
                                    [](const Element& earlier) { return isCostKnown(earlier); });
    }

    void reportDenial() {
        fail("the stage is denied access to the root", {signature_.rootFlagsIndex().value_or(0)},
             formatted("The root flags include {}.",
                       describeValue(Field::RootFlags, rootFlag::denying(wanted_.visibility))));
    }

    void follow(const Route& route) {
        const ElementPath& path = route.binding.path;
        if (signature_.at(path.root()).isUnknown(Field::Visibility))
            return leaveOpen(path, "binds it, for stages that are unknown");
        if (hasUnknownRecordOffset(route) ||
            (path.range && !route.slot && slotsOf(signature_.at(path.root()))[*path.range].first == unknownSlot))
            return leaveOpen(path, "binds it, at an offset that is unknown");
        if (path.range && !route.slot) {
            fail("it has no heap slot", path, formatted("{} runs past the last offset of its table.", named(path)));
            return;
        }
        trace_.route = route;
        trace_.summary =
            formatted("{} reaches the {} shader through {}{}, with {}.", describeRegisters(wanted_), stage(),
                      route.parameter ? formatted("root parameter #{}", *route.parameter) : "a static sampler",
                      route.slot ? formatted(" at table offset +{}", *route.slot) : "",
                      route.indirections == 0 ? "no indirection" : counted(route.indirections, "indirection"));
        if (hasUnknownRootFlags(signature_))
            trace_.summary += " The root flags, which could deny that, are unknown.";
        if (!route.parameter) {
            add(Kind::StaticSampler, "Static sampler",
                formatted("{} is fixed in the signature, so no call binds it.", named(path)), path);
            return;
        }
        addParameter(route);
        const ElementKind kind = signature_.at(path).kind;
        if (route.slot)
            addSlot(route);
        if (kind != ElementKind::Constants && kind != ElementKind::SamplerRange)
            add(Kind::Resource, "Resource",
                formatted("The {} points at a {}.", route.slot ? "descriptor" : "address", resourceNounOf(kind)), path,
                true);
    }

    void addParameter(const Route& route) {
        const ElementPath path = route.binding.path.root();
        const Element& parameter = signature_.at(path);
        const BindPoint bindPoint = wanted_.visibility == visibility::all ? BindPoint::Compute : BindPoint::Graphics;
        add(Kind::Call, route.recordOffset ? formatted("Shader record, byte {}", *route.recordOffset) : "Command list",
            bindingStatement(parameter, *route.parameter, route.recordOffset, bindPoint), path);
        std::string holds = "holds a GPU address";
        if (parameter.kind == ElementKind::Table)
            holds = "points into a heap";
        else if (parameter.kind == ElementKind::Constants)
            holds = formatted("hold the data itself: {}", isCostKnown(parameter)
                                                              ? counted(dwordCost(parameter), "32-bit value")
                                                              : "an unknown number of values");
        add(Kind::Parameter, "Root parameter", formatted("{} {}.", named(path), holds), path);
    }

    void addSlot(const Route& route) {
        const Binding& range = route.binding;
        const uint64_t distance = wanted_.first - range.first;
        std::string detail = formatted("{} starts at +{} from tableStart, in the {}.", named(range.path),
                                       *route.slot - distance, heapNameOf(signature_.at(range.path).kind));
        if (distance != 0)
            detail += formatted(" {} lies {} further on.", describeRegistersAlone(singleRegister(range, wanted_.first)),
                                counted(distance, "slot"));
        add(Kind::Slot, "Heap slot", std::move(detail), range.path, true);
    }

    std::string describeMiss(NearMiss::Kind miss, const Binding& binding) const {
        using Miss = NearMiss::Kind;
        switch (miss) {
        case Miss::Stage: return formatted("visible only to the {} stage", describeVisibility(binding.visibility));
        case Miss::Space: return formatted("in space{}, not space{}", binding.space, wanted_.space);
        case Miss::ShortRange:
        case Miss::Neighbour:
            if (binding.end < wanted_.first)
                return formatted("ends {} registers before it", wanted_.first - binding.end + 1);
            return binding.first < wanted_.first ? "ends one register before it" : "starts one register after it";
        case Miss::Letter: break;
        }
        return formatted("the same number, but {} and {} registers are unrelated", letterOf(binding.registerClass),
                         letterOf(wanted_.registerClass));
    }

    void reportNearMisses() {
        const std::vector<NearMiss> misses = finder_.lookup().nearMisses(singleRegister(wanted_, wanted_.first));
        const bool isHidden = !misses.empty() && misses.front().kind == NearMiss::Kind::Stage;
        fail(isHidden ? "only other stages see it" : "nothing in the signature binds it");
        for (const auto& [kind, binding] : misses)
            trace_.nearMisses.push_back(
                {binding->path, formatted("{}: {}.", named(binding->path), describeMiss(kind, *binding))});
    }

    const RegisterFinder& finder_;
    const Signature& signature_;
    const Remarks& remarks_;
    Binding wanted_;
    RegisterTrace trace_;
};

} // namespace

bool noteMisfit(RegisterTrace& trace, const Diagnostics& problems) {
    const auto misfit = std::ranges::find_if(problems, [&](const Diagnostic& problem) {
        return problem.isMisfit && problem.severity == Severity::Error && trace.route &&
               problem.element == trace.route->binding.path && problem.rule != Rule::UnboundResource;
    });
    if (misfit != problems.end())
        trace.summary += formatted(" But {}.", misfit->message);
    return misfit != problems.end();
}

RegisterTrace traceVariable(const RegisterFinder& finder, const Variable& wanted, const Remarks& remarks) {
    return Tracer(finder, wanted, remarks).run();
}

std::string traceText(const RegisterTrace& trace) {
    std::string text = trace.summary + '\n';
    for (const MissNote& miss : trace.nearMisses)
        text += formatted("  {}\n", miss.reason);
    if (!trace.route)
        return text;
    size_t number = 0;
    for (const TraceStep& step : trace.steps) {
        std::string title = step.title;
        if (step.kind == Kind::Parameter)
            title += formatted(" #{}", *trace.route->parameter);
        else if (step.kind == Kind::Slot)
            title += formatted(" +{}", *trace.route->slot);
        text += formatted("  {}. {}{}\n     {}\n", ++number, title, step.indirect ? " (indirect)" : "", step.detail);
    }
    return text;
}

} // namespace rootsig
