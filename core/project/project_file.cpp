#include "core/project/project_file.h"

#include "core/analysis/entry_points.h"
#include "core/analysis/shader_folder.h"
#include "core/base/strings.h"
#include "core/binary/container.h"
#include "core/fit/fit.h"
#include "core/output/inspect.h"
#include "core/shader/read_shader.h"

#include <set>

namespace rootsig {
namespace {

void forgetBytes(Place& place) {
    if (place.file && place.file->isBinary())
        place.file = std::make_shared<const SourceFile>(place.file->path(), "", true);
}

Diagnostic withoutBytes(Diagnostic problem) {
    forgetBytes(problem.place);
    problem.related.clear();
    problem.fixes.clear();
    return problem;
}

/// As much of it as holding it against a signature takes.
ShaderPtr slimmed(const ShaderPtr& whole) {
    if (!whole)
        return nullptr;
    Shader shader = *whole;
    shader.embedded.reset();
    shader.source.clear();
    for (Resource& resource : shader.resources)
        resource.members = std::vector<BufferMember>();
    return std::make_shared<const Shader>(std::move(shader));
}

std::string idOf(const Blob& blob) {
    const std::string_view bytes = blob.bytes->content();
    const bool isSigned = blob.container && blob.container->digest == DigestState::Valid;
    return toHex(isSigned ? std::string(digestSpan.of(bytes)) : containerDigest(bytes));
}

std::string wordsOf(const ProjectShader& entry) {
    std::string words = entry.program;
    if (entry.shader) {
        for (const Export& function : entry.shader->exports)
            words.append("\n").append(function.name);
        for (const Resource& resource : entry.shader->resources)
            words.append("\n").append(resource.name);
    }
    return lowercased(words);
}

} // namespace

std::optional<Severity> worseOf(std::optional<Severity> first, std::optional<Severity> second) {
    return first && second ? std::min(first, second) : std::max(first, second);
}

FileSummary ProjectFile::summary() const {
    return {path, failure, {signatures.begin(), signatures.end()}, diagnostics};
}

void ProjectFileReader::add(const Analysis& analysis) {
    FileSummary summary = summarise(analysis);
    std::vector<size_t> positions;
    positions.reserve(analysis.signatures.size());
    std::set<SourcePtr> compiledShaders;
    for (const Blob& blob : analysis.blobs)
        if (blob.shader)
            compiledShaders.insert(blob.bytes);
    for (const FoundSignature& found : analysis.signatures)
        positions.push_back(addSignature(found, std::move(summary.signatures[analysis.indexOf(found)]),
                                         compiledShaders.contains(found.declarations.front().place.file)));
    addBlobs(analysis, positions);
    // An entry point in a header is listed with the files that include it.
    if (isCompiledOnItsOwn(file_.path))
        addEntryPoints(analysis, positions);
    file_.mayInclude = analysis.input.kind != InputKind::Binary && analysis.blobs.empty();
    file_.reads = analysis.filesRead();
    file_.reads.erase(file_.reads.begin());
}

size_t ProjectFileReader::addSignature(const FoundSignature& found, SignatureSummary summary, bool isInShader) {
    ProjectSignature signature{std::move(summary)};
    if (found.wellFormed && !signature.hasUnknowns)
        signature.id = signatureId(found.model());
    signature.isCompiled = found.declarations.front().place.file->isBinary();
    if (signature.isCompiled) {
        signature.isEmbedded = isInShader && found.subobjectName().empty();
        for (Declaration& declaration : signature.declarations)
            forgetBytes(declaration.place);
        std::ranges::transform(signature.diagnostics, signature.diagnostics.begin(), withoutBytes);
    }
    if (signature.isEmbedded && !signature.id.empty())
        if (const auto [known, isNew] = embedded_.try_emplace(signature.id, file_.signatures.size()); !isNew)
            return known->second;
    signature.bindings = bindingsOf(found.model());
    file_.signatures.push_back(std::move(signature));
    return file_.signatures.size() - 1;
}

void ProjectFileReader::addBlobs(const Analysis& analysis, const std::vector<size_t>& positions) {
    std::map<SourcePtr, size_t> byBytes;
    for (size_t index = 0; index < analysis.blobs.size(); ++index) {
        const Blob& blob = analysis.blobs[index];
        ProjectShader entry{
            blob.bytes->path(), analysis.input.file->path(), slimmed(blob.shader), describeProgram(blob), index,
            idOf(blob)};
        for (const FoundSignature& found : signaturesOfBlob(analysis, index))
            entry.uses.push_back({positions[analysis.indexOf(found)], analysis.indexOf(found)});
        const ShaderIdentity identity =
            blob.container ? identityOf(blob.bytes->content(), *blob.container) : ShaderIdentity();
        entry.words = wordsOf(entry) + lowercased('\n' + identity.hash + '\n' + identity.debugName);
        byBytes[blob.bytes] = file_.shaders.size();
        file_.shaders.push_back(std::move(entry));
    }
    for (const Diagnostic& problem : analysis.diagnostics) {
        const auto blob = byBytes.find(problem.place.file);
        (blob == byBytes.end() ? file_.diagnostics : file_.shaders[blob->second].damage)
            .push_back(withoutBytes(problem));
    }
}

void ProjectFileReader::addEntryPoints(const Analysis& analysis, const std::vector<size_t>& positions) {
    std::map<const Shader*, size_t> byShader;
    std::set<std::string_view> paths;
    const auto entryFor = [&](const ShaderPtr& shader, const Selection& selection) -> ProjectShader& {
        const auto [known, isNew] = byShader.try_emplace(shader.get(), file_.shaders.size());
        if (isNew) {
            ProjectShader entry{shader->path, file_.path, slimmed(shader), describeProgram(*shader)};
            entry.selection = selection;
            entry.words = wordsOf(entry);
            file_.shaders.push_back(std::move(entry));
            paths.insert(shader->path);
        }
        return file_.shaders[known->second];
    };
    for (const FoundSignature& found : analysis.signatures) {
        std::map<std::pair<const SourceFile*, Span>, std::optional<Severity>> verdicts;
        const auto verdictAt = [&](const Place& entry) -> auto& { return verdicts[{entry.file.get(), entry.span}]; };
        for (const Diagnostic& problem : found.diagnostics)
            for (const RelatedPlace& shader : problem.shaders)
                verdictAt(shader.place) = worseOf(verdictAt(shader.place), problem.severity);
        for (const ShaderPtr& shader : found.fit ? Shaders(found.fit->shaders) : Shaders())
            entryFor(shader, found.selection)
                .uses.push_back({positions[analysis.indexOf(found)], 0, verdictAt(shader->entryPlace)});
    }
    // These have no signature, or one in a branch that is not known to be theirs.
    const EntrySignatures written(analysis);
    for (const ShaderPtr& shader : analysis.entryPoints) {
        if (paths.contains(shader->path))
            continue;
        ProjectShader& entry = entryFor(shader, {});
        for (const FoundSignature* found : written.of(*shader))
            entry.uses.push_back({positions[analysis.indexOf(*found)]});
    }
}

} // namespace rootsig
