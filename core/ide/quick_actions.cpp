#include "core/ide/quick_actions.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/edit/new_signature.h"
#include "core/edit/plan.h"
#include "core/fit/fit.h"
#include "core/fix/call_changes.h"
#include "core/fix/fix_all.h"
#include "core/fix/includers.h"
#include "core/fix/refactor.h"
#include "core/fix/update_signature.h"
#include "core/ide/actions.h"
#include "core/ide/cursor.h"
#include "core/ide/shown_problems.h"

#include <set>

namespace rootsig {
namespace {

bool meet(Span first, Span second) {
    return first.begin <= second.end && second.begin <= first.end;
}

/// Those that the selection touches, then the others of its lines. Finding a fix takes a search, so only a few.
std::vector<const Diagnostic*> problemsAround(const Snapshot& snapshot, Span selection) {
    constexpr size_t most = 8;
    const SourceFile& file = *snapshot.analysis.input.file;
    const Span lines{file.lineAt(selection.begin).begin, file.lineAt(selection.end).end};
    std::vector<ShownProblem> shown = shownProblemsOf(snapshot);
    std::ranges::stable_partition(shown, [&](const ShownProblem& each) { return meet(each.span, selection); });
    std::vector<const Diagnostic*> problems;
    for (const ShownProblem& each : shown)
        if (meet(each.span, lines) && problems.size() < most)
            problems.push_back(each.problem);
    return problems;
}

/// The DWORDs of the largest constant buffer that the element feeds; 0 if no shader tells.
uint32_t bufferDwordsAt(const FoundSignature& found, const std::optional<ElementPath>& path) {
    uint32_t bytes = 0;
    for (const FitRow& row : found.fit ? std::span(found.fit->rows) : std::span<const FitRow>())
        if (std::ranges::count(row.feeds, path, &Feed::element) != 0)
            bytes = std::max(bytes, row.resource.bytes.value_or(0));
    return (bytes + 3) / 4;
}

void addRefactorings(const FoundSignature& found, size_t index, const std::optional<ElementPath>& selection,
                     std::vector<QuickAction>& actions) {
    const uint32_t dwords = bufferDwordsAt(found, selection);
    for (const RefactoringKind kind : refactoringsFor(found, selection))
        if (kind != RefactoringKind::CbvToConstants || dwords != 0)
            if (Result<Action> action = refactor(found, {kind, selection, dwords}))
                actions.push_back({std::move(*action), index, nullptr, true});
}

bool isOnEntryWithoutSignature(const Snapshot& snapshot, size_t offset) {
    const Span line = snapshot.analysis.input.file->lineAt(offset);
    return std::ranges::any_of(shadersWithoutSignature(snapshot.analysis), [&](const ShaderPtr& shader) {
        return snapshot.holds(shader->entryPlace) && meet(shader->entryPlace.span, line);
    });
}

void addCautions(const Snapshot& snapshot, const QuickAction& quick, Plan& plan) {
    std::vector<std::string>& cautions = plan.cautions;
    const std::vector<std::string>& consequences = quick.action.consequences;
    cautions.insert(cautions.begin(), consequences.begin(), consequences.end());
    if (consequences.empty() && quick.signature && plan.after)
        if (std::string moves =
                describeIndexMoves(quick.action.gesture, snapshot.analysis.signatures[*quick.signature].model(),
                                   plan.after->signatures[plan.signature].model());
            !moves.empty())
            cautions.push_back(std::move(moves));
    if (plan.renumberedCalls != 0)
        cautions.push_back(formatted("It renumbers {}.", counted(plan.renumberedCalls, "call")));
    if (!plan.alsoChanges.empty())
        cautions.push_back(formatted("It also changes {}.", listed(plan.alsoChanges, "and")));
    if (plan.file != snapshot.analysis.input.file)
        cautions.push_back(formatted("It changes {}, which other files may use.", fileNameOf(plan.file->path())));
    for (const FileEdits& other : plan.others)
        cautions.push_back(formatted("It changes {} too.", fileNameOf(other.file->path())));
    for (std::string& caution : cautions)
        caution += caution.ends_with('.') ? "" : ".";
}

} // namespace

std::vector<QuickAction> quickActionsAt(const Snapshot& snapshot, Span selection) {
    const Analysis& analysis = snapshot.analysis;
    const FoundSignature* found = signatureAt(analysis, selection.begin);
    const std::optional<ElementPath> element =
        found ? elementAt(*found, *analysis.input.file, selection.begin) : std::nullopt;
    std::vector<QuickAction> actions;
    std::set<size_t> toUpdate;
    for (const Diagnostic* problem : problemsToFix(found, element, problemsAround(snapshot, selection))) {
        for (Action& fix : fixesFor(analysis, *problem))
            actions.push_back({std::move(fix), problem->signature, problem});
        if (problem->isMisfit && problem->signature)
            toUpdate.insert(*problem->signature);
    }
    if (found)
        toUpdate.insert(analysis.indexOf(*found));
    for (const size_t index : toUpdate)
        if (isOutOfDate(analysis.signatures[index]))
            if (Result<Action> update = updateSignature(analysis, analysis.signatures[index]))
                actions.push_back({std::move(*update), index});
    if (isOnEntryWithoutSignature(snapshot, selection.begin))
        if (Result<Action> generation = generateInSource(analysis))
            actions.push_back({std::move(*generation), std::nullopt, nullptr, true});
    if (found && found->frontEnd->isEditable())
        addRefactorings(*found, analysis.indexOf(*found), element, actions);
    return actions;
}

Result<FileEdits> planQuickAction(const Snapshot& snapshot, const QuickAction& quick) {
    if (quick.signature >= snapshot.analysis.signatures.size())
        return failure("the text has changed meanwhile; try again");
    Result<Plan> plan = quick.signature ? planGesture(snapshot.analysis, *quick.signature, quick.action.gesture)
                                        : planCodeEdits(snapshot.analysis, quick.action.gesture);
    if (!plan || !plan->file)
        return failure(plan ? "there is nothing to change" : plan.error());
    addCautions(snapshot, quick, *plan);
    return static_cast<FileEdits>(*plan);
}

TextEdits certainFixesOf(const Snapshot& snapshot) {
    const SourcePtr& file = snapshot.analysis.input.file;
    std::optional<IncludedNames> included;
    const auto isIncluded = [&] {
        return (included ? *included : included.emplace(std::vector{file->path()})).contains(file->path());
    };
    for (FixedFile& fixed : applyCertainFixes(snapshot.analysis, {}, isIncluded).files)
        if (fixed.original == file)
            return {{{0, file->content().size()}, std::move(fixed.text)}};
    return {};
}

} // namespace rootsig
