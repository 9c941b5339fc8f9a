#pragma once

#include "core/project/project.h"
#include "core/project/project_search.h"

#include <QAbstractItemModel>

namespace rootsig::ui {

/// The rows of a project that a search leaves, in two levels.
class ProjectModel : public QAbstractItemModel {
    Q_OBJECT

public:
    using QAbstractItemModel::QAbstractItemModel;

    /// Null while there is none.
    const ProjectPtr& project() const { return project_; }
    const std::vector<FoundGroup>& groups() const { return groups_; }
    const QString& query() const { return query_; }
    void setProject(ProjectPtr project);
    void setQuery(const QString& query);

    /// The index must be valid. For a row under a signature, the group is that signature's.
    const ProjectRow& rowAt(const QModelIndex& index) const;
    const FoundGroup& groupAt(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// A column below 0 gives the usual order.
    void sort(int column, Qt::SortOrder order) override;

private:
    void search(ProjectPtr project);

    ProjectPtr project_;
    QString query_;
    ProjectSorting sorting_;
    std::vector<FoundGroup> groups_;
};

} // namespace rootsig::ui
