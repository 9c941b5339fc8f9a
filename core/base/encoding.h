#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <string_view>

namespace rootsig {

enum class Encoding : uint8_t { Utf8, Utf8WithMark, Utf16Little, Utf16Big };

struct DecodedText {
    /// UTF-8. Bytes of another 8-bit encoding pass through untouched.
    std::string text;
    Encoding encoding = Encoding::Utf8;
};

/// The byte order mark alone decides the encoding.
Result<DecodedText> decodeText(std::string bytes);
Result<std::string> encodeText(std::string_view text, Encoding encoding);

/// The size of the UTF-8 character that the text starts with; 0 if it starts with none.
size_t validCharacterSize(std::string_view text);

} // namespace rootsig
