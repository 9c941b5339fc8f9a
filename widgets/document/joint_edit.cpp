#include "widgets/document/joint_edit.h"

#include "core/base/paths.h"
#include "widgets/common/qt_text.h"

#include <QCoreApplication>
#include <QPointer>
#include <QScopedValueRollback>

namespace rootsig::ui {
namespace {

/// Keeps the undo steps of one edit in several documents together.
class JointUndo : public QObject {
    Q_DECLARE_TR_FUNCTIONS(JointUndo)

public:
    explicit JointUndo(Workspace& workspace) : QObject(&workspace), workspace_(workspace) {}

    void apply(Document& document, const TextEdits& edits) {
        const int before = document.buffer().availableUndoSteps();
        document.buffer().apply(edits);
        parts_.push_back({&document, document.title(), before, document.buffer().availableUndoSteps(),
                          qHash(document.buffer().toRawText())});
        connect(&document.buffer(), &QTextDocument::contentsChanged, this,
                [this, index = parts_.size() - 1] { noteChange(parts_[index]); });
    }

private:
    struct Part {
        /// Null once it is closed, or the step can no longer be redone.
        QPointer<Document> document;
        QString title;
        /// The positions in its undo history.
        int before = 0;
        int after = 0;
        size_t editedText = 0;
        bool isApplied = true;
    };

    void noteChange(Part& part) {
        if (!part.document)
            return;
        const TextBuffer& buffer = part.document->buffer();
        const int position = buffer.availableUndoSteps();
        if (part.isApplied ? position > part.before
                           : position != part.after || qHash(buffer.toRawText()) != part.editedText) {
            if (!part.isApplied && !buffer.isRedoAvailable())
                part.document.clear();
            return;
        }
        part.isApplied = !part.isApplied;
        if (!isFollowing_)
            follow(part.isApplied);
    }

    /// A document with later changes keeps them, and so keeps this edit as it is.
    void follow(bool applies) {
        const QScopedValueRollback following(isFollowing_, true);
        QStringList left;
        for (Part& part : parts_) {
            if (part.isApplied == applies)
                continue;
            if (!part.document || part.document->buffer().availableUndoSteps() != (applies ? part.before : part.after))
                left << part.title;
            else if (applies)
                part.document->buffer().redo();
            else
                part.document->buffer().undo();
        }
        // The first document is still in the middle of its change.
        QTimer::singleShot(0, this, [this, left, applies] {
            workspace_.refreshIncludes();
            if (!left.isEmpty())
                emit workspace_.cautioned(
                    (applies ? tr("This edit was not redone in %1, which has been changed or closed since.")
                             : tr("This edit was not undone in %1, which has been changed or closed since."))
                        .arg(left.join(", ")));
        });
    }

    Workspace& workspace_;
    std::vector<Part> parts_;
    bool isFollowing_ = false;
};

std::vector<FileEdits> partsOf(const Plan& plan) {
    std::vector<FileEdits> parts = plan.others;
    parts.push_back(plan);
    return parts;
}

} // namespace

Result<void> applyInSeveralFiles(Workspace& workspace, const Plan& plan, const std::function<Result<Plan>()>& replan,
                                 const Group& selected) {
    Document* building = workspace.active();
    std::map<std::string, Document*> documents{
        {canonicalPath(building->snapshot()->analysis.input.file->path()), building}};
    for (const FileEdits& part : partsOf(plan)) {
        Document*& document = documents[canonicalPath(part.file->path())];
        const Result<Document*> opened = document ? document : workspace.open(qt(part.file->path()));
        if (!opened) {
            workspace.activate(building);
            return failure(opened.error());
        }
        document = *opened;
    }
    // Now that the files are open their text is the editor's, so the edits are worked out again against that.
    workspace.activate(building);
    workspace.refreshIncludes();
    const Result<Plan> fresh = replan();
    if (!fresh || !fresh->file)
        return failure(fresh ? "the files have changed meanwhile; try again" : fresh.error());
    for (const FileEdits& part : partsOf(*fresh))
        if (Document* document = documents[canonicalPath(part.file->path())];
            !document || document->buffer().text() != part.file->content())
            return failure("the files have changed meanwhile; try again");
    auto* undo = new JointUndo(workspace);
    for (const FileEdits& part : partsOf(*fresh))
        undo->apply(*documents[canonicalPath(part.file->path())], part.edits);
    workspace.refreshIncludes();
    building->apply({}, fresh->selection, selected);
    return {};
}

} // namespace rootsig::ui
