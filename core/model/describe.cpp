#include "core/model/describe.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/model/unknowns.h"

#include <bit>
#include <cmath>
#include <limits>

namespace rootsig {
namespace {

std::string describeFlags(Field field, uint32_t flags) {
    if (flags == 0)
        return "0";
    std::vector<std::string> names;
    for (const Keyword& keyword : specOf(field).keywords) {
        if ((flags & keyword.value) != 0)
            names.emplace_back(keyword.name);
        flags &= ~keyword.value;
    }
    if (flags != 0)
        names.push_back(formatted("{:#x}", flags));
    return joined(names, " | ");
}

} // namespace

std::string describeRegisters(const Binding& binding) {
    const char letter = letterOf(binding.registerClass);
    std::string text = formatted("{}{}", letter, binding.first);
    if (binding.isUnbounded)
        text += " and up";
    else if (binding.end > binding.first + 1)
        text += formatted("-{}{}", letter, binding.end - 1);
    if (binding.space != 0)
        text += formatted(", space{}", binding.space);
    return text;
}

std::string describeVisibility(uint32_t stage) {
    const Keyword* keyword = findKeyword(Field::Visibility, stage, Compiler::Dxc);
    return keyword ? lowercased(shortName(Field::Visibility, *keyword)) : std::to_string(stage);
}

std::string_view remarkAt(const Remarks& remarks, const ElementPath& path) {
    const auto remark = remarks.find(path);
    return remark == remarks.end() ? std::string_view() : remark->second;
}

std::string nounFor(ElementKind kind) {
    std::string noun(specOf(kind).label);
    if (noun[1] == toLower(noun[1]))
        noun[0] = toLower(noun[0]);
    return noun;
}

std::string describeElement(const Signature& signature, const ElementPath& path) {
    const Element& element = signature.at(path);
    // It may stand for any number of them.
    if (element.isKindUnknown)
        return path.range ? "unknown ranges" : isParameter(element.kind) ? "unknown parameters" : "unknown samplers";
    const std::string noun = nounFor(element.kind);
    if (hasUnknownRegisters(element))
        return formatted("{} {}", noun, describeUnknownRegisters(element));
    const std::optional<Binding> binding = bindingAt(signature, path);
    return binding ? formatted("{} {}", noun, describeRegisters(*binding)) : noun;
}

std::string describeFloat(float value) {
    // The shortest form of the largest float is a larger double, which the compilers reject.
    if (std::abs(value) == std::numeric_limits<float>::max())
        return value < 0 ? "-3.402823466e+38f" : "3.402823466e+38f";
    std::string text = formatted("{}", value);
    // Without a point it would be an integer, which loses the sign of zero and ends at 32 bits.
    if (text.find_first_of(".en") == std::string::npos)
        text += ".0";
    // The compilers round twice, through a double; a few shortest forms do not survive that.
    if (std::isfinite(value) && static_cast<float>(parseDouble(text).value_or(0)) != value)
        return formatted("{:.9e}", value);
    return text;
}

std::string describeValue(Field field, uint32_t value, Compiler compiler) {
    const ValueType type = specOf(field).type;
    if (type == ValueType::Flags)
        return describeFlags(field, value);
    if (type == ValueType::Float)
        return describeFloat(std::bit_cast<float>(value));
    if (const Keyword* keyword = findKeyword(field, value, compiler))
        return std::string(keyword->name);
    return type == ValueType::Choice ? formatted("{:#x}", value) : std::to_string(value);
}

std::string_view heapNameOf(ElementKind rangeKind) {
    return rangeKind == ElementKind::SamplerRange ? "sampler heap" : "CBV/SRV/UAV heap";
}

} // namespace rootsig
