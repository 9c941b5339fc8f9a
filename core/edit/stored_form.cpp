#include "core/edit/stored_form.h"

#include <algorithm>

namespace rootsig {
namespace {

/// Where an element of this kind that stands at `path`, or is to be inserted there, is stored.
ElementPath storedPlace(const std::vector<Element>& elements, const ElementPath& path, ElementKind kind) {
    if (kind == ElementKind::RootFlags)
        return {0};
    const bool isSampler = kind == ElementKind::StaticSampler;
    size_t index = 1;
    for (size_t other = 0; other < elements.size(); ++other) {
        const bool isBefore = other < path.element;
        const ElementKind otherKind = elements[other].kind;
        if (isParameter(otherKind) ? isSampler || isBefore
                                   : otherKind == ElementKind::StaticSampler && isSampler && isBefore)
            ++index;
    }
    return {index, path.range};
}

Step settingFlags(std::optional<uint32_t> flags) {
    return step::SetFields{{{{0}, Field::RootFlags, flags}}};
}

std::vector<Element> stored(const Signature& signature) {
    std::vector<Element> elements = signature.elements;
    std::erase_if(elements, [](const Element& element) {
        return element.kind == ElementKind::RootFlags && !element.hasUnknowns() && element.get(Field::RootFlags) == 0;
    });
    std::ranges::stable_sort(elements, {}, [](const Element& element) {
        return element.kind == ElementKind::RootFlags ? 0 : isParameter(element.kind) ? 1 : 2;
    });
    forEachNode(elements, [&](Element& element, const ElementPath&) {
        for (const Field field : specOf(element.kind).fields)
            if (!element.isUnknown(field))
                element.set(field, storedValue(element, field, signature.dialect));
    });
    return elements;
}

} // namespace

ElementPath storedPathOf(const std::vector<Element>& elements, const ElementPath& path) {
    return storedPlace(elements, path, nodeAt(elements, path).kind);
}

std::vector<Step> oneElementAtATime(const Step& step) {
    const auto* insert = std::get_if<step::Insert>(&step);
    if (!insert)
        return {step};
    std::vector<Step> steps;
    for (size_t index = 0; index < insert->elements.size(); ++index) {
        step::Insert one{insert->at.sibling(insert->at.index() + index), {insert->elements[index]}};
        if (const auto remark = insert->remarks.find({index}); remark != insert->remarks.end())
            one.remarks[{0}] = remark->second;
        steps.emplace_back(std::move(one));
    }
    return steps;
}

std::optional<Step> onStoredForm(const std::vector<Element>& elements, const Step& step) {
    Step mapped = step;
    const auto map = [&](ElementPath& path) { return path = storedPathOf(elements, path); };
    if (auto* set = std::get_if<step::SetFields>(&mapped)) {
        for (step::FieldChange& change : set->changes)
            map(change.path);
    } else if (auto* insert = std::get_if<step::Insert>(&mapped)) {
        const Element& element = insert->elements.front();
        if (element.kind == ElementKind::RootFlags)
            return settingFlags(element.get(Field::RootFlags));
        insert->at = storedPlace(elements, insert->at, element.kind);
    } else if (auto* remove = std::get_if<step::Remove>(&mapped)) {
        if (map(remove->path).element == 0)
            return settingFlags(std::nullopt);
    } else if (auto* move = std::get_if<step::Move>(&mapped)) {
        move->to = storedPlace(elements, move->to, nodeAt(elements, move->from).kind);
        if (map(move->from).element == 0 || destinationOf(*move) == move->from)
            return std::nullopt;
    } else if (auto* replace = std::get_if<step::Replace>(&mapped)) {
        map(replace->path);
    } else if (auto* change = std::get_if<step::ChangeKind>(&mapped)) {
        map(change->path);
    } else if (auto* remark = std::get_if<step::SetRemark>(&mapped)) {
        map(remark->path);
    }
    return mapped;
}

bool areStoredAlike(const Signature& first, const Signature& second) {
    return stored(first) == stored(second);
}

} // namespace rootsig
