#pragma once

#include "core/base/source_file.h"

namespace rootsig {

/// What an editor counts the columns of a line in.
enum class ColumnUnit : uint8_t { Utf8, Utf16, Utf32 };

/// Both count from zero.
struct LinePosition {
    size_t line = 0;
    size_t column = 0;
};

/// Converts between offsets and an editor's lines and columns. Lines end in LF, CR or CRLF.
class LineIndex {
public:
    /// `hasMark` if the editor counts a byte order mark, which the file lacks.
    LineIndex(SourcePtr file, ColumnUnit unit, bool hasMark = false);

    /// Takes time for the distance from the offset before, so that the places of one long line take linear time.
    LinePosition positionOf(size_t offset);
    /// What lies past a line's end or the text's is at that end, and what lies inside a character is before it.
    size_t offsetOf(LinePosition position);

private:
    /// Returns whether there is another line.
    bool findNextLine();

    SourcePtr file_;
    ColumnUnit unit_;
    size_t markColumns_;
    std::vector<size_t> lineStarts_{0};
    bool hasAllLines_ = false;
    size_t lastOffset_ = 0;
    LinePosition last_{0, markColumns_};
};

/// Takes an editor's changes one after another. Each is sought from the one before, since Replace All sends thousands.
class EditedText {
public:
    EditedText(std::string text, ColumnUnit unit, bool hasMark);

    /// The positions count as in `LineIndex`, and may come in either order.
    void replace(LinePosition start, LinePosition end, std::string_view replacement);
    const std::string& text() const { return text_; }

private:
    void goToLine(size_t line);
    size_t offsetOf(LinePosition position);

    std::string text_;
    ColumnUnit unit_;
    size_t markColumns_;
    size_t line_ = 0;
    size_t lineStart_ = 0;
};

} // namespace rootsig
