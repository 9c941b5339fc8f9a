#include "core/text/numbers.h"

#include "core/base/format.h"
#include "core/base/strings.h"

#include <bit>
#include <limits>

namespace rootsig {
namespace {

struct Signed {
    bool negative = false;
    std::string_view magnitude;
};

Result<Signed> splitSign(std::string_view text, Compiler compiler) {
    if (!text.starts_with('+') && !text.starts_with('-'))
        return Signed{false, text};
    const std::string_view magnitude = trimmed(text.substr(1));
    if (compiler == Compiler::Dxc && magnitude.size() + 1 != text.size())
        return failure("has a space after its sign");
    return Signed{text.front() == '-', magnitude};
}

bool isAllDigits(std::string_view text) {
    return !text.empty() && skipWhile(text, 0, isDigit) == text.size();
}

Result<uint32_t> readDigits(std::string_view digits, Compiler compiler) {
    const bool octal = compiler == Compiler::Clang && digits.starts_with('0');
    if (octal && digits.find_first_of("89") != std::string_view::npos)
        return failure("starts with 0, which makes it octal, but has a digit above 7");
    const std::optional<uint64_t> value = parseUnsigned(digits, octal ? 8 : 10);
    if (!value || *value > std::numeric_limits<uint32_t>::max())
        return failure("is too large; integers run from 0 to 4294967295");
    return static_cast<uint32_t>(*value);
}

Result<uint32_t> readIntegerAsFloat(const Signed& number, Compiler compiler) {
    Result<uint32_t> magnitude = readDigits(number.magnitude, compiler);
    if (!magnitude)
        return magnitude;
    if (number.negative && *magnitude > 0x80000000U)
        return failure("is too small for an integer; add a decimal point");
    const int64_t value = number.negative ? -int64_t{*magnitude} : int64_t{*magnitude};
    return std::bit_cast<uint32_t>(static_cast<float>(value));
}

} // namespace

Result<uint32_t> readInteger(std::string_view text, Compiler compiler) {
    const Result<Signed> number = splitSign(text, compiler);
    if (!number)
        return failure(number.error());
    if (number->negative)
        return failure("is negative; integers run from 0 to 4294967295");
    if (isAllDigits(number->magnitude))
        return readDigits(number->magnitude, compiler);
    if (const std::optional<uint64_t> hex = parseDecimalOrHex(number->magnitude))
        return failure(formatted("is hexadecimal; write {}", *hex));
    return failure("is not a whole decimal number");
}

Result<uint32_t> readFloat(std::string_view text, Compiler compiler) {
    const Result<Signed> number = splitSign(text, compiler);
    if (!number)
        return failure(number.error());
    std::string_view digits = number->magnitude;
    if (isAllDigits(digits))
        return readIntegerAsFloat(*number, compiler);
    if (digits.ends_with('f') || digits.ends_with('F')) {
        digits.remove_suffix(1);
        if (compiler == Compiler::Clang && isAllDigits(digits))
            return failure("needs a decimal point before its suffix");
    }
    const bool numeric = !digits.empty() && (isDigit(digits.front()) || digits.front() == '.');
    const std::optional<double> value = numeric ? parseDouble(digits) : std::nullopt;
    if (!value)
        return failure("is not a float such as 0.5, -1 or 1e3");
    if (*value > static_cast<double>(std::numeric_limits<float>::max()))
        return failure("is too large; the largest float is 3.402823466e+38f");
    return std::bit_cast<uint32_t>(static_cast<float>(number->negative ? -*value : *value));
}

} // namespace rootsig
