#include "core/binary/c_array.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/binary/container.h"

namespace rootsig {
namespace {

size_t skipTrivia(std::string_view text, size_t at) {
    for (size_t next = at;; at = next) {
        next = skipComment(text, skipWhile(text, at, isSpace));
        if (next == at)
            return at;
    }
}

/// Reads the number at `at`, and moves past it and its comma.
std::optional<uint64_t> takeNumber(std::string_view text, size_t& at) {
    const size_t end = skipWhile(text, at, isWordCharacter);
    const std::optional<uint64_t> value = parseDecimalOrHex(withoutIntegerSuffix(Span{at, end}.of(text)));
    if (!value)
        return value;
    at = skipTrivia(text, end);
    if (text.substr(at).starts_with(','))
        at = skipTrivia(text, at + 1);
    return value;
}

/// The size of the array's items if it starts with the container magic, else 0.
size_t itemSize(std::string_view text, size_t at) {
    const size_t start = at;
    if (takeNumber(text, at) == littleEndian(containerMagic))
        return 4;
    at = start;
    return std::ranges::all_of(containerMagic, [&](char c) { return takeNumber(text, at) == static_cast<uint64_t>(c); })
               ? 1
               : 0;
}

/// The name in `name[...] = {`, or in `name = {`.
std::string_view nameBefore(std::string_view text, size_t brace) {
    size_t end = skipBackWhile(text, brace, [](char c) { return isSpace(c) || c == '='; });
    if (end > 0 && text[end - 1] == ']')
        end = skipBackWhile(text, skipBackWhile(text, end - 1, [](char c) { return isWordCharacter(c) || isSpace(c); }),
                            [](char c) { return c == '[' || isSpace(c); });
    return Span{skipBackWhile(text, end, isWordCharacter), end}.of(text);
}

bool hasBoundBefore(std::string_view text, size_t brace) {
    const std::string_view head =
        text.substr(0, skipBackWhile(text, brace, [](char c) { return isSpace(c) || c == '='; }));
    return head.ends_with(']') && !head.substr(0, skipBackWhile(head, head.size() - 1, isSpace)).ends_with('[');
}

} // namespace

std::string_view withoutIntegerSuffix(std::string_view number) {
    return number.substr(
        0, skipBackWhile(number, number.size(), [](char c) { return toLower(c) == 'u' || toLower(c) == 'l'; }));
}

std::vector<Span> itemsOf(const CArray& array) {
    const std::string_view text = array.place.file->content();
    std::vector<Span> items;
    for (size_t at = skipTrivia(text, array.place.span.end), begin = at; at < array.end && takeNumber(text, at);
         begin = at)
        items.push_back({begin, skipWhile(text, begin, isWordCharacter)});
    return items;
}

std::vector<CArray> findContainerArrays(const SourcePtr& file, Diagnostics& diagnostics) {
    const std::string_view text = file->content();
    std::vector<CArray> arrays;
    for (size_t at = 0; at < text.size();) {
        if (text[at] != '{') {
            at = skipWhile(text, std::max(at + 1, skipComment(text, at)), [](char c) { return c != '{' && c != '/'; });
            continue;
        }
        const size_t brace = at;
        at = skipTrivia(text, at + 1);
        const size_t size = itemSize(text, at);
        if (size == 0)
            continue;
        if (arrays.size() == limits::signaturesInFile) {
            diagnostics.add(Rule::InputLimit, {file, {brace, brace + 1}},
                            formatted("the file has more than {} arrays", limits::signaturesInFile));
            break;
        }
        CArray& array =
            arrays.emplace_back(CArray{std::string(nameBefore(text, brace)), {file, {brace, brace + 1}}, {}, size});
        array.hasBound = hasBoundBefore(text, brace);
        while (!text.substr(at).starts_with('}')) {
            const size_t begin = at;
            const std::optional<uint64_t> value = takeNumber(text, at);
            if (!value || *value >> (8 * size) != 0) {
                diagnostics.add(Rule::DamagedBlob, {file, {begin, skipWhile(text, begin, isWordCharacter)}},
                                formatted("expected {} or '}}' in the array {}", size == 1 ? "a byte" : "a DWORD",
                                          inQuotes(array.name)));
                break;
            }
            if (size == 1)
                array.bytes += static_cast<char>(*value);
            else
                appendU32(array.bytes, *value);
        }
        array.end = at;
    }
    return arrays;
}

std::string writeCArray(std::string_view bytes, std::string_view name) {
    constexpr size_t bytesPerLine = 16;
    std::string text = formatted("/* A serialized root signature for CreateRootSignature. Made by rootsig. */\n#pragma "
                                 "once\n\nstatic const unsigned char g_{}[] = {{\n",
                                 identifierFrom(name));
    for (size_t at = 0; at < bytes.size(); at += bytesPerLine)
        text += formatted("    0x{},\n", toHex(bytes.substr(at, bytesPerLine), ", 0x"));
    return text + "};\n";
}

} // namespace rootsig
