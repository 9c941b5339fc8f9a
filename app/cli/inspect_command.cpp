#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/shader_operands.h"
#include "core/base/paths.h"
#include "core/output/inspect.h"

#include <algorithm>
#include <fstream>

namespace rootsig::cli {
namespace {

/// Writes piece by piece, so that the report on a huge folder is never held whole.
class Report {
public:
    explicit Report(const std::string& path) : path_(path == "-" ? "" : path) {
        if (!path_.empty())
            file_.open(toPath(path_), std::ios::binary);
    }

    Status write(std::string_view text) {
        if (path_.empty())
            return emit(text);
        return file_ << text << std::flush ? Status::Success : trouble("cannot write " + path_);
    }

private:
    std::string path_;
    std::ofstream file_;
};

} // namespace

Status runInspect(const Invocation& invocation) {
    Report report(invocation.output);
    SignatureGroups groups;
    Status status = Status::Success;
    Status written = Status::Success;
    for (const std::string& operand : invocation.operands) {
        const bool brief = isFolder(operand);
        size_t files = 0;
        visitBlobs(operand, invocation.options, [&](const Result<Analysis>& file) {
            ++files;
            if (!file) {
                status = trouble(file.error());
                return true;
            }
            if (invocation.format == "json")
                written = report.write(inspectAsJson(*file));
            else
                written = report.write(brief ? groups.add(*file) : inspectAsText(*file));
            const Diagnostics problems = file->problems();
            if (sayProblems(problems) || std::ranges::count(problems, Rule::UnreadableShader, &Diagnostic::rule) != 0)
                status = std::max(status, Status::InputErrors);
            return written == Status::Success;
        });
        if (written != Status::Success)
            return written;
        if (files == 0)
            status = std::max(status, refusal(operand, "there is no compiled shader in this folder"));
    }
    return std::max(status, report.write(groups.asText()));
}

} // namespace rootsig::cli
