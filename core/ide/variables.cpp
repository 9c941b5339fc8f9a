#include "core/ide/variables.h"

#include "core/base/format.h"
#include "core/explain/trace.h"
#include "core/fit/fit.h"
#include "core/model/describe.h"

#include <set>

namespace rootsig {
namespace {

const Mention* mentionAt(const Snapshot& snapshot, size_t offset) {
    const auto mention =
        std::ranges::lower_bound(snapshot.mentions, offset, {}, [](const Mention& each) { return each.span.end; });
    return mention != snapshot.mentions.end() && mention->span.touches(offset) ? &*mention : nullptr;
}

/// Each entry point has its own copy of a resource, perhaps at another register.
auto identityOf(const Resource& resource) {
    return std::tuple(resource.declaration.file.get(), resource.declaration.span, std::string_view(resource.name));
}

/// Not the element that a finding merely points at.
std::optional<ElementPath> holderOf(const Fit& fit, const Feed& feed) {
    if (!feed.finding)
        return feed.element;
    const Rule rule = fit.findings[*feed.finding].rule;
    return rule == Rule::UnboundResource || rule == Rule::DeniedShader ? std::nullopt : feed.element;
}

struct Use {
    Binding binding;
    const Feed* feed;
};

/// One for each stage that takes the variable from this signature, or fails to.
std::vector<Use> usesOf(const FoundSignature& found, const Resource& resource) {
    std::vector<Use> uses;
    if (!found.fit)
        return uses;
    for (const FitRow& row : found.fit->rows) {
        if (identityOf(row.resource) != identityOf(resource))
            continue;
        for (size_t column = 0; column < row.feeds.size(); ++column) {
            const Feed& feed = row.feeds[column];
            const Stage stage = found.fit->stages[column];
            if (feed.state < FeedState::Fed)
                continue;
            const uint32_t seenBy = stage == Stage::Unknown && feed.element
                                        ? found.model().at(feed.element->root()).get(Field::Visibility)
                                        : visibilityOf(stage);
            uses.push_back({row.resource.binding(seenBy), &feed});
        }
    }
    return uses;
}

std::string titleOf(const Mention& mention) {
    const Resource& resource = *mention.resource;
    if (const BufferMember* member = mention.member)
        return formatted("{}: {} at offset {} of {}", member->name, counted(member->bytes, "byte"), member->offset,
                         resource.name);
    return formatted("{}: {}", resource.name, kindOf(resource));
}

std::vector<std::string> describeUse(const FoundSignature& found, const Mention& mention, const Use& use) {
    if (!mention.resource->isAllocated())
        return {"It has no register until the library is linked."};
    const RegisterTrace trace = traceVariable(RegisterFinder(found.model()), {mention.resource->name, use.binding});
    std::vector<std::string> lines{trace.summary};
    if (!trace.route)
        return lines;
    if (use.feed->state == FeedState::Broken)
        lines.front() += formatted(" But {}.", use.feed->note);
    if (mention.member && found.model().at(trace.route->binding.path).kind == ElementKind::Constants)
        lines.front() += formatted(" It starts at 32-bit value {}.", mention.member->offset / sizeof(uint32_t));
    if (const auto call = std::ranges::find(trace.steps, TraceStep::Kind::Call, &TraceStep::kind);
        call != trace.steps.end())
        lines.push_back(call->detail);
    return lines;
}

} // namespace

std::optional<FedVariable> fedVariableAt(const Snapshot& snapshot, size_t offset, const FoundSignature* shown) {
    const Mention* mention = mentionAt(snapshot, offset);
    if (!mention)
        return std::nullopt;
    const auto feederIn = [&](const FoundSignature& found) -> std::optional<FedVariable> {
        for (const Use& use : usesOf(found, *mention->resource))
            if (const std::optional<ElementPath> holder = holderOf(*found.fit, *use.feed))
                return FedVariable{&found, *holder, use.binding};
        return std::nullopt;
    };
    if (shown && !usesOf(*shown, *mention->resource).empty())
        return feederIn(*shown);
    for (const FoundSignature& found : snapshot.analysis.signatures)
        if (const std::optional<FedVariable> fed = feederIn(found))
            return fed;
    return std::nullopt;
}

std::vector<const Resource*> resourcesFedBy(const FoundSignature& found, const ElementPath& path) {
    std::vector<const Resource*> resources;
    if (!found.fit)
        return resources;
    const auto isFromIt = [&](const Feed& feed) {
        const std::optional<ElementPath> holder = holderOf(*found.fit, feed);
        return holder && (holder == path || holder->root() == path);
    };
    for (const FitRow& row : found.fit->rows)
        if (std::ranges::any_of(row.feeds, isFromIt))
            resources.push_back(&row.resource);
    return resources;
}

std::vector<Span> mentionsOf(const Snapshot& snapshot, const FoundSignature& found, const ElementPath& path) {
    std::set<decltype(identityOf(Resource()))> fed;
    for (const Resource* resource : resourcesFedBy(found, path))
        fed.insert(identityOf(*resource));
    std::vector<Span> spans;
    for (const Mention& mention : snapshot.mentions)
        if (fed.contains(identityOf(*mention.resource)))
            spans.push_back(mention.span);
    return spans;
}

std::vector<Help> variableHelpAt(const Snapshot& snapshot, size_t offset) {
    const Mention* mention = mentionAt(snapshot, offset);
    if (!mention || !mention->span.contains(offset))
        return {};
    const std::vector<FoundSignature>& signatures = snapshot.analysis.signatures;
    const bool hasSeveral = std::ranges::count(signatures, nullptr, &FoundSignature::fit) + 1 < std::ssize(signatures);
    std::vector<Help> help;
    for (const FoundSignature& found : signatures) {
        const size_t first = help.size();
        for (const Use& use : usesOf(found, *mention->resource))
            for (std::string& line : describeUse(found, *mention, use))
                if (std::ranges::count(std::span(help).subspan(first), line, &Help::text) == 0)
                    help.push_back({{}, std::move(line)});
        if (help.size() > first)
            help[first].title = titleOf(*mention) + (hasSeveral ? formatted(", in {}", found.name()) : "");
    }
    if (help.empty())
        help.push_back({titleOf(*mention), formatted("There is no root signature to hold {} against.",
                                                     describeResource(*mention->resource))});
    if (!mention->resource->certain)
        help.push_back({{}, "Not certain: the compiler may drop it, or give it another register."});
    return help;
}

std::vector<Variable> attachedVariablesOf(const Analysis& analysis, const FoundSignature& found) {
    std::vector<ShaderPtr> shaders;
    for (const GivenShaders& given : analysis.options.shaders)
        if (analysis.isHeldAgainst(found, given))
            shaders.insert(shaders.end(), given.shaders.begin(), given.shaders.end());
    return variablesOf(Shaders(shaders));
}

} // namespace rootsig
