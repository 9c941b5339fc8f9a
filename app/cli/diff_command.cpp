#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "core/diff/diff_report.h"
#include "core/fit/fit.h"

namespace rootsig::cli {

/// As for diff(1), 1 means different and 2 any trouble, errors in the input included.
Status runDiff(const Invocation& invocation) {
    if (invocation.operands.size() != 2)
        return trouble("diff takes the old file, then the new one");
    const bool sharesName = invocation.secondEntry.empty();
    Options options = invocation.options;
    // For the names of the variables.
    options.sourceReading = SourceReading::ToCheck;
    const auto before = loadChosen(invocation.operands[0], invocation.entry, options,
                                   {.mayBeNameless = sharesName, .mayHaveUnknowns = true});
    const auto after =
        loadChosen(invocation.operands[1], sharesName ? invocation.entry : invocation.secondEntry, options,
                   {.mayBeNameless = sharesName && (!before || before->found().isNamed(invocation.entry)),
                    .mayHaveUnknowns = true});
    if (!before || !after)
        return Status::Trouble;
    const Diff diff = diffSignatures(before->found().model(), after->found().model());
    const auto report = invocation.format == "json" ? diffAsJson : diffAsText;
    const Status written =
        emit(report(diff, {invocation.operands[0], before->found().model(), variablesOf(before->found().fit)},
                    {invocation.operands[1], after->found().model(), variablesOf(after->found().fit)}),
             invocation.output);
    if (diff.differs())
        return std::max(written, Status::InputErrors);
    return diff.isEqual() ? written : trouble("what is known is the same, but the unknown values may differ");
}

} // namespace rootsig::cli
