#include "core/rules/validate.h"

#include "core/base/format.h"
#include "core/model/describe.h"

#include <bit>
#include <cmath>

namespace rootsig {
namespace {

std::optional<std::string> rangeProblem(Field field, uint32_t value) {
    const FieldSpec& spec = specOf(field);
    const bool isFloat = spec.type == ValueType::Float;
    const double number = isFloat ? static_cast<double>(std::bit_cast<float>(value)) : value;
    if (std::isnan(number))
        return formatted("{} must be a number, not NaN", spec.keyword);
    if (number >= spec.minimum && number <= spec.maximum)
        return std::nullopt;
    if (spec.maximum == FieldSpec{}.maximum)
        return formatted("{} is {}; it must be at least {}", spec.keyword, value, spec.minimum);
    return formatted("{} is {}; it must be from {:g} to {:g}", spec.keyword, describeValue(field, value), spec.minimum,
                     spec.maximum);
}

std::optional<std::string> unknownValueProblem(Field field, uint32_t value) {
    if (specOf(field).type == ValueType::Choice) {
        if (findKeyword(field, value, Compiler::Dxc))
            return std::nullopt;
        return formatted("{:#x} is no value of {} that Direct3D 12 knows", value, nameOf(field));
    }
    for (const Keyword& keyword : specOf(field).keywords)
        value &= ~keyword.value;
    if (value == 0)
        return std::nullopt;
    return formatted("the bits {:#x} are no {} that Direct3D 12 knows; remove them", value, nameOf(field));
}

std::optional<std::string> flagConflict(ElementKind kind, uint32_t flags) {
    using namespace volatility;
    const uint32_t data = flags & anyData;
    if (data != 0 && kind == ElementKind::SamplerRange)
        return formatted("samplers point at no data; remove {}", describeValue(Field::RangeFlags, data));
    if (std::popcount(data) > 1)
        return formatted("only one DATA_ flag may be set; choose from {}", describeValue(Field::RangeFlags, data));
    if (data == dataStatic && (flags & descriptorsVolatile) != 0)
        return "volatile descriptors cannot promise DATA_STATIC; use DATA_STATIC_WHILE_SET_AT_EXECUTE";
    return std::nullopt;
}

} // namespace

void checkValues(const Element& element, const ElementPath& path, Version version, Findings& findings) {
    for (const Field field : specOf(element.kind).fields) {
        if (!element.isWritten(field))
            continue;
        const FieldSpec& spec = specOf(field);
        const uint32_t value = element.get(field);
        const auto report = [&](Rule rule, std::optional<std::string> problem) {
            if (problem)
                findings.push_back({rule, path, field, std::move(*problem)});
        };
        if (version < spec.since && value != storedDefault(element.kind, field, {version}))
            report(Rule::FlagsVersion,
                   formatted("these flags need version {}, and the signature is {}; raise the version or remove them",
                             nameOf(spec.since), nameOf(version)));
        if (spec.type == ValueType::Choice || spec.type == ValueType::Flags)
            report(Rule::UnknownValue, unknownValueProblem(field, value));
        else
            report(Rule::ValueRange, rangeProblem(field, value));
        if (field == volatilityFieldOf(element.kind))
            report(Rule::FlagConflict, flagConflict(element.kind, value));
        if (field == Field::Space && value >= firstReservedSpace)
            report(Rule::ReservedSpace,
                   formatted("space {} ({:#x}) is reserved for the system; applications use 0 to {}", value, value,
                             firstReservedSpace - 1));
    }
}

std::optional<std::string_view> compilerObjection(Field field, uint32_t value, Compiler compiler) {
    constexpr uint32_t bothDescriptorFlags = volatility::descriptorsVolatile | volatility::keepingBoundsChecks;
    if (compiler != Compiler::Clang)
        return std::nullopt;
    if (field == Field::Register && value == lastRegister)
        return "register 4294967295; its registers run from 0 to 4294967294";
    if (field == Field::RangeFlags && (value & bothDescriptorFlags) == bothDescriptorFlags)
        return "descriptors that are both volatile and static; keep one DESCRIPTORS_ flag";
    return std::nullopt;
}

} // namespace rootsig
