#pragma once

#include "app/cli/console.h"
#include "core/analysis/shader_folder.h"

/// Shaders as the command line names them: a file, a folder, "header.h(array)", "pack.bin(0x1a40)" or
/// "file.hlsl(entry)".
namespace rootsig::cli {

/// Each container of a pack, or else what `read` makes of the file. `visit` gets no failure.
Result<void> visitPackOr(const std::string& name, const Options& options, const FileLoader& read,
                         const ShaderFileVisitor& visit);

/// A file, each container of a pack, or each file of shaders below a folder.
void visitShaderFiles(const std::string& operand, const Options& options, const ShaderFileVisitor& visit);

struct LoadedShaders {
    std::vector<std::shared_ptr<const Shader>> shaders;
    /// What is wrong with the files themselves.
    Diagnostics diagnostics;
};

/// Each operand must give at least one shader.
Result<LoadedShaders> loadShaders(const std::vector<std::string>& operands, const Options& options);

/// The first operand's signature, held against the shaders of `--shader`.
tl::expected<Chosen, Status> loadChosenWithShaders(const Invocation& invocation, Leeway leeway = {});

} // namespace rootsig::cli
