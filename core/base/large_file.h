#pragma once

#include "core/base/files.h"

#include <cstdint>
#include <optional>

namespace rootsig {

/// Nothing for a folder, a pipe or a file that is missing.
std::optional<uint64_t> sizeOfFile(const std::string& path);

/// A regular file of any size, read a stretch at a time.
class LargeFile {
public:
    static Result<LargeFile> open(const std::string& path);

    uint64_t size() const { return size_; }
    /// Replaces `bytes` with `count` bytes, or with as many as the file has from there.
    Result<void> read(uint64_t offset, size_t count, std::string& bytes);

private:
    File file_;
    uint64_t size_ = 0;
};

} // namespace rootsig
