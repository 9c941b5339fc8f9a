#include "core/base/source_file.h"

#include "core/base/format.h"
#include "core/base/strings.h"

namespace rootsig {

SourceFile::Line SourceFile::findLine(size_t offset) const {
    const std::scoped_lock lock(mutex_);
    const auto startAfter = [&](size_t lineEnd) { return std::max(afterLineBreak(content_, lineEnd), lineEnd + 1); };
    const auto startOf = [&](size_t index) { return index == 0 ? 0 : startAfter(lineEnds_[index - 1]); };
    offset = std::min(offset, content_.size());
    for (size_t start = 0; (start = startOf(lineEnds_.size())) <= offset;)
        lineEnds_.push_back(lineEndAt(content_, start));
    const auto index =
        static_cast<size_t>(std::ranges::upper_bound(lineEnds_, offset, {}, startAfter) - lineEnds_.begin());
    return {index, {startOf(index), lineEnds_[index]}};
}

LineColumn SourceFile::lineColumn(size_t offset) const {
    const Line line = findLine(offset);
    return {line.index + 1, characterCount(Span{line.span.begin, offset}.of(content_)) + 1};
}

Span SourceFile::lineAt(size_t offset) const {
    return findLine(offset).span;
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
