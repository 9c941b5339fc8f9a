#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "core/base/encoding.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/edit/plan.h"
#include "core/formats/hlsl/signature_string.h"

#include <algorithm>

namespace rootsig::cli {
namespace {

/// Tidies the signatures that the file itself holds. In HLSL, those that cannot be laid out afresh stay as they are,
/// unless the user asked for them by name.
Result<std::string> tidied(const Analysis& analysis, const std::vector<const FoundSignature*>& signatures,
                           bool areNamed) {
    TextEdits edits;
    for (const FoundSignature* found : signatures) {
        const Place& place = found->declarations.front().place;
        if (place.file != analysis.input.file && areNamed)
            return failure(formatted("the signature is written at {}; format that file", describe(place)));
        if (found->frontEnd->isInStoredForm() && areNamed)
            return failure("the signature is built by C++, whose layout is left to you");
        if (place.file != analysis.input.file || found->frontEnd->isInStoredForm())
            continue;
        if (const Result<FileEdits> own = found->frontEnd->write(*found, step::Tidy{}))
            edits.insert(edits.end(), own->edits.begin(), own->edits.end());
        else if (areNamed || canBeLaidOut(*found))
            return failure(own.error());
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
    if (!analysis->blobs.empty() || (analysis->input.kind != InputKind::Text && !analysis->input.isSource()))
        return refusal(path, "only signature text and HLSL can be formatted; 'export --to text' gives text");
    const bool named = !invocation.entry.empty();
    const Result<std::vector<const FoundSignature*>> signatures = signaturesToEdit(*analysis, invocation.entry);
    if (!signatures)
        return sayProblems(analysis->diagnostics) ? Status::InputErrors : refusal(path, signatures.error());
    if (const Diagnostics problems = analysis->problems(named ? signatures->front() : nullptr);
        problems.hasErrors() && sayProblems(problems))
        return Status::InputErrors;
    const Result<std::string> text = tidied(*analysis, *signatures, named);
    if (!text)
        return refusal(path, text.error());
    const bool changed = *text != analysis->input.file->content();
    if (invocation.checkOnly)
        return changed ? refusal(path, "the file is not formatted") : Status::Success;
    if (invocation.inPlace && path != "-")
        return changed ? rewrite(path, *text) : Status::Success;
    const Result<std::string> bytes = encodeText(*text, analysis->input.encoding);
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
