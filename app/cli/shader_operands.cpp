#include "app/cli/shader_operands.h"

#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/analysis/packs.h"
#include "core/base/format.h"

#include <algorithm>

namespace rootsig::cli {

void prepareShaderOperands(Invocation& invocation) {
    if (!invocation.entry.empty())
        for (std::string& operand : invocation.operands)
            operand += formatted("({})", invocation.entry);
}

Result<void> visitPackOr(const std::string& name, const Options& options, const FileLoader& read,
                         const ShaderFileVisitor& visit) {
    const Result<bool> isPack = forEachInPack(name, options, [&](const Result<Analysis>& container) {
        noteFilesRead(*container);
        return visit(container);
    });
    if (!isPack)
        return failure(formatted("cannot read {}: {}", name, isPack.error()));
    if (*isPack)
        return {};
    const Result<Analysis> file = read(name, options);
    if (!file)
        return failure(file.error());
    visit(file);
    return {};
}

void visitShaderFiles(const std::string& operand, const Options& options, const ShaderFileVisitor& visit) {
    const auto noteAndVisit = [&](const Result<Analysis>& file) {
        if (file)
            noteFilesRead(*file);
        return visit(file);
    };
    const auto read = [](const std::string& name, const Options& given) { return readShaderFile(name, given, load); };
    Options withShaders = options;
    withShaders.readShaders = true;
    const Result<void> visited = isFolder(operand) ? forEachShaderFile(operand, options, noteAndVisit)
                                                   : visitPackOr(operand, withShaders, read, visit);
    if (!visited)
        visit(failure(visited.error()));
}

Result<LoadedShaders> loadShaders(const std::vector<std::string>& operands, const Options& options) {
    LoadedShaders loaded;
    for (const std::string& operand : operands) {
        const size_t before = loaded.shaders.size();
        std::optional<std::string> problem;
        visitShaderFiles(operand, options, [&](const Result<Analysis>& file) {
            if (!file) {
                problem = file.error();
                return false;
            }
            std::ranges::move(file->shaders(), std::back_inserter(loaded.shaders));
            loaded.diagnostics.append(file->diagnostics);
            return true;
        });
        if (problem)
            return failure(*problem);
        if (loaded.shaders.size() == before && !loaded.diagnostics.hasErrors())
            loaded.diagnostics.add(Rule::UncheckedShader, {makeSource(operand, {}), {}},
                                   "there is no compiled shader here, and no entry point");
    }
    return loaded;
}

tl::expected<Chosen, Status> loadChosenWithShaders(const Invocation& invocation, Leeway leeway) {
    Result<LoadedShaders> loaded = loadShaders(invocation.shaders, invocation.options);
    if (!loaded)
        return tl::unexpected(trouble(loaded.error()));
    Options options = invocation.options;
    options.shaders = {{std::move(loaded->shaders), invocation.entry}};
    return loadChosen(invocation.operands.front(), invocation.entry, options, leeway);
}

} // namespace rootsig::cli
