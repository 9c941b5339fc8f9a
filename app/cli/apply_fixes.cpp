#include "app/cli/apply_fixes.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "core/analysis/file_names.h"
#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/fix/fix_all.h"
#include "core/fix/includers.h"
#include "core/output/export.h"
#include "core/preprocessor/include_cache.h"

#include <algorithm>

namespace rootsig::cli {
namespace {

/// One fix at a time, since each changes what the next should be.
void mendMisfits(FixedAnalysis& fixed, const std::string& entry, const InclusionTest& isIncluded) {
    const auto isMendable = [](const Diagnostic& problem) {
        return problem.isMisfit && !problem.fixes.empty() && problem.fixes.front().certain;
    };
    for (size_t round = 0; round < limits::diagnostics; ++round) {
        const Analysis& analysis = fixed.analysis;
        const Result<const FoundSignature*> found = analysis.choose(entry);
        if (!found || !(*found)->fit || exportProblems(analysis, **found).hasErrors() ||
            !Sharing(analysis, isIncluded).isReadOneWay(**found))
            return;
        const auto problem = std::ranges::find_if((*found)->diagnostics, isMendable);
        if (problem == (*found)->diagnostics.end())
            return;
        if (!applyIfHarmless(*problem, problem->fixes.front(), fixed))
            return;
    }
}

/// Counts each column on from the one before, since a line may be long and hold many fixes.
void sayFixes(const std::vector<AppliedFix>& fixes) {
    Place last;
    LineColumn position;
    for (const AppliedFix& fix : fixes) {
        const auto& [file, span] = fix.place;
        if (file == last.file && span.begin >= last.span.begin && file->lineAt(last.span.begin).contains(span.begin))
            position.column += characterCount(Span{last.span.begin, span.begin}.of(file->content()));
        else
            position = file->lineColumn(span.begin);
        last = fix.place;
        say(formatted("{}:{}:{}: fixed: {} [{}]\n", file->path(), position.line, position.column, fix.title,
                      specOf(fix.rule).id));
    }
}

} // namespace

/// One file at a time, each read afresh, since an earlier one may have mended an include that they share.
Status applyFixes(const Invocation& invocation) {
    const Result<std::vector<Target>> targets = expandFolders(invocation.operands, mayHoldSignatureText);
    if (!targets)
        return trouble(targets.error());
    Options options = invocation.options;
    // What a file's own entry points lack may be a slip in the code, so only shaders that were named are fitted.
    options.sourceReading = SourceReading::Never;
    std::vector<std::string> paths;
    std::ranges::transform(*targets, std::back_inserter(paths), &Target::path);
    std::optional<IncludedNames> included;
    for (const Target& target : *targets) {
        if (target.path == "-")
            return trouble("--fix changes files in place, so it cannot take standard input");
        if (!options.includes)
            options.includes = std::make_shared<IncludeCache>();
        options.fallBackOnIncludes = !target.found;
        Result<Analysis> analysis = load(target.path, options);
        if (!analysis || (target.found && !invocation.entry.empty() && !analysis->find(invocation.entry)))
            continue;
        const InclusionTest isIncluded = [&] {
            return (included ? *included : included.emplace(paths)).contains(target.path);
        };
        FixedAnalysis fixed = applyCertainFixes(std::move(*analysis), invocation.entry, isIncluded);
        mendMisfits(fixed, invocation.entry, isIncluded);
        for (const FixedFile& file : fixed.files) {
            if (rewrite(file.original->path(), file.text) != Status::Success)
                return Status::Trouble;
            options.includes.reset();
        }
        sayFixes(fixed.fixes);
    }
    return Status::Success;
}

} // namespace rootsig::cli
