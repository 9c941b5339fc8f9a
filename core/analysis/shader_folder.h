#pragma once

#include "core/analysis/analysis.h"

#include <functional>

namespace rootsig {

inline constexpr std::string_view textHoldsNoShader =
    "this is text, with no compiled shader and no evident entry point in it";
inline constexpr std::string_view sourceIsNotCompiled = "this is source, not a compiled shader; compile it first";

/// An entry point in a header is compiled only as part of the files that include it.
bool isCompiledOnItsOwn(std::string_view path);

struct ShaderName {
    std::string path;
    /// An array or an entry point; empty for all of the file.
    std::string part = {};
};

/// Splits "header.h(array)" and "file.hlsl(entry)". An address in a pack stays whole, as does the name of a file.
ShaderName splitShaderName(const std::string& name);

/// `analyseFile`, but text that stands in for the file among the options' includes comes first.
Result<Analysis> analyseOpenOrSaved(const std::string& path, const Options& options);

using FileLoader = std::function<Result<Analysis>(const std::string& path, const Options& options)>;

/// Reads the blobs or entry points of "file", "header.h(array)" or "file.hlsl(entry)". A file that has none gets an
/// error that says what it is.
Result<Analysis> readShaderFile(const std::string& name, Options options = {},
                                const FileLoader& load = analyseOpenOrSaved);

/// Makes a failure of a file in which `readShaderFile` found nothing.
Result<Analysis> requireShaders(Analysis file);

/// Gets each file's analysis, or why it could not be read. Returning false ends the walk.
using ShaderFileVisitor = std::function<bool(const Result<Analysis>& file)>;

/// Visits the files below a folder that hold containers, whatever they are called, and C headers with arrays of them.
/// If there are none, it visits the source files that have entry points.
/// Memory does not grow with their number: they are sorted in batches, so only a small folder comes wholly in order.
Result<void> forEachShaderFile(const std::string& folder, Options options, const ShaderFileVisitor& visit);

} // namespace rootsig
