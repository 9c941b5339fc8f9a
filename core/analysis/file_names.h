#pragma once

#include <initializer_list>
#include <string_view>

/// What the name of a file says of its content, in any letter case.
namespace rootsig {

bool hasExtension(std::string_view path, std::initializer_list<std::string_view> extensions);

bool hasShaderSourceExtension(std::string_view path);
/// Those that only C and C++ use.
bool hasCppExtension(std::string_view path);
/// Those of includes that both languages use.
bool hasSharedHeaderExtension(std::string_view path);
bool hasCompiledShaderExtension(std::string_view path);

/// Shader and C++ sources, their headers and .rootsig files.
bool mayHoldSignatureText(std::string_view path);
/// Those, and blobs. What is only named like a container, such as a pointer of Git LFS, is none.
bool mayHoldSignatures(std::string_view path);

} // namespace rootsig
