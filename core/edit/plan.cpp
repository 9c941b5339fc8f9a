#include "core/edit/plan.h"

#include "core/base/paths.h"
#include "core/edit/call_indices.h"
#include "core/edit/stored_form.h"
#include "core/preprocessor/include_cache.h"

#include <algorithm>
#include <utility>

namespace rootsig {
namespace {

class Planner {
public:
    Planner(const Analysis& analysis, size_t signature) : original_(analysis), originalIndex_(signature) {
        plan_.signature = signature;
    }

    Result<Plan> run(const Gesture& gesture, CallIndices calls) {
        const bool isStored = found().frontEnd->isInStoredForm();
        intended_ = isStored ? found().model() : Signature();
        for (const Step& step : gesture.steps)
            if (const Result<void> done = isStored ? carryOutOnStoredForm(step) : carryOut(step); !done)
                return failure(done.error());
        if (const Result<void> done = calls == CallIndices::Follow ? renumberCalls(gesture) : Result<void>(); !done)
            return failure(done.error());
        plan_.selection = gesture.selection;
        if (isStored && gesture.selection)
            plan_.selection = intended_.contains(*gesture.selection)
                                  ? std::optional(storedPathOf(intended_.elements, *gesture.selection))
                                  : std::nullopt;
        noteOtherSignatures();
        return std::move(plan_);
    }

private:
    const Analysis& current() const { return plan_.after ? *plan_.after : original_; }
    const FoundSignature& found() const { return current().signatures[plan_.signature]; }

    std::string macro() const {
        return found().declarations.front().kind == DeclarationKind::Macro ? found().name() : "";
    }

    Result<void> carryOut(const Step& step) {
        const std::optional<std::vector<Element>> intended = intendedElements(found().model().elements, step);
        const bool wasWellFormed = found().wellFormed;
        Result<void> done = write(step);
        if (const auto* move = std::get_if<step::Move>(&step); move && done) {
            const ElementPath left =
                destinationOf(*move) == move->to && (!move->from.range || move->from.element == move->to.element)
                    ? move->from.sibling(move->from.index() + 1)
                    : move->from;
            if (found().model().contains(left))
                done = write(step::Remove{left, true});
        }
        if (!done || !intended || (found().model().elements == *intended && (!wasWellFormed || !hasBrokenSyntax())))
            return done;
        return failure(wasWellFormed ? "this change would alter other elements too, as happens when one macro "
                                       "supplies several of them; make it in the text instead"
                                     : "the text around this has syntax errors; mend them first");
    }

    /// The steps' paths are those of the intended model, whose order the front end does not keep.
    Result<void> carryOutOnStoredForm(const Step& whole) {
        for (const Step& step : oneElementAtATime(whole)) {
            const std::optional<Step> stored = onStoredForm(intended_.elements, step);
            intended_.elements = intendedElements(intended_.elements, step).value_or(intended_.elements);
            Result<void> done = stored ? write(*stored) : Result<void>();
            const auto* move = stored ? std::get_if<step::Move>(&*stored) : nullptr;
            if (done && move && move->from.range && move->from.element != move->to.element &&
                found().model().contains(move->from))
                done = write(step::Remove{move->from, true});
            if (!done)
                return done;
            if (!areStoredAlike(found().model(), intended_))
                return failure(
                    "the code would then build another signature than this change asks for, as happens when one "
                    "value or statement serves several elements; make it in the text instead");
        }
        return {};
    }

    /// An emptied table is the user's own doing; anything else that the reader rejects is ours.
    bool hasBrokenSyntax() const {
        constexpr Rule broken[]{Rule::UnexpectedToken,   Rule::MissingComma,     Rule::MissingBracket,
                                Rule::TrailingComma,     Rule::StringWhitespace, Rule::NotAString,
                                Rule::UnterminatedString};
        return std::ranges::any_of(found().diagnostics, [&](const Diagnostic& diagnostic) {
            return diagnostic.severity == Severity::Error && std::ranges::count(broken, diagnostic.rule) != 0;
        });
    }

    Result<void> write(const Step& step) {
        Result<FileEdits> written = found().frontEnd->write(found(), step);
        if (!written)
            return failure(written.error());
        if (written->edits.empty())
            return {};
        if (!found().frontEnd->isInStoredForm() && plan_.file && plan_.file->path() != written->file->path())
            return failure(describeTwoFiles(*plan_.file, {written->file, written->edits.front().span}));
        std::shared_ptr<const Analysis> after;
        std::vector<FileEdits> parts = std::exchange(written->others, {});
        parts.insert(parts.begin(), *written);
        for (const FileEdits& part : parts) {
            after = std::make_shared<const Analysis>(
                reanalyse(after ? *after : current(), part.file,
                          makeSource(part.file->path(), applyEdits(part.file->content(), part.edits)), macro()));
            FileEdits& planned = plannedFor(part.file);
            planned.edits = composed(planned.file->content(), planned.edits, part.edits);
        }
        const std::optional<size_t> index = followSignature(current(), plan_.signature, *after);
        if (!index)
            return failure("after this change the text would no longer be read as a signature");
        for (const std::string& caution : written->cautions)
            if (std::ranges::count(plan_.cautions, caution) == 0)
                plan_.cautions.push_back(caution);
        plan_.after = std::move(after);
        plan_.signature = *index;
        return {};
    }

