#include "widgets/project/project_model.h"

#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"

#include <QFont>

namespace rootsig::ui {
namespace {

/// The id of a group's index. That of a row under it is the group's position plus one.
constexpr quintptr topLevel = 0;

QString tooltipOf(const ProjectRow& row) {
    QStringList lines{row.kind == ProjectRow::Kind::Problem ? escaped(row.name) : "<b>" + escaped(row.name) + "</b>"};
    for (const std::string& fact : row.facts())
        lines << escaped(fact);
    return "<p>" + lines.join("<br>") + "</p>";
}

} // namespace

void ProjectModel::setProject(ProjectPtr project) {
    search(std::move(project));
}

void ProjectModel::setQuery(const QString& query) {
    query_ = query.trimmed();
    search(project_);
}

void ProjectModel::sort(int column, Qt::SortOrder order) {
    sorting_ = {column < 0 ? std::nullopt : std::optional(static_cast<ProjectColumn>(column)),
                order == Qt::DescendingOrder};
    search(project_);
}

void ProjectModel::search(ProjectPtr project) {
    beginResetModel();
    groups_ = project ? searchProject(project->rows, query_.toStdString(), sorting_) : std::vector<FoundGroup>();
    project_ = std::move(project);
    endResetModel();
}

const FoundGroup& ProjectModel::groupAt(const QModelIndex& index) const {
    return groups_[index.internalId() == topLevel ? static_cast<size_t>(index.row()) : index.internalId() - 1];
}

const ProjectRow& ProjectModel::rowAt(const QModelIndex& index) const {
    const FoundGroup& found = groupAt(index);
    return index.internalId() == topLevel ? found.group->head : *found.rows[static_cast<size_t>(index.row())];
}

QModelIndex ProjectModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, parent.isValid() ? static_cast<quintptr>(parent.row()) + 1 : topLevel);
}

QModelIndex ProjectModel::parent(const QModelIndex& index) const {
    return index.internalId() == topLevel ? QModelIndex()
                                          : createIndex(static_cast<int>(index.internalId() - 1), 0, topLevel);
}

int ProjectModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid())
        return static_cast<int>(groups_.size());
    return parent.internalId() == topLevel && parent.column() == 0 ? static_cast<int>(groupAt(parent).rows.size()) : 0;
}

int ProjectModel::columnCount(const QModelIndex& /*parent*/) const {
    return projectColumnCount;
}

Qt::ItemFlags ProjectModel::flags(const QModelIndex& index) const {
    return QAbstractItemModel::flags(index).setFlag(Qt::ItemNeverHasChildren, index.internalId() != topLevel);
}

QVariant ProjectModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const ProjectRow& row = rowAt(index);
    const auto column = static_cast<ProjectColumn>(index.column());
    if (role == Qt::DisplayRole)
        return qt(row.textIn(column));
    if (role == Qt::ToolTipRole)
        return tooltipOf(row);
    if (role == Qt::TextAlignmentRole && holdsCounts(column))
        return static_cast<int>(Qt::AlignCenter);
    if (column != ProjectColumn::Name)
        return {};
    if (role == Qt::DecorationRole && row.severity)
        return iconOf(*row.severity);
    if (role == Qt::AccessibleDescriptionRole)
        return (qt(row.facts()) << (row.severity ? qt(nameOf(*row.severity)) : QString())).join(". ");
    if (role == Qt::FontRole && index.internalId() == topLevel) {
        QFont font;
        font.setItalic(row.kind == ProjectRow::Kind::Heading);
        font.setBold(rowCount(index) != 0);
        return font;
    }
    return {};
}

QVariant ProjectModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal)
        return {};
    if (role == Qt::DisplayRole)
        return QStringList{tr("Name"), tr("Details"), tr("Shaders"), tr("Copies"), tr("File")}.value(section);
    if (role == Qt::ToolTipRole)
        return QStringList{tr("Signatures, with their problems and shaders under them"),
                           tr("A signature's size, or a shader's stage"), tr("How many shaders have the signature"),
                           tr("How many signatures, or blobs, have these very bytes"), tr("Where it is written")}
            .value(section);
    return {};
}

} // namespace rootsig::ui
