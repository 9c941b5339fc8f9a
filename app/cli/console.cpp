#include "app/cli/console.h"

#include "app/cli/output.h"
#include "core/analysis/file_names.h"
#include "core/analysis/input.h"
#include "core/analysis/packs.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/diff/twin_drift.h"
#include "core/output/export.h"
#include "core/output/report.h"

#include <algorithm>
#include <atomic>

namespace rootsig::cli {
namespace {

/// Unlike `Analysis::choose`, it does not take any name for a file that is itself the signature.
std::string whyNotNamed(const Analysis& analysis, const std::string& entry) {
    const Result<const FoundSignature*> chosen = analysis.choose(entry);
    return chosen ? formatted("no signature is named {}; the file is one signature, and needs no -E", inQuotes(entry))
                  : chosen.error();
}

/// Keeps only the signatures that -E names.
void narrow(Analysis& analysis, const Target& target, const std::string& entry) {
    if (!analysis.find(entry) && target.found)
        analysis.diagnostics = {};
    else if (!analysis.find(entry) && !analysis.diagnostics.hasErrors())
        analysis.diagnostics.add(
            {Rule::NoSignature, Severity::Error, {analysis.input.file, {}}, whyNotNamed(analysis, entry)});
    std::erase_if(analysis.signatures, [&](const FoundSignature& found) { return !found.isNamed(entry); });
}

/// A pack that is too large to hold is read like a folder of its containers.
std::vector<Target> withLargePacksSplit(const std::vector<Target>& targets) {
    std::vector<Target> split;
    for (const Target& target : targets) {
        const auto add = [&](uint64_t offset, std::string_view) {
            split.push_back({PackAddress{target.path, offset}.name(), true});
            return true;
        };
        // Loading it says what went wrong.
        if (target.found || hasShaderSourceExtension(target.path) || !isScanned(target.path) ||
            !scanIfPack(target.path, add).value_or(false))
            split.push_back(target);
    }
    return split;
}

/// Reports show only the name and offset of a place in a blob, so its bytes need not be kept.
void releaseBytes(FileSummary& summary, const SourcePtr& blob) {
    const auto nameAlone = std::make_shared<const SourceFile>(blob->path(), "", true);
    const auto release = [&](auto& items) {
        for (auto& item : items)
            if (item.place.file == blob)
                item.place.file = nameAlone;
    };
    release(summary.diagnostics);
    for (SignatureSummary& signature : summary.signatures) {
        release(signature.declarations);
        release(signature.diagnostics);
    }
}

} // namespace

std::vector<Diagnostic> withOptionHints(std::vector<Diagnostic> diagnostics) {
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.rule == Rule::MissingInclude)
            diagnostic.message += " (-I)";
        if (diagnostic.rule == Rule::UncertainBranch)
            diagnostic.message += " (-T, -I, -D, -U)";
    }
    return diagnostics;
}

