#include "core/fit/fit.h"

#include "core/base/format.h"
#include "core/fit/pipeline_rules.h"
#include "core/fit/resource_rules.h"
#include "core/fit/variable_key.h"
#include "core/model/describe.h"
#include "core/model/unknowns.h"
#include "core/rules/requirements.h"
#include "core/shader/associations.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <set>
#include <utility>

namespace rootsig {
namespace {

/// A set of visibilities, one bit each.
using StageSet = uint32_t;

uint32_t narrowestVisibility(StageSet stages) {
    return std::has_single_bit(stages) ? static_cast<uint32_t>(std::countr_zero(stages)) : uint32_t{visibility::all};
}

auto pipelineOrder(Stage stage) {
    constexpr Stage order[]{Stage::Vertex,        Stage::Hull, Stage::Domain, Stage::Geometry,
                            Stage::Amplification, Stage::Mesh, Stage::Pixel};
    return std::pair(std::ranges::find(order, stage) - order, stage);
}

/// " (pixel shader a.cso and vertex shader b.cso)".
std::string suffixNaming(const std::vector<RelatedPlace>& shaders) {
    constexpr size_t mostNamed = 4;
    const size_t named = shaders.size() > mostNamed ? mostNamed - 1 : shaders.size();
    std::vector<std::string> titles;
    for (const RelatedPlace& shader : std::span(shaders).first(named))
        titles.push_back(shader.message);
    if (named < shaders.size())
        titles.push_back(formatted("{} more", shaders.size() - named));
    return titles.empty() ? "" : formatted(" ({})", listed(titles, "and"));
}

class FitChecker {
public:
    FitChecker(const Signature& signature, std::string_view name, std::span<const GivenSignature> partners)
        : signature_(signature), own_{&signature, name, RegisterLookup(bindingsOf(signature))}, rules_(own_),
          local_(isLocal(signature)), rootFlags_(signature.rootFlags()), flagsIndex_(signature.rootFlagsIndex()),
          elementUsers_(signature.elements.size()), libraries_(partners) {}

    Fit run(Shaders shaders) && {
        const std::vector<Consumer> consumers = consumersServedBy({&signature_, own_.name}, shaders);
        fit_.shaders = {shaders.begin(), shaders.end()};
        layOutMatrix(consumers);
        for (const Consumer& consumer : consumers)
            check(consumer);
        for (Finding& finding : checkEmbeddedSignatures(shaders))
            report({std::move(finding)}, nullptr);
        std::vector<ShaderPtr> sources;
        std::ranges::copy_if(shaders, std::back_inserter(sources), &Shader::isSource);
        for (const ShaderPtr& shader : shaders) {
            // Those of source are reported where they are written.
            if (!shader->isSource())
                reportAssociations(*shader);
            if (std::optional<Finding> stale = checkAgainstSource(*shader, sources))
                report({std::move(*stale)}, nullptr);
        }
        for (Finding& finding : fit_.findings)
            finding.message += suffixNaming(finding.shaders);
        // An element that seems idle beside an error is most likely that error's other half.
        if (!consumers.empty() && !fit_.firstError())
            addHints();
        return std::move(fit_);
    }

private:
    struct RowInfo {
        size_t index = 0;
        StageSet users = 0;
    };

    void layOutMatrix(const std::vector<Consumer>& consumers) {
        std::map<VariableKey, const Resource*> examples;
        for (const Consumer& consumer : consumers) {
            if (std::ranges::find(fit_.stages, consumer.stage) == fit_.stages.end())
                fit_.stages.push_back(consumer.stage);
            for (const Demand& demand : consumer.demands) {
                rows_[keyOf(*demand.resource)].users |= 1U << visibilityOf(consumer.stage);
                examples.try_emplace(keyOf(*demand.resource), demand.resource);
            }
        }
        std::ranges::sort(fit_.stages, {}, pipelineOrder);
        for (const auto& [key, resource] : examples) {
            rows_[key].index = fit_.rows.size();
            used_.add(resource->binding());
            fit_.rows.push_back({*resource, std::vector<Feed>(fit_.stages.size())});
        }
    }

