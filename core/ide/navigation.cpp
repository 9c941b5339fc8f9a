#include "core/ide/navigation.h"

#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/base/strings.h"
#include "core/fit/fit.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/ide/cursor.h"
#include "core/ide/structure_rows.h"
#include "core/ide/variables.h"
#include "core/model/describe.h"
#include "core/model/unknowns.h"

#include <set>

namespace rootsig {
namespace {

struct Target {
    const FoundSignature* signature = nullptr;
    ElementPath path;
    /// The one that leads to it.
    const BindingCall* call = nullptr;

    bool isInCpp() const { return signature->frontEnd->isInStoredForm(); }
    /// Its keyword, or the first statement that sets it.
    Place place() const {
        const Place keyword = signature->placeOf(path);
        const std::vector<Span> statements = isInCpp() ? spansOf(*signature, path, *keyword.file) : std::vector<Span>();
        return {keyword.file, statements.empty() ? keyword.span : statements.front()};
    }
    size_t rootIndex() const { return parameterIndices(signature->model())[path.element]; }
    bool isInParameter() const { return isParameter(signature->model().at(path.root()).kind); }
};

/// From the method's name to the index, or only the index where that is given elsewhere.
Span spanOf(const BindingCall& call) {
    const std::string_view text = call.place.file->content();
    const size_t end = skipBackWhile(text, call.place.span.begin, [](char c) { return isSpace(c) || c == '('; });
    return text.substr(0, end).ends_with(call.name) ? Span{end - call.name.size(), call.place.span.end}
                                                    : call.place.span;
}

/// One statement may set several parameters, as in a loop, or serve several signatures.
std::vector<Target> targetsOfCalls(const Snapshot& snapshot, size_t offset) {
    std::vector<Target> targets;
    for (const FoundSignature& found : snapshot.analysis.signatures)
        for (const BindingCall& call : found.calls)
            if (snapshot.holds(call.place) && spanOf(call).touches(offset))
                if (const std::optional<ElementPath> path = pathOfParameter(found.model(), call.parameter))
                    targets.push_back({&found, *path, &call});
    return targets;
}

std::vector<Target> targetsOfVariableOrCall(const Snapshot& snapshot, size_t offset) {
    std::vector<Target> targets = targetsOfCalls(snapshot, offset);
    for (const FoundSignature& found : snapshot.analysis.signatures)
        if (const std::optional<FedVariable> fed = found.fit ? fedVariableAt(snapshot, offset, &found) : std::nullopt;
            fed && fed->signature == &found)
            targets.push_back({&found, fed->element});
    return targets;
}

std::optional<Target> targetOfElement(const Snapshot& snapshot, size_t offset) {
    const FoundSignature* found = signatureAt(snapshot.analysis, offset);
    const SourceFile& file = *snapshot.analysis.input.file;
    const bool isInside = found && (found->frontEnd->isInStoredForm() || stringOf(*found).map.offsetAt(file, offset));
    const std::optional<ElementPath> path = isInside ? elementAt(*found, file, offset) : std::nullopt;
    return path ? std::optional(Target{found, *path}) : std::nullopt;
}

std::vector<Target> targetsAt(const Snapshot& snapshot, size_t offset) {
    std::vector<Target> targets = targetsOfVariableOrCall(snapshot, offset);
    if (const std::optional<Target> element = targets.empty() ? targetOfElement(snapshot, offset) : std::nullopt)
        targets.push_back(*element);
    return targets;
}

bool isSame(const SourceFile& first, const SourceFile& second) {
    return first.path() == second.path() || isSameFile(first.path(), second.path());
}

bool isAddressed(const Analysis& analysis, const FoundSignature& found, const SignatureAddress& address) {
    return (address.name.empty() || found.isNamed(address.name)) &&
           (isSameFile(address.path, found.declarations.front().place.file->path()) ||
            isSameFile(address.path, analysis.input.file->path()));
}

/// Twins have the same parameters in the same order, but not their flags and samplers in the same places.
std::optional<ElementPath> pathInTwin(const Target& target, const Signature& twin) {
    std::optional<ElementPath> path = target.isInParameter() ? pathOfParameter(twin, target.rootIndex()) : std::nullopt;
    if (path)
        path->range = target.path.range;
    return path && twin.contains(*path) && twin.at(*path).kind == target.signature->model().at(target.path).kind
               ? path
               : std::nullopt;
}

/// The elements of an analysis that have the target's own text, and those of its twins. In C++, one statement may make
/// any number of elements.
std::vector<Target> counterpartsIn(const Analysis& analysis, const Analysis& home, const Target& target) {
    const Place place = target.place();
    std::vector<Target> targets;
    for (const FoundSignature& found : analysis.signatures) {
        const auto pairsThem = [&](const std::array<SignatureAddress, 2>& pair) {
            return (isAddressed(home, *target.signature, pair[0]) && isAddressed(analysis, found, pair[1])) ||
                   (isAddressed(home, *target.signature, pair[1]) && isAddressed(analysis, found, pair[0]));
        };
        if (&found == target.signature) {
            targets.push_back(target);
        } else if (std::ranges::any_of(home.options.twins, pairsThem)) {
            if (const std::optional<ElementPath> path = pathInTwin(target, found.model()))
                targets.push_back({&found, *path});
        } else if (!target.isInCpp()) {
            forEachNode(found.parsed.syntax, [&](const ElementSyntax&, const ElementPath& path) {
                if (const Place other = found.placeOf(path);
                    other.span == place.span && isSame(*other.file, *place.file))
                    targets.push_back({&found, path});
            });
        }
    }
    return targets;
}

/// Keeps each place once, whichever analysis it comes from.
class Places {
public:
    void add(const Place& place) {
        if (!place.file)
            return;
        const auto [known, isNew] = identities_.try_emplace(place.file.get());
        if (isNew)
            known->second = canonicalPath(place.file->path());
        if (seen_.emplace(known->second, place.span).second)
            places_.push_back(place);
    }

