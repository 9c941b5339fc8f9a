#pragma once

#include "widgets/common/controls.h"
#include "widgets/document/workspace.h"
#include "widgets/panels/hex_view.h"

class QComboBox;

namespace rootsig::ui {

class FittingSignatures;
class PaneSet;

/// The compiled file that a document was read from: its contents, its bindings and its bytes.
class BlobInspector : public QWidget {
    Q_OBJECT

public:
    /// The document's origin must have a blob.
    BlobInspector(Workspace& workspace, Document& document);

    /// Shows one array of a C header, or one container of a pack.
    void showBlob(size_t index);

signals:
    void generateRequested(const rootsig::ui::Attachment& shader);
    void saveRequested(const rootsig::Blob& blob);
    /// These name the container as the command line does.
    void embedRequested(const QString& name);
    void stripRequested(const QString& name);

protected:
    void showEvent(QShowEvent* event) override;

private:
    const Blob& blob() const { return origin_.analysis->blobs[blob_]; }
    /// The signature that the text was printed from, if it is in the blob shown.
    const FoundSignature* printed() const;
    QToolButton* makeMenuButton();
    QWidget* makeBytesPage();
    void load();
    void loadBytes();
    void compareWithText();
    void showSelection();
    void showBytes(size_t offset);
    void follow(const QTreeWidgetItem* row);
    void selectFeeder(const QTreeWidgetItem* row);

    Workspace& workspace_;
    Document& document_;
    /// A copy, since saving the text ends the document's tie to the file.
    Origin origin_;
    size_t blob_ = 0;
    /// The text still means what the blob holds, so an element of one is an element of the other.
    bool linked_ = false;
    bool bytesLoaded_ = false;

    QComboBox* arrays_;
    QLabel* headline_;
    QLabel* identity_;
    QAction* generate_ = nullptr;
    QAction* embed_ = nullptr;
    QAction* strip_ = nullptr;
    PaneSet* panes_;
    FittingSignatures* fitting_;
    ListView* contents_;
    ListView* bindings_;
    HexView* bytes_ = new HexView;
    QLabel* unlinked_;
    QWidget* bytesPage_;
};

} // namespace rootsig::ui
