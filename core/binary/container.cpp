#include "core/binary/container.h"

#include "core/base/format.h"
#include "core/base/limits.h"

#include <algorithm>

namespace rootsig {
namespace {

constexpr size_t headerBytes = 32;

void judgeDigest(std::string_view bytes, Container& container) {
    const std::string_view digest = digestSpan.of(bytes);
    // Zeros when nothing signed it, ones when validation was bypassed, twos for preview shader models.
    for (const char filler : {'\0', '\1', '\2'})
        if (digest.find_first_not_of(filler) == std::string_view::npos)
            container.digest = DigestState::Unsigned;
    for (const DigestKind kind : {DigestKind::Retail, DigestKind::Debug}) {
        if (container.digest == DigestState::Invalid && digest == containerDigest(bytes.substr(digestSpan.end), kind)) {
            container.digest = DigestState::Valid;
            container.digestKind = kind;
        }
    }
}

std::string_view readTag(ByteReader& reader, std::string_view name) {
    const std::string_view tag = reader.bytes(4, name);
    if (ByteField* field = reader.lastField())
        field->value = inQuotes(tag);
    return tag;
}

} // namespace

std::string_view nameOf(DigestState state) {
    constexpr std::string_view names[]{"valid", "invalid", "unsigned"};
    return names[static_cast<size_t>(state)];
}

const Part* Container::find(std::string_view name) const {
    const auto found = std::ranges::find(parts, name, &Part::name);
    return found == parts.end() ? nullptr : &*found;
}

void readContainer(std::string_view blob, Container& container, ByteFields* fields) {
    ByteReader header(blob, {0, blob.size()}, "file", fields);
    if (readTag(header, "magic") != containerMagic)
        header.fail("is not DXBC");
    header.bytes(digestSpan.size(), "digest");
    if (const uint32_t major = header.u16("major version"); major != 1)
        header.fail(formatted("is {}, not 1", major));
    header.u16("minor version");
    const uint32_t size = header.u32("container size");
    if (size < headerBytes)
        header.fail(formatted("is {}, less than the header's {}", size, headerBytes));
    const ByteReader atSize = header;
    container.size = size;

    // A cut-off file is reported last, so that the parts before the cut can still be shown.
    const std::string_view present = blob.substr(0, size);
    if (present.size() == size)
        judgeDigest(present, container);
    ByteReader table = ByteReader(present, {0, present.size()}, "container", fields)
                           .at(header.position(), present.size() - header.position(), "the part table");
    const uint32_t count = table.u32("part count");
    if (count > limits::containerParts)
        table.fail(formatted("is {}, past the limit of {}", count, limits::containerParts));
    for (uint32_t index = 0; index < count; ++index) {
        ByteReader part = table.at(table.u32("part offset"), partHeaderBytes, "a part header");
        std::string name(readTag(part, "part name"));
        const uint32_t partSize = part.u32("part size");
        const size_t begin = part.position();
        container.parts.push_back({std::move(name), {begin, begin + std::min<size_t>(partSize, part.remaining())}});
        part.at(begin, partSize, formatted("the {} part", inQuotes(container.parts.back().name)));
    }
    if (present.size() < size && size > limits::fileBytes)
        atSize.fail(formatted("is {}, past the limit of {} MiB", size, limits::fileBytes >> 20));
    if (present.size() < size)
        atSize.fail(formatted("is {}, but the file has only {} bytes", size, blob.size()));
}

std::string writeContainer(std::span<const PartContent> parts, std::string_view keptDigest, DigestKind kind) {
    std::string offsets;
    std::string body;
    const size_t bodyStart = headerBytes + 4 * parts.size();
    for (const PartContent& part : parts) {
        appendU32(offsets, bodyStart + body.size());
        body += part.name;
        appendU32(body, part.bytes.size());
        body += part.bytes;
    }
    std::string signedBytes;
    appendU32(signedBytes, 1);
    appendU32(signedBytes, bodyStart + body.size());
    appendU32(signedBytes, parts.size());
    signedBytes += offsets + body;
    return std::string(containerMagic) +
           (keptDigest.empty() ? containerDigest(signedBytes, kind) : std::string(keptDigest)) + signedBytes;
}

} // namespace rootsig
