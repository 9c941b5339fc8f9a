#include "widgets/document/workspace.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/edit/gestures.h"
#include "core/edit/new_signature.h"
#include "core/fix/call_changes.h"
#include "core/ide/actions.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/qt_text.h"
#include "widgets/document/document_files.h"
#include "widgets/document/joint_edit.h"

#include <QFileInfo>

namespace rootsig::ui {

Document* Workspace::add(std::unique_ptr<Document> document) {
    Document* adopted = document.release();
    adopted->setParent(this);
    documents_ << adopted;
    if (!adopted->path().isEmpty()) {
        Options options = adopted->options();
        options.environment = rememberedEnvironment(adopted->path());
        adopted->setOptions(options);
    }
    connect(adopted, &Document::changed, this, [this, adopted] {
        if (adopted == active_)
            emit changed();
    });
    connect(adopted, &Document::selectionChanged, this, [this, adopted] {
        if (adopted == active_)
            emit selectionChanged();
    });
    emit added(adopted);
    activate(adopted);
    return adopted;
}

Document* Workspace::find(const QString& path) const {
    const auto found = std::ranges::find_if(documents_, [&](const Document* document) {
        return document->path() == path || isSameFile(document->path().toStdString(), path.toStdString());
    });
    return found == documents_.end() ? nullptr : *found;
}

Result<Document*> Workspace::open(const QString& path, size_t signature) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    Document* document = find(absolute);
    if (!document) {
        Result<std::unique_ptr<Document>> read = readDocument(absolute, signature);
        if (!read)
            return failure(read.error());
        // A blob is open already only if it has not been rebuilt since.
        const auto same = std::ranges::find_if(documents_, [&](const Document* open) {
            const std::optional<Origin>& origin = open->origin();
            return origin && (*read)->origin() && origin->path == absolute && origin->signature == signature &&
                   origin->analysis->input.file->content() == (*read)->origin()->analysis->input.file->content();
        });
        document = same == documents_.end() ? add(std::move(*read)) : *same;
    }
    activate(document);
    return document;
}

void Workspace::activate(Document* document) {
    if (document == active_)
        return;
    active_ = document;
    emit activated(document);
    if (active_)
        refreshIncludes();
    else
        emit changed();
}

void Workspace::remove(Document* document) {
    documents_.removeOne(document);
    emit aboutToRemove(document);
    if (document == active_)
        activate(nullptr);
    else
        refreshIncludes();
    document->deleteLater();
}

void Workspace::catchUpWithDisk() {
    for (Document* document : documents_) {
        if (document->path().isEmpty())
            continue;
        const Result<std::optional<std::string>> bytes = changedOnDisk(*document);
        document->setMissing(!bytes);
        if (bytes && *bytes && (document->isModified() || !reloadDocument(*document)))
            emit document->conflicted();
    }
    refreshIncludes();
}

void Workspace::refreshIncludes() {
    if (!active_)
        return;
    std::vector<SourcePtr> others;
    for (Document* other : documents_) {
        if (other == active_ || other->path().isEmpty())
            continue;
        other->flush();
        others.push_back(other->snapshot()->analysis.input.file);
    }
    active_->setOptions(withOpenFiles(active_->options(), others));
    active_->flush();
}

void Workspace::setEnvironment(const Environment& environment) {
    if (!active_ || active_->options().environment == environment)
        return;
    if (!active_->path().isEmpty())
        rememberEnvironment(active_->path(), environment);
    Options options = active_->options();
    options.environment = environment;
    active_->setOptions(std::move(options));
    refreshIncludes();
}

void Workspace::showBranch(const Selection& selection, MacroNames others) {
    others.merge(macrosOf(selection));
    Options options = active_->options();
    options.environment = selection.appliedTo(leavingOpen(options.environment, others));
    if (options.environment == active_->options().environment)
        return;
    active_->setOptions(std::move(options));
    refreshIncludes();
    emit announced(selection.empty() ? tr("Showing the branch that needs no defines")
                                     : tr("Showing the branch with %1").arg(qt(describe(selection))));
}

bool Workspace::refuse(const std::string& reason) {
    emit refused(capitalized(qt(reason)) + '.');
    // Controls that ran ahead of the text go back to it.
    emit changed();
    return false;
}

