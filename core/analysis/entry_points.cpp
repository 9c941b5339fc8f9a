#include "core/analysis/entry_points.h"

#include "core/analysis/input.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/paths.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/model/layout.h"
#include "core/preprocessor/passage.h"
#include "core/shader/associations.h"
#include "core/shader/source_shaders.h"

namespace rootsig {
namespace {

/// The file's own view of the macro comes first, since its defines may shape it.
std::optional<size_t> findPaired(Analysis& analysis, const Pairing& pairing) {
    const auto isIt = [&](const FoundSignature& found) {
        return found.isNamed(pairing.name) &&
               isSameFile(found.declarations.front().place.file->path(), pairing.signature);
    };
    if (const auto own = std::ranges::find_if(analysis.signatures, isIt); own != analysis.signatures.end())
        return analysis.indexOf(*own);
    const Result<const ScannedFile*> file = analysis.options.includes->find({}, pairing.signature);
    std::string problem = file ? "there is no such file" : file.error();
    if (file && *file) {
        const SourcePtr& source = (*file)->source();
        Options options = analysis.options;
        options.wantedMacro = pairing.name;
        options.sourceReading = SourceReading::Never;
        options.shaders.clear();
        const Analysis other = analyse({source, textKindOf(source->path(), source->content())}, options);
        analysis.includes.push_back(source);
        analysis.includes.insert(analysis.includes.end(), other.includes.begin(), other.includes.end());
        const Result<const FoundSignature*> found = other.choose(pairing.name);
        if (found) {
            analysis.signatures.push_back(**found);
            return analysis.signatures.size() - 1;
        }
        problem = found.error();
    }
    analysis.diagnostics.add(
        Rule::ProjectSettings, {analysis.input.file, {}},
        formatted("the project's settings give this file the signature in {}, but {}", pairing.signature, problem));
    return std::nullopt;
}

/// There is no signature left that the entry points could be held against.
bool isAllChecked(Analysis& analysis, const Pairing* pairing) {
    const auto& isChecked = analysis.options.isChecked;
    if (!isChecked || !std::ranges::all_of(analysis.signatures, isChecked))
        return false;
    if (!pairing)
        return true;
    Analysis trial = analysis;
    findPaired(trial, *pairing);
    analysis.includes = std::move(trial.includes);
    return std::ranges::all_of(trial.signatures, isChecked);
}

} // namespace

const Pairing* pairingFor(const std::string& path, const Options& options) {
    if (options.pairings.empty() || options.sourceReading == SourceReading::Never ||
        options.sourceReading == SourceReading::AsCompiled)
        return nullptr;
    const std::string absolute = absolutePath(path);
    const auto names = [&](const Pairing& pairing) {
        return std::ranges::any_of(pairing.files,
                                   [&](const std::string& pattern) { return matchesPattern(absolute, pattern); });
    };
    const auto found = std::ranges::find_if(options.pairings.rbegin(), options.pairings.rend(), names);
    return found == options.pairings.rend() ? nullptr : &*found;
}

std::vector<Shader> readEntryPoints(const SourceFindings& findings, const Pairing* pairing, Analysis& analysis) {
    const Options& options = analysis.options;
    const std::string& path = analysis.input.file->path();
    const Uses& uses = findings.uses;
    if (!findings.code || (options.sourceReading == SourceReading::ToCheck && uses.strings.empty() && !pairing) ||
        isAllChecked(analysis, pairing))
        return {};
    if (findings.code->size > limits::codeTokens)
        return {{.path = path, .incomplete = true, .entryPlace = {analysis.input.file, {}}}};
    ShaderTarget target{.isPartial = !findings.isWhole};
    const bool asCompiled = options.sourceReading == SourceReading::AsCompiled;
    if (asCompiled || std::ranges::count(uses.strings, options.wantedMacro, [](const SourceString& string) {
                          return string.declaration.kind == DeclarationKind::Attribute ? string.declaration.name : "?";
                      }) != 0)
        target.entry = options.wantedMacro;
    if (const std::optional<Profile> profile = parseProfile(options.environment.profile);
        profile && !profile->version) {
        target.major = static_cast<uint32_t>(profile->major);
        target.minor = static_cast<uint32_t>(profile->minor);
        // A project's profile is there for its shader model, and says nothing of any one entry point.
        const Stage stage = stageNumbered(static_cast<uint32_t>(profile->stage));
        if (asCompiled || (!target.entry.empty() && stage != Stage::Library))
            target.stage = stage;
    }
    return readSourceShaders(*findings.code, *options.includes, path, target);
}

void addEntryPoints(Analysis& analysis, std::vector<Shader> shaders, const Shader& associations,
                    const Pairing* pairing) {
    std::map<std::string_view, const FoundSignature*> byName;
    for (const FoundSignature& found : analysis.signatures)
        for (const Declaration& declaration : found.declarations)
            if (declaration.kind != DeclarationKind::Macro)
                byName.emplace(declaration.name, &found);
    const auto modelNamed = [&](std::string_view name) {
        const auto found = byName.find(name);
        return found != byName.end() && found->second->wellFormed ? std::optional(found->second->model())
                                                                  : std::nullopt;
    };
    // The compiler would stop, so this is not the code that it is meant to see.
    const bool isBroken = std::ranges::count(analysis.diagnostics, Rule::BrokenDirective, &Diagnostic::rule) != 0;
    bool lacksSignature = false;
    for (Shader& shader : shaders) {
        if (shader.stage == Stage::Library) {
            shader.subobjects = associations.subobjects;
            for (Subobject& subobject : shader.subobjects)
                subobject.signature = subobject.isSignature() ? modelNamed(subobject.name) : std::nullopt;
            associateSignatures(shader);
        } else if (analysis.options.sourceReading == SourceReading::AsCompiled) {
            shader.embedded = modelNamed(shader.entry);
        }
        for (Resource& resource : shader.resources)
            resource.certain &= !isBroken;
        lacksSignature |= shader.subobjects.empty() && !byName.contains(shader.entry);
        analysis.entryPoints.push_back(std::make_shared<const Shader>(std::move(shader)));
    }
    if (pairing && lacksSignature)
        analysis.paired = findPaired(analysis, *pairing);
}

EntrySignatures::EntrySignatures(const Analysis& analysis) {
    const auto add = [](std::vector<const FoundSignature*>& list, const FoundSignature& found) {
        if (list.empty() || list.back() != &found)
            list.push_back(&found);
    };
    for (const FoundSignature& found : analysis.signatures) {
        const bool local = isLocal(found.model());
        for (const Declaration& declaration : found.declarations) {
            if (declaration.isSubobject())
                add(subobjects_, found);
            if (declaration.kind != DeclarationKind::Attribute || local)
                continue;
            add(attributes_[declaration.name], found);
            // Code that is past the limit has no entry point, and stands for all.
            add(attributes_[""], found);
        }
    }
}

std::vector<const FoundSignature*> EntrySignatures::of(const Shader& shader) const {
    if (shader.stage == Stage::Library)
        return subobjects_;
    const auto found = attributes_.find(shader.entry);
    return found == attributes_.end() ? std::vector<const FoundSignature*>() : found->second;
}

std::vector<std::vector<ShaderPtr>> ownShadersOf(const Analysis& analysis) {
    std::vector<std::vector<ShaderPtr>> own(analysis.signatures.size());
    if (analysis.options.sourceReading == SourceReading::AsCompiled || analysis.entryPoints.empty())
        return own;
    const EntrySignatures written(analysis);
    for (const ShaderPtr& shader : analysis.entryPoints) {
        std::vector<const FoundSignature*> signatures = written.of(*shader);
        if (signatures.empty() && analysis.paired)
            signatures = {&analysis.signatures[*analysis.paired]};
        // Where the branch is unknown, the code is most likely of another than the signature.
        for (const FoundSignature* found : signatures)
            if (!stringOf(*found).uncertainty)
                own[analysis.indexOf(*found)].push_back(shader);
    }
    return own;
}

std::vector<ShaderPtr> readSourceBeside(const std::string& blob, const Options& options) {
    const std::string path = formatted("{}{}.hlsl", folderOf(blob), stemOf(blob));
    if (path == blob || !isRegularFile(path))
        return {};
    Options own;
    own.environment = options.environment;
    own.sourceReading = SourceReading::Always;
    const Result<Analysis> analysis = analyseFile(path, own);
    return analysis ? analysis->entryPoints : std::vector<ShaderPtr>();
}

} // namespace rootsig
