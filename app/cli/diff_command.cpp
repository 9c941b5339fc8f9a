#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/diff_sets.h"
#include "app/cli/output.h"
#include "core/diff/diff_report.h"
#include "core/fit/fit.h"

#include <algorithm>

namespace rootsig::cli {
namespace {

Status diffChosen(const Invocation& invocation, const Chosen& before, const Chosen& after) {
    const Diff diff = diffSignatures(before.found().model(), after.found().model());
    const auto report = invocation.format == "json" ? diffAsJson : diffAsText;
    const Status written =
        emit(report(diff, {invocation.operands[0], before.found().model(), variablesOf(before.found().fit)},
                    {invocation.operands[1], after.found().model(), variablesOf(after.found().fit)}),
             invocation.output);
    if (diff.differs())
        return std::max(written, Status::InputErrors);
    return diff.isEqual() ? written : trouble(onlyUnknownsMayDiffer);
}

/// A file that is itself a signature has no name to pair by.
bool canPairByName(const Analysis& before, const Analysis& after) {
    const auto hasSeveral = [](const Analysis& analysis) {
        return std::ranges::count(analysis.signatures, "", &FoundSignature::partOf) > 1;
    };
    const auto isNameless = [](const Analysis& analysis) {
        return analysis.signatures.size() == 1 && analysis.signatures.front().isDeclaredAs(DeclarationKind::File);
    };
    return (hasSeveral(before) || hasSeveral(after)) && !isNameless(before) && !isNameless(after);
}

Status diffTwoFiles(const Invocation& invocation) {
    const bool sharesName = invocation.secondEntry.empty();
    const std::string& secondEntry = sharesName ? invocation.entry : invocation.secondEntry;
    const auto loadSide = [&](size_t side, const std::string& entry) {
        Options options = invocation.options;
        options.wantedMacro = entry;
        return load(invocation.operands[side], options).map_error(trouble);
    };
    auto old = loadSide(0, invocation.entry);
    auto now = loadSide(1, secondEntry);
    if (!old || !now)
        return Status::Trouble;
    if (secondEntry.empty() && canPairByName(*old, *now))
        return diffFiles(invocation, *old, *now);
    const auto before = chooseIn(std::move(*old), invocation.operands[0], invocation.entry,
                                 {.mayBeNameless = sharesName, .mayHaveUnknowns = true});
    const auto after = chooseIn(std::move(*now), invocation.operands[1], secondEntry,
                                {.mayBeNameless = sharesName && (!before || before->found().isNamed(invocation.entry)),
                                 .mayHaveUnknowns = true});
    return before && after ? diffChosen(invocation, *before, *after) : Status::Trouble;
}

} // namespace

/// As for diff(1), 1 means different and 2 any trouble, errors in the input included.
Status runDiff(const Invocation& given) {
    if (given.operands.size() != 2)
        return trouble("diff takes the old file or folder, then the new one");
    Invocation invocation = given;
    // For the names of the variables.
    invocation.options.sourceReading = SourceReading::ToCheck;
    std::vector<std::string>& operands = invocation.operands;
    if (std::ranges::all_of(operands, isFolder))
        return invocation.secondEntry.empty() ? diffFolders(invocation)
                                              : trouble("--new-entry is for two files; folders are paired by name");
    // As with diff(1), a folder beside a file stands for the file of that name in it.
    for (const size_t side : {0, 1})
        if (isFolder(operands[side]))
            operands[side] = fromPath(toPath(operands[side]) / toPath(fileNameOf(operands[1 - side])));
    return diffTwoFiles(invocation);
}

} // namespace rootsig::cli