    /// What is true of several consumers is said once. Returns the finding's index.
    size_t report(Misfit misfit, const Consumer* consumer) {
        const auto [known, isNew] = reported_.try_emplace(misfit.finding.message, fit_.findings.size());
        if (isNew) {
            if (misfit.fix)
                misfit.finding.fixes.insert(misfit.finding.fixes.begin(), std::move(*misfit.fix));
            fit_.findings.push_back(std::move(misfit.finding));
            lastAffected_.push_back(nullptr);
        }
        if (consumer && std::exchange(lastAffected_[known->second], consumer) != consumer)
            fit_.findings[known->second].shaders.push_back(
                {consumer->shader->isSource()
                     ? consumer->shader->entryPlace
                     : Place{std::make_shared<const SourceFile>(consumer->shader->path, "", true), {}},
                 consumer->title()});
        return known->second;
    }

    /// A subobject is told only of its own.
    void reportAssociations(const Shader& shader) {
        for (AssociationFault& fault : checkAssociations(shader))
            if (own_.name.empty() || std::ranges::count(fault.signatures, own_.name) != 0)
                report({std::move(fault.finding)},
                       &wholeLibraries_.emplace_back(Consumer{&shader, nullptr, shader.stage, 0}));
    }

    Feed broken(Misfit misfit, const Consumer& consumer, const Resource& resource) {
        Finding& finding = misfit.finding;
        finding.place = resource.declaration;
        if (resource.firstUse.file)
            finding.related = {{resource.firstUse, "it is first used here"}};
        if (!resource.certain) {
            finding.isUncertain = true;
            finding.message += ", if the compiler keeps it there";
        } else if (finding.rule == Rule::UnboundResource && mayGetLocalSignature(consumer)) {
            finding.isUncertain = true;
            finding.message += ", unless the application adds a local signature";
        }
        Feed feed{FeedState::Broken, misfit.finding.element, misfit.finding.message};
        feed.finding = report(std::move(misfit), &consumer);
        return feed;
    }

    /// Whoever names a compiled library asks about all its signatures; source is checked unasked.
    static bool mayGetLocalSignature(const Consumer& consumer) {
        return consumer.shader->isSource() && consumer.function && !consumer.function->localSignature &&
               takesLocalSignature(consumer.stage);
    }

    static bool isLibrarysOwn(const IndexedSignature& partner) { return partner.signature && !partner.isGiven; }

    void check(const Consumer& consumer) {
        if (const bool isSource = consumer.shader->isSource(); consumer.shader->incomplete) {
            Finding unchecked{Rule::UncheckedShader,
                              {},
                              {},
                              isSource ? "the code passes a limit, so its resources cannot be checked"
                                       : "the shader is damaged, so not all of its resources can be checked"};
            unchecked.isUncertain = isSource;
            report({std::move(unchecked)}, &consumer);
        }
        if (local_ && consumer.shader->stage != Stage::Library) {
            report({{Rule::UncheckedShader, {}, {}, "a local root signature serves only the exports of a library"}},
                   &consumer);
            return;
        }
        const IndexedSignature* partner = local_ ? libraries_.globalOf(consumer) : libraries_.localOf(consumer);
        if (partner && isLibrarysOwn(*partner) && !consumer.shader->isSource() &&
            comparedPartners_.insert(partner).second)
            checkOverlap(*partner, consumer);
        if (!local_ && !hasUnknownFlags_)
            checkRootFlags(consumer);
        const auto column = static_cast<size_t>(std::ranges::find(fit_.stages, consumer.stage) - fit_.stages.begin());
        for (const Demand& demand : consumer.demands) {
            const RowInfo& row = rows_[keyOf(*demand.resource)];
            Feed& cell = fit_.rows[row.index].feeds[column];
            // Where the source does not show the stage, it may be any that sees the register.
            const Binding* any =
                consumer.stage == Stage::Unknown ? own_.registers.map().findClash(demand.resource->binding()) : nullptr;
            for (const Binding& wanted :
                 piecesOf(*demand.resource, any ? any->visibility : visibilityOf(consumer.stage)))
                if (Feed feed = follow(consumer, demand, wanted, partner, row.users); feed.state > cell.state)
                    cell = std::move(feed);
        }
    }

    static std::vector<Binding> piecesOf(const Resource& resource, uint32_t stage) {
        std::vector<Binding> pieces;
        pieces.reserve(resource.separateRegisters.size());
        for (const uint32_t number : resource.separateRegisters)
            pieces.push_back({{}, resource.registerClass, resource.space, stage, number, uint64_t{number} + 1});
        if (pieces.empty())
            pieces.push_back(resource.binding(stage));
        return pieces;
    }

