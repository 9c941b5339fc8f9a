#include "core/ide/line_index.h"

#include "core/base/strings.h"

#include <functional>
#include <utility>

namespace rootsig {
namespace {

size_t columnsOf(std::string_view text, ColumnUnit unit) {
    if (unit == ColumnUnit::Utf8)
        return text.size();
    const auto needsPair = [](char c) { return static_cast<uint8_t>(c) >= 0xf0; };
    return static_cast<size_t>(std::ranges::count_if(text, std::not_fn(isContinuationByte)) +
                               (unit == ColumnUnit::Utf16 ? std::ranges::count_if(text, needsPair) : 0));
}

size_t columnsOfMark(bool hasMark, ColumnUnit unit) {
    return columnsOf(hasMark ? "\xef\xbb\xbf" : "", unit);
}

/// Walks along a line from `offset`, which is in `column`.
size_t offsetOfColumn(size_t wanted, std::string_view text, size_t offset, size_t column, ColumnUnit unit) {
    while (offset < text.size() && !isLineBreak(text[offset])) {
        const Span character{offset, skipWhile(text, offset + 1, isContinuationByte)};
        column += columnsOf(character.of(text), unit);
        if (column > wanted)
            break;
        offset = character.end;
    }
    return offset;
}

} // namespace

LineIndex::LineIndex(SourcePtr file, ColumnUnit unit, bool hasMark)
    : file_(std::move(file)), unit_(unit), markColumns_(columnsOfMark(hasMark, unit)) {}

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
        last_.column += columnsOf(Span{lastOffset_, offset}.of(text), unit_);
    else
        last_.column -= columnsOf(Span{offset, lastOffset_}.of(text), unit_);
    lastOffset_ = offset;
    return last_;
}

size_t LineIndex::offsetOf(LinePosition position) {
    const std::string_view text = file_->content();
    while (lineStarts_.size() <= position.line)
        if (!findNextLine())
            return text.size();
    return offsetOfColumn(position.column, text, lineStarts_[position.line], position.line == 0 ? markColumns_ : 0,
                          unit_);
}

EditedText::EditedText(std::string text, ColumnUnit unit, bool hasMark)
    : text_(std::move(text)), unit_(unit), markColumns_(columnsOfMark(hasMark, unit)) {}

void EditedText::goToLine(size_t line) {
    for (; line_ > line; --line_)
        lineStart_ = lineStartAt(text_, beforeLineBreak(text_, lineStart_));
    for (; line_ < line; ++line_) {
        const size_t end = lineEndAt(text_, lineStart_);
        if (end == text_.size())
            return;
        lineStart_ = afterLineBreak(text_, end);
    }
}

size_t EditedText::offsetOf(LinePosition position) {
    goToLine(position.line);
    return line_ < position.line
               ? text_.size()
               : offsetOfColumn(position.column, text_, lineStart_, line_ == 0 ? markColumns_ : 0, unit_);
}

void EditedText::replace(LinePosition start, LinePosition end, std::string_view replacement) {
    if (std::pair(end.line, end.column) < std::pair(start.line, start.column))
        std::swap(start, end);
    const size_t last = offsetOf(end);
    const size_t first = offsetOf(start);
    // The start of its own line moves if the change makes a CRLF of the CR before it.
    goToLine(std::max<size_t>(line_, 1) - 1);
    text_.replace(first, last - first, replacement);
}

} // namespace rootsig
