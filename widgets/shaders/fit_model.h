#pragma once

#include "core/fit/fit_matrix.h"
#include "widgets/document/document.h"

#include <QAbstractTableModel>

namespace rootsig::ui {

/// "#2 table", "#0 root CBV", "static sampler". `indices` are the signature's parameter indices.
QString shortNameOf(const Signature& signature, const std::vector<size_t>& indices, const ElementPath& path);

/// The resource-by-stage matrix: a row for each variable, and in each stage's column what feeds it. The variables
/// head their rows, and so stay in sight. Where a stage has several shaders, a last column names those that use each.
class FitModel : public QAbstractTableModel {
public:
    enum Column : uint8_t { RegisterColumn, FirstStageColumn };

    using QAbstractTableModel::QAbstractTableModel;

    /// `found` belongs to the snapshot, and may be null.
    void setSignature(SnapshotPtr snapshot, const FoundSignature* found);
    void setSelection(const std::optional<ElementPath>& path);

    /// A stage's cell; for the other columns, the worst of the row.
    const Feed* feedAt(const QModelIndex& index) const;
    const Diagnostic* problemAt(const QModelIndex& index) const;
    const Resource& resourceAt(const QModelIndex& index) const;
    /// No shader is sure to keep the row's variable at its register.
    bool isUncertain(const QModelIndex& index) const;
    /// The cell in a sentence.
    QString explain(const QModelIndex& index) const;
    bool isSelected(const Feed& feed) const;
    QModelIndex firstSelected() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const Fit& fit() const;
    const MatrixRow& rowAt(const QModelIndex& index) const;
    /// Nothing for the columns that are no stage's.
    std::optional<size_t> stageAt(int column) const;
    bool listsUsers() const;
    QVariant variableData(int row, int role) const;
    QString explainFeed(const QModelIndex& index) const;
    QString textAt(const QModelIndex& index) const;
    Severity severityOf(const Feed& feed) const;
    void announceAll();

    SnapshotPtr snapshot_;
    const FoundSignature* found_ = nullptr;
    FitMatrix matrix_;
    std::vector<size_t> parameterIndices_;
    std::optional<ElementPath> selection_;
};

} // namespace rootsig::ui
