#include "core/analysis/readers.h"

#include "core/analysis/input.h"
#include "core/analysis/named_shaders.h"
#include "core/base/setting.h"
#include "core/formats/cpp/reader/branch_search.h"
#include "core/formats/hlsl/string_reader.h"
#include "core/preprocessor/include_cache.h"

namespace rootsig {
namespace {

bool hasSignatureLiteral(std::string_view text) {
    constexpr size_t enough = 64;
    for (size_t quote = text.find('"'); quote != std::string_view::npos; quote = text.find('"', quote + 1))
        if (looksLikeSignature(text.substr(quote + 1, enough)))
            return true;
    return false;
}

/// C++ may also hold signature text in a macro, for a compiler that it calls.
void readMacros(Analysis& analysis) {
    const Setting<SourceReading> noShaders(analysis.options.sourceReading, SourceReading::Never);
    readSource(analysis);
    Diagnostics kept;
    for (const Diagnostic& problem : analysis.diagnostics)
        if (problem.rule != Rule::MissingInclude &&
            (problem.severity == Severity::Error || !analysis.signatures.empty()))
            kept.add(problem);
    analysis.diagnostics = std::move(kept);
}

} // namespace

void readCppSource(Analysis& analysis) {
    Options& options = analysis.options;
    const SourcePtr& file = analysis.input.file;
    if (!options.includes)
        options.includes = std::make_shared<IncludeCache>();
    // In a folder, only the files that show a sign of it are run.
    const bool isNamed = options.fallBackOnIncludes;
    CppFindings findings = isNamed || mayBuildSignature(file->content())
                               ? readCpp(file, options.environment, options.with, options.includes)
                               : CppFindings();
    const bool namesMacro =
        !options.wantedMacro.empty() && std::ranges::none_of(findings.signatures, [&](const BuiltSignature& built) {
            return built.signature.isNamed(options.wantedMacro);
        });
    const auto holdsText = [](const SourcePtr& source) { return hasSignatureLiteral(source->content()); };
    const bool expectsMacro =
        namesMacro || holdsText(file) ||
        (isNamed && findings.signatures.empty() && std::ranges::any_of(findings.includes, holdsText));
    if (expectsMacro)
        readMacros(analysis);
    else
        readArrays(analysis);
    if (options.findReversals) {
        // Each further branch runs all the code again, and the search for a macro would try dozens in an engine's
        // headers.
        if (analysis.signatures.empty() && !namesMacro && !holdsText(file))
            analysis.reversals.clear();
        std::ranges::move(reversalsOf(findings), std::back_inserter(analysis.reversals));
    }
    analysis.diagnostics.append(findings.diagnostics);
    for (BuiltSignature& built : findings.signatures) {
        if (isFull(analysis))
            break;
        FoundSignature& found =
            analysis.signatures.emplace_back(FoundSignature{std::move(built.signature), std::move(built.diagnostics)});
        chooseCompiler(found.parsed.model, options);
        judge(found, options);
        countElements(analysis, found);
    }
    checkOwnCalls(analysis, findings.unit);
    if (findings.signatures.empty() && expectsMacro)
        return;
    analysis.includes = std::move(findings.includes);
    analysis.inactive = std::move(findings.inactive);
    analysis.testedMacros = std::move(findings.testedMacros);
    std::ranges::copy_if(findings.namedFiles, std::back_inserter(analysis.namedShaders), mayNameShader);
}

} // namespace rootsig
