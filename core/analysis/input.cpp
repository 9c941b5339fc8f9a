#include "core/analysis/input.h"

#include "core/analysis/file_names.h"
#include "core/base/files.h"
#include "core/base/strings.h"
#include "core/binary/container.h"
#include "core/binary/pack.h"
#include "core/binary/spelled_bytes.h"
#include "core/formats/json/json_form.h"
#include "core/formats/metadata/metadata.h"

namespace rootsig {
namespace {

bool startsLine(std::string_view text, std::string_view word) {
    for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
        if (const size_t start = skipBackWhile(text, at, isBlank); start == 0 || isLineBreak(text[start - 1]))
            return true;
    return false;
}

/// Signature text has none of these outside its comments.
bool hasSourcePunctuation(std::string_view text) {
    for (size_t at = 0; at < text.size(); at = std::max(at + 1, skipComment(text, at)))
        if (text[at] == '#' || text[at] == '{' || text[at] == '[')
            return true;
    return false;
}

/// Outside comments, where HLSL often explains its signature in these words.
bool namesDirect3d(std::string_view text) {
    constexpr std::string_view clues[]{"D3D12_ROOT_", "D3D12_DESCRIPTOR_RANGE", "D3D12_VERSIONED_ROOT_", "CD3DX12_",
                                       "ID3D12"};
    const auto startsClue = [&](size_t at) {
        return std::ranges::any_of(clues, [&](std::string_view clue) { return text.substr(at).starts_with(clue); });
    };
    if (text.find("D3D") == std::string_view::npos)
        return false;
    for (size_t at = 0; at < text.size();
         at = std::max({at + 1, skipComment(text, at), skipWhile(text, at, isWordCharacter)}))
        if (startsClue(at))
            return true;
    return false;
}

/// A list of numbers in a source file is left alone unless it is a blob.
std::optional<SpelledBytes> spelledIn(std::string_view path, std::string_view text, InputKind kind) {
    if (hasShaderSourceExtension(path) || hasExtension(path, {"rootsig"}))
        return std::nullopt;
    std::optional<SpelledBytes> spelled = readSpelledBytes(text);
    return spelled && (spelled->isBlob || kind == InputKind::Text) ? spelled : std::nullopt;
}

} // namespace

Input binaryInput(std::string path, std::string bytes) {
    return {std::make_shared<const SourceFile>(std::move(path), std::move(bytes), true), InputKind::Binary};
}

InputKind textKindOf(std::string_view path, std::string_view text) {
    if (hasExtension(path, {"rootsig"}))
        return InputKind::Text;
    if (hasExtension(path, {"json"}) || isJsonForm(text))
        return InputKind::Json;
    if (hasShaderSourceExtension(path))
        return InputKind::Source;
    if (hasCppExtension(path))
        return InputKind::Cpp;
    if (hasSharedHeaderExtension(path))
        return namesDirect3d(text) ? InputKind::Cpp : InputKind::Source;
    if (hasExtension(path, {"ll"}) || startsLine(text, rootSignaturesNode))
        return InputKind::Metadata;
    if (!hasSourcePunctuation(text))
        return InputKind::Text;
    return namesDirect3d(text) ? InputKind::Cpp : InputKind::Source;
}

Result<Input> makeInput(std::string path, std::string bytes) {
    constexpr size_t probedBytes = 64;
    const bool utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    // A blob cut short may have no zero byte left, and must not pass for an empty signature.
    const bool cutShort = bytes.size() < 4 && (hasCompiledShaderExtension(path) || hasExtension(path, {"rts0", "bin"}));
    if (bytes.starts_with(containerMagic) || cutShort || holdsContainer(bytes) ||
        (!utf16 && std::string_view(bytes).substr(0, probedBytes).find('\0') != std::string_view::npos))
        return binaryInput(std::move(path), std::move(bytes));
    return decodeText(std::move(bytes)).and_then([&](DecodedText decoded) -> Result<Input> {
        const InputKind kind = textKindOf(path, decoded.text);
        if (std::optional<SpelledBytes> spelled = spelledIn(path, decoded.text, kind)) {
            if (!spelled->problem.empty())
                return failure(std::move(spelled->problem));
            return binaryInput(std::move(path), std::move(spelled->bytes));
        }
        return Input{makeSource(std::move(path), std::move(decoded.text)), kind, decoded.encoding};
    });
}

} // namespace rootsig
