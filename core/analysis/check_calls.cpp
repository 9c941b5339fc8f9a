#include "core/analysis/readers.h"

#include "core/analysis/project_settings.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/calls/check_calls.h"
#include "core/formats/cpp/reader/read_cpp.h"
#include "core/preprocessor/include_cache.h"

#include <set>

namespace rootsig {
namespace {

std::vector<std::string> filesMatching(const Options& options, const std::vector<std::string>& patterns) {
    return (options.settings ? options.settings : std::make_shared<SettingsFinder>())->filesMatching(patterns);
}

void addCalls(FoundSignature& found, Calls calls) {
    for (Diagnostic diagnostic : calls.diagnostics) {
        diagnostic.isMisfit = true;
        diagnostic.related = {{found.placeOf(diagnostic.element),
                               diagnostic.element ? "the parameter is here" : "the signature is here"}};
        found.diagnostics.add(std::move(diagnostic));
    }
    // A file can be reached both through the code and by its name.
    std::set<std::tuple<std::string_view, Span, size_t>> known;
    const auto isNew = [&](const BindingCall& call) {
        return known.emplace(call.place.file->path(), call.place.span, call.parameter).second;
    };
    std::ranges::for_each(found.calls, isNew);
    std::ranges::copy_if(calls.all, std::back_inserter(found.calls), isNew);
}

void checkAndAdd(Analysis& analysis, const std::shared_ptr<cpp::Unit>& unit, std::span<FoundSignature> held,
                 std::optional<size_t> given) {
    std::vector<const ReadSignature*> signatures;
    for (const FoundSignature& found : held)
        signatures.push_back(&found);
    std::vector<Calls> calls = checkCalls(unit, signatures, given);
    for (size_t index = 0; index < held.size(); ++index)
        addCalls(held[index], std::move(calls[index]));
    for (Diagnostic diagnostic : calls.back().diagnostics) {
        diagnostic.isMisfit = true;
        analysis.diagnostics.add(std::move(diagnostic));
    }
}

/// Holds all the calls of these files against one signature.
void checkFiles(Analysis& analysis, const Result<const FoundSignature*>& chosen,
                const std::vector<std::string>& paths) {
    const Place start{analysis.input.file, {}};
    if (!chosen)
        analysis.diagnostics.add(
            {Rule::NoSignature, Severity::Error, start, "the calls cannot be checked: " + chosen.error()});
    if (!chosen || !(*chosen)->wellFormed)
        return;
    Options& options = analysis.options;
    if (!options.includes)
        options.includes = std::make_shared<IncludeCache>();
    for (const std::string& path : paths) {
        const Result<const ScannedFile*> file = options.includes->find({}, path);
        if (!file || !*file) {
            analysis.diagnostics.add({Rule::MissingInclude, Severity::Error, start,
                                      formatted("the calls in {} cannot be read: {}", inQuotes(path),
                                                file ? "there is no such file" : file.error())});
            continue;
        }
        const SourcePtr& source = isSameFile(path, start.file->path()) ? start.file : (*file)->source();
        const CppFindings code =
            readCpp(source, options.environment, filesMatching(options, options.with), options.includes);
        if (source != start.file)
            analysis.includes.push_back(source);
        for (const Diagnostic& problem : code.diagnostics)
            if (problem.severity == Severity::Error)
                analysis.diagnostics.add(problem);
        if (code.unit)
            checkAndAdd(analysis, code.unit, {&analysis.signatures[analysis.indexOf(**chosen)], 1}, 0);
    }
}

/// Nothing if the callers are for another file's signature.
std::optional<Result<const FoundSignature*>> signatureCalledBy(const Pairing& callers, const Analysis& analysis) {
    if (callers.signature.empty() || isSameFile(callers.signature, analysis.input.file->path()))
        return analysis.choose(callers.name);
    // An editor can change the signature through a shader that includes it, and the calls must follow then too.
    if (analysis.options.sourceReading == SourceReading::Always)
        for (const FoundSignature& found : analysis.signatures)
            if ((callers.name.empty() ? found.partOf.empty() : found.isNamed(callers.name)) &&
                isSameFile(callers.signature, found.declarations.front().place.file->path()))
                return &found;
    return std::nullopt;
}

} // namespace

void checkOwnCalls(Analysis& analysis, const std::shared_ptr<cpp::Unit>& unit) {
    if (unit && analysis.options.sourceReading != SourceReading::Never && mayMakeBindingCalls(*unit))
        checkAndAdd(analysis, unit, analysis.signatures, std::nullopt);
}

void checkGivenCalls(Analysis& analysis) {
    const Options& options = analysis.options;
    if (!options.calls.empty())
        checkFiles(analysis, analysis.choose(options.wantedMacro), options.calls);
    if (options.sourceReading == SourceReading::Never)
        return;
    for (const Pairing& callers : options.callers)
        if (const auto chosen = signatureCalledBy(callers, analysis))
            checkFiles(analysis, *chosen, filesMatching(options, callers.files));
}

} // namespace rootsig
