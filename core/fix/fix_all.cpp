#include "core/fix/fix_all.h"

#include "core/base/interval_map.h"
#include "core/base/limits.h"
#include "core/edit/plan.h"
#include "core/fix/automatic.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/formats/hlsl/writer/rewriter.h"

#include <algorithm>

namespace rootsig {
namespace {

/// Actions whose edits do not touch, and so can be applied together. The others wait for the next pass.
struct Batch {
    SourcePtr file;
    Host host = Host::Bare;
    std::vector<AppliedFix> fixes = {};
    TextEdits edits = {};
    IntervalMap<bool> touched = {};

    void offer(AppliedFix fix, const TextEdits& own) {
        const auto isTaken = [&](const TextEdit& edit) {
            return touched.findOverlap(edit.span.begin, edit.span.end + 1) != nullptr;
        };
        if (std::ranges::any_of(own, isTaken))
            return;
        for (const TextEdit& edit : own)
            touched.claim(edit.span.begin, edit.span.end + 1, true);
        edits.insert(edits.end(), own.begin(), own.end());
        fixes.push_back(std::move(fix));
    }
};

std::map<std::string, Batch> batchesByFile(const Analysis& analysis, std::string_view entry,
                                           const InclusionTest& isIncluded) {
    std::map<std::string, Batch> batches;
    const Sharing sharing(analysis, isIncluded);
    for (const FoundSignature* found :
         signaturesToEdit(analysis, entry).value_or(std::vector<const FoundSignature*>{})) {
        if (found->frontEnd->isInStoredForm())
            continue;
        for (auto& [problem, fix] : automaticFixesFor(*found, !entry.empty(), sharing)) {
            Rewriter rewriter(stringOf(*found));
            for (const Step& step : fix.gesture.steps)
                writeStep(*found, step, rewriter);
            if (const Result<TextEdits> edits = rewriter.takeUnaligned(); edits && !edits->empty())
                batches.try_emplace(rewriter.file()->path(), Batch{rewriter.file(), stringOf(*found).host})
                    .first->second.offer({problem->rule, problem->place, std::move(fix.title)}, *edits);
        }
    }
    return batches;
}

void noteText(const SourcePtr& file, std::string_view text, FixedAnalysis& result) {
    auto fixed =
        std::ranges::find(result.files, file->path(), [](const FixedFile& known) { return known.original->path(); });
    if (fixed == result.files.end())
        fixed = result.files.insert(fixed, {file, {}});
    fixed->text = text;
}

void applyBatch(Batch batch, FixedAnalysis& result) {
    const SourcePtr& file = batch.file;
    std::ranges::stable_sort(batch.edits, {}, &TextEdit::span);
    // Once for all the fixes, since it reads whole lines.
    if (batch.host == Host::Hlsl)
        realignBackslashes(file->content(), batch.edits);
    const SourcePtr edited = makeSource(file->path(), applyEdits(file->content(), batch.edits));
    result.analysis = reanalyse(result.analysis, file, edited);
    std::ranges::stable_sort(batch.fixes, {}, [](const AppliedFix& fix) { return fix.place.span.begin; });
    std::ranges::move(batch.fixes, std::back_inserter(result.fixes));
    noteText(file, edited->content(), result);
}

/// Only running the code again shows what an edit to it does, so these go one at a time.
bool applyOneToCode(std::string_view entry, FixedAnalysis& result) {
    for (const FoundSignature* found :
         signaturesToEdit(result.analysis, entry).value_or(std::vector<const FoundSignature*>{})) {
        if (!found->frontEnd->isInStoredForm() ||
            std::ranges::count(found->diagnostics, Rule::UncertainBranch, &Diagnostic::rule) != 0)
            continue;
        for (const Diagnostic& problem : found->diagnostics)
            if (const std::optional<Action> fix = certainFixFor(*found, problem);
                fix && applyIfHarmless(problem, *fix, result))
                return true;
    }
    return false;
}

} // namespace

bool applyIfHarmless(const Diagnostic& problem, const Action& fix, FixedAnalysis& fixed) {
    const Result<Plan> plan = planGesture(fixed.analysis, *problem.signature, fix.gesture);
    if (!plan || plan->file != fixed.analysis.input.file || !plan->others.empty() || !plan->alsoChanges.empty() ||
        !plan->cautions.empty())
        return false;
    fixed.fixes.push_back({problem.rule, problem.place, fix.title});
    noteText(plan->file, plan->editedText(), fixed);
    fixed.analysis = *plan->after;
    return true;
}

FixedAnalysis applyCertainFixes(Analysis analysis, std::string_view entry, const InclusionTest& isIncluded) {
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
        std::map<std::string, Batch> batches = batchesByFile(result.analysis, entry, isIncluded);
        if (!batches.empty())
            applyBatch(std::move(batches.begin()->second), result);
        else if (!applyOneToCode(entry, result))
            break;
    }
    if (hasMany)
        seeUpTo(usualLimit, result.analysis);
    return result;
}

} // namespace rootsig
