#include "core/analysis/shader_folder.h"

#include "core/analysis/file_names.h"
#include "core/analysis/input.h"
#include "core/analysis/project_settings.h"
#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/binary/c_array.h"
#include "core/binary/container.h"
#include "core/binary/pack.h"
#include "core/preprocessor/include_cache.h"

#include <algorithm>
#include <utility>

namespace rootsig {
namespace {

constexpr size_t batchSize = 1024;

/// Looks at the start only, as a folder of assets may hold huge files. What cannot be opened is worth reporting.
bool mayHoldBlob(const std::string& path) {
    if (hasCppExtension(path) || hasSharedHeaderExtension(path))
        return true;
    const Result<std::string> start = readStart(path, containerMagic.size());
    return !start || *start == containerMagic;
}

bool visitBlobs(const std::string& path, const Options& options, const ShaderFileVisitor& visit) {
    if (!mayHoldBlob(path))
        return true;
    Result<std::string> bytes = readFile(path);
    if (!bytes)
        return visit(failure(formatted("cannot read {}: {}", path, bytes.error())));
    Result<Input> input = makeInput(path, std::move(*bytes));
    Diagnostics ignored;
    if (!input ||
        (!input->file->content().starts_with(containerMagic) && findContainerArrays(input->file, ignored).empty()))
        return true;
    return visit(analyse(std::move(*input), options));
}

Result<void> forEachFileInBatches(const std::string& folder, const std::function<bool(const std::string&)>& visit) {
    std::vector<std::string> batch;
    const auto visitBatch = [&] {
        std::ranges::sort(batch);
        return std::ranges::all_of(std::exchange(batch, {}), visit);
    };
    const Result<void> walked = forEachFileBelow(folder, [&](std::string path) {
        batch.push_back(std::move(path));
        return batch.size() < batchSize || visitBatch();
    });
    visitBatch();
    return walked;
}

bool isUndecodable(const Analysis& file) {
    return file.input.file->content().empty() && file.diagnostics.hasErrors();
}

/// An array of a header, or an entry point of source.
Result<Analysis> readPart(const std::string& path, const std::string& name, Options options, const FileLoader& load) {
    options.wantedMacro = name;
    return load(path, options).and_then([&](const Analysis& file) -> Result<Analysis> {
        if (!file.entryPoints.empty())
            return file;
        const auto blob = std::ranges::find(file.blobs, name, &Blob::name);
        if (isUndecodable(file))
            return file;
        if (blob == file.blobs.end())
            return failure(formatted("{} has no array or entry point named {}", path, inQuotes(name)));
        return analyse({blob->bytes, InputKind::Binary}, options);
    });
}

} // namespace

bool isCompiledOnItsOwn(std::string_view path) {
    return hasExtension(path, {"hlsl", "fx", "usf"});
}

ShaderName splitShaderName(const std::string& name) {
    auto [path, part] = splitPartName(name);
    return parsePackAddress(name) ? ShaderName{name} : ShaderName{std::move(path), std::move(part)};
}

Result<Analysis> analyseOpenOrSaved(const std::string& path, const Options& options) {
    if (options.includes && !options.includes->overlays().empty()) {
        const Overlays& overlays = options.includes->overlays();
        if (const auto open = overlays.find(canonicalPath(path)); open != overlays.end())
            return analyseBytes(path, std::string(open->second->content()), options);
    }
    return analyseFile(path, options);
}

Result<Analysis> readShaderFile(const std::string& name, Options options, const FileLoader& load) {
    options.readShaders = true;
    options.sourceReading = SourceReading::AsCompiled;
    options.wantedMacro.clear();
    if (const auto [path, part] = splitShaderName(name); path != name)
        return readPart(path, part, options, load);
    Result<Analysis> file = load(name, options);
    // Text that could not be decoded has its reason already.
    if (file && file->blobs.empty() && file->entryPoints.empty() && file->input.kind != InputKind::Binary &&
        !isUndecodable(*file)) {
        file->signatures.clear();
        file->diagnostics = {};
        file->diagnostics.add(Rule::UnknownFormat, {file->input.file, {}},
                              formatted("{}; name one, as in 'FILE(main)'", textHoldsNoShader));
    }
    return file;
}

Result<Analysis> requireShaders(Analysis file) {
    if (!file.blobs.empty() || !file.entryPoints.empty())
        return file;
    if (file.input.kind != InputKind::Binary && !isUndecodable(file))
        return failure(std::string(textHoldsNoShader));
    return failure(file.diagnostics.hasErrors() ? file.diagnostics.all().front().message : "it holds no shader");
}

Result<void> forEachShaderFile(const std::string& folder, Options options, const ShaderFileVisitor& visit) {
    options.readShaders = true;
    bool isSettled = false;
    const auto visitAndNote = [&](const Result<Analysis>& file) {
        const bool goesOn = visit(file);
        isSettled |= file.has_value() || !goesOn;
        return goesOn;
    };
    Result<void> walked =
        forEachFileInBatches(folder, [&](const std::string& path) { return visitBlobs(path, options, visitAndNote); });
    if (!walked || isSettled)
        return walked;
    if (!options.includes)
        options.includes = std::make_shared<IncludeCache>();
    if (!options.settings)
        options.settings = std::make_shared<SettingsFinder>();
    return forEachFileInBatches(folder, [&](const std::string& path) {
        if (!isCompiledOnItsOwn(path))
            return true;
        // The search for blobs has reported those that cannot be read.
        const Result<Analysis> file = readShaderFile(path, options);
        return !file || file->entryPoints.empty() || visit(file);
    });
}

} // namespace rootsig
