#include "core/binary/spelled_numbers.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/binary/c_array.h"

namespace rootsig {
namespace {

constexpr bool isHexDigit(char c) {
    return isDigit(c) || (toLower(c) >= 'a' && toLower(c) <= 'f');
}

bool hasHexPrefix(std::string_view word) {
    return word.starts_with("0x") || word.starts_with("0X");
}

bool appendDigitPairs(std::string_view word, std::string& bytes) {
    // Several of these in a row are numbers; a long one is how databases show binary data.
    constexpr size_t longestNumber = 18;
    if (hasHexPrefix(word) && word.size() > longestNumber)
        word.remove_prefix(2);
    const size_t whole = skipWhile(word, 0, isHexDigit) / 2 * 2;
    if (whole != word.size() && word.size() <= longestNumber)
        return false;
    for (size_t at = 0; at < whole; at += 2)
        bytes += static_cast<char>(parseUnsigned(word.substr(at, 2), 16).value_or(0));
    return whole != 0 && whole == word.size();
}

} // namespace

std::optional<uint64_t> spelledValueOf(std::string_view word, int base) {
    if (hasHexPrefix(word))
        return parseUnsigned(word.substr(2), 16);
    const size_t tick = word.find('`');
    return tick == std::string_view::npos ? parseUnsigned(word, base)
                                          : parseUnsigned(std::string(word).erase(tick, 1), base);
}

bool appendUnit(std::string_view word, NumberUnit unit, std::string& bytes) {
    if (unit.size == 0)
        return appendDigitPairs(word, bytes);
    const size_t digits = word.size() - static_cast<size_t>(std::ranges::count(word, '`'));
    if (unit.base == 10) {
        word = withoutIntegerSuffix(word);
        if (word.size() > 1 && word[0] == '0' && !hasHexPrefix(word))
            return false;
    } else if (hasHexPrefix(word) || (unit.size > 1 && digits != (8 * unit.size + 2) / (unit.base == 16 ? 4 : 3))) {
        return false;
    }
    const std::optional<uint64_t> value = spelledValueOf(word, unit.base);
    if (!value || (unit.size < sizeof *value && *value >> (8 * unit.size) != 0) || bytes.size() >= limits::fileBytes)
        return false;
    for (size_t index = 0; index < unit.size; ++index)
        bytes += static_cast<char>(*value >> (8 * index));
    return true;
}

std::string spellingProblemAt(std::string_view text, size_t offset, std::string_view what) {
    size_t line = 1;
    for (size_t end = lineEndAt(text, 0); end < offset; end = lineEndAt(text, afterLineBreak(text, end)))
        ++line;
    return formatted("the text spells bytes, but line {} {}", line, what);
}

} // namespace rootsig