    void addDeclarationsFedBy(const Target& target) {
        for (const Resource* resource : resourcesFedBy(*target.signature, target.path))
            add(resource->declaration);
    }

    void addUsesOf(const Snapshot& snapshot, const Target& target) {
        addDeclarationsFedBy(target);
        for (const Span span : mentionsOf(snapshot, *target.signature, target.path))
            add({snapshot.analysis.input.file, span});
        const std::optional<size_t> index = target.isInParameter() ? std::optional(target.rootIndex()) : std::nullopt;
        for (const BindingCall& call : target.signature->calls)
            if (call.parameter == index)
                add({call.place.file, spanOf(call)});
    }

    std::vector<Place> take() { return std::move(places_); }

private:
    std::map<const SourceFile*, std::string> identities_;
    std::set<std::pair<std::string_view, Span>> seen_;
    std::vector<Place> places_;
};

std::optional<Place> macroNamedAt(const Analysis& analysis, size_t offset) {
    const FoundSignature* found = signatureAt(analysis, offset);
    if (!found || stringOf(*found).map.offsetAt(*analysis.input.file, offset))
        return std::nullopt;
    const std::string_view text = analysis.input.file->content();
    const Span word{skipBackWhile(text, offset, isWordCharacter), skipWhile(text, offset, isWordCharacter)};
    for (const Place& macro : stringOf(*found).macrosUsed)
        if (macro.span.of(macro.file->content()) == word.of(text))
            return macro;
    return std::nullopt;
}

void addCallHelp(const Target& target, std::vector<Help>& help) {
    constexpr size_t mostRanges = 12;
    const Signature& model = target.signature->model();
    const std::map<ElementPath, StructureRow> rows = rowsOf(*target.signature, target.signature->remarks());
    const auto describeAt = [&](const ElementPath& path) {
        const std::string& name = rows.at(path).name;
        return describeElement(model, path) + (name.empty() ? "" : formatted(" ({})", name));
    };
    const Element& parameter = model.at(target.path);
    help.push_back({formatted("Root parameter {} of {}", target.call->parameter, target.signature->name()),
                    formatted("The {}: {}, visibility {}.", describeAt(target.path), describeCost(parameter),
                              rows.at(target.path).text[StructureRow::VisibilityColumn])});
    for (size_t range = 0; range < std::min(parameter.ranges.size(), mostRanges); ++range) {
        const ElementPath path{target.path.element, range};
        help.push_back({{}, formatted("{}: {}", rows.at(path).text[StructureRow::IndexColumn], describeAt(path))});
    }
    if (parameter.ranges.size() > mostRanges)
        help.push_back({{}, formatted("And {} more.", parameter.ranges.size() - mostRanges)});
}

} // namespace

std::optional<ElementPath> pathOfParameter(const Signature& signature, size_t rootIndex) {
    for (size_t element = 0; element < signature.elements.size(); ++element)
        if (isParameter(signature.elements[element].kind) && rootIndex-- == 0)
            return ElementPath{element};
    return std::nullopt;
}

std::vector<Place> definitionsAt(const Snapshot& snapshot, size_t offset) {
    if (const std::optional<Place> macro = macroNamedAt(snapshot.analysis, offset))
        return {*macro};
    Places places;
    const std::vector<Target> targets = targetsOfVariableOrCall(snapshot, offset);
    for (const Target& target : targets)
        places.add(target.place());
    // In C++, the names in an element's statement have definitions of their own.
    if (const std::optional<Target> element = targets.empty() ? targetOfElement(snapshot, offset) : std::nullopt;
        element && !element->isInCpp())
        places.addDeclarationsFedBy(*element);
    return places.take();
}

bool hasReferencesAt(const Snapshot& snapshot, size_t offset) {
    return !targetsAt(snapshot, offset).empty();
}

std::vector<Place> referencesAt(const Snapshot& snapshot, size_t offset, std::span<const SnapshotPtr> others,
                                bool withElements) {
    std::vector<const Snapshot*> all{&snapshot};
    std::ranges::transform(others, std::back_inserter(all), &SnapshotPtr::get);
    Places places;
    for (const Target& target : targetsAt(snapshot, offset)) {
        for (const Snapshot* each : all) {
            for (const Target& counterpart : counterpartsIn(each->analysis, snapshot.analysis, target)) {
                if (withElements)
                    places.add(counterpart.place());
                places.addUsesOf(*each, counterpart);
            }
        }
    }
    return places.take();
}

std::vector<Help> meaningsAt(const Snapshot& snapshot, size_t offset) {
    constexpr size_t mostCalls = 8;
    // A variable that nothing could feed is only HLSL.
    if (snapshot.analysis.signatures.empty())
        return {};
    std::vector<Help> help = hoverAt(snapshot, offset);
    help.erase(help.begin(), help.begin() + std::ssize(problemsAt(snapshot, offset)));
    const std::vector<Target> calls = targetsOfCalls(snapshot, offset);
    for (const Target& target : std::span(calls).first(std::min(calls.size(), mostCalls)))
        addCallHelp(target, help);
    return help;
}

std::pair<const FoundSignature*, std::optional<ElementPath>> subjectNear(const Snapshot& snapshot, size_t offset) {
    if (const std::vector<Target> targets = targetsAt(snapshot, offset); !targets.empty())
        return {targets.front().signature, targets.front().path};
    if (const FoundSignature* found = signatureAt(snapshot.analysis, offset))
        return {found, elementAt(*found, *snapshot.analysis.input.file, offset)};
    const auto remoteness = [&](const FoundSignature& found) {
        size_t least = SIZE_MAX;
        for (const Declaration& declaration : found.declarations)
            if (const size_t at = declaration.place.span.begin; snapshot.holds(declaration.place))
                least = std::min(least, std::max(at, offset) - std::min(at, offset));
        return std::pair(!found.partOf.empty(), least);
    };
    const std::vector<FoundSignature>& signatures = snapshot.analysis.signatures;
    return {signatures.empty() ? nullptr : &*std::ranges::min_element(signatures, {}, remoteness), std::nullopt};
}

} // namespace rootsig
