#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "core/output/report.h"

namespace rootsig::cli {

Status runList(const Invocation& invocation) {
    Status status = Status::Success;
    Result<std::vector<FileSummary>> files = summariseOperands(
        invocation, [](const Analysis& analysis, const Target&) { return summarise(analysis, true); });
    if (!files)
        return trouble(files.error());
    for (const FileSummary& file : *files) {
        Diagnostics unreadable;
        for (const Diagnostic& diagnostic : file.diagnostics)
            if (diagnostic.severity == Severity::Error)
                unreadable.add(diagnostic);
        if (sayProblems(unreadable))
            status = Status::InputErrors;
    }
    return std::max({status,
                     emit(invocation.format == "json" ? listAsJson(*files) : listAsText(*files), invocation.output),
                     reportFailures(*files)});
}

} // namespace rootsig::cli
