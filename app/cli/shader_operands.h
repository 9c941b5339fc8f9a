#pragma once

#include "app/cli/console.h"
#include "core/analysis/shader_folder.h"

/// Shaders as the command line names them: a file, a folder, "header.h(array)" or "file.hlsl(entry)".
namespace rootsig::cli {

bool isFolder(const std::string& operand);

/// A file, or each file of shaders below a folder.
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
