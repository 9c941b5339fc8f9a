#include "core/analysis/named_shaders.h"

#include "core/analysis/file_names.h"
#include "core/analysis/input.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/preprocessor/case_finder.h"

#include <algorithm>

namespace rootsig {
namespace {

std::vector<std::string> foldersNear(const std::string& file) {
    constexpr size_t mostAbove = 3;
    std::vector<std::string> folders;
    std::string_view folder = folderOf(file);
    for (size_t above = 0; above <= mostAbove && !folder.empty(); ++above) {
        folders.emplace_back(folder);
        folders.push_back(pathIn(folder, "Shaders/"));
        folder = folderOf(folder.substr(0, folder.size() - 1));
    }
    return folders;
}

/// Builds write "blur.cso" or "blur_PSMain.cso" from "blur.hlsl".
std::vector<std::string> namesToTry(const std::string& name) {
    if (hasShaderSourceExtension(name))
        return {name, std::string(fileNameOf(name))};
    const std::string_view stem = stemOf(name);
    return {formatted("{}.hlsl", stem), formatted("{}.hlsl", stem.substr(0, stem.rfind('_'))), name,
            std::string(fileNameOf(name))};
}

std::optional<FoundFile> findNear(const std::vector<std::string>& folders, const std::string& name, CaseFinder& files) {
    for (const std::string& folder : folders)
        for (const std::string& tried : namesToTry(name))
            if (std::optional<FoundFile> found = files.find(normalPath(pathIn(folder, tried))))
                return found;
    return std::nullopt;
}

} // namespace

bool mayNameShader(std::string_view path) {
    return hasShaderSourceExtension(path) || hasCompiledShaderExtension(path);
}

std::vector<std::string> findNamedShaders(const Analysis& analysis) {
    const std::vector<std::string> folders = foldersNear(absolutePath(analysis.input.file->path()));
    CaseFinder files;
    std::vector<std::string> paths;
    for (const std::string& name : analysis.namedShaders)
        if (const std::optional<FoundFile> found = findNear(folders, name, files);
            found && std::ranges::count(paths, found->path) == 0)
            paths.push_back(found->path);
    return paths;
}

} // namespace rootsig
