#include "core/text/spelling.h"

#include "core/base/format.h"
#include "core/model/describe.h"
#include "core/rules/validate.h"

#include <bit>
#include <cmath>

namespace rootsig {

bool isSpellable(Field field, uint32_t value, Compiler compiler) {
    if (compilerObjection(field, value, compiler))
        return false;
    switch (specOf(field).type) {
    case ValueType::Register:
    case ValueType::Integer: return field != Field::Space || value < firstReservedSpace;
    case ValueType::Float: return std::isfinite(std::bit_cast<float>(value));
    case ValueType::Choice: {
        const Keyword* keyword = findKeyword(field, value, compiler);
        return keyword && keyword->knownTo(compiler);
    }
    case ValueType::Flags: break;
    }
    for (const Keyword& keyword : specOf(field).keywords)
        if (keyword.knownTo(compiler))
            value &= ~keyword.value;
    return value == 0;
}

std::string spellValue(ElementKind kind, Field field, uint32_t value, Compiler compiler) {
    if (!isSpellable(field, value, compiler))
        return formatted("raw({:#x})", value);
    if (const std::optional<RegisterClass> registerClass = specOf(kind).registerClass;
        registerClass && field == Field::Register)
        return formatted("{}{}", letterOf(*registerClass), value);
    return describeValue(field, value, compiler);
}

std::string spellArgument(ElementKind kind, Field field, uint32_t value, Compiler compiler, std::string_view equals) {
    const std::string_view keyword = specOf(field).keyword;
    return formatted("{}{}{}", keyword, keyword.empty() ? "" : equals, spellValue(kind, field, value, compiler));
}

} // namespace rootsig
