#include "core/ide/line_index.h"

#include "core/base/strings.h"

#include <functional>

namespace rootsig {

LineIndex::LineIndex(SourcePtr file, ColumnUnit unit, bool hasMark)
    : file_(std::move(file)), unit_(unit), markColumns_(columnsOf(hasMark ? "\xef\xbb\xbf" : "")) {}

size_t LineIndex::columnsOf(std::string_view text) const {
    if (unit_ == ColumnUnit::Utf8)
        return text.size();
    const auto needsPair = [](char c) { return static_cast<uint8_t>(c) >= 0xf0; };
    return static_cast<size_t>(std::ranges::count_if(text, std::not_fn(isContinuationByte)) +
                               (unit_ == ColumnUnit::Utf16 ? std::ranges::count_if(text, needsPair) : 0));
}

bool LineIndex::findNextLine() {
    if (hasAllLines_)
        return false;
    const std::string_view text = file_->content();
    const size_t end = lineEndAt(text, lineStarts_.back());
    hasAllLines_ = end == text.size();
    if (!hasAllLines_)
        lineStarts_.push_back(afterLineBreak(text, end));
    return !hasAllLines_;
}

LinePosition LineIndex::positionOf(size_t offset) {
    const std::string_view text = file_->content();
    offset = std::min(offset, text.size());
    while (lineStarts_.back() <= offset && findNextLine()) {
    }
    const auto line = static_cast<size_t>(std::ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin() - 1);
    if (line != last_.line) {
        lastOffset_ = lineStarts_[line];
        last_ = {line, line == 0 ? markColumns_ : 0};
    }
    if (offset >= lastOffset_)
        last_.column += columnsOf(Span{lastOffset_, offset}.of(text));
    else
        last_.column -= columnsOf(Span{offset, lastOffset_}.of(text));
    lastOffset_ = offset;
    return last_;
}

size_t LineIndex::offsetOf(LinePosition position) {
    const std::string_view text = file_->content();
    while (lineStarts_.size() <= position.line)
        if (!findNextLine())
            return text.size();
    size_t offset = lineStarts_[position.line];
    for (size_t column = position.line == 0 ? markColumns_ : 0; offset < text.size() && !isLineBreak(text[offset]);) {
        const Span character{offset, skipWhile(text, offset + 1, isContinuationByte)};
        column += columnsOf(character.of(text));
        if (column > position.column)
            break;
        offset = character.end;
    }
    return offset;
}

} // namespace rootsig
