#pragma once

#include "core/base/span.h"

#include <string>
#include <vector>

namespace rootsig {

struct TextEdit {
    Span span;
    std::string text;

    bool operator==(const TextEdit&) const = default;
};

/// In ascending order, without overlaps, all against the same text.
using TextEdits = std::vector<TextEdit>;

std::string applyEdits(std::string_view text, const TextEdits& edits);

/// The edit without the characters that it would leave as they are at either end.
TextEdit narrowed(std::string_view text, const TextEdit& edit);

} // namespace rootsig
