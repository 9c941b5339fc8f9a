#pragma once

#include "core/diff/diff.h"
#include "widgets/common/controls.h"
#include "widgets/document/workspace.h"

#include <QPointer>

class QComboBox;

namespace rootsig::ui {

class DiffSide;

/// A file's signature beside a document's, with what breaks calling code marked. It catches up when shown.
class DiffPage : public QWidget {
    Q_OBJECT

public:
    DiffPage(Workspace& workspace, Document& document, Analysis old);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeSides();
    void listNewSignatures();
    void showRow();
    void pickRow(std::optional<ElementPath> DiffRow::* side, const std::optional<ElementPath>& path);
    void compare();
    void addRow(const DiffRow& row, const QString& before, const QString& after);

    QPointer<Document> document_;
    Analysis old_;
    /// What the new side shows.
    SnapshotPtr snapshot_;
    QComboBox* oldSignatures_;
    QComboBox* newSignatures_;
    QLabel* summary_;
    ListView* list_;
    DiffSide* oldSide_;
    DiffSide* newSide_;
    std::vector<DiffRow> rows_;
};

} // namespace rootsig::ui
