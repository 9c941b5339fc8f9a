#include "core/edit/group_gestures.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/edit/gestures.h"
#include "core/edit/stored_form.h"
#include "core/model/unknowns.h"
#include "core/text/printer.h"

#include <algorithm>

namespace rootsig {
namespace {

/// Keeps a path on its element while another one comes or goes at `place`.
void makeWay(ElementPath& path, const ElementPath& place, bool comes) {
    if (place.range && (!path.range || path.element != place.element))
        return;
    size_t& index = place.range ? *path.range : path.element;
    if (comes ? index >= place.index() : index > place.index())
        index = comes ? index + 1 : index - 1;
}

void follow(ElementPath& path, const Step& step) {
    if (const auto* insert = std::get_if<step::Insert>(&step)) {
        for (size_t count = 0; count < insert->elements.size(); ++count)
            makeWay(path, insert->at, true);
    } else if (const auto* move = std::get_if<step::Move>(&step)) {
        makeWay(path, move->from, false);
        makeWay(path, destinationOf(*move), true);
    }
}

using ElementGesture = std::function<Result<Gesture>(const Signature&, const ElementPath&)>;

/// Makes a gesture for each path in turn, on the signature as those before have left it. What each selects stays
/// selected.
Result<GroupGesture> oneByOne(Signature signature, Group paths, const ElementGesture& make) {
    if (paths.empty())
        return failure("select an element first");
    // Each element takes a step, and each step is confirmed by reading the whole file again.
    if (paths.size() > limits::elementsAtOnce)
        return failure(formatted("at most {} elements can be changed like this at once; make this change in the text",
                                 limits::elementsAtOnce));
    Gesture whole;
    for (ElementPath& current : paths) {
        const Result<Gesture> own = make(signature, current);
        if (!own)
            return failure(own.error());
        for (const Step& step : own->steps) {
            signature.elements = intendedElements(signature.elements, step).value_or(signature.elements);
            for (ElementPath& path : paths)
                follow(path, step);
            whole.steps.push_back(step);
        }
        whole.selection = own->selection;
        current = own->selection.value_or(current);
    }
    std::ranges::sort(paths);
    return GroupGesture{std::move(whole), std::move(paths)};
}

Group lastFirst(Group paths) {
    std::ranges::reverse(paths);
    return paths;
}

bool mixesLevels(const Group& paths) {
    return std::ranges::any_of(
        paths, [&](const ElementPath& path) { return path.range.has_value() != paths.front().range.has_value(); });
}

} // namespace

Group selectedAfter(const FoundSignature& found, const GroupGesture& made) {
    if (made.selected.empty() || !found.frontEnd->isInStoredForm())
        return made.selected;
    std::vector<Element> elements = found.model().elements;
    for (const Step& step : made.gesture.steps)
        elements = intendedElements(elements, step).value_or(elements);
    Group stored;
    for (const ElementPath& path : made.selected)
        stored.push_back(storedPathOf(elements, path));
    return stored;
}

namespace group {

Group outermost(const Group& paths) {
    Group kept;
    for (const ElementPath& path : paths)
        if (kept.empty() || kept.back() != path.root())
            kept.push_back(path);
    return kept;
}

Result<GroupGesture> duplicate(const Signature& signature, const Group& paths) {
    return oneByOne(signature, outermost(paths), gesture::duplicate);
}

Result<GroupGesture> remove(const Signature& signature, const Group& paths) {
    // From the end, so that the paths still to come stay true.
    return oneByOne(signature, lastFirst(outermost(paths)), gesture::remove).map([](GroupGesture made) {
        return GroupGesture{std::move(made.gesture)};
    });
}

Result<GroupGesture> move(const Signature& signature, const Group& paths, const ElementPath& to) {
    ElementPath next = to;
    return oneByOne(signature, outermost(paths), [&](const Signature& now, const ElementPath& path) {
        Result<Gesture> moved = gesture::move(now, path, next);
        if (moved)
            next = moved->selection->sibling(moved->selection->index() + 1);
        return moved;
    });
}

Result<GroupGesture> shift(const Signature& signature, const Group& paths, bool down) {
    // The foremost goes first, so that none overtakes another.
    return oneByOne(signature, down ? lastFirst(outermost(paths)) : outermost(paths),
                    [down](const Signature& now, const ElementPath& path) { return gesture::shift(now, path, down); });
}

Result<GroupGesture> changeKind(const Signature& signature, const Group& paths, ElementKind kind) {
    return oneByOne(signature, paths, [kind](const Signature& now, const ElementPath& path) {
        return now.at(path).kind == kind ? Gesture{{}, path} : gesture::changeKind(now, path, kind);
    });
}

Gesture setField(const Signature& signature, const Group& paths, Field field, const FieldValue& valueFor) {
    step::SetFields set;
    for (const ElementPath& path : paths)
        if (const std::optional<uint32_t> value = valueFor(signature.at(path));
            value != signature.at(path).written(field))
            set.changes.push_back({path, field, value});
    return set.changes.empty() ? Gesture() : Gesture{{std::move(set)}};
}

std::optional<uint32_t> withFlag(const Element& element, Field field, uint32_t flag, bool on) {
    if (((element.get(field) & flag) != 0) == on)
        return element.written(field);
    uint32_t value = element.get(field) ^ flag;
    // The data flags exclude each other, and so do the descriptor flags.
    if (on && field == volatilityFieldOf(element.kind))
        value &= flag | ((flag & volatility::anyData) != 0 ? ~volatility::anyData : volatility::anyData);
    return value == 0 && field != Field::RootFlags ? std::nullopt : std::optional(value);
}

Result<std::string> copy(const FoundSignature& found, const Group& paths) {
    const Group copied = outermost(paths);
    // On its own, a range reads as a root descriptor.
    if (mixesLevels(copied))
        return failure("ranges cannot be copied together with elements from outside a table");
    const Remarks all = found.remarks();
    Signature signature{found.model().dialect, {}};
    Remarks remarks;
    for (const ElementPath& path : copied) {
        if (holdsUnknowns(found.model().at(path)))
            return failure(std::string(unknownsCannotBeCopied));
        for (auto at = all.lower_bound(path); at != all.end() && (at->first == path || at->first.root() == path); ++at)
            remarks.emplace(ElementPath{signature.elements.size(), path.range ? std::nullopt : at->first.range},
                            at->second);
        signature.elements.push_back(found.model().at(path));
    }
    return printText(signature, remarks);
}

} // namespace group
} // namespace rootsig
