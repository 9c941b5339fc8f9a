#pragma once

#include "core/base/span.h"

#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace rootsig {

/// One-based; columns count characters.
struct LineColumn {
    size_t line = 1;
    size_t column = 1;
};

/// A file's content at one moment: UTF-8 that may hold stray bytes, or binary data.
class SourceFile {
public:
    SourceFile(std::string path, std::string content, bool binary = false)
        : path_(std::move(path)), content_(std::move(content)), binary_(binary) {}

    const std::string& path() const { return path_; }
    std::string_view content() const { return content_; }
    bool isBinary() const { return binary_; }

    LineColumn lineColumn(size_t offset) const;
    /// The line around `offset`, without its line break.
    Span lineAt(size_t offset) const;

private:
    struct Line {
        size_t index = 0;
        Span span;
    };

    Line findLine(size_t offset) const;

    std::string path_;
    std::string content_;
    bool binary_;
    mutable std::mutex mutex_;
    /// Only as far as has been asked for: most messages about a large header concern its first lines.
    mutable std::vector<size_t> lineEnds_;
};

using SourcePtr = std::shared_ptr<const SourceFile>;

SourcePtr makeSource(std::string path, std::string text);

struct Place {
    SourcePtr file;
    Span span;

    bool operator==(const Place&) const = default;
};

/// "file:line:column", or "file:0x2c" in a binary file.
std::string describe(const Place& place);

} // namespace rootsig
