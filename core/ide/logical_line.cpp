#include "core/ide/logical_line.h"

#include "core/base/strings.h"

namespace rootsig {

Span logicalLineAt(std::string_view text, size_t offset) {
    const auto isContinued = [&](size_t lineEnd) {
        return lineEnd < text.size() && text.substr(0, skipBackWhile(text, lineEnd, isBlank)).ends_with('\\');
    };
    Span line{lineStartAt(text, offset), lineEndAt(text, offset)};
    while (line.begin > 0 && isContinued(beforeLineBreak(text, line.begin)))
        line.begin = lineStartAt(text, beforeLineBreak(text, line.begin));
    while (isContinued(line.end))
        line.end = lineEndAt(text, afterLineBreak(text, line.end));
    return line;
}

} // namespace rootsig
