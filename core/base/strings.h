#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rootsig {

// ASCII only, whatever the locale.
constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
constexpr bool isWordCharacter(char c) {
    return isLetter(c) || isDigit(c);
}
constexpr bool isLineBreak(char c) {
    return c == '\n' || c == '\r';
}
constexpr bool isBlank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}
constexpr bool isSpace(char c) {
    return isBlank(c) || isLineBreak(c);
}
constexpr bool isContinuationByte(char c) {
    return (static_cast<unsigned char>(c) & 0xc0) == 0x80;
}
constexpr char toLower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return a.size() == b.size() && (a == b || std::ranges::equal(a, b, {}, toLower, toLower));
}

constexpr bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

/// A test of characters as a table, for loops over whole files.
class CharacterSet {
public:
    template <typename Test>
    constexpr explicit CharacterSet(Test test) {
        for (size_t code = 0; code < members_.size(); ++code)
            members_[code] = test(static_cast<char>(code));
    }

    constexpr bool operator()(char c) const { return members_[static_cast<unsigned char>(c)]; }

private:
    std::array<bool, 256> members_{};
};

/// The first position from `from` whose character fails `test`, or the text's size.
template <typename Test>
constexpr size_t skipWhile(std::string_view text, size_t from, const Test& test) {
    while (from < text.size() && test(text[from]))
        ++from;
    return from;
}

/// The start of the run of characters that pass `test` and end at `from`.
template <typename Test>
constexpr size_t skipBackWhile(std::string_view text, size_t from, Test test) {
    while (from > 0 && test(text[from - 1]))
        --from;
    return from;
}

constexpr size_t lineStartAt(std::string_view text, size_t offset) {
    return skipBackWhile(text, offset, [](char c) { return !isLineBreak(c); });
}

constexpr size_t lineEndAt(std::string_view text, size_t offset) {
    return skipWhile(text, offset, [](char c) { return static_cast<unsigned char>(c) > '\r' || !isLineBreak(c); });
}

/// The position after the LF, CR or CRLF at `offset`; `offset` itself if there is none.
constexpr size_t afterLineBreak(std::string_view text, size_t offset) {
    if (offset >= text.size() || !isLineBreak(text[offset]))
        return offset;
    return offset + (text.substr(offset, 2) == "\r\n" ? 2 : 1);
}

/// The position of the LF, CR or CRLF that ends at `offset`; `offset` itself if there is none.
constexpr size_t beforeLineBreak(std::string_view text, size_t offset) {
    if (offset == 0 || !isLineBreak(text[offset - 1]))
        return offset;
    return offset - (text.substr(0, offset).ends_with("\r\n") ? 2 : 1);
}

/// The end of the C comment that starts at `offset`, or `offset` if none does. An unclosed one runs to the end.
size_t skipComment(std::string_view text, size_t offset);

/// The first line break of the text, or LF if it has none.
std::string_view lineBreakOf(std::string_view text);

std::string_view trimmed(std::string_view text);
std::string lowercased(std::string_view text);

/// Valid UTF-8 without control characters other than tabs, safe for a terminal or JSON.
std::string printable(std::string_view text);

size_t characterCount(std::string_view utf8);

// These read the whole text or nothing; a number out of range is nothing too.
std::optional<uint64_t> parseUnsigned(std::string_view digits, int base = 10);
std::optional<double> parseDouble(std::string_view text);
/// Decimal, or hexadecimal after "0x".
std::optional<uint64_t> parseDecimalOrHex(std::string_view text);

/// A legal C identifier that resembles `text`.
std::string identifierFrom(std::string_view text);

} // namespace rootsig