    /// The element whose unknown part decides whether the stage gets these registers.
    std::optional<ElementPath> findUnknownFeeder(const Consumer& consumer, const Binding& wanted,
                                                 const Binding* feeder) const {
        if (feeder)
            return signature_.at(feeder->path.root()).isUnknown(Field::Visibility) ? std::optional(feeder->path)
                                                                                   : std::nullopt;
        const std::optional<ElementPath> unknown = unknownBindings_.find(wanted);
        // The flags may make it a local signature, which need not bind everything.
        return !unknown && hasUnknownFlags_ && consumer.shader->stage == Stage::Library ? flagsPath() : unknown;
    }

    Feed follow(const Consumer& consumer, const Demand& demand, const Binding& wanted, const IndexedSignature* partner,
                StageSet users) {
        const Resource& resource = *demand.resource;
        if (!resource.isAllocated())
            return broken({{Rule::UnallocatedResource,
                            {},
                            {},
                            describeResource(resource) +
                                " cannot be bound; a library leaves it to the linker unless it has a register()"}},
                          consumer, resource);
        const Binding* feeder = own_.registers.find(wanted);
        const Binding* other = partner ? partner->registers.find(wanted) : nullptr;
        if (other && (!feeder || other->first < feeder->first))
            return followPartner(consumer, demand, wanted, *partner, *other);
        if (const std::optional<ElementPath> unknown = findUnknownFeeder(consumer, wanted, feeder)) {
            elementUsers_[unknown->element] |= 1U << wanted.visibility;
            return {FeedState::Unknown, unknown};
        }
        if (!feeder && local_ && (!partner || partner->isGiven))
            return {FeedState::FedByLibrary, {}, "left to the global signature"};
        if (!feeder) {
            Misfit absence = rules_.explainAbsence(resource, wanted, narrowestVisibility(users));
            if (std::optional<Action> move = rules_.moveVariable(demand, narrowestVisibility(users), used_))
                absence.finding.fixes.push_back(std::move(*move));
            return broken(std::move(absence), consumer, *demand.resource);
        }
        elementUsers_[feeder->path.element] |= 1U << wanted.visibility;
        std::optional<Misfit> misfit = rules_.judge(demand, wanted, *feeder);
        if (const std::optional<Field> field = misfit ? misfit->finding.field : std::nullopt;
            field && signature_.at(feeder->path).isUnknown(*field))
            return {FeedState::Unknown, feeder->path};
        if (misfit && specOf(misfit->finding.rule).severity == Severity::Error)
            return broken(std::move(*misfit), consumer, *demand.resource);
        if (const uint32_t flag = rootFlags_ & rootFlag::denying(wanted.visibility))
            return broken({{Rule::DeniedShader, flagsPath(), Field::RootFlags,
                            formatted("{} is out of reach because of {}", describeResource(resource),
                                      describeValue(Field::RootFlags, flag))},
                           rules_.fixes().removeRootFlag(flag)},
                          consumer, *demand.resource);
        return misfit ? broken(std::move(*misfit), consumer, *demand.resource) : Feed{FeedState::Fed, feeder->path};
    }

    std::string nameOfPartner(const IndexedSignature& partner) const {
        return partner.signature ? formatted("the {} signature {}", local_ ? "global" : "local", inQuotes(partner.name))
                                 : "the local signature of its caller";
    }

    Feed followPartner(const Consumer& consumer, const Demand& demand, const Binding& wanted,
                       const IndexedSignature& partner, const Binding& feeder) {
        if (isLibrarysOwn(partner))
            if (const std::optional<Misfit> misfit =
                    partnerRules_.try_emplace(&partner, partner).first->second.judge(demand, wanted, feeder))
                return broken({{misfit->finding.rule,
                                {},
                                {},
                                formatted("in {}, {}", nameOfPartner(partner), misfit->finding.message)}},
                              consumer, *demand.resource);
        return {FeedState::FedByLibrary, {}, nameOfPartner(partner)};
    }

