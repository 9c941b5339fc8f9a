#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "core/base/paths.h"
#include "core/edit/step_writer.h"

#include <algorithm>

namespace rootsig::cli {
namespace {

/// Tidies each signature that the file itself holds. In HLSL, those that cannot be laid out afresh stay as they are.
std::string tidied(const Analysis& analysis, const std::string& entry) {
    TextEdits edits;
    for (const FoundSignature& found : analysis.signatures) {
        if (!entry.empty() && !found.isNamed(entry))
            continue;
        Rewriter rewriter(found.source);
        writeTidied(found, rewriter);
        const Result<TextEdits> own = rewriter.finish();
        if (own && rewriter.file() == analysis.input.file)
            edits.insert(edits.end(), own->begin(), own->end());
    }
    std::ranges::sort(edits, {}, &TextEdit::span);
    // A macro that is judged as both local and global is tidied once.
    const auto repeats = std::ranges::unique(edits, {}, &TextEdit::span);
    edits.erase(repeats.begin(), repeats.end());
    return applyEdits(analysis.input.file->content(), edits);
}

Status formatFile(const std::string& path, const Invocation& invocation) {
    const Result<Analysis> analysis = load(path, invocation.options);
    if (!analysis)
        return trouble(analysis.error());
    if (!analysis->blobs.empty() ||
        (analysis->input.kind != InputKind::Text && analysis->input.kind != InputKind::Source))
        return refusal(path, "only signature text and HLSL can be formatted; 'export --to text' gives text");
    if (const Diagnostics problems = analysis->problems(); problems.hasErrors() && sayProblems(problems))
        return Status::InputErrors;
    const std::string text = tidied(*analysis, invocation.entry);
    const bool changed = text != analysis->input.file->content();
    if (invocation.checkOnly)
        return changed ? refusal(path, "the file is not formatted") : Status::Success;
    if (invocation.inPlace && path != "-")
        return changed ? rewrite(path, text) : Status::Success;
    const Result<std::string> bytes = encodeText(text, analysis->input.encoding);
    return bytes ? emit(*bytes, invocation.output) : statusOfWriting(path, failure(bytes.error()));
}

} // namespace

void prepareFormat(Invocation& invocation) {
    // Unlike other commands, formatting can write a file onto itself and lose nothing.
    if (invocation.operands.size() == 1 && isSameFile(invocation.operands.front(), invocation.output)) {
        invocation.inPlace = true;
        invocation.output.clear();
    }
}

Status runFormat(const Invocation& invocation) {
    if (invocation.operands.size() > 1 && !invocation.output.empty())
        return trouble("-o takes the text of one file; use --in-place for several");
    Status status = Status::Success;
    for (const std::string& path : invocation.operands)
        status = std::max(status, formatFile(path, invocation));
    return status;
}

} // namespace rootsig::cli
