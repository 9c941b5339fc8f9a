#include "core/base/unicode_edit.h"

#include <utf8.h>

namespace rootsig {

bool canBeSaidInUnicode(const SourceFile& file, const TextEdit& edit) {
    const auto isUtf8 = [](std::string_view text) { return utf8::is_valid(text.begin(), text.end()); };
    const auto hasColumn = [&](size_t offset) {
        return isUtf8(Span{file.lineAt(offset).begin, offset}.of(file.content()));
    };
    return isUtf8(edit.text) && hasColumn(edit.span.begin) && hasColumn(edit.span.end);
}

} // namespace rootsig
