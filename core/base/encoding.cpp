#include "core/base/encoding.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <bit>

namespace rootsig {
namespace {

constexpr std::array<std::string_view, 4> marks{"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"};

std::string_view markOf(Encoding encoding) {
    return marks[static_cast<size_t>(encoding)];
}

bool isUtf16(Encoding encoding) {
    return encoding == Encoding::Utf16Little || encoding == Encoding::Utf16Big;
}

/// Where the low byte of each UTF-16 unit sits.
size_t lowByte(Encoding encoding) {
    return encoding == Encoding::Utf16Little ? 0 : 1;
}

} // namespace

Result<DecodedText> decodeText(std::string bytes) {
    Encoding encoding = Encoding::Utf8;
    for (const Encoding marked : {Encoding::Utf8WithMark, Encoding::Utf16Little, Encoding::Utf16Big})
        if (bytes.starts_with(markOf(marked)))
            encoding = marked;
    bytes.erase(0, markOf(encoding).size());
    if (!isUtf16(encoding))
        return DecodedText{std::move(bytes), encoding};
    if (bytes.size() % 2 != 0)
        return failure("the UTF-16 text ends in the middle of a character");

    std::u16string units(bytes.size() / 2, u'\0');
    const size_t low = lowByte(encoding);
    for (size_t i = 0; i < units.size(); ++i)
        units[i] = static_cast<char16_t>(static_cast<uint8_t>(bytes[2 * i + low]) |
                                         static_cast<uint8_t>(bytes[2 * i + 1 - low]) << 8);
    try {
        return DecodedText{utf8::utf16to8(units), encoding};
    } catch (const utf8::exception&) {
        return failure("the UTF-16 text holds half of a surrogate pair");
    }
}

Result<std::string> encodeText(std::string_view text, Encoding encoding) {
    std::string bytes(markOf(encoding));
    if (!isUtf16(encoding))
        return bytes.append(text);
    if (!utf8::is_valid(text.begin(), text.end()))
        return failure("the text holds bytes that UTF-16 cannot store");
    const size_t shift = 8 * lowByte(encoding);
    for (const char16_t unit : utf8::utf8to16(text)) {
        bytes += static_cast<char>(unit >> shift);
        bytes += static_cast<char>(unit >> (8 - shift));
    }
    return bytes;
}

size_t validCharacterSize(std::string_view text) {
    const auto size = static_cast<size_t>(std::max(std::countl_one(static_cast<uint8_t>(text.front())), 1));
    return size <= text.size() && utf8::is_valid(text.begin(), text.begin() + size) ? size : 0;
}

} // namespace rootsig
