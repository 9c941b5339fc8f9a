#pragma once

#include "core/edit/group_gestures.h"
#include "core/ide/structure_rows.h"

#include <QAbstractItemModel>

namespace rootsig::ui {

/// A signature as a tree. It changes row by row and never resets, so views keep their selection and expansion.
class StructureModel : public QAbstractItemModel {
    Q_OBJECT

public:
    using enum StructureRow::Column;

    static constexpr int nameRole = Qt::UserRole;

    using QAbstractItemModel::QAbstractItemModel;

    /// Null empties it.
    void setSignature(const FoundSignature* found, const Remarks& remarks = {});
    static std::optional<ElementPath> pathOf(const QModelIndex& index);
    QModelIndex indexOf(const ElementPath& path) const;
    QString longestText(int column) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool canDropMimeData(const QMimeData* content, Qt::DropAction action, int row, int column,
                         const QModelIndex& parent) const override;
    bool dropMimeData(const QMimeData* content, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

    struct Node {
        StructureRow row;
        Node* parent = nullptr;
        int position = 0;
        std::vector<std::unique_ptr<Node>> children = {};
    };

signals:
    /// A drop. The model itself changes only when the text has.
    void moveRequested(const rootsig::Group& from, rootsig::ElementPath to);

private:
    const Node& nodeOf(const QModelIndex& index) const;
    void sync(Node& node, const QModelIndex& index, Node& wanted);
    std::optional<std::pair<Group, ElementPath>> moveFor(const QMimeData* content, int row,
                                                         const QModelIndex& parent) const;

    Node root_;
};

} // namespace rootsig::ui
