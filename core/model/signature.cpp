#include "core/model/signature.h"

#include <algorithm>

namespace rootsig {

std::optional<uint32_t> Element::written(Field field) const {
    return isWritten(field) ? std::optional(values_[static_cast<size_t>(field)]) : std::nullopt;
}

uint32_t Element::get(Field field) const {
    return isWritten(field) ? values_[static_cast<size_t>(field)] : specOf(field).defaultValue;
}

Element& Element::set(Field field, std::optional<uint32_t> value) {
    values_[static_cast<size_t>(field)] = value.value_or(0);
    written_ = value ? written_ | bitOf(field) : written_ & ~bitOf(field);
    unknown_ &= ~bitOf(field);
    return *this;
}

void Element::setUnknown(Field field) {
    set(field, std::nullopt);
    unknown_ |= bitOf(field);
}

bool Signature::hasUnknowns() const {
    return std::ranges::any_of(elements, [](const Element& element) {
        return element.hasUnknowns() || std::ranges::any_of(element.ranges, &Element::hasUnknowns);
    });
}

bool Signature::contains(const ElementPath& path) const {
    return path.element < elements.size() && path.index() < siblingsAt(elements, path).size();
}

std::optional<size_t> Signature::rootFlagsIndex() const {
    const auto found = std::ranges::find(elements, ElementKind::RootFlags, &Element::kind);
    return found == elements.end() ? std::nullopt : std::optional(static_cast<size_t>(found - elements.begin()));
}

uint32_t Signature::rootFlags() const {
    const std::optional<size_t> index = rootFlagsIndex();
    return contextFlags | (index ? elements[*index].get(Field::RootFlags) : 0);
}

bool Signature::operator==(const Signature& other) const {
    return dialect == other.dialect && elements == other.elements && contextFlags == other.contextFlags;
}

Signature standalone(Signature signature) {
    if (signature.contextFlags == 0)
        return signature;
    const uint32_t flags = signature.rootFlags();
    const std::optional<size_t> index = signature.rootFlagsIndex();
    if (!index)
        signature.elements.emplace(signature.elements.begin(), ElementKind::RootFlags);
    signature.elements[index.value_or(0)].set(Field::RootFlags, flags);
    signature.contextFlags = 0;
    return signature;
}

std::optional<Field> volatilityFieldOf(ElementKind kind) {
    if (isRange(kind))
        return Field::RangeFlags;
    if (isRootDescriptor(kind))
        return Field::DescriptorFlags;
    return std::nullopt;
}

uint32_t impliedVolatility(ElementKind kind, Version version) {
    using namespace volatility;
    const bool sampler = kind == ElementKind::SamplerRange;
    if (version == Version::V1_0)
        return (isRange(kind) ? descriptorsVolatile : 0) | (sampler ? 0 : dataVolatile);
    if (sampler)
        return 0;
    return specOf(kind).registerClass == RegisterClass::Uav ? dataVolatile : dataStaticWhileSet;
}

uint32_t effectiveVolatility(const Element& element, Version version) {
    const uint32_t implied = impliedVolatility(element.kind, version);
    if (version == Version::V1_0)
        return implied;
    const uint32_t flags = element.get(isRange(element.kind) ? Field::RangeFlags : Field::DescriptorFlags);
    return (flags & volatility::anyData) != 0 ? flags : flags | implied;
}

uint32_t storedDefault(ElementKind kind, Field field, Dialect dialect) {
    const bool spellsOut = dialect.compiler == Compiler::Clang || dialect.version == Version::V1_0;
    if (spellsOut && field == volatilityFieldOf(kind))
        return impliedVolatility(kind, dialect.version);
    return specOf(field).defaultValue;
}

uint32_t storedValue(const Element& element, Field field, Dialect dialect) {
    return element.isWritten(field) ? element.get(field) : storedDefault(element.kind, field, dialect);
}

void setStored(Element& element, Field field, uint32_t value, Dialect dialect) {
    const bool implied = !specOf(field).keyword.empty() && !specOf(field).required &&
                         value == storedDefault(element.kind, field, dialect);
    element.set(field, implied ? std::nullopt : std::optional(value));
}

Signature withCompiler(const Signature& signature, Compiler compiler) {
    Signature result = signature;
    result.dialect.compiler = compiler;
    forEachNode(result.elements, [&](Element& element, const ElementPath&) {
        if (const std::optional<Field> field = volatilityFieldOf(element.kind); field && !element.isUnknown(*field))
            setStored(element, *field, storedValue(element, *field, signature.dialect), result.dialect);
    });
    return result;
}

} // namespace rootsig
