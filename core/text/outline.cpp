#include "core/text/outline.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/text/lexer.h"

namespace rootsig {
namespace {

constexpr size_t widestLine = 100;

std::string_view separatorIn(const Outline& parent) {
    return parent.barred ? " |" : ",";
}

bool hasInnerComments(const Outline& outline) {
    return !outline.afterOpening.empty() || !outline.beforeClosing.empty() ||
           std::ranges::any_of(outline.items, [](const Outline& item) {
               return !item.above.empty() || !item.beside.empty() || hasInnerComments(item);
           });
}

void addComments(const std::vector<std::string>& comments, size_t depth, std::vector<Line>& lines) {
    for (const std::string& comment : comments)
        lines.push_back({depth, "", comment});
}

void addItem(const Outline& item, size_t depth, std::string_view separator, std::vector<Line>& lines);

void addItems(const Outline& parent, size_t first, size_t depth, std::vector<Line>& lines) {
    for (size_t index = first; index < parent.items.size(); ++index)
        addItem(parent.items[index], depth, index + 1 < parent.items.size() ? separatorIn(parent) : "", lines);
    addComments(parent.beforeClosing, depth, lines);
}

void addBroken(const Outline& item, size_t depth, std::vector<Line>& lines) {
    const bool holdsRanges = std::ranges::any_of(item.items, &Outline::bracketed);
    // A register reads best next to its keyword.
    const bool keepsFirst = !holdsRanges && !item.barred && item.items.size() > 1 && item.items[0].above.empty() &&
                            item.items[0].beside.empty();
    lines.push_back({depth, item.text + "(" + (keepsFirst ? item.items[0].text + "," : ""), item.afterOpening});
    addItems(item, keepsFirst ? 1 : 0, depth + 1, lines);
    if (holdsRanges || !lines.back().comment.empty())
        lines.push_back({depth, ""});
    lines.back().code += ')';
}

void addItem(const Outline& item, size_t depth, std::string_view separator, std::vector<Line>& lines) {
    addComments(item.above, depth, lines);
    std::string code = onOneLine(item);
    const bool fits = depth * indentWidth + code.size() < widestLine && !hasInnerComments(item) &&
                      std::ranges::count_if(item.items, &Outline::bracketed) <= 1;
    if (fits || !item.bracketed)
        lines.push_back({depth, std::move(code)});
    else
        addBroken(item, depth, lines);
    lines.back().code += separator;
    lines.back().comment = item.beside;
}

std::string withComment(size_t depth, const std::string& code, const std::string& comment) {
    if (code.empty() && comment.empty())
        return {};
    return std::string(depth * indentWidth, ' ') + code + (code.empty() || comment.empty() ? "" : " ") + comment;
}

} // namespace

std::string onOneLine(const Outline& outline) {
    if (!outline.bracketed)
        return outline.text;
    std::vector<std::string> parts;
    parts.reserve(outline.items.size());
    for (const Outline& item : outline.items)
        parts.push_back(onOneLine(item));
    return formatted("{}({})", outline.text, joined(parts, outline.barred ? " | " : ", "));
}

std::vector<Line> layOut(const Outline& root) {
    std::vector<Line> lines;
    addItems(root, 0, 0, lines);
    return lines;
}

std::string asBareText(const std::vector<Line>& lines, std::string_view lineBreak) {
    std::string text;
    for (const Line& line : lines)
        text.append(withComment(line.depth, line.code, line.comment)).append(lineBreak);
    return text;
}

std::string asLiterals(const std::vector<Line>& lines, bool inMacro, std::string_view lineBreak) {
    std::vector<std::string> parts;
    for (const Line& line : lines) {
        const bool separated = line.code.ends_with(',') || line.code.ends_with('|');
        const std::string literal = line.code.empty() ? "" : formatted("\"{}{}\"", line.code, separated ? " " : "");
        parts.push_back(withComment(line.depth + 1, literal, inMacro ? asBlockComment(line.comment) : line.comment));
    }
    if (std::ranges::all_of(lines, [](const Line& line) { return line.code.empty(); }))
        parts.push_back(withComment(1, "\"\"", ""));
    return joined(parts, formatted("{}{}", inMacro ? " \\" : "", lineBreak));
}

std::string asBlockComment(std::string_view comment) {
    size_t lineComment = 0;
    while (comment.substr(lineComment).starts_with("/*"))
        lineComment = skipWhile(comment, skipComment(comment, lineComment), isSpace);
    if (lineComment == comment.size())
        return std::string(comment);
    std::string body(commentBody(comment.substr(lineComment)));
    for (size_t close = body.find("*/"); close != std::string::npos; close = body.find("*/", close))
        body.insert(close + 1, " ");
    return formatted("{}/* {} */", comment.substr(0, lineComment), body);
}

std::string commentSaying(std::string_view text) {
    const std::string line = printable(text);
    return "// " + line.substr(0, skipBackWhile(line, line.size(), [](char c) { return c == '\\' || isBlank(c); }));
}

} // namespace rootsig
