#pragma once

#include "core/analysis/input.h"
#include "core/edit/group_gestures.h"
#include "core/edit/plan.h"
#include "core/ide/snapshot.h"
#include "widgets/document/attachment.h"
#include "widgets/document/text_buffer.h"

#include <QTimer>

namespace rootsig::ui {

/// Long enough for the keystroke to be painted first, short enough for the views to follow within a frame.
inline constexpr int analysisDelayMs = 4;

/// A blob or module that a document's text was printed from.
struct Origin {
    QString path;
    std::shared_ptr<const Analysis> analysis;
    /// Which of its signatures.
    size_t signature = 0;
};

/// A text, its undo history, what the analysis makes of it, and what is selected in it.
class Document : public QObject {
    Q_OBJECT

public:
    /// `name` is shown while the document has no file, and its extension, or else the text, tells the kind.
    Document(QString name, std::string_view text, QObject* parent = nullptr);

    TextBuffer& buffer() { return buffer_; }
    const TextBuffer& buffer() const { return buffer_; }
    /// Has text that closing would lose.
    bool isModified() const { return isMissing_ || (buffer_.isModified() && !(isKeptElsewhere_ && path_.isEmpty())); }
    /// Its owner stores the text, so until it is saved to a file it has no unsaved work.
    void markKeptElsewhere() { isKeptElsewhere_ = true; }
    /// Signature text, HLSL or C++.
    InputKind kind() const { return kind_; }
    bool isSource() const { return kind_ != InputKind::Text; }
    QString title() const;

    /// Empty until it is saved.
    const QString& path() const { return path_; }
    /// The file as it was last read or written.
    const std::string& bytesOnDisk() const { return bytesOnDisk_; }
    /// Records that the file at `path` holds this text as these bytes.
    void setFile(const QString& path, std::string bytes, Encoding encoding);
    /// The user has seen these bytes on disk, and keeps their own text.
    void acknowledgeDisk(std::string bytes);
    /// While its file is gone, the text here may be the only copy.
    void setMissing(bool missing);
    Encoding encoding() const { return encoding_; }
    Result<std::string> encoded() const;

    const std::optional<Origin>& origin() const { return origin_; }
    void setOrigin(Origin origin);

    const Options& options() const { return options_; }
    void setOptions(Options options);

    const Attachments& attachments() const { return attachments_; }
    void setAttachments(Attachments attachments);
    /// How the signature that the views show fits its shaders; null if it has none.
    const Fit* fit() const { return signature() ? signature()->fit.get() : nullptr; }

    /// The latest analysis, which may lag a moment behind the typing.
    const SnapshotPtr& snapshot() const { return snapshot_; }
    bool isCurrent() const { return analysedRevision_ == revision_; }
    /// Brings the analysis up to date now.
    void flush();

    /// The signature that the views show; null if the text has none.
    const FoundSignature* signature() const;
    size_t signatureIndex() const { return signature_; }
    /// The words of the comments beside its elements.
    const Remarks& remarks() const;
    /// The resources of its shaders.
    const std::vector<Variable>& variables() const;
    /// Those of the attached shaders alone.
    std::vector<Variable> attachedVariables() const;
    void chooseSignature(size_t index);

    /// Of several selected elements, the one that views which show a single one are on.
    const std::optional<ElementPath>& selection() const { return selection_; }
    /// It and those that are selected with it.
    Group selected() const;
    /// The registers of the variable at the text cursor, if that is what selected the element.
    const std::optional<Binding>& selectedVariable() const { return selectedVariable_; }
    /// Selects an element, with any others, and asks the editor to show it.
    void select(const std::optional<ElementPath>& path, Group others = {});
    /// The selection and the signature follow the text cursor.
    void followCursor(int position);

    /// Applies edits that were planned on the current snapshot.
    void apply(const TextEdits& edits, const std::optional<ElementPath>& selection, Group others = {});

signals:
    /// A new snapshot, or another of its signatures.
    void changed();
    void selectionChanged();
    void titleChanged();
    /// The text and its file are the same again.
    void saved();
    /// The text was replaced with its file's.
    void reloaded();
    /// Its file has vanished, or has come back.
    void missingChanged(bool missing);
    /// The file changed under unsaved edits.
    void conflicted();
    /// The editor should put its cursor here.
    void showRequested(rootsig::Span span, bool takeFocus);
    /// These bytes of the origin should be shown.
    void bytesRequested(const rootsig::Place& place);

private:
    std::function<SnapshotPtr()> analysisJob() const;
    void invalidate();
    void analyseSoon();
    void adopt(SnapshotPtr snapshot, int revision);
    void setSignature(size_t index);
    bool selectAtCursor();
    void show(const Place& place);

    TextBuffer buffer_;
    QString name_;
    QString path_;
    std::string bytesOnDisk_;
    Encoding encoding_ = Encoding::Utf8;
    InputKind kind_;
    std::optional<Origin> origin_;
    Options options_;
    Attachments attachments_;

    SnapshotPtr snapshot_;
    int revision_ = 0;
    int analysedRevision_ = -1;
    bool isKeptElsewhere_ = false;
    bool isMissing_ = false;
    bool isSlow_ = false;
    bool isAnalysing_ = false;
    QTimer timer_;

    size_t signature_ = 0;
    mutable std::optional<Remarks> remarks_;
    mutable std::optional<std::vector<Variable>> variables_;
    std::optional<ElementPath> selection_;
    Group alsoSelected_;
    std::optional<Binding> selectedVariable_;
    /// A cursor position that the selection has yet to follow.
    std::optional<int> cursor_;
};

} // namespace rootsig::ui