    Result<void> renumberCalls(const Gesture& gesture) {
        const FoundSignature& before = original_.signatures[originalIndex_];
        if (before.calls.empty() || !plan_.after)
            return {};
        const Signature intended = found().model();
        const CallRenumbering renumbering(original_, before, gesture, intended);
        for (const FileEdits& part : renumbering.edits()) {
            FileEdits& planned = plannedFor(part.file);
            TextEdits all;
            std::ranges::merge(planned.edits, part.edits, std::back_inserter(all), {}, &TextEdit::span,
                               &TextEdit::span);
            const auto overlap = [](const TextEdit& one, const TextEdit& next) {
                return one.span.end > next.span.begin;
            };
            if (std::ranges::adjacent_find(all, overlap) != all.end())
                return failure(
                    "the index of a binding call is part of the code that this changes; make it in the text");
            planned.edits = std::move(all);
            const auto after = std::make_shared<const Analysis>(
                reanalyse(current(), part.file == original_.input.file ? current().input.file : part.file,
                          makeSource(part.file->path(), applyEdits(planned.file->content(), planned.edits)), macro()));
            const std::optional<size_t> index = followSignature(current(), plan_.signature, *after);
            if (!index || after->signatures[*index].model() != intended)
                return failure("the index of a binding call also shapes the signature; make the change in the text");
            plan_.after = after;
            plan_.signature = *index;
        }
        plan_.renumberedCalls = renumbering.count();
        std::ranges::move(renumbering.cautions(found()), std::back_inserter(plan_.cautions));
        return {};
    }

    /// The first time, `file` is still as the gesture found it.
    FileEdits& plannedFor(const SourcePtr& file) {
        if (!plan_.file)
            plan_.file = file;
        if (plan_.file->path() == file->path())
            return plan_;
        const auto known =
            std::ranges::find(plan_.others, file->path(), [](const FileEdits& other) { return other.file->path(); });
        return known != plan_.others.end() ? *known : plan_.others.emplace_back(FileEdits{file});
    }

    void noteOtherSignatures() {
        const FoundSignature& edited = original_.signatures[originalIndex_];
        for (size_t index = 0; plan_.after && index < original_.signatures.size(); ++index) {
            const FoundSignature& other = original_.signatures[index];
            if (&other == &edited || !other.partOf.empty())
                continue;
            const std::optional<size_t> now = followSignature(original_, index, *plan_.after);
            if (!now || plan_.after->signatures[*now].model() != other.model())
                plan_.alsoChanges.push_back(other.name());
        }
    }

    const Analysis& original_;
    size_t originalIndex_;
    Plan plan_;
    Signature intended_;
};

} // namespace

Result<std::vector<const FoundSignature*>> signaturesToEdit(const Analysis& analysis, std::string_view name) {
    std::vector<const FoundSignature*> signatures;
    for (const FoundSignature& found : analysis.signatures)
        if (name.empty() || found.isNamed(name))
            signatures.push_back(&found);
    if (name.empty() || !signatures.empty())
        return signatures;
    return analysis.choose(name).map([](const FoundSignature* found) { return std::vector{found}; });
}

Analysis reanalyse(const Analysis& analysis, const SourcePtr& file, const SourcePtr& edited, const std::string& macro) {
    Input input = analysis.input;
    Options options = analysis.options;
    if (!macro.empty())
        options.wantedMacro = macro;
    if (file == input.file) {
        input.file = edited;
    } else {
        Overlays overlays = options.includes ? options.includes->overlays() : Overlays();
        overlays[canonicalPath(file->path())] = edited;
        options.includes = std::make_shared<IncludeCache>(std::move(overlays));
    }
    return analyse(std::move(input), std::move(options));
}

Result<Plan> planGesture(const Analysis& analysis, size_t signature, const Gesture& gesture, CallIndices calls) {
    return Planner(analysis, signature).run(gesture, calls);
}

Result<Plan> planCodeEdits(const Analysis& analysis, const Gesture& gesture) {
    Plan plan{{analysis.input.file}};
    const auto editsIn = [&](const SourcePtr& file) -> TextEdits& {
        if (file == plan.file)
            return plan.edits;
        const auto known = std::ranges::find(plan.others, file, &FileEdits::file);
        return (known == plan.others.end() ? plan.others.emplace_back(FileEdits{file}) : *known).edits;
    };
    for (const Step& step : gesture.steps) {
        const auto* edit = std::get_if<step::EditCode>(&step);
        TextEdits* edits = edit ? &editsIn(edit->place.file) : nullptr;
        if (!edits || (!edits->empty() && edit->place.span.begin < edits->back().span.end))
            return failure("the change does not suit this text");
        edits->push_back({edit->place.span, edit->text});
    }
    Analysis after = reanalyse(analysis, plan.file, makeSource(plan.file->path(), plan.editedText()));
    for (const FileEdits& other : plan.others)
        after = reanalyse(after, other.file,
                          makeSource(other.file->path(), applyEdits(other.file->content(), other.edits)));
    plan.after = std::make_shared<const Analysis>(std::move(after));
    while (plan.signature < plan.after->signatures.size() &&
           analysis.find(plan.after->signatures[plan.signature].name()))
        ++plan.signature;
    return plan;
}

std::optional<size_t> followSignature(const Analysis& before, size_t signature, const Analysis& after) {
    const FoundSignature& old = before.signatures[signature];
    const auto isSame = [&](const FoundSignature& candidate) { return candidate.isNamed(old.name()); };
    if (before.signatures.size() == after.signatures.size() && isSame(after.signatures[signature]))
        return signature;
    // Names need not be unique, so the same one is the same in order among its namesakes.
    auto earlier =
        std::count_if(before.signatures.begin(), before.signatures.begin() + static_cast<ptrdiff_t>(signature), isSame);
    for (size_t index = 0; index < after.signatures.size(); ++index)
        if (isSame(after.signatures[index]) && earlier-- == 0)
            return index;
    return std::nullopt;
}

} // namespace rootsig
