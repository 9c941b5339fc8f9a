#include "core/analysis/readers.h"

#include "core/base/format.h"
#include "core/calls/check_calls.h"
#include "core/formats/cpp/reader/read_cpp.h"
#include "core/preprocessor/include_cache.h"

namespace rootsig {
namespace {

void addCalls(FoundSignature& found, Calls calls) {
    for (Diagnostic diagnostic : calls.diagnostics) {
        diagnostic.isMisfit = true;
        diagnostic.related = {{found.placeOf(diagnostic.element),
                               diagnostic.element ? "the parameter is here" : "the signature is here"}};
        found.diagnostics.add(std::move(diagnostic));
    }
    std::ranges::move(calls.all, std::back_inserter(found.calls));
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

} // namespace

void checkOwnCalls(Analysis& analysis, const std::shared_ptr<cpp::Unit>& unit) {
    if (unit && analysis.options.sourceReading != SourceReading::Never &&
        mayMakeBindingCalls(analysis.input.file->content()))
        checkAndAdd(analysis, unit, analysis.signatures, std::nullopt);
}

void checkGivenCalls(Analysis& analysis) {
    Options& options = analysis.options;
    if (options.calls.empty())
        return;
    const Place start{analysis.input.file, {}};
    const Result<const FoundSignature*> chosen = analysis.choose(options.wantedMacro);
    if (!chosen || !(*chosen)->wellFormed) {
        if (!chosen)
            analysis.diagnostics.add(
                {Rule::NoSignature, Severity::Error, start, "the calls cannot be checked: " + chosen.error()});
        return;
    }
    if (!options.includes)
        options.includes = std::make_shared<IncludeCache>();
    for (const std::string& path : options.calls) {
        const Result<const ScannedFile*> file = options.includes->find({}, path);
        if (!file || !*file) {
            analysis.diagnostics.add({Rule::MissingInclude, Severity::Error, start,
                                      formatted("the calls in {} cannot be read: {}", inQuotes(path),
                                                file ? "there is no such file" : file.error())});
            continue;
        }
        const CppFindings code = readCpp((*file)->source(), options.environment, options.with, options.includes);
        analysis.includes.push_back((*file)->source());
        for (const Diagnostic& problem : code.diagnostics)
            if (problem.severity == Severity::Error)
                analysis.diagnostics.add(problem);
        if (code.unit)
            checkAndAdd(analysis, code.unit, {&analysis.signatures[analysis.indexOf(**chosen)], 1}, 0);
    }
}

} // namespace rootsig
