#include "core/edit/patch_file.h"

#include "core/analysis/input.h"
#include "core/analysis/packs.h"
#include "core/base/format.h"
#include "core/base/large_file.h"
#include "core/base/paths.h"
#include "core/binary/c_array_patch.h"
#include "core/binary/container.h"

#include <algorithm>

namespace rootsig {
namespace {

/// Nothing after the container can have an offset that matters.
bool standsAlone(const Blob& blob) {
    const std::string_view bytes = blob.bytes->content();
    return !blob.container ||
           bytes.find_first_not_of(std::string_view("\0\r\n", 3), blob.container->size) == std::string_view::npos;
}

Result<std::string> patchedAlone(const Blob& blob, const Patch& patch) {
    return patch(blob, standsAlone(blob) ? Sizing::Free : Sizing::Kept);
}

/// The end record and the longest comment.
constexpr size_t zipTailBytes = 22 + 0xffff;

/// One that unpacks itself starts as a program, so its end record counts too.
bool isZip(std::string_view start, std::string_view end) {
    constexpr std::string_view endRecord("PK\5\6\0\0\0\0", 8);
    return start.starts_with("PK\3\4") ||
           end.find(endRecord, end.size() - std::min(end.size(), zipTailBytes)) != std::string_view::npos;
}

bool isZipFile(const std::string& path) {
    Result<LargeFile> file = LargeFile::open(path);
    std::string start, end;
    return file && file->read(0, zipTailBytes, start) && file->read(file->size() - start.size(), zipTailBytes, end) &&
           isZip(start, end);
}

} // namespace

Result<void> PatchedFile::writeTo(const Sink& sink) const {
    if (pack.empty())
        return sink(bytes);
    return LargeFile::open(pack).and_then([&](LargeFile file) {
        constexpr uint64_t blockBytes = 1 << 20;
        std::string block;
        const auto copy = [&](uint64_t from, uint64_t to) {
            Result<void> copied;
            for (; copied && from < to; from += blockBytes)
                copied = file.read(from, std::min(blockBytes, to - from), block).and_then([&] { return sink(block); });
            return copied;
        };
        return copy(0, offset).and_then([&] { return sink(bytes); }).and_then([&] {
            return copy(offset + bytes.size(), file.size());
        });
    });
}

Result<void> PatchedFile::save(const std::string& path, Durability durability) const {
    FileReplacement file;
    return file.begin(path)
        .and_then([&] { return writeTo([&](std::string_view block) { return file.append(block); }); })
        .and_then([&] { return file.changesNothing() ? Result<void>() : file.commit(durability); });
}

Result<PatchSubject> PatchSubject::read(const std::string& name, Options options, const Reader& readBytes) {
    options.readShaders = true;
    options.sourceReading = SourceReading::AsCompiled;
    PatchSubject subject;
    std::tie(subject.path_, subject.part_) = splitPartName(name);
    const std::optional<PackAddress> address = parsePackAddress(name);
    if (address)
        subject.part_ = offsetName(address->offset);
    options.wantedMacro = subject.part_;
    const Result<Input> whole =
        isScanned(subject.path_) ? readInput(subject.path_) : readBytes(subject.path_).and_then([&](std::string bytes) {
            return makeInput(subject.path_, bytes).map([&](Input input) {
                subject.isSpelled_ = input.kind == InputKind::Binary && input.file->content() != bytes;
                return input;
            });
        });
    return whole.map([&](const Input& input) {
        subject.whole_ = input;
        subject.analysis_ = analyseInProject(input, std::move(options));
        return std::move(subject);
    });
}

Result<std::vector<const Blob*>> PatchSubject::blobs() const {
    std::vector<const Blob*> named;
    for (const Blob& blob : analysis_.blobs)
        if (part_.empty() || part_ == (blob.name.empty() ? offsetName(0) : blob.name))
            named.push_back(&blob);
    if (!named.empty())
        return named;
    if (!analysis_.entryPoints.empty())
        return failure(std::string(sourceIsNotCompiled));
    if (!part_.empty())
        return failure(formatted("the file has no array or container named {}", inQuotes(part_)));
    return failure(requireShaders(analysis_).error());
}

Result<PatchedFile> PatchSubject::patched(const Blob& blob, const Patch& patch) const {
    if (isSpelled_)
        return failure("the file spells its bytes as text, which cannot be rewritten in the same form; save the "
                       "container as a file of its own, and patch that");
    for (const Diagnostic& problem : analysis_.diagnostics)
        if (problem.severity == Severity::Error && problem.place.file == blob.bytes)
            return failure(problem.message);
    if (whole_.kind != InputKind::Binary)
        return patchedHeader(blob, patch);
    if (const std::optional<PackAddress> address = addressOf(blob))
        return patchedPack(blob, address->offset, patch);
    return patchedAlone(blob, patch).map([](std::string bytes) { return PatchedFile{std::move(bytes)}; });
}

Result<PatchedFile> PatchSubject::patchedHeader(const Blob& blob, const Patch& patch) const {
    const auto index = static_cast<size_t>(&blob - analysis_.blobs.data());
    return patchedAlone(blob, patch)
        .and_then([&](const std::string& bytes) { return withArrayReplaced(whole_.file, index, bytes); })
        .and_then([&](const std::string& text) { return encodeText(text, whole_.encoding); })
        .map([](std::string bytes) { return PatchedFile{std::move(bytes)}; });
}

Result<PatchedFile> PatchSubject::patchedPack(const Blob& blob, uint64_t offset, const Patch& patch) const {
    const std::string_view content = whole_.file->content();
    if (content.empty() ? isZipFile(path_) : isZip(content, content))
        return failure("a zip archive has checksums that the change would break; unpack the shader first");
    return patch(blob, Sizing::Kept).map([&](std::string bytes) {
        if (content.empty())
            return PatchedFile{std::move(bytes), path_, offset};
        return PatchedFile{std::string(content).replace(offset, bytes.size(), bytes)};
    });
}

} // namespace rootsig
