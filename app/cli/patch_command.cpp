#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "core/base/format.h"
#include "core/edit/patch_file.h"

namespace rootsig::cli {
namespace {

Status write(const PatchedFile& file, const std::string& path, Durability durability) {
    if (isStandardStream(path))
        return statusOfWriting(path, file.writeTo([](std::string_view bytes) { return writeStream(stdout, bytes); }));
    return statusOfWriting(path, file.save(path, durability));
}

/// The shader is the last operand.
Status patchShader(const Invocation& invocation, const Patch& patch) {
    const std::string& name = invocation.operands.back();
    const Result<PatchSubject> subject = PatchSubject::read(name, invocation.options, [](const std::string& path) {
        return path == "-" ? readStream(stdin) : readFile(path);
    });
    if (!subject)
        return trouble(formatted("cannot read {}: {}", name, subject.error()));
    noteFilesRead(subject->analysis());
    if (invocation.inPlace && !isRegularFile(subject->path()))
        return trouble("--in-place needs a file; write the result with -o");
    const Result<std::vector<const Blob*>> blobs = subject->blobs();
    if (!blobs)
        return refusal(name, blobs.error());
    if (blobs->size() != 1)
        return refusal(name, formatted("the file holds {} containers; name one, as in {}", blobs->size(),
                                       blobs->front()->bytes->path()));
    const Result<PatchedFile> file = subject->patched(*blobs->front(), patch);
    if (!file)
        return refusal(name, file.error());
    if (invocation.inPlace)
        return write(*file, subject->path(), Durability::OnDisk);
    return refuseIfInput(invocation.output) == Status::Success ? write(*file, invocation.output, Durability::Cached)
                                                               : Status::Trouble;
}

} // namespace

Status runEmbed(const Invocation& invocation) {
    if (invocation.operands.size() != 2)
        return trouble("embed takes the file with the signature, then the shader");
    const std::string& path = invocation.operands.front();
    const auto chosen = loadChosen(path, invocation.entry, invocation.options);
    if (!chosen)
        return chosen.error();
    return patchShader(invocation, [&](const Blob& blob, Sizing sizing) {
        return embedSignature(blob, chosen->found().model(), sizing);
    });
}

Status runStrip(const Invocation& invocation) {
    return invocation.operands.size() == 1 ? patchShader(invocation, stripSignature)
                                           : trouble("strip takes one shader");
}

} // namespace rootsig::cli
