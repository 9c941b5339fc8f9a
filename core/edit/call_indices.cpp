#include "core/edit/call_indices.h"

#include "core/base/format.h"
#include "core/base/strings.h"

#include <algorithm>
#include <set>

namespace rootsig {
namespace {

constexpr size_t mostCallsNamed = 5;

/// A root element, as the steps leave it.
struct Tracked {
    bool isParameter = false;
    std::optional<size_t> oldIndex = {};
};

/// Returns false if the step is at a place that only edits of the text have made.
bool follow(const Step& step, std::vector<Tracked>& elements) {
    const auto at = [&](const ElementPath& path) { return elements.begin() + static_cast<ptrdiff_t>(path.element); };
    const auto setKind = [&](const ElementPath& path, ElementKind kind) {
        if (!path.range && path.element < elements.size())
            at(path)->isParameter = isParameter(kind);
    };
    if (const auto* insert = std::get_if<step::Insert>(&step); insert && !insert->at.range) {
        if (insert->at.element > elements.size())
            return false;
        std::ranges::transform(insert->elements, std::inserter(elements, at(insert->at)),
                               [](const Element& element) { return Tracked{isParameter(element.kind)}; });
    } else if (const auto* remove = std::get_if<step::Remove>(&step); remove && !remove->path.range) {
        if (remove->path.element >= elements.size())
            return false;
        elements.erase(at(remove->path));
    } else if (const auto* move = std::get_if<step::Move>(&step); move && !move->from.range) {
        if (std::max(move->from.element, destinationOf(*move).element) >= elements.size())
            return false;
        const Tracked moved = *at(move->from);
        elements.erase(at(move->from));
        elements.insert(at(destinationOf(*move)), moved);
    } else if (const auto* replace = std::get_if<step::Replace>(&step)) {
        setKind(replace->path, replace->element.kind);
    } else if (const auto* change = std::get_if<step::ChangeKind>(&step)) {
        setKind(change->path, change->kind);
    }
    return true;
}

/// The new root index of each old one that stays; nothing if the steps do not show them.
std::optional<std::map<size_t, size_t>> newIndices(const Signature& before, const Gesture& gesture,
                                                   const Signature& after) {
    std::vector<Tracked> elements;
    elements.reserve(before.elements.size());
    size_t count = 0;
    for (const Element& element : before.elements)
        elements.push_back(isParameter(element.kind) ? Tracked{true, count++} : Tracked{});
    if (!std::ranges::all_of(gesture.steps, [&](const Step& step) { return follow(step, elements); }))
        return std::nullopt;
    std::erase_if(elements, [](const Tracked& element) { return !element.isParameter; });
    if (std::ssize(elements) != std::ranges::count_if(after.elements, isParameter, &Element::kind))
        return std::nullopt;
    std::map<size_t, size_t> indices;
    for (size_t index = 0; index < elements.size(); ++index)
        if (const std::optional<size_t> old = elements[index].oldIndex)
            indices[*old] = index;
    return indices;
}

using PlaceKey = std::pair<std::string, Span>;

PlaceKey keyOf(const Place& place) {
    return {place.file->path(), place.span};
}

std::string_view textOf(const Place& place) {
    return place.span.of(place.file->content());
}

/// Keeps a suffix such as "u".
TextEdit renumbered(const Place& literal, size_t index) {
    const size_t digits = skipBackWhile(textOf(literal), literal.span.size(),
                                        [](char c) { return toLower(c) == 'u' || toLower(c) == 'l'; });
    return {{literal.span.begin, literal.span.begin + digits}, std::to_string(index)};
}

} // namespace

CallRenumbering::CallRenumbering(const Analysis& analysis, const FoundSignature& found, const Gesture& gesture,
                                 const Signature& after) {
    const auto indices = newIndices(found.model(), gesture, after);
    if (!indices)
        return;
    // A number in a helper that serves another signature too must stay right for that one.
    std::set<PlaceKey> shared;
    for (const FoundSignature& other : analysis.signatures)
        for (const BindingCall& call : other.calls)
            if (&other != &found && call.literalIndex)
                shared.insert(keyOf(*call.literalIndex));
    std::map<PlaceKey, std::pair<Place, size_t>> literals;
    for (const BindingCall& call : found.calls) {
        const auto index = indices->find(call.parameter);
        if (index == indices->end())
            left_.emplace_back(call, std::nullopt);
        else if (index->second == call.parameter)
            continue;
        else if (!call.literalIndex || shared.contains(keyOf(*call.literalIndex)))
            left_.emplace_back(call, index->second);
        else
            literals.try_emplace(keyOf(*call.literalIndex), *call.literalIndex, index->second);
    }
    count_ = literals.size();
    for (const auto& [key, change] : literals) {
        if (edits_.empty() || edits_.back().file->path() != key.first)
            edits_.push_back({change.first.file});
        edits_.back().edits.push_back(renumbered(change.first, change.second));
    }
}

std::vector<std::string> CallRenumbering::cautions(const FoundSignature& after) const {
    std::vector<std::string> sentences;
    for (const auto& left : left_) {
        const BindingCall& call = left.first;
        // An enumeration of the indices may have followed.
        const auto hasFollowed = [&](const BindingCall& now) {
            return now.parameter == left.second && now.name == call.name && textOf(now.place) == textOf(call.place);
        };
        if (!left.second)
            sentences.push_back(
                formatted("The call at {} sets this parameter, and is left for you to remove.", describe(call.place)));
        else if (std::ranges::none_of(after.calls, hasFollowed))
            sentences.push_back(formatted("The call at {} {}, and is left for you to change from {} to {}.",
                                          describe(call.place),
                                          call.literalIndex ? "serves another signature too" : "has no plain number",
                                          call.parameter, *left.second));
    }
    if (const size_t all = sentences.size(); all > mostCallsNamed + 1) {
        sentences.resize(mostCallsNamed);
        sentences.push_back(formatted("So are {} more.", all - mostCallsNamed));
    }
    if (count_ > 0)
        sentences.insert(sentences.begin(),
                         formatted("The root index is changed to match in {}.", counted(count_, "binding call")));
    return sentences;
}

} // namespace rootsig