    void checkOverlap(const IndexedSignature& partner, const Consumer& consumer) {
        for (const Binding& binding : bindingsOf(*partner.signature))
            if (const Binding* clash = own_.registers.map().findClash(binding))
                report({{Rule::LocalOverlap, clash->path, Field::Register,
                         formatted("{} overlaps {} of {}", describeElement(signature_, clash->path),
                                   describeElement(*partner.signature, binding.path), nameOfPartner(partner))}},
                       &consumer);
    }

    std::optional<ElementPath> flagsPath() const {
        return flagsIndex_ ? std::optional(ElementPath{*flagsIndex_}) : std::nullopt;
    }

    void checkRootFlags(const Consumer& consumer) {
        const uint32_t missing = rootFlagsNeededBy(consumer) & ~rootFlags_;
        const auto require = [&](uint32_t flag, Rule rule, std::string_view cause) {
            if ((missing & flag) != 0)
                report({{rule, flagsPath(), Field::RootFlags,
                         formatted("{} needs the root flag {}", cause, describeValue(Field::RootFlags, flag))},
                        rules_.fixes().addRootFlag(flag)},
                       &consumer);
        };
        if (!consumer.shader->vertexInputs.empty())
            require(rootFlag::inputLayout, Rule::InputLayoutFlag,
                    "the vertex input " + inQuotes(consumer.shader->vertexInputs.front()));
        require(rootFlag::resourceHeapIndexed, Rule::HeapFlag, "ResourceDescriptorHeap");
        require(rootFlag::samplerHeapIndexed, Rule::HeapFlag, "SamplerDescriptorHeap");
    }

    void addHints() {
        for (size_t index = 0; index < signature_.elements.size(); ++index) {
            const Element& element = signature_.elements[index];
            if (!isParameter(element.kind) || holdsUnknowns(element))
                continue;
            const ElementPath path{index};
            const auto title = [&] {
                return formatted("{} ({})", rules_.nameOfOwner(path), describeElement(signature_, path));
            };
            const uint32_t stage = narrowestVisibility(elementUsers_[index]);
            if (elementUsers_[index] == 0)
                report({{Rule::UnusedParameter,
                         path,
                         {},
                         formatted("none of these shaders uses {}{}", title(),
                                   element.ranges.empty()
                                       ? ""
                                       : "; " + describeDescriptorsToFill(element, signature_.dialect.version))},
                        Action{"remove-element", "Remove the parameter", {{step::Remove{path}}}}},
                       nullptr);
            else if (stage != visibility::all && element.get(Field::Visibility) == visibility::all && !local_)
                report({{Rule::WideVisibility, path, Field::Visibility,
                         formatted("{} is visible to all stages, but only the {} stage uses it here", title(),
                                   describeVisibility(stage))},
                        Action{"narrow-visibility",
                               formatted("Show it to the {} stage only", describeVisibility(stage)),
                               {{step::SetFields{{{path, Field::Visibility, stage}}}}, path}}},
                       nullptr);
        }
    }

    const Signature& signature_;
    IndexedSignature own_;
    ResourceRules rules_;
    bool local_;
    uint32_t rootFlags_;
    std::optional<size_t> flagsIndex_;
    bool hasUnknownFlags_ = hasUnknownRootFlags(signature_);
    UnknownBindings unknownBindings_{signature_};
    std::vector<StageSet> elementUsers_;
    LibrarySignatures libraries_;
    std::map<const IndexedSignature*, ResourceRules> partnerRules_;
    std::set<const IndexedSignature*> comparedPartners_;
    std::map<VariableKey, RowInfo> rows_;
    /// The registers of all the variables.
    RegisterMap used_;
    std::map<std::string, size_t> reported_;
    /// For each finding.
    std::vector<const Consumer*> lastAffected_;
    std::deque<Consumer> wholeLibraries_;
    Fit fit_;
};

} // namespace

const Finding* Fit::firstError() const {
    const auto found = std::ranges::find(findings, Severity::Error, &Finding::severity);
    return found == findings.end() ? nullptr : &*found;
}

std::vector<Variable> variablesOf(const std::shared_ptr<const Fit>& fit) {
    return variablesOf(fit ? Shaders(fit->shaders) : Shaders());
}

Fit checkFit(const Signature& signature, Shaders shaders, std::string_view name,
             std::span<const GivenSignature> partners) {
    return FitChecker(signature, name, partners).run(shaders);
}

} // namespace rootsig
