#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "app/cli/shader_operands.h"
#include "core/analysis/packs.h"
#include "core/base/format.h"

#include <algorithm>
#include <set>
#include <utility>

namespace rootsig::cli {

Status runExtract(const Invocation& invocation) {
    if (invocation.operands.size() != 1 || isFolder(invocation.operands.front()))
        return trouble("extract takes one file");
    const std::string& operand = invocation.operands.front();
    const bool intoFolder = isFolder(invocation.output);
    Status status = Status::Success;
    SourcePtr only;
    std::set<std::string> names;
    const auto take = [&](const Blob& blob) {
        if (!intoFolder && std::exchange(only, blob.bytes))
            return refusal(operand, formatted("the file holds several containers; name one, as in {}, or give -o an "
                                              "existing folder for them all",
                                              blob.bytes->path()));
        if (!intoFolder)
            return Status::Success;
        const std::string name = fileNameFor(blob);
        if (!addressOf(blob) && !names.insert(name).second)
            return refusal(operand, formatted("two arrays would both be saved as {}", name));
        return emit(blob.bytes->content(), pathIn(invocation.output, name));
    };
    visitShaderFiles(operand, invocation.options, [&](const Result<Analysis>& file) {
        if (!file) {
            status = trouble(file.error());
            return false;
        }
        // Damaged ones are saved too, as they are.
        if (sayProblems(file->diagnostics) && file->blobs.empty())
            status = Status::InputErrors;
        else if (file->blobs.empty())
            status = refusal(operand, sourceIsNotCompiled);
        return std::ranges::all_of(file->blobs,
                                   [&](const Blob& blob) { return (status = take(blob)) == Status::Success; });
    });
    return status == Status::Success && only ? emit(only->content(), invocation.output) : status;
}

} // namespace rootsig::cli
