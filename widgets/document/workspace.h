#pragma once

#include "core/analysis/counterparts.h"
#include "widgets/document/document.h"

#include <QSet>

namespace rootsig::ui {

/// The open documents, and the one that the panels show. Panels listen here and act through here.
class Workspace : public QObject {
    Q_OBJECT

public:
    /// Questions are asked over `window`.
    explicit Workspace(QWidget* window) : window_(window) {}

    const QList<Document*>& documents() const { return documents_; }
    /// Null while a page without a document is in front.
    Document* active() const { return active_; }
    /// The active document's signature, if there is one.
    const FoundSignature* signature() const { return active_ ? active_->signature() : nullptr; }
    std::optional<ElementPath> selection() const { return active_ ? active_->selection() : std::nullopt; }
    Group selected() const { return active_ ? active_->selected() : Group(); }

    Document* add(std::unique_ptr<Document> document);
    /// Brings the file to the front, reading it if it is not open. `signature` picks among a blob's.
    Result<Document*> open(const QString& path, size_t signature = 0);
    /// The open document for a text file.
    Document* find(const QString& path) const;
    void activate(Document* document);
    /// Without asking.
    void remove(Document* document);

    /// Reloads the open files that have changed on disk, then refreshes the includes.
    void catchUpWithDisk();
    /// Has the active document read its includes and settings again.
    void refreshIncludes();
    /// Sets and remembers the active document's defines, include folders and profile.
    void setEnvironment(const Environment& environment);
    /// Gives the active document a branch's defines, in place of what it had for them and for `others`. They are not
    /// remembered.
    void showBranch(const Selection& selection, MacroNames others = {});

    /// Builds a gesture on the up-to-date signature and carries it out, or tells the user why not.
    using GestureMaker = std::function<Result<Gesture>(const FoundSignature&)>;
    bool perform(const GestureMaker& make);
    /// Likewise for a gesture that leaves several elements selected.
    bool performOnGroup(const std::function<Result<GroupGesture>(const FoundSignature&)>& make);
    /// Likewise for an action that writes a new signature into the code. See core/edit/new_signature.h.
    bool writeSignature(const std::function<Result<Action>(const Analysis&)>& make);
    /// To the signature, or to a new one in a shader that has none.
    void addElement(ElementKind kind);
    /// Changes version or compiler, asking first if something would be lost.
    void changeDialect(const DialectChoice& choice);

    /// Puts the cursor at the place, opening its file if need be.
    void reveal(const Place& place);

signals:
    void added(rootsig::ui::Document* document);
    void aboutToRemove(rootsig::ui::Document* document);
    void activated(rootsig::ui::Document* document);
    /// Another document, snapshot or signature.
    void changed();
    void selectionChanged();
    /// Why an action was not carried out.
    void refused(const QString& reason);
    /// What an action did that is not plain to see.
    void announced(const QString& message);
    /// What an edit to the active document means for code elsewhere.
    void cautioned(const QString& message);

private:
    /// Nothing if the user backs out.
    std::optional<CallIndices> confirmSharedEdit(const Plan& plan);
    bool applyInInclude(const Plan& plan, const Gesture& gesture, const Group& selected, CallIndices calls);
    bool refuse(const std::string& reason);

    QWidget* window_;
    QList<Document*> documents_;
    Document* active_ = nullptr;
    /// The shared edits that the user has agreed to, so that each is asked about once.
    QSet<QString> agreed_;
};

} // namespace rootsig::ui
