#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rootsig {

struct SpelledBytes {
    std::string bytes;
    /// Why the reading stopped before the end of the text, with the line; empty if it did not.
    std::string problem = {};
    /// The bytes hold a container, or are an RTS0 part.
    bool isBlob = false;
};

/// The bytes that text spells: as hex, a dump with addresses, a list of numbers, or Base64. The same digits can be
/// read in several ways, so the reading that gives a blob is chosen. Nothing for any other text.
std::optional<SpelledBytes> readSpelledBytes(std::string_view text);

} // namespace rootsig
