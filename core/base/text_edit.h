#pragma once

#include "core/base/source_file.h"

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

struct FileEdits {
    /// Null if there are no edits.
    SourcePtr file;
    TextEdits edits = {};
    /// What the user should agree to first, a sentence each.
    std::vector<std::string> cautions = {};
    /// Those that must be made with them in other files, such as a header's enumeration of indices.
    std::vector<FileEdits> others = {};
};

std::string applyEdits(std::string_view text, const TextEdits& edits);

/// One list against `text` that does what `first` does, and then `second` to the result.
TextEdits composed(std::string_view text, const TextEdits& first, const TextEdits& second);

/// The refusal for edits to one file after edits to another.
std::string describeTwoFiles(const SourceFile& first, const Place& second);

/// The edit without the characters that it would leave as they are at either end.
TextEdit narrowed(std::string_view text, const TextEdit& edit);

} // namespace rootsig
