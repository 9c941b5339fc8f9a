#include "core/evaluator/types.h"

#include <bit>

namespace rootsig::cpp {
namespace {

using enum TypeKind;

constexpr size_t firstInteger = 7;

Layout layoutOfArray(const Type& array) {
    // Room for an array of unknown length. Memory is sparse, so it costs nothing.
    constexpr uint64_t standInCount = uint64_t{1} << 16;
    const Layout& element = array.element->layout();
    const uint64_t count = array.count.value_or(standInCount);
    const bool fits = count <= largestObject / std::max<uint64_t>(element.size, 1);
    return {{},
            fits ? count * element.size : largestObject,
            element.alignment,
            element.isKnown && array.count && fits,
            element.isWatched,
            element.runsCode};
}

} // namespace

const Layout& Type::layout() const {
    if (laidOut)
        return *laidOut;
    // A record that holds itself sees this.
    laidOut = {.size = bytes, .alignment = bytes, .isKnown = isNumber() || is(Pointer) || is(Reference)};
    Layout whole = is(Array) ? layoutOfArray(*this) : *laidOut;
    if (layOut)
        layOut(whole = {});
    return *(laidOut = std::move(whole));
}

std::optional<DataMember> Type::findMember(std::string_view wanted) const {
    const std::vector<DataMember>& members = layout().members;
    if (const auto own = std::ranges::find(members, wanted, &DataMember::name); own != members.end())
        return *own;
    for (const DataMember& part : members) {
        if (std::optional<DataMember> inner = part.name.empty() ? part.type->findMember(wanted) : std::nullopt) {
            inner->offset += part.offset;
            return inner;
        }
    }
    return std::nullopt;
}

std::optional<uint64_t> Type::offsetOf(const Type* base) const {
    if (base == this)
        return 0;
    for (const DataMember& part : layout().members)
        if (const std::optional<uint64_t> inner = part.declaration ? std::nullopt : part.type->offsetOf(base))
            return part.offset + *inner;
    return std::nullopt;
}

Types::Types()
    : all_{{Unknown}, {Void, "void", 1}, {Auto}, {Bool, "bool", 1}, {Function}, {Float, "float", 4}, {Float}} {
    for (uint64_t bytes = 1; bytes <= 8; bytes *= 2)
        for (const bool isSigned : {false, true})
            add({Integer, {}, bytes, isSigned});
}

const Type* Types::integer(uint64_t bytes, bool isSigned) const {
    return &all_[firstInteger + 2 * static_cast<size_t>(std::countr_zero(bytes)) + (isSigned ? 1 : 0)];
}

const Type* Types::spelled(code::Tokens words) const {
    const auto count = [&](std::string_view word) { return std::ranges::count(words, word, &PpToken::text); };
    const std::string_view first = words.front().text;
    if (first == "void" || first == "auto" || first == "bool")
        return first == "void" ? voidType() : first == "auto" ? automatic() : boolean();
    if (first == "float" || count("double") != 0)
        return floating(first == "float" ? 4 : 8);
    if (first == "wchar_t")
        return integer(2, false);
    const bool isWide = count("long") == 2 || count("__int64") != 0;
    return integer(isWide ? 8 : count("short") != 0 ? 2 : count("char") != 0 ? 1 : 4, count("unsigned") == 0);
}

const Type* Types::derived(Type type) {
    const Type*& known = derived_[{type.kind, type.element, type.isElementConst, type.count, type.name}];
    if (!known)
        known = &add(std::move(type));
    return known;
}

const Type* Types::unknownNamed(std::string_view name) {
    return derived({Unknown, name});
}

const Type* Types::pointerTo(const Type* element, bool isConst) {
    return derived({.kind = Pointer, .element = element->referred(), .isElementConst = isConst});
}

const Type* Types::referenceTo(const Type* element, bool isConst) {
    return element->is(Reference) ? element
                                  : derived({.kind = Reference, .element = element, .isElementConst = isConst});
}

const Type* Types::arrayOf(const Type* element, std::optional<uint64_t> count) {
    return derived({.kind = Array, .element = element, .count = count});
}

} // namespace rootsig::cpp
