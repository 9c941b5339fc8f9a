#include "core/analysis/readers.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/binary/rts0.h"

namespace rootsig {
namespace {

constexpr size_t partHeaderBytes = 8;

/// Where a bare RTS0 part starts, with or without the header that it has inside a container.
std::optional<size_t> barePartStart(std::string_view bytes) {
    if (bytes.starts_with(rootSignaturePart))
        return std::min(partHeaderBytes, bytes.size());
    // Small enough to be a version, even an unknown one, which the reader then reports by name.
    return littleEndian(bytes) <= 0xff ? std::optional<size_t>(0) : std::nullopt;
}

std::string describeForeign(std::string_view bytes) {
    constexpr std::pair<std::string_view, std::string_view> formats[]{
        {"\x03\x02\x23\x07", "a SPIR-V module, which has no root signature"},
        {"\x07\x23\x02\x03", "a SPIR-V module, which has no root signature"},
        {"BC\xc0\xde", "LLVM bitcode; turn it into text with llvm-dis"},
        {"MZ", "a Windows program or library"},
        {"\177ELF", "an ELF program or library"},
        {"MTLB", "a Metal library"},
        {"Microsoft C/C++ MSF", "a PDB file"},
        {"PK\x03\x04", "a zip archive"},
    };
    for (const auto& [magic, name] : formats)
        if (bytes.starts_with(magic))
            return formatted("this is {}", name);
    if (bytes.size() >= 4 && bytes[3] == '\xff' && (bytes[2] == '\xff' || bytes[2] == '\xfe'))
        return "this is a Direct3D 9 shader, which has no root signature";
    if (bytes.size() >= 4 && ((bytes[1] == '\0' && bytes[3] == '\0') || (bytes[0] == '\0' && bytes[2] == '\0')))
        return "this may be UTF-16 text with no byte order mark; save it with one, or as UTF-8";
    return "this is binary data, but neither a DXBC container nor an RTS0 part";
}

void readPart(Analysis& analysis, Span part) {
    const Blob& blob = analysis.blobs.back();
    FoundSignature& found = analysis.signatures.emplace_back();
    const bool named = !blob.name.empty();
    found.declarations = {{named ? DeclarationKind::Part : DeclarationKind::File,
                           named ? blob.name : std::string(stemOf(blob.bytes->path())),
                           {blob.bytes, Span::at(part.begin)}}};
    found.source.map = SourceMap(blob.bytes);
    found.blob = analysis.blobs.size() - 1;
    try {
        readRts0(ByteReader(blob.bytes->content(), part, "RTS0 part"), found.parsed);
    } catch (const BlobError& error) {
        found.diagnostics.add(Rule::DamagedBlob, {blob.bytes, error.span}, error.what());
    }
    chooseCompiler(found.parsed.model, analysis.options);
    judge(found, analysis.options);
}

} // namespace

void readBlob(Analysis& analysis, std::string name, const SourcePtr& bytes) {
    const std::string_view content = bytes->content();
    if (!content.starts_with(containerMagic)) {
        if (const std::optional<size_t> start = barePartStart(content)) {
            analysis.blobs.push_back({std::move(name), bytes});
            readPart(analysis, {*start, content.size()});
        } else {
            analysis.diagnostics.add(Rule::UnknownFormat, {bytes, {}}, describeForeign(content));
        }
        return;
    }
    Container container;
    try {
        readContainer(content, container);
        if (container.digest == DigestState::Invalid)
            analysis.diagnostics.add(Rule::WrongDigest, {bytes, digestSpan},
                                     "the digest at byte 4 does not match: the container changed after it was signed, "
                                     "and Direct3D 12 rejects it");
    } catch (const BlobError& error) {
        analysis.diagnostics.add(Rule::DamagedBlob, {bytes, error.span}, error.what());
    }
    analysis.blobs.push_back({std::move(name), bytes, container});
    if (const Part* part = container.find(rootSignaturePart))
        readPart(analysis, part->data);
}

ByteFields fieldsOf(std::string_view blob) {
    ByteFields fields;
    Container container;
    const auto tolerate = [](auto read) {
        try {
            read();
        } catch (const BlobError&) { // NOLINT(bugprone-empty-catch): the analysis reports it
        }
    };
    if (blob.starts_with(containerMagic))
        tolerate([&] { readContainer(blob, container, &fields); });
    else if (const std::optional<size_t> start = barePartStart(blob))
        container.parts = {{std::string(rootSignaturePart), {*start, blob.size()}}};
    ParsedSignature signature;
    if (const Part* part = container.find(rootSignaturePart))
        tolerate([&] { readRts0(ByteReader(blob, part->data, "RTS0 part", &fields), signature); });
    return fields;
}

} // namespace rootsig
