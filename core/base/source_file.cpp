#include "core/base/source_file.h"

#include "core/base/format.h"
#include "core/base/strings.h"

namespace rootsig {

size_t SourceFile::lineIndexAt(size_t offset) const {
    std::call_once(indexed_, [this] {
        lineStarts_.push_back(0);
        for (size_t end = lineEndAt(content_, 0); end < content_.size(); end = lineEndAt(content_, lineStarts_.back()))
            lineStarts_.push_back(afterLineBreak(content_, end));
    });
    return static_cast<size_t>(std::ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin()) - 1;
}

LineColumn SourceFile::lineColumn(size_t offset) const {
    const size_t index = lineIndexAt(offset);
    return {index + 1, characterCount(Span{lineStarts_[index], offset}.of(content_)) + 1};
}

Span SourceFile::lineAt(size_t offset) const {
    const size_t index = lineIndexAt(offset);
    const bool last = index + 1 == lineStarts_.size();
    return {lineStarts_[index], last ? content_.size() : beforeLineBreak(content_, lineStarts_[index + 1])};
}

SourcePtr makeSource(std::string path, std::string text) {
    return std::make_shared<const SourceFile>(std::move(path), std::move(text));
}

std::string describe(const Place& place) {
    if (place.file->isBinary())
        return formatted("{}:{:#x}", place.file->path(), place.span.begin);
    const LineColumn position = place.file->lineColumn(place.span.begin);
    return formatted("{}:{}:{}", place.file->path(), position.line, position.column);
}

} // namespace rootsig
