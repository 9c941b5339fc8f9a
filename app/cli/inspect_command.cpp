#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "app/cli/shader_operands.h"
#include "core/analysis/file_names.h"
#include "core/base/files.h"
#include "core/output/inspect.h"

#include <algorithm>

namespace rootsig::cli {
namespace {

/// Writes piece by piece, so that the report on a huge folder is never held whole.
class Report {
public:
    explicit Report(std::string path) : path_(std::move(path)) {}

    Status begin() { return isStandardStream(path_) ? Status::Success : statusOfWriting(path_, file_.begin(path_)); }

    Status write(std::string_view text) {
        return isStandardStream(path_) ? emit(text) : statusOfWriting(path_, file_.append(text));
    }

    Status finish(std::string_view text) {
        if (write(text) != Status::Success || refuseIfInput(path_) != Status::Success)
            return Status::Trouble;
        if (isStandardStream(path_) || file_.changesNothing())
            return Status::Success;
        return statusOfWriting(path_, file_.commit());
    }

private:
    std::string path_;
    FileReplacement file_;
};

Result<SignaturesAtHand> loadSignatures(const Invocation& invocation) {
    const Result<std::vector<Target>> targets = expandFolders(invocation.signatures, mayHoldSignatures);
    if (!targets)
        return failure(targets.error());
    Options options = invocation.options;
    options.wantedMacro.clear();
    SignaturesAtHand atHand;
    for (const Target& target : *targets) {
        const Result<void> visited = visitPackOr(target.path, options, load, [&](const Result<Analysis>& file) {
            atHand.add(*file);
            return true;
        });
        if (!visited)
            return failure(visited.error());
    }
    return atHand;
}

} // namespace

Status runInspect(const Invocation& invocation) {
    const Result<SignaturesAtHand> given = loadSignatures(invocation);
    if (!given)
        return trouble(given.error());
    FitReport fits(*given);
    Report report(invocation.output);
    if (report.begin() != Status::Success)
        return Status::Trouble;
    SignatureGroups groups;
    Status status = Status::Success;
    Status written = Status::Success;
    for (const std::string& operand : invocation.operands) {
        const bool brief = isFolder(operand);
        size_t files = 0;
        visitShaderFiles(operand, invocation.options, [&](const Result<Analysis>& file) {
            ++files;
            if (!file) {
                status = trouble(file.error());
                return true;
            }
            if (invocation.format == "json") {
                written = report.write(inspectAsJson(*file, invocation.signatures.empty() ? nullptr : &*given));
            } else {
                written = report.write(brief ? groups.add(*file) : inspectAsText(*file));
                fits.add(*file);
            }
            const Diagnostics problems = file->problems();
            if (sayProblems(problems) || std::ranges::count(problems, Rule::UnreadableShader, &Diagnostic::rule) != 0)
                status = std::max(status, Status::InputErrors);
            return written == Status::Success;
        });
        if (written != Status::Success)
            return written;
        if (files == 0)
            status =
                std::max(status, refusal(operand, "there is no compiled shader in this folder, and no entry point"));
    }
    return std::max(status, report.finish(groups.asText() + fits.asText()));
}

} // namespace rootsig::cli
