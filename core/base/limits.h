#pragma once

#include <cstddef>

/// Bounds on input, far above real use. docs/limits.md lists them for users.
namespace rootsig::limits {

inline constexpr size_t fileBytes = size_t{64} << 20;
inline constexpr size_t signatureBytes = size_t{16} << 20;
inline constexpr size_t elements = 100'000;
inline constexpr size_t diagnostics = 1'000;
inline constexpr size_t containerParts = 1'000;
inline constexpr size_t includeDepth = 200;
inline constexpr size_t includes = 100'000;
inline constexpr size_t includedBytes = size_t{256} << 20;
inline constexpr size_t testedMacros = 100;
inline constexpr size_t macroNesting = 200;
inline constexpr size_t expandedTokens = 1'000'000;

} // namespace rootsig::limits
