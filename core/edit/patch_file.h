#pragma once

#include "core/edit/patch.h"

/// Patching a shader where it lies, so that its file keeps its form.
namespace rootsig {

enum class Durability : bool;

using Patch = std::function<Result<std::string>(const Blob&, Sizing)>;

/// A file's new content: bytes, or a pack that may be too large to hold with some of its bytes replaced.
struct PatchedFile {
    std::string bytes;
    std::string pack = {};
    uint64_t offset = 0;

    using Sink = std::function<Result<void>(std::string_view)>;
    Result<void> writeTo(const Sink& sink) const;
    Result<void> save(const std::string& path, Durability durability) const;
};

class PatchSubject {
public:
    using Reader = std::function<Result<std::string>(const std::string& path)>;

    /// Takes "file", "header.h(array)" or "pack.bin(0x1a40)". Fails only if the file cannot be read.
    static Result<PatchSubject> read(const std::string& name, Options options, const Reader& readBytes);

    const std::string& path() const { return path_; }
    const Analysis& analysis() const { return analysis_; }
    /// Those that the name stands for, or why there is none.
    Result<std::vector<const Blob*>> blobs() const;

    /// A header stays a header, and a pack keeps every other byte where it is. Anything else is refused.
    Result<PatchedFile> patched(const Blob& blob, const Patch& patch) const;

private:
    Result<PatchedFile> patchedHeader(const Blob& blob, const Patch& patch) const;
    Result<PatchedFile> patchedPack(const Blob& blob, uint64_t offset, const Patch& patch) const;

    std::string path_;
    std::string part_;
    /// Has no content if the file is too large to hold.
    Input whole_;
    bool isSpelled_ = false;
    Analysis analysis_;
};

} // namespace rootsig
