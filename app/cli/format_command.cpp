#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "core/analysis/file_names.h"
#include "core/base/encoding.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/edit/plan.h"
#include "core/ide/formatting.h"

#include <algorithm>
#include <mutex>

namespace rootsig::cli {
namespace {

Result<std::string> tidied(const Analysis& analysis, const std::vector<const FoundSignature*>& signatures,
                           bool areNamed) {
    return tidyingEdits(analysis, signatures, areNamed).map([&](const TextEdits& edits) {
        return applyEdits(analysis.input.file->content(), edits);
    });
}

/// For a file whose text would change.
Status rewriteOrName(const std::string& path, const std::string& text, const Invocation& invocation) {
    return invocation.checkOnly ? refusal(path, "the file is not formatted") : rewrite(path, text);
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
    if (invocation.checkOnly || (invocation.inPlace && path != "-"))
        return changed ? rewriteOrName(path, *text, invocation) : Status::Success;
    const Result<std::string> bytes = encodeText(*text, analysis->input.encoding);
    return bytes ? emit(*bytes, invocation.output) : statusOfWriting(path, failure(bytes.error()));
}

/// What the files of a folder would become.
class FolderTidier {
public:
    explicit FolderTidier(const Invocation& invocation) : invocation_(invocation) {}

    /// Its summary keeps only the errors that stand in the way. For any thread.
    FileSummary digest(const Analysis& analysis, const Target& target) {
        FileSummary file = summarise(analysis);
        std::vector<const FoundSignature*> sound;
        bool hasOwn = false;
        for (const FoundSignature& found : analysis.signatures) {
            const bool isOwn = found.declarations.front().place.file == analysis.input.file &&
                               found.frontEnd->isEditable() && !found.frontEnd->isInStoredForm() &&
                               found.selection.empty() &&
                               (invocation_.entry.empty() || found.isNamed(invocation_.entry));
            hasOwn |= isOwn;
            if (!isOwn)
                file.signatures[analysis.indexOf(found)].diagnostics.clear();
            else if (!found.diagnostics.hasErrors())
                sound.push_back(&found);
        }
        if (!hasOwn && !(analysis.signatures.empty() && analysis.blobs.empty()))
            file.diagnostics.clear();
        Result<std::string> text = tidied(analysis, sound, false);
        const std::scoped_lock lock(mutex_);
        hasFoundAny_ |= hasOwn;
        if (!text || *text != analysis.input.file->content())
            changed_.emplace(target.path, std::move(text));
        return file;
    }

    Status finish(const Target& target, const FileSummary& file) const {
        if (!file.failure.empty())
            return trouble(file.failure);
        Diagnostics problems;
        for (const Diagnostic& problem : distinctDiagnostics({file}))
            problems.add(problem);
        if (problems.hasErrors() && sayProblems(problems))
            return Status::InputErrors;
        const auto changed = changed_.find(target.path);
        if (changed == changed_.end())
            return Status::Success;
        const auto& [path, text] = *changed;
        return text ? rewriteOrName(path, *text, invocation_) : refusal(path, text.error());
    }

    bool hasFoundAny() const { return hasFoundAny_; }

private:
    const Invocation& invocation_;
    std::mutex mutex_;
    std::map<std::string, Result<std::string>> changed_;
    bool hasFoundAny_ = false;
};

/// All files are read before any is written, since one may show that another's macro is only a piece.
Status formatFolder(const std::string& folder, const Invocation& invocation) {
    const Result<std::vector<Target>> targets = expandFolders({folder}, mayHoldSignatureText);
    if (!targets)
        return trouble(targets.error());
    FolderTidier tidier(invocation);
    const std::vector<FileSummary> files =
        scanFiles(*targets, invocation.options, {load, std::bind_front(&FolderTidier::digest, &tidier)});
    Status status = Status::Success;
    for (size_t index = 0; index < files.size(); ++index)
        status = std::max(status, tidier.finish((*targets)[index], files[index]));
    if (!invocation.entry.empty() && !tidier.hasFoundAny())
        return std::max(status,
                        refusal(folder, formatted("no signature text is named {}", inQuotes(invocation.entry))));
    return status;
}

} // namespace

void prepareFormat(Invocation& invocation) {
    // Unlike other commands, formatting can write a file onto itself and lose nothing.
    if (invocation.operands.size() == 1 && isSameFile(invocation.operands.front(), invocation.output) &&
        !isFolder(invocation.output)) {
        invocation.inPlace = true;
        invocation.output.clear();
    }
}

Status runFormat(const Invocation& invocation) {
    if (invocation.operands.size() > 1 && !invocation.output.empty())
        return trouble("-o takes the text of one file; use --in-place for several");
    if (!invocation.inPlace && !invocation.checkOnly && std::ranges::any_of(invocation.operands, isFolder))
        return trouble("a folder needs --in-place to rewrite its files, or --check to name those that would change");
    Status status = Status::Success;
    for (const std::string& path : invocation.operands)
        status = std::max(status, isFolder(path) ? formatFolder(path, invocation) : formatFile(path, invocation));
    return status;
}

} // namespace rootsig::cli
