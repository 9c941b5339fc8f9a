#pragma once

#include <cstddef>

/// Bounds on input, far above real use. docs/limits.md lists them for users.
namespace rootsig::limits {

inline constexpr size_t fileBytes = size_t{64} << 20;
inline constexpr size_t signatureBytes = size_t{16} << 20;
inline constexpr size_t elements = 100'000;
inline constexpr size_t signaturesInFile = 50'000;
inline constexpr size_t elementsInFile = 300'000;
inline constexpr size_t literalsInFile = 1'000'000;
inline constexpr size_t diagnostics = 1'000;
inline constexpr size_t containerParts = 1'000;
inline constexpr size_t includeDepth = 200;
inline constexpr size_t includes = 100'000;
inline constexpr size_t includedBytes = size_t{256} << 20;
inline constexpr size_t directives = 500'000;
inline constexpr size_t directiveTokens = 4'000'000;
inline constexpr size_t macroParameters = 256;
inline constexpr size_t testedMacros = 100;
inline constexpr size_t branches = 500;
inline constexpr size_t cppBranches = 32;
inline constexpr size_t branchBytes = size_t{64} << 20;
inline constexpr size_t macroNesting = 200;
inline constexpr size_t expandedTokens = 1'000'000;
inline constexpr size_t expandedTokensInFile = 8'000'000;
inline constexpr size_t codeTokens = 2'000'000;
inline constexpr size_t codeNesting = 400;
inline constexpr size_t codeSteps = 5'000'000;
inline constexpr size_t codeTypes = 100'000;
inline constexpr size_t codeResources = 100'000;
inline constexpr size_t evaluationSteps = 3'000'000;
inline constexpr size_t evaluationStepsInFunction = 1'000'000;
inline constexpr size_t callDepth = 24;
inline constexpr size_t jsonNesting = 16;
inline constexpr size_t jsonValues = 1'600'000;
inline constexpr size_t messageNesting = 100;
inline constexpr size_t messageHeaderBytes = 4096;
inline constexpr size_t elementsAtOnce = 200;
inline constexpr size_t readBytesPerPartByte = 32;
inline constexpr size_t valuesPerBitcodeByte = 4;
inline constexpr size_t editorLines = 1'000'000;
inline constexpr size_t editorLineBytes = size_t{1} << 20;

} // namespace rootsig::limits