std::optional<CallIndices> Workspace::confirmSharedEdit(const Plan& plan) {
    const bool inInclude = plan.file != active_->snapshot()->analysis.input.file;
    QStringList effects;
    for (const std::string& caution : plan.cautions)
        effects << qt(caution) + (caution.ends_with('.') ? "" : ".");
    if (!plan.alsoChanges.empty())
        effects << tr("It also changes %1, through %2 that they share.")
                       .arg(qt(listed(plan.alsoChanges, "and")),
                            signature()->frontEnd->isInStoredForm() ? tr("code") : tr("a macro"));
    if (inInclude)
        effects << tr("The text is in %1, so the change reaches every file that includes it or is paired with it. That "
                      "file will open, with "
                      "the change unsaved.")
                       .arg(qt(fileNameOf(plan.file->path())));
    std::vector<std::string> others;
    others.reserve(plan.others.size());
    for (const FileEdits& other : plan.others)
        others.emplace_back(fileNameOf(other.file->path()));
    if (!others.empty())
        effects << (others.size() == 1 ? tr("It changes %1 too. That file will open, with the change unsaved.")
                                       : tr("It changes %1 too. Those files will open, with the changes unsaved."))
                           .arg(qt(listed(others, "and"))) +
                       tr(" One Undo takes it all back.");
    const QString key = qt(plan.file->path()) + effects.join(' ');
    if (effects.isEmpty() || agreed_.contains(key))
        return CallIndices::Follow;
    QList<Answer> answers{{tr("&Change It")}};
    if (plan.renumberedCalls != 0)
        answers << Answer{tr("&Leave the Calls")};
    const std::optional<int> answer = ask(
        window_, plan.cautions.empty() ? tr("This edit changes shared text.") : tr("This edit may reach other code."),
        effects.join("\n\n"), answers);
    if (answer != 0)
        return answer ? std::optional(CallIndices::Stay) : std::nullopt;
    agreed_ << key;
    return CallIndices::Follow;
}

bool Workspace::applyInInclude(const Plan& plan, const Gesture& gesture, const Group& selected, CallIndices calls) {
    Document* including = active_;
    const Result<Document*> include = open(qt(plan.file->path()));
    if (!include)
        return refuse(include.error());
    // Now that the include is open its text is the editor's, so the edits are worked out again against that.
    activate(including);
    const Result<Plan> fresh =
        transferGesture(gesture, (*include)->snapshot()->analysis.input.file).and_then([&](const Gesture& moved) {
            return planGesture(including->snapshot()->analysis, including->signatureIndex(), moved, calls);
        });
    if (!fresh)
        return refuse(fresh.error());
    if (!fresh->file || fresh->file->content() != (*include)->buffer().text())
        return refuse("the include has changed meanwhile; try again");
    const std::string name = including->signature()->name();
    activate(*include);
    const Analysis& analysis = (*include)->snapshot()->analysis;
    const FoundSignature* same = analysis.find(name);
    if (same)
        (*include)->chooseSignature(analysis.indexOf(*same));
    (*include)->apply(fresh->edits, same ? fresh->selection : std::nullopt, selected);
    if (!same || !fresh->selection)
        emit(*include)->showRequested(Span::at(fresh->edits.front().span.begin), false);
    return true;
}

bool Workspace::perform(const GestureMaker& make) {
    return performOnGroup([&](const FoundSignature& found) {
        return make(found).map([](Gesture gesture) { return GroupGesture{std::move(gesture)}; });
    });
}

