#pragma once

#include <string>
#include <vector>

namespace rootsig {

/// Signature text before it is broken into lines. The printer and the formatter both build one.
struct Outline {
    /// An element's keyword, or a whole argument.
    std::string text = {};
    bool bracketed = false;
    std::vector<Outline> items = {};
    /// Its items are flags, joined by bars.
    bool barred = false;

    // Comments, with their delimiters. An empty one stands for a blank line.
    std::vector<std::string> above = {};
    std::string afterOpening = {};
    std::vector<std::string> beforeClosing = {};
    std::string beside = {};
};

struct Line {
    size_t depth = 0;
    std::string code;
    std::string comment = {};
    /// Where the author had lined the comment up; 0 for one space after the code.
    size_t commentColumn = 0;
};

inline constexpr size_t indentWidth = 4;

/// Without comments.
std::string onOneLine(const Outline& outline);

/// The root's items, one or more lines each.
std::vector<Line> layOut(const Outline& root);

std::string asBareText(const std::vector<Line>& lines, std::string_view lineBreak = "\n");

/// Indented string literals, one a line, with no line break after the last.
std::string asLiterals(const std::vector<Line>& lines, bool inMacro, std::string_view lineBreak = "\n");

/// A `//` comment cannot stand inside a macro or before more code.
std::string asBlockComment(std::string_view comment);

/// A `//` comment that says `text` and cannot run into the next line.
std::string commentSaying(std::string_view text);

} // namespace rootsig
