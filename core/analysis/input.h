#pragma once

#include "core/analysis/analysis.h"
#include "core/base/encoding.h"

namespace rootsig {

/// Tells binary from text by content, and decodes text. Text that spells bytes gives those. Fails only on broken UTF-16
/// and broken spelling.
Result<Input> makeInput(std::string path, std::string bytes);

/// For bytes that are known to be no text.
Input binaryInput(std::string path, std::string bytes);

/// Which text form this is: by the file's extension if that is a known one, else by content.
InputKind textKindOf(std::string_view path, std::string_view text);

} // namespace rootsig
