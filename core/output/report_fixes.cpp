#include "core/output/report_fixes.h"

#include "core/base/format.h"
#include "core/base/unicode_edit.h"
#include "core/edit/plan.h"
#include "core/fix/fixes.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/formats/hlsl/writer/rewriter.h"

#include <algorithm>

namespace rootsig {
namespace {

/// How often the file may be read again, so that the work stays below a constant whatever its size.
size_t readingsAllowed(const Analysis& analysis) {
    constexpr size_t mostBytes = size_t{16} << 20;
    constexpr size_t bytesForElement = 256;
    // Running C++ may take far longer than its size suggests.
    const size_t most = analysis.input.kind == InputKind::Cpp ? 30 : 200;
    size_t bytes = 1 + analysis.input.file->content().size() + bytesForElement * analysis.elementCount;
    for (const SourcePtr& include : analysis.includes)
        bytes += include->content().size();
    return std::min(most, mostBytes / bytes);
}

class FixWriter {
public:
    explicit FixWriter(const Analysis& analysis) : analysis_(analysis), readings_(readingsAllowed(analysis)) {}

    Actions fixesOf(const FoundSignature& found, const Diagnostic& problem) {
        if (readings_ == 0 || !found.frontEnd->isEditable())
            return certainFixOf(found, problem);
        --readings_;
        Actions written;
        for (Action& fix : fixesFor(found, problem)) {
            // Those of one problem are finished, so that none of its choices is missing.
            readings_ -= std::min(readings_, fix.gesture.steps.size());
            if (fix.gesture.steps.size() <= mostSteps && plan(found, fix))
                written.push_back(std::move(fix));
        }
        return written;
    }

private:
    static constexpr size_t mostSteps = 16;

    /// The signatures of one `#if` branch, as an analysis of that branch holds them.
    struct Branch {
        Analysis analysis;
        std::map<const FoundSignature*, size_t> indices = {};
    };

    const Branch& branchOf(const FoundSignature& found) {
        const std::string name = describe(found.selection);
        if (const auto known = branches_.find(name); known != branches_.end())
            return known->second;
        Branch branch{{analysis_.input, analysis_.options}};
        Options& options = branch.analysis.options;
        options.environment = found.selection.appliedTo(options.environment);
        // The plan asks only what the text then says.
        options.findReversals = false;
        options.sourceReading = SourceReading::Never;
        for (const FoundSignature& other : analysis_.signatures) {
            if (describe(other.selection) != name)
                continue;
            branch.indices[&other] = branch.analysis.signatures.size();
            branch.analysis.signatures.push_back(other);
        }
        return branches_.emplace(name, std::move(branch)).first->second;
    }

    bool plan(const FoundSignature& found, Action& fix) {
        const Branch& branch = branchOf(found);
        const Result<Plan> planned = planGesture(branch.analysis, branch.indices.at(&found), fix.gesture);
        if (!planned)
            return false;
        fix.consequences.insert(fix.consequences.end(), planned->cautions.begin(), planned->cautions.end());
        if (!planned->alsoChanges.empty())
            fix.consequences.push_back(formatted("It also changes {}.", listed(planned->alsoChanges, "and")));
        fix.gesture = {};
        return addEdits(*planned, fix) &&
               std::ranges::all_of(planned->others, [&](const FileEdits& other) { return addEdits(other, fix); });
    }

    /// As `check --fix` writes it, without reading the file again.
    static Actions certainFixOf(const FoundSignature& found, const Diagnostic& problem) {
        std::optional<Action> fix = found.frontEnd->isInStoredForm() ? std::nullopt : certainFixFor(found, problem);
        if (!fix)
            return {};
        Rewriter rewriter(stringOf(found));
        for (const Step& step : std::exchange(fix->gesture.steps, {}))
            writeStep(found, step, rewriter);
        const Result<TextEdits> edits = rewriter.takeUnaligned();
        return edits && addEdits({rewriter.file(), *edits}, *fix) ? Actions{std::move(*fix)} : Actions();
    }

    static bool addEdits(const FileEdits& edits, Action& fix) {
        for (const TextEdit& edit : edits.edits) {
            if (!canBeSaidInUnicode(*edits.file, edit))
                return false;
            fix.gesture.steps.emplace_back(step::EditCode{{edits.file, edit.span}, edit.text});
        }
        return !edits.edits.empty();
    }

    const Analysis& analysis_;
    size_t readings_;
    std::map<std::string, Branch> branches_;
};

} // namespace

FileSummary summariseWithFixes(const Analysis& analysis) {
    FileSummary file = summarise(analysis);
    for (Diagnostic& problem : file.diagnostics)
        problem.fixes.clear();
    FixWriter writer(analysis);
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note})
        for (size_t index = 0; index < file.signatures.size(); ++index)
            for (Diagnostic& problem : file.signatures[index].diagnostics)
                if (problem.severity == severity)
                    problem.fixes = writer.fixesOf(analysis.signatures[index], problem);
    return file;
}

} // namespace rootsig
