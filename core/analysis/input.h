#pragma once

#include "core/base/encoding.h"
#include "core/base/source_file.h"

namespace rootsig {

enum class InputKind : uint8_t { Text, Source, Metadata, Json, Binary };

struct Input {
    SourcePtr file;
    InputKind kind = InputKind::Text;
    Encoding encoding = Encoding::Utf8;
};

/// Tells binary from text by content, and decodes text. Fails only on broken UTF-16.
Result<Input> makeInput(std::string path, std::string bytes);

/// Which text form this is: by the file's extension if that is a known one, else by content.
InputKind textKindOf(std::string_view path, std::string_view text);

/// What a search through a folder takes for shader source.
bool hasShaderSourceExtension(std::string_view path);

} // namespace rootsig
