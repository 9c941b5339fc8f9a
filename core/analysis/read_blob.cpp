#include "core/analysis/readers.h"

#include "core/analysis/blob_fields.h"
#include "core/analysis/entry_points.h"
#include "core/analysis/packs.h"
#include "core/analysis/subobjects.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/binary/bare_part.h"
#include "core/binary/rts0.h"
#include "core/shader/read_shader.h"

#include <algorithm>

namespace rootsig {
namespace {

std::string describeForeign(std::string_view bytes) {
    constexpr std::pair<std::string_view, std::string_view> formats[]{
        {"\x03\x02\x23\x07", "a SPIR-V module, which has no root signature"},
        {"\x07\x23\x02\x03", "a SPIR-V module, which has no root signature"},
        {"BC\xc0\xde", "LLVM bitcode; turn it into text with llvm-dis"},
        {"MZ", "a Windows program or library with no container in it, unless they are compressed"},
        {"\177ELF", "an ELF program or library with no container in it, unless they are compressed"},
        {"MTLB", "a Metal library"},
        {"Microsoft C/C++ MSF", "a PDB file with no container in it"},
        {"PK\x03\x04", "a zip archive; unpack it first"},
    };
    for (const auto& [magic, name] : formats)
        if (bytes.starts_with(magic))
            return formatted("this is {}", name);
    if (bytes.size() >= 4 && bytes[3] == '\xff' && (bytes[2] == '\xff' || bytes[2] == '\xfe'))
        return "this is a Direct3D 9 shader, which has no root signature";
    const auto isText = [&](size_t at) { return bytes[at] >= '\t' && bytes[at ^ 1] == '\0'; };
    if (bytes.size() >= 4 && ((isText(0) && isText(2)) || (isText(1) && isText(3))))
        return "this may be UTF-16 text with no byte order mark; save it with one, or as UTF-8";
    return "this is binary data, but it holds no DXBC container and is no RTS0 part";
}

/// Returns the signature if all of it could be read.
std::optional<Signature> readSignature(Analysis& analysis, Span part, const Subobject* subobject = nullptr,
                                       bool isForNodes = false) {
    if (isFull(analysis))
        return std::nullopt;
    Blob& blob = analysis.blobs.back();
    blob.signatures = {analysis.signatures.size() - blob.signatures.size(), analysis.signatures.size() + 1};
    FoundSignature& found = analysis.signatures.emplace_back();
    const Place place{blob.bytes, Span::at(part.begin)};
    const bool local = subobject && subobject->kind == SubobjectKind::LocalSignature;
    if (subobject)
        found.declarations = {
            {local ? DeclarationKind::LocalSubobject : DeclarationKind::GlobalSubobject, subobject->name, place}};
    if (!blob.name.empty())
        found.declarations.push_back({DeclarationKind::Part, blob.name, place});
    if (found.declarations.empty())
        found.declarations = {{DeclarationKind::File, std::string(stemOf(blob.bytes->path())), place}};
    found.frontEnd = readOnlyFrontEnd(blob.bytes);
    try {
        readRts0(ByteReader(blob.bytes->content(), part, subobject ? "subobject" : "RTS0 part"), found.parsed);
    } catch (const BlobError& error) {
        found.diagnostics.add(Rule::DamagedBlob, {blob.bytes, error.span}, error.what());
    }
    if (local && !isLocal(found.model()))
        found.parsed.model.contextFlags = rootFlag::local;
    found.parsed.model.isForNodes = isForNodes;
    chooseCompiler(found.parsed.model, analysis.options);
    judge(found, analysis.options);
    countElements(analysis, found);
    return found.wellFormed ? std::optional(found.model()) : std::nullopt;
}

void readSubobjects(Analysis& analysis, Shader& shader) {
    const size_t first = analysis.signatures.size();
    const std::set<std::string_view> forNodes = signaturesForNodes(shader);
    for (Subobject& subobject : shader.subobjects) {
        if (!subobject.isSignature())
            continue;
        subobject.signature = readSignature(analysis, subobject.data, &subobject, forNodes.contains(subobject.name));
        shader.incomplete |= !subobject.signature;
    }
    checkSharedExports(std::span(analysis.signatures).subspan(first), shader);
}

void readParts(Analysis& analysis, bool damaged) {
    Blob& blob = analysis.blobs.back();
    const bool wanted = analysis.options.readShaders;
    ShaderReading reading =
        readShader(blob.bytes->content(), *blob.container, wanted ? ShaderDepth::Everything : ShaderDepth::Subobjects);
    Shader& shader = reading.shader;
    // In a damaged container, the parts that are cut off would only repeat that error.
    if (!damaged)
        for (const BlobError& error : reading.errors)
            analysis.diagnostics.add(Rule::UnreadableShader, {blob.bytes, error.span}, error.what());
    if (const Part* part = blob.container->find(rootSignaturePart))
        shader.embedded = readSignature(analysis, part->data);
    readSubobjects(analysis, shader);
    shader.path = blob.bytes->path();
    shader.incomplete |= damaged;
    if (wanted && reading.isShader && analysis.input.kind == InputKind::Binary && !addressOf(blob))
        shader.source = readSourceBeside(shader.path, analysis.options);
    if (wanted && reading.isShader)
        blob.shader = std::make_shared<const Shader>(std::move(shader));
}

/// Sorts the fields, drops those that repeat bytes, and names each stretch between them after its part.
ByteFields tiled(ByteFields fields, std::vector<Part> parts, size_t size) {
    std::ranges::stable_sort(fields, {}, [](const ByteField& field) { return field.span.begin; });
    std::ranges::sort(parts, {}, &Part::data);
    ByteFields tiles;
    size_t position = 0;
    auto part = parts.begin();
    const auto fillUpTo = [&](size_t end) {
        while (position < end) {
            while (part != parts.end() && part->data.end <= position)
                ++part;
            const bool inside = part != parts.end() && part->data.contains(position);
            const size_t edge = part == parts.end() ? end : inside ? part->data.end : part->data.begin;
            tiles.push_back({{position, std::min(end, edge)},
                             std::string(inside ? describePart(part->name) : "bytes outside any part")});
            position = tiles.back().span.end;
        }
    };
    for (ByteField& field : fields) {
        if (field.span.empty() || field.span.begin < position)
            continue;
        fillUpTo(field.span.begin);
        position = field.span.end;
        tiles.push_back(std::move(field));
    }
    fillUpTo(size);
    return tiles;
}

} // namespace

void readBlob(Analysis& analysis, std::string name, const SourcePtr& bytes) {
    const std::string_view content = bytes->content();
    if (!content.starts_with(containerMagic)) {
        if (const std::optional<size_t> start = barePartStart(content, extensionOf(bytes->path()) == "rts0")) {
            analysis.blobs.push_back({std::move(name), bytes});
            readSignature(analysis, {*start, content.size()});
        } else {
            analysis.diagnostics.add(Rule::UnknownFormat, {bytes, {}}, describeForeign(content));
        }
        return;
    }
    Container container;
    bool damaged = false;
    try {
        readContainer(content, container);
        if (container.digest == DigestState::Invalid)
            analysis.diagnostics.add(Rule::WrongDigest, {bytes, digestSpan},
                                     "the digest at byte 4 does not match: the container changed after it was signed, "
                                     "and Direct3D 12 rejects it");
    } catch (const BlobError& error) {
        analysis.diagnostics.add(Rule::DamagedBlob, {bytes, error.span}, error.what());
        damaged = true;
    }
    analysis.blobs.push_back({std::move(name), bytes, std::make_shared<Container>(std::move(container))});
    readParts(analysis, damaged);
}

const Blob* Analysis::blobOf(const FoundSignature& found) const {
    const auto blob = std::ranges::find(blobs, found.declarations.front().place.file, &Blob::bytes);
    return blob == blobs.end() ? nullptr : &*blob;
}

std::vector<ShaderPtr> Analysis::shaders() const {
    std::vector<ShaderPtr> found = entryPoints;
    for (const Blob& blob : blobs)
        if (blob.shader)
            found.push_back(blob.shader);
    return found;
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
    else if (const std::optional<size_t> start = barePartStart(blob, true))
        container.parts = {{std::string(rootSignaturePart), {*start, blob.size()}}};

    std::vector<Span> signatures;
    if (const Part* part = container.find(rootSignaturePart))
        signatures.push_back(part->data);
    const ShaderReading reading = readShader(blob, container, ShaderDepth::Tables, &fields);
    for (const Subobject& subobject : reading.shader.subobjects)
        if (subobject.isSignature())
            signatures.push_back(subobject.data);
    for (size_t index = 0; index < signatures.size(); ++index) {
        const size_t first = fields.size();
        ParsedSignature signature;
        tolerate([&] { readRts0(ByteReader(blob, signatures[index], "signature", &fields), signature); });
        for (ByteField& field : std::span(fields).subspan(first))
            field.signature = index;
    }
    return tiled(std::move(fields), std::move(container.parts), blob.size());
}

} // namespace rootsig
