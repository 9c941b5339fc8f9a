#include "core/fix/fix_all.h"

#include "core/base/interval_map.h"
#include "core/base/limits.h"
#include "core/binary/rts0.h"
#include "core/edit/plan.h"
#include "core/edit/step_writer.h"
#include "core/fix/fixes.h"

#include <algorithm>

namespace rootsig {
namespace {

struct Candidate {
    AppliedFix fix;
    TextEdits edits;
};

/// Fixes whose edits do not touch, and so can be applied together. The others wait for the next pass.
struct Batch {
    SourcePtr file;
    std::vector<Candidate> candidates = {};
    IntervalMap<bool> touched = {};

    void offer(Candidate candidate) {
        const auto isTaken = [&](const TextEdit& edit) {
            return touched.findOverlap(edit.span.begin, edit.span.end + 1) != nullptr;
        };
        if (std::ranges::any_of(candidate.edits, isTaken))
            return;
        for (const TextEdit& edit : candidate.edits)
            touched.claim(edit.span.begin, edit.span.end + 1, true);
        candidates.push_back(std::move(candidate));
    }
};

std::map<std::string, Batch> batchesByFile(const Analysis& analysis) {
    std::map<std::string, Batch> batches;
    for (const FoundSignature& found : analysis.signatures) {
        for (const Diagnostic& diagnostic : found.diagnostics) {
            std::optional<Fix> fix = certainFixFor(found, diagnostic);
            if (!fix)
                continue;
            Rewriter rewriter(found.source);
            for (const Step& step : fix->gesture.steps)
                writeStep(found, step, rewriter);
            if (Result<TextEdits> edits = rewriter.finish(); edits && !edits->empty())
                batches.try_emplace(rewriter.file()->path(), Batch{rewriter.file()})
                    .first->second.offer(
                        {{diagnostic.rule, diagnostic.place, std::move(fix->title)}, std::move(*edits)});
        }
    }
    return batches;
}

bool harmsSoundSignature(const Analysis& before, const Analysis& after) {
    for (size_t index = 0; index < before.signatures.size(); ++index) {
        const FoundSignature& old = before.signatures[index];
        if (old.diagnostics.hasErrors() || !old.partOf.empty())
            continue;
        const std::optional<size_t> now = followSignature(before, index, after);
        if (!now || after.signatures[*now].diagnostics.hasErrors() ||
            writeRts0(after.signatures[*now].model()) != writeRts0(old.model()))
            return true;
    }
    return false;
}

/// Applies all the candidates, or if that does harm the first part of them that does none.
bool applySome(const SourcePtr& file, std::span<const Candidate> candidates, FixedAnalysis& result) {
    TextEdits edits;
    for (const Candidate& candidate : candidates)
        edits.insert(edits.end(), candidate.edits.begin(), candidate.edits.end());
    std::ranges::stable_sort(edits, {}, &TextEdit::span);
    const SourcePtr edited = makeSource(file->path(), applyEdits(file->content(), edits));
    Analysis after = reanalyse(result.analysis, file, edited);
    if (harmsSoundSignature(result.analysis, after)) {
        const size_t half = candidates.size() / 2;
        return half > 0 &&
               (applySome(file, candidates.first(half), result) || applySome(file, candidates.subspan(half), result));
    }
    result.analysis = std::move(after);
    for (const Candidate& candidate : candidates)
        result.fixes.push_back(candidate.fix);
    auto fixed =
        std::ranges::find(result.files, file->path(), [](const FixedFile& known) { return known.original->path(); });
    if (fixed == result.files.end())
        fixed = result.files.insert(fixed, {file, {}});
    fixed->text = edited->content();
    return true;
}

} // namespace

FixedAnalysis applyCertainFixes(Analysis analysis) {
    constexpr size_t mostPasses = 200;
    // Seeing only the usual number of problems, a file with many would be parsed again for each few of them.
    const size_t usualLimit = analysis.options.diagnosticLimit;
    const bool hasMany = std::ranges::any_of(
        analysis.signatures, [&](const FoundSignature& found) { return found.diagnostics.all().size() > usualLimit; });
    const auto seeUpTo = [&](size_t limit, Analysis& seen) {
        seen.options.diagnosticLimit = limit;
        seen = analyse(seen.input, seen.options);
    };
    FixedAnalysis result{std::move(analysis)};
    if (hasMany)
        seeUpTo(2 * limits::elements, result.analysis);
    for (size_t pass = 0; pass < mostPasses; ++pass) {
        const auto apply = [&](const auto& entry) {
            return applySome(entry.second.file, entry.second.candidates, result);
        };
        if (std::ranges::none_of(batchesByFile(result.analysis), apply))
            break;
    }
    if (hasMany)
        seeUpTo(usualLimit, result.analysis);
    return result;
}

} // namespace rootsig
