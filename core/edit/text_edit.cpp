#include "core/edit/text_edit.h"

#include "core/base/strings.h"

namespace rootsig {

std::string applyEdits(std::string_view text, const TextEdits& edits) {
    std::string result;
    result.reserve(text.size());
    size_t kept = 0;
    for (const TextEdit& edit : edits) {
        result.append(Span{kept, edit.span.begin}.of(text)).append(edit.text);
        kept = edit.span.end;
    }
    return result.append(text.substr(kept));
}

TextEdit narrowed(std::string_view text, const TextEdit& edit) {
    const std::string_view before = edit.span.of(text);
    const std::string_view after = edit.text;
    const auto splitsCharacter = [](std::string_view side, size_t at) {
        return at < side.size() && isContinuationByte(side[at]);
    };
    auto head = static_cast<size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    while (head > 0 && (splitsCharacter(before, head) || splitsCharacter(after, head)))
        --head;
    size_t tail = 0;
    while (head + tail < std::min(before.size(), after.size()) &&
           before[before.size() - 1 - tail] == after[after.size() - 1 - tail])
        ++tail;
    while (tail > 0 && splitsCharacter(before, before.size() - tail))
        --tail;
    return {{edit.span.begin + head, edit.span.end - tail}, std::string(Span{head, after.size() - tail}.of(after))};
}

} // namespace rootsig
