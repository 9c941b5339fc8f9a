#include "core/model/unknowns.h"

#include "core/base/format.h"

#include <algorithm>

namespace rootsig {
namespace {

bool mayBind(const Element& element, const Binding& wanted) {
    if (element.isKindUnknown)
        return element.kind != ElementKind::StaticSampler || wanted.registerClass == RegisterClass::Sampler;
    if (specOf(element.kind).registerClass != wanted.registerClass ||
        (!element.isUnknown(Field::Space) && element.get(Field::Space) != wanted.space))
        return false;
    if (element.isUnknown(Field::Register))
        return true;
    const uint64_t first = element.get(Field::Register);
    return first <= wanted.first &&
           (element.isUnknown(Field::DescriptorCount) || wanted.first - first < element.get(Field::DescriptorCount));
}

} // namespace

bool holdsUnknowns(const Element& element) {
    return element.hasUnknowns() || std::ranges::any_of(element.ranges, &Element::hasUnknowns);
}

bool hasUnknownRegisters(const Element& element) {
    return element.isKindUnknown || element.isUnknown(Field::Register) || element.isUnknown(Field::Space) ||
           element.isUnknown(Field::DescriptorCount);
}

bool hasUnknownRootFlags(const Signature& signature) {
    const std::optional<size_t> index = signature.rootFlagsIndex();
    return index && signature.elements[*index].hasUnknowns();
}

bool isCostKnown(const Element& element) {
    return !isParameter(element.kind) || !(element.isKindUnknown || element.isUnknown(Field::ConstantCount));
}

bool isCostKnown(const Signature& signature) {
    return std::ranges::all_of(signature.elements, [](const Element& element) { return isCostKnown(element); });
}

std::string_view costQualifier(bool isKnown) {
    return isKnown ? "" : "at least ";
}

std::string describeCost(const Element& element) {
    return isCostKnown(element) ? counted(dwordCost(element), "DWORD") : "unknown cost";
}

std::string describeCost(const Signature& signature) {
    return formatted("{}{}", costQualifier(isCostKnown(signature)), counted(dwordCost(signature), "DWORD"));
}

std::string describeUnknownRegisters(const Element& element) {
    const char letter = letterOf(*specOf(element.kind).registerClass);
    const bool isPlaced = !element.isUnknown(Field::Register);
    const uint64_t first = element.get(Field::Register);
    const uint32_t count = element.get(Field::DescriptorCount);
    std::string text = formatted("{}{}", letter, isPlaced ? std::to_string(first) : "?");
    if (count == unbounded)
        text += " and up";
    else if (count > 1 || element.isUnknown(Field::DescriptorCount))
        text += formatted("-{}{}", letter, isPlaced && count > 1 ? std::to_string(first + count - 1) : "?");
    if (element.isUnknown(Field::Space))
        return text + ", space?";
    return element.get(Field::Space) == 0 ? text : formatted("{}, space{}", text, element.get(Field::Space));
}

UnknownBindings::UnknownBindings(const Signature& signature) : signature_(signature) {
    forEachNode(signature.elements, [&](const Element& element, const ElementPath& path) {
        if (hasUnknownRegisters(element))
            paths_.push_back(path);
    });
}

std::optional<ElementPath> UnknownBindings::find(const Binding& wanted) const {
    for (const ElementPath& path : paths_) {
        const uint32_t stage = signature_.at(path.root()).get(Field::Visibility);
        if ((stage == visibility::all || stage == wanted.visibility) && mayBind(signature_.at(path), wanted))
            return path;
    }
    return std::nullopt;
}

} // namespace rootsig