void say(std::string_view text) {
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

Status trouble(std::string_view message) {
    say(formatted("rootsig: {}\n", message));
    return Status::Trouble;
}

Status refusal(std::string_view path, std::string_view message) {
    say(formatted("{}: error: {}\n", path, message));
    return Status::InputErrors;
}

bool sayProblems(const Diagnostics& diagnostics) {
    say(reportAsText(withOptionHints(diagnostics.all())));
    return diagnostics.hasErrors();
}

Result<Analysis> load(const std::string& path, const Options& options) {
    const std::optional<PackAddress> address = parsePackAddress(path);
    const auto analysePiped = [&](std::string bytes) -> Result<Analysis> {
        if (!address)
            return analyseBytes(std::string(standardInputName), std::move(bytes), options);
        return makeInput(std::string(standardInputName), std::move(bytes))
            .and_then([&](const Input& pack) { return inputAt(pack, address->offset); })
            .map([&](Input input) { return analyseInProject(std::move(input), options); });
    };
    Result<Analysis> analysis =
        (address ? address->path : path) == "-" ? readStream(stdin).and_then(analysePiped) : analyseFile(path, options);
    if (!analysis)
        return failure(formatted("cannot read {}: {}", path, analysis.error()));
    noteFilesRead(*analysis);
    return analysis;
}

tl::expected<Chosen, Status> loadChosen(const std::string& path, const std::string& entry, Options options,
                                        Leeway leeway) {
    options.wantedMacro = entry;
    Result<Analysis> analysis = load(path, options);
    if (!analysis)
        return tl::unexpected(trouble(analysis.error()));
    return chooseIn(std::move(*analysis), path, entry, leeway);
}

tl::expected<Chosen, Status> chooseIn(Analysis analysis, const std::string& path, const std::string& entry,
                                      Leeway leeway) {
    const Result<const FoundSignature*> found = analysis.choose(entry);
    if (!found)
        return tl::unexpected(sayProblems(analysis.diagnostics)
                                  ? Status::InputErrors
                                  : refusal(path, found.error() + (analysis.signatures.empty() ? "" : " (-E)")));
    if (!entry.empty() && !leeway.mayBeNameless && !(*found)->isNamed(entry))
        return tl::unexpected(refusal(path, whyNotNamed(analysis, entry)));
    if (sayProblems(exportProblems(analysis, **found,
                                   leeway.mayHaveUnknowns ? UnknownValues::Allowed : UnknownValues::Refused)))
        return tl::unexpected(Status::InputErrors);
    const auto index = analysis.indexOf(**found);
    return Chosen{std::move(analysis), index};
}

bool isFolder(const std::string& operand) {
    std::error_code error;
    // Asking about each of a thousand plainly named files would cost as much as reading them.
    return !hasShaderSourceExtension(operand) && std::filesystem::is_directory(toPath(operand), error);
}

Result<std::vector<Target>> expandFolders(const std::vector<std::string>& operands,
                                          const std::function<bool(std::string_view)>& wanted) {
    std::vector<Target> targets;
    for (const std::string& operand : operands) {
        if (!isFolder(operand)) {
            targets.push_back({operand});
            continue;
        }
        Result<std::vector<std::string>> paths = filesBelow(operand, wanted);
        if (!paths)
            return failure(paths.error());
        for (std::string& path : *paths)
            targets.push_back({std::move(path), true});
    }
    return targets;
}

Result<std::vector<FileSummary>> summariseOperands(const Invocation& invocation,
                                                   const std::function<FileSummary(Analysis&, const Target&)>& digest) {
    // The shaders that were named are not meant for the signatures that other shaders have in them.
    Result<std::vector<Target>> targets =
        expandFolders(invocation.operands, invocation.shaders.empty() ? mayHoldSignatures : mayHoldSignatureText);
    if (targets && invocation.entry.empty())
        targets = withLargePacksSplit(*targets);
    if (!targets)
        return failure(targets.error());
    const std::string& entry = invocation.entry;
    std::atomic<size_t> blobs = 0;
    const auto digestNamed = [&](Analysis& analysis, const Target& target) {
        blobs += analysis.blobs.size();
        addTwinDrift(analysis);
        if (!entry.empty())
            narrow(analysis, target, entry);
        FileSummary summary = digest(analysis, target);
        if (target.found && analysis.input.kind == InputKind::Binary)
            releaseBytes(summary, analysis.input.file);
        return summary;
    };
    Options options = invocation.options;
    options.sourceReading = SourceReading::ToCheck;
    std::vector<FileSummary> files = scanFiles(*targets, options, {load, digestNamed});
    const auto saysNothing = [](const FileSummary& file) {
        return file.signatures.empty() && file.diagnostics.empty();
    };
    // Or silence would pass for a folder that was checked and found sound.
    if (entry.empty() && std::ranges::all_of(files, saysNothing) && std::ranges::any_of(invocation.operands, isFolder))
        say(formatted("rootsig: note: no root signature in {}{}\n", counted(files.size(), "file"),
                      blobs == 0
                          ? ""
                          : formatted(", with {}; 'rootsig inspect' lists those", counted(blobs, "compiled shader"))));
    if (!entry.empty() && std::ranges::all_of(files, saysNothing))
        files.emplace_back().diagnostics = {
            {Rule::NoSignature,
             Severity::Error,
             {makeSource(invocation.operands.front(), {}), {}},
             formatted("no signature is named {} in any of the files", inQuotes(entry))}};
    return files;
}

Status reportFailures(const std::vector<FileSummary>& files) {
    Status status = Status::Success;
    for (const FileSummary& file : files)
        if (!file.failure.empty())
            status = trouble(file.failure);
    return status;
}

} // namespace rootsig::cli
