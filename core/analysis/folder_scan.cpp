#include "core/analysis/folder_scan.h"

#include "core/analysis/branches.h"
#include "core/analysis/project_settings.h"
#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/base/paths.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/model/layout.h"
#include "core/model/unknowns.h"
#include "core/preprocessor/include_cache.h"

#include <algorithm>

namespace rootsig {
namespace {

/// A file that has no signature is none of our business, unless something may have hidden one.
Diagnostics obstaclesToReading(const Diagnostics& diagnostics) {
    Diagnostics obstacles;
    for (const Diagnostic& problem : diagnostics)
        if (problem.severity == Severity::Error && problem.rule != Rule::BrokenDirective)
            obstacles.add(problem);
    return obstacles;
}

} // namespace

Result<std::vector<std::string>> filesBelow(const std::string& folder,
                                            const std::function<bool(std::string_view)>& wanted) {
    std::vector<std::string> paths;
    const Result<void> walked = forEachFileBelow(folder, [&](std::string path) {
        if (path.ends_with('/') || wanted(path))
            paths.push_back(std::move(path));
        return true;
    });
    if (!walked)
        return failure(walked.error());
    std::ranges::sort(paths);
    return paths;
}

std::string SignatureSummary::describeCost() const {
    return formatted("{}{}", costQualifier(isCostKnown), counted(dwords, "DWORD"));
}

size_t SignatureSummary::count(Severity severity) const {
    return static_cast<size_t>(std::ranges::count(diagnostics, severity, &Diagnostic::severity));
}

FileSummary summarise(const Analysis& analysis, bool withNeeds) {
    FileSummary file{analysis.input.file->path(), {}, {}, analysis.diagnostics.all(), analysis.includes};
    for (const FoundSignature& found : analysis.signatures) {
        SignatureSummary summary{
            found.declarations,       found.partOf,           found.selection,         found.model().dialect,
            dwordCost(found.model()), isLocal(found.model()), found.diagnostics.all(), {}};
        summary.isCostKnown = isCostKnown(found.model());
        summary.hasUnknowns = found.model().hasUnknowns();
        for (const Place& macro : stringOf(found).macrosUsed) {
            const bool namesTheWhole =
                std::ranges::find(found.declarations, macro, &Declaration::place) != found.declarations.end();
            if (macro.file != analysis.input.file && (!namesTheWhole || found.model().contextFlags != 0))
                summary.macrosReinterpreted.push_back(macro);
        }
        if (withNeeds)
            std::ranges::move(describeRequirements(found.model()), std::back_inserter(summary.needs));
        file.signatures.push_back(std::move(summary));
    }
    return file;
}

PlaceKeys::Key PlaceKeys::operator()(const Place& place) {
    const auto [known, isNew] = identities_.try_emplace(place.file->path());
    if (isNew)
        known->second = &*names_.insert(identityOfFile(known->first).value_or(known->first)).first;
    return {known->second, place.span};
}

void Fragments::learnFrom(const SignatureSummary& signature) {
    for (const Place& macro : signature.macrosReinterpreted)
        macros_.insert(keyOf_(macro));
}

bool Fragments::overrule(const SignatureSummary& signature) {
    return !signature.diagnostics.empty() && signature.declarations.back().kind == DeclarationKind::Macro &&
           std::ranges::none_of(signature.diagnostics, &Diagnostic::isMisfit) &&
           macros_.contains(keyOf_(signature.declarations.front().place));
}

std::vector<FileSummary> scanFiles(std::span<const ScanTarget> targets, Options options, const ScanSteps& steps) {
    options.includes = std::make_shared<IncludeCache>(options.includes ? options.includes->overlays() : Overlays());
    options.settings = std::make_shared<SettingsFinder>();
    options.findReversals = true;
    // An include in the folder is analysed in its own right.
    Options forFound = options;
    forFound.fallBackOnIncludes = false;
    std::vector<FileSummary> files(targets.size());
    forEachInParallel(files.size(), [&](size_t index) {
        const ScanTarget& target = targets[index];
        Result<Analysis> analysis = steps.load(target.path, target.found ? forFound : options);
        if (!analysis) {
            files[index] = {target.path, analysis.error()};
            return;
        }
        addOtherBranches(*analysis);
        if (target.found && analysis->signatures.empty())
            analysis->diagnostics = obstaclesToReading(analysis->diagnostics);
        files[index] = steps.digest(*analysis, target);
    });
    Fragments fragments;
    for (const FileSummary& file : files)
        for (const SignatureSummary& signature : file.signatures)
            fragments.learnFrom(signature);
    for (FileSummary& file : files)
        std::erase_if(file.signatures,
                      [&](const SignatureSummary& signature) { return fragments.overrule(signature); });
    return files;
}

std::vector<Diagnostic> distinctDiagnostics(const std::vector<FileSummary>& files) {
    PlaceKeys keyOf;
    std::set<std::pair<PlaceKeys::Key, std::string_view>> seen;
    std::vector<Diagnostic> distinct;
    for (const FileSummary& file : files) {
        Diagnostics own;
        const auto addNew = [&](const std::vector<Diagnostic>& diagnostics) {
            for (const Diagnostic& diagnostic : diagnostics)
                if (seen.emplace(keyOf(diagnostic.place), diagnostic.message).second)
                    own.add(diagnostic);
        };
        addNew(file.diagnostics);
        for (const SignatureSummary& signature : file.signatures)
            addNew(signature.diagnostics);
        own.sort();
        distinct.insert(distinct.end(), own.begin(), own.end());
    }
    return distinct;
}

} // namespace rootsig
