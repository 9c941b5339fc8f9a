#include "core/edit/patch.h"

#include "core/base/format.h"
#include "core/binary/container.h"
#include "core/binary/rts0.h"
#include "core/fit/fit.h"
#include "core/rules/validate.h"

#include <algorithm>

namespace rootsig {
namespace {

constexpr std::string_view privatePart = "PRIV";

std::string filler(size_t size) {
    std::string bytes;
    while (bytes.size() < size)
        bytes += "FREE";
    return bytes.substr(0, size);
}

/// Brings the parts to the size that the container had. They then point into `padded`.
Result<void> fillUpTo(size_t size, std::vector<PartContent>& parts, std::string& padded) {
    constexpr size_t bytesAroundPart = 12;
    std::erase_if(parts, [](const PartContent& part) {
        return part.name == privatePart && part.bytes == filler(part.bytes.size());
    });
    const size_t needed = writeContainer(parts).size();
    if (needed > size)
        return failure(formatted("the container would grow by {}, and the bytes after it must stay where they are; "
                                 "save it as a file of its own, and patch that",
                                 counted(needed - size, "byte")));
    const size_t spare = size - needed;
    const auto signature = std::ranges::find(parts, rootSignaturePart, &PartContent::name);
    // Padding the signature comes second, since it then differs from the same one in another stage's shader.
    if (spare >= bytesAroundPart && std::ranges::count(parts, privatePart, &PartContent::name) == 0)
        parts.push_back({privatePart, padded = filler(spare - bytesAroundPart)});
    else if (signature != parts.end())
        signature->bytes = padded = std::string(signature->bytes).append(spare, '\0');
    else if (spare != 0)
        return failure("the container must keep its size, and its private data leaves no way to fill the gap; save "
                       "it as a file of its own, and patch that");
    return {};
}

/// With no bytes for a signature, the result has none.
Result<std::string> rebuilt(const Blob& blob, std::string_view signature, Sizing sizing) {
    const std::string_view bytes = blob.bytes->content();
    Container container;
    try {
        readContainer(bytes, container);
    } catch (const BlobError& error) {
        return failure(std::string("the container is damaged: ") + error.what());
    }
    std::vector<PartContent> parts;
    std::optional<size_t> place;
    size_t total = 0;
    for (const Part& part : container.parts) {
        total += part.data.size();
        if (part.name == rootSignaturePart)
            place = parts.size();
        else
            parts.push_back({part.name, part.data.of(bytes)});
    }
    if (total > bytes.size())
        return failure("the container is damaged: its parts overlap");
    // DXC puts the signature after PSV0, so stripping and embedding gives its bytes back.
    const auto validation = std::ranges::find(parts, "PSV0", &PartContent::name);
    const auto usual = validation == parts.end() ? validation : validation + 1;
    if (!signature.empty())
        parts.insert(place ? parts.begin() + static_cast<ptrdiff_t>(*place) : usual, {rootSignaturePart, signature});
    std::string padded;
    if (sizing == Sizing::Kept)
        if (const Result<void> filled = fillUpTo(container.size, parts, padded); !filled)
            return failure(filled.error());
    const std::string_view keptDigest =
        container.digest == DigestState::Valid ? std::string_view() : digestSpan.of(bytes);
    return writeContainer(parts, keptDigest, container.digestKind).append(bytes.substr(container.size));
}

Result<void> checkPatchable(const Blob& blob) {
    if (!blob.shader)
        return failure("this is no compiled shader; choose a file that DXC or FXC wrote for an entry point");
    if (blob.shader->stage == Stage::Library && !blob.container->find(rootSignaturePart))
        return failure("a library holds its signatures as subobjects, which only its compiler can change");
    return {};
}

} // namespace

Result<std::string> embedSignature(const Blob& blob, const Signature& signature, Sizing sizing) {
    return checkPatchable(blob).and_then([&]() -> Result<std::string> {
        for (const Finding& finding : validate(signature))
            if (specOf(finding.rule).severity == Severity::Error && finding.rule != Rule::ReservedSpace)
                return failure("the signature is not valid: " + finding.message);
        const Fit fit = checkFit(signature, {&blob.shader, 1});
        std::string misfits;
        for (const Finding& finding : fit.findings)
            if (specOf(finding.rule).severity == Severity::Error)
                misfits += (misfits.empty() ? "" : "\n") + finding.message;
        if (!misfits.empty())
            return failure("the signature does not fit: " + misfits);
        return rebuilt(blob, writeRts0(signature), sizing);
    });
}

Result<std::string> stripSignature(const Blob& blob, Sizing sizing) {
    return checkPatchable(blob).and_then([&]() -> Result<std::string> {
        if (!blob.container->find(rootSignaturePart))
            return failure("the shader holds no root signature");
        return rebuilt(blob, {}, sizing);
    });
}

} // namespace rootsig