bool Workspace::performOnGroup(const std::function<Result<GroupGesture>(const FoundSignature&)>& make) {
    if (!active_)
        return false;
    active_->flush();
    if (!signature())
        return refuse("the file has no root signature to change");
    // Asking the user runs the event loop, in which the file may reload.
    const SnapshotPtr snapshot = active_->snapshot();
    Group selected;
    const Result<Gesture> gesture = make(*signature()).and_then([&](GroupGesture made) {
        selected = selectedAfter(*signature(), made);
        return transferGesture(std::move(made.gesture), snapshot->analysis.input.file);
    });
    const Signature& before = signature()->model();
    const auto planWith = [&, index = active_->signatureIndex()](CallIndices calls) {
        return gesture.and_then(
            [&](const Gesture& made) { return planGesture(snapshot->analysis, index, made, calls); });
    };
    Result<Plan> plan = planWith(CallIndices::Follow);
    const std::optional<CallIndices> calls = plan && plan->file ? confirmSharedEdit(*plan) : CallIndices::Follow;
    if (!calls) {
        emit changed();
        return false;
    }
    if (calls == CallIndices::Stay)
        plan = planWith(*calls);
    if (!plan)
        return refuse(plan.error());
    if (!active_ || active_->buffer().text() != snapshot->analysis.input.file->content())
        return refuse("the text has changed meanwhile; try again");
    if (!plan->others.empty()) {
        const auto replan = [&] {
            Result<Gesture> moved = gesture;
            for (const Document* document : documents_)
                if (moved)
                    moved = transferGesture(*moved, document->snapshot()->analysis.input.file);
            return moved.and_then([&](const Gesture& made) {
                return planGesture(active_->snapshot()->analysis, active_->signatureIndex(), made, *calls);
            });
        };
        if (const Result<void> done = applyInSeveralFiles(*this, *plan, replan, selected); !done)
            return refuse(done.error());
    } else if (!plan->file || plan->file == snapshot->analysis.input.file) {
        active_->apply(plan->edits, plan->selection, selected);
    } else if (!applyInInclude(*plan, *gesture, selected, *calls)) {
        return false;
    }
    if (plan->after)
        if (const std::string moves =
                describeIndexMoves(*gesture, before, plan->after->signatures[plan->signature].model());
            !moves.empty())
            emit cautioned(qt(plan->renumberedCalls == 0 ? moves
                                                         : formatted("{} That is done in {}.", moves,
                                                                     counted(plan->renumberedCalls, "call"))));
    if (!plan->alsoChanges.empty())
        emit announced(tr("Also changed %1").arg(qt(listed(plan->alsoChanges, "and"))));
    return true;
}

bool Workspace::writeSignature(const std::function<Result<Action>(const Analysis&)>& make) {
    if (!active_)
        return false;
    active_->flush();
    Result<Action> action;
    const auto makePlan = [&] {
        const Analysis& analysis = active_->snapshot()->analysis;
        action = make(analysis);
        return action.and_then([&](const Action& made) { return planCodeEdits(analysis, made.gesture); });
    };
    const Result<Plan> plan = makePlan();
    if (!plan)
        return refuse(plan.error());
    if (plan->others.empty())
        active_->apply(plan->edits, std::nullopt);
    else if (const Result<void> done = applyInSeveralFiles(*this, *plan, makePlan, {}); !done)
        return refuse(done.error());
    active_->chooseSignature(plan->signature);
    active_->select(action->gesture.selection);
    if (!action->consequences.empty())
        emit cautioned(capitalized(qt(joined(action->consequences, "; "))) + '.');
    return true;
}

void Workspace::addElement(ElementKind kind) {
    if (!active_)
        return;
    active_->flush();
    if (signature() || active_->kind() != InputKind::Source)
        perform([&](const FoundSignature& found) { return gesture::add(found.model(), selection(), kind); });
    else
        writeSignature([&](const Analysis& analysis) { return startInSource(analysis, kind); });
}

void Workspace::changeDialect(const DialectChoice& choice) {
    if (active_)
        active_->flush();
    if (!signature())
        return;
    const Dialect target = dialectAfter(*signature(), choice);
    if (target == signature()->model().dialect)
        return;
    constexpr qsizetype mostShown = 12;
    QStringList losses;
    for (const Loss& loss : convert(signature()->model(), target).losses)
        losses << capitalized(qt(loss.what));
    if (losses.size() > mostShown)
        losses = losses.first(mostShown) << tr("and %1 more").arg(losses.size() - mostShown);
    if (!losses.isEmpty() &&
        !ask(window_, tr("Version %1 cannot express all of this signature.").arg(qt(nameOf(target.version))),
             losses.join('\n'), {{tr("&Change Anyway")}})) {
        emit changed();
        return;
    }
    perform([&](const FoundSignature& found) {
        Gesture gesture = gesture::changeDialect(found, target).gesture;
        gesture.selection = selection();
        return gesture;
    });
}

void Workspace::reveal(const Place& place) {
    if (!active_)
        return;
    if (place.file->isBinary()) {
        emit active_->bytesRequested(place);
        return;
    }
    const QString path = qt(place.file->path());
    if (path != qt(active_->snapshot()->analysis.input.file->path())) {
        if (active_->origin() && active_->origin()->path == path)
            return;
        if (const Result<Document*> opened = open(path); !opened) {
            refuse(formatted("cannot open {}: {}", place.file->path(), opened.error()));
            return;
        }
    }
    active_->flush();
    const std::string_view text = active_->snapshot()->analysis.input.file->content();
    emit active_->showRequested(
        {transferOffset(*place.file, place.span.begin, text), transferOffset(*place.file, place.span.end, text)}, true);
}

} // namespace rootsig::ui
