#include "widgets/structure/structure_model.h"

#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QMimeData>

namespace rootsig::ui {
namespace {

using Node = StructureModel::Node;

constexpr const char* pathMimeType = "application/x-rootsig-element";

/// What stays the same when an element only moves. A table goes by its first range.
bool isSameElement(const std::unique_ptr<Node>& a, const std::unique_ptr<Node>& b) {
    return a->row.kind == b->row.kind &&
           a->row.text[StructureModel::RegistersColumn] == b->row.text[StructureModel::RegistersColumn] &&
           a->children.empty() == b->children.empty() &&
           (a->children.empty() || isSameElement(a->children.front(), b->children.front()));
}

void renumber(Node& node) {
    for (size_t position = 0; position < node.children.size(); ++position) {
        node.children[position]->parent = &node;
        node.children[position]->position = static_cast<int>(position);
    }
}

QString tooltipOf(const StructureRow& row, int column) {
    if (column == StructureModel::IndexColumn && !row.text[column].empty())
        return isRange(row.kind) ? QObject::tr("Offset in the table, in descriptors")
                                 : QObject::tr("Root parameter index, as the binding calls take it");
    QString text;
    for (const auto& [rule, message] : row.problems)
        text += tooltip(specOf(rule).id, message);
    if (row.isKindUnknown)
        return text;
    const QString title = qt(specOf(row.kind).label) + (row.name.empty() ? "" : ": " + qt(row.name).simplified());
    return text + tooltip(title.toStdString(), specOf(row.kind).help) +
           (row.macro.empty() ? "" : tooltip({}, "From the macro " + row.macro));
}

} // namespace

void StructureModel::setSignature(const FoundSignature* found, const Remarks& remarks) {
    Node wanted;
    for (auto& [path, row] : found ? rowsOf(*found, remarks) : std::map<ElementPath, StructureRow>()) {
        Node& parent = path.range ? *wanted.children.back() : wanted;
        parent.children.push_back(
            std::make_unique<Node>(Node{std::move(row), &parent, static_cast<int>(path.index())}));
    }
    sync(root_, {}, wanted);
}

void StructureModel::sync(Node& node, const QModelIndex& index, Node& wanted) {
    auto& rows = node.children;
    auto& target = wanted.children;
    // Rows come or go just before the tail that both lists share.
    const auto head = std::ranges::mismatch(rows, target, isSameElement).in1 - rows.begin();
    const auto shorter = std::min(std::ssize(rows), std::ssize(target));
    const auto tail = std::min(
        shorter - head,
        std::mismatch(rows.rbegin(), rows.rend(), target.rbegin(), target.rend(), isSameElement).first - rows.rbegin());
    const auto at = static_cast<int>(shorter - tail);
    const auto surplus = static_cast<int>(std::ssize(rows) - std::ssize(target));
    if (surplus > 0) {
        beginRemoveRows(index, at, at + surplus - 1);
        rows.erase(rows.begin() + at, rows.begin() + at + surplus);
        renumber(node);
        endRemoveRows();
    } else if (surplus < 0) {
        beginInsertRows(index, at, at - surplus - 1);
        rows.insert(rows.begin() + at, std::make_move_iterator(target.begin() + at),
                    std::make_move_iterator(target.begin() + at - surplus));
        renumber(node);
        endInsertRows();
    }
    int first = -1;
    int last = -1;
    for (int position = 0; position < std::ssize(rows); ++position) {
        if (!target[position])
            continue;
        if (rows[position]->row != target[position]->row) {
            rows[position]->row = std::move(target[position]->row);
            first = first < 0 ? position : first;
            last = position;
        }
        sync(*rows[position], this->index(position, 0, index), *target[position]);
    }
    if (first >= 0)
        emit dataChanged(this->index(first, 0, index), this->index(last, ColumnCount - 1, index));
}

std::optional<ElementPath> StructureModel::pathOf(const QModelIndex& index) {
    if (!index.isValid())
        return std::nullopt;
    const auto row = static_cast<size_t>(index.row());
    return index.parent().isValid() ? ElementPath{static_cast<size_t>(index.parent().row()), row} : ElementPath{row};
}

QModelIndex StructureModel::indexOf(const ElementPath& path) const {
    const QModelIndex element = index(static_cast<int>(path.element), 0);
    return path.range && element.isValid() ? index(static_cast<int>(*path.range), 0, element) : element;
}

QString StructureModel::longestText(int column) const {
    std::string_view longest;
    const auto consider = [&](const Node& node) {
        if (node.row.text[column].size() > longest.size())
            longest = node.row.text[column];
    };
    for (const std::unique_ptr<Node>& element : root_.children) {
        consider(*element);
        for (const std::unique_ptr<Node>& range : element->children)
            consider(*range);
    }
    return qt(longest);
}

const Node& StructureModel::nodeOf(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<const Node*>(index.constInternalPointer()) : root_;
}

QModelIndex StructureModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeOf(parent).children[row].get()) : QModelIndex();
}

QModelIndex StructureModel::parent(const QModelIndex& child) const {
    const Node* parent = nodeOf(child).parent;
    return parent && parent != &root_ ? createIndex(parent->position, 0, parent) : QModelIndex();
}

int StructureModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(nodeOf(parent).children.size());
}

int StructureModel::columnCount(const QModelIndex& /*parent*/) const {
    return ColumnCount;
}

QVariant StructureModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const StructureRow& row = nodeOf(index).row;
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole: return qt(row.text[column]);
    case nameRole:
        return column == ElementColumn
                   ? (row.name.empty() && !row.macro.empty() ? tr("from %1").arg(qt(row.macro).section(' ', 0, 0))
                                                             : qt(row.name).simplified())
                   : QString();
    case Qt::ToolTipRole: return tooltipOf(row, column);
    case Qt::DecorationRole:
        return column != ElementColumn ? QVariant()
                                       : QVariant(row.worstSeverity ? iconOf(*row.worstSeverity) : iconOf(row.kind));
    case Qt::ForegroundRole: return column == IndexColumn && isRange(row.kind) ? QVariant(mutedColor()) : QVariant();
    case Qt::TextAlignmentRole:
        return column == IndexColumn || column == CostColumn ? QVariant((Qt::AlignRight | Qt::AlignVCenter).toInt())
                                                             : QVariant();
    default: return {};
    }
}

QVariant StructureModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal)
        return {};
    if (role == Qt::DisplayRole)
        return QStringList{"#", tr("Element"), tr("Registers"), tr("Stage"), tr("Cost")}.value(section);
    if (role != Qt::ToolTipRole)
        return {};
    return QStringList{tr("The root parameter index, or a range's offset in its table"),
                       {},
                       tr("The HLSL registers that it binds"),
                       tr("Its shader visibility"),
                       tr("In DWORDs, of 64")}
        .value(section);
}

Qt::ItemFlags StructureModel::flags(const QModelIndex& index) const {
    if (!index.isValid())
        return Qt::ItemIsDropEnabled;
    return QAbstractItemModel::flags(index) | Qt::ItemIsDragEnabled |
           (nodeOf(index).row.kind == ElementKind::Table ? Qt::ItemIsDropEnabled : Qt::NoItemFlags);
}

QStringList StructureModel::mimeTypes() const {
    return {pathMimeType};
}

QMimeData* StructureModel::mimeData(const QModelIndexList& indexes) const {
    if (indexes.isEmpty())
        return nullptr;
    auto* content = new QMimeData;
    content->setData(pathMimeType, {});
    // The drag never leaves this model, and a persistent index stays true if the text changes meanwhile.
    QVariantList rows;
    for (const QModelIndex& index : indexes)
        if (index.column() == indexes.front().column())
            rows << QPersistentModelIndex(index.siblingAtColumn(0));
    content->setProperty("rows", rows);
    return content;
}

std::optional<std::pair<Group, ElementPath>> StructureModel::moveFor(const QMimeData* content, int row,
                                                                     const QModelIndex& parent) const {
    Group dragged;
    for (const QVariant& each : content->property("rows").toList())
        if (const QPersistentModelIndex index = each.toPersistentModelIndex(); index.model() == this)
            dragged.push_back(pathOf(index).value());
    std::ranges::sort(dragged);
    const Group from = group::outermost(dragged);
    if (from.empty() || (from.front().range && !parent.isValid()))
        return std::nullopt;
    const auto position = static_cast<size_t>(row < 0 ? rowCount(parent.siblingAtColumn(0)) : row);
    if (!parent.isValid())
        return std::pair(from, ElementPath{position});
    const auto table = static_cast<size_t>(parent.row());
    // A parameter dropped on a table, or among its ranges, goes next to it.
    return std::pair(from, from.front().range
                               ? ElementPath{table, position}
                               : ElementPath{table + (row >= 0 || from.front().element < table ? 1 : 0)});
}

bool StructureModel::canDropMimeData(const QMimeData* content, Qt::DropAction /*action*/, int row, int /*column*/,
                                     const QModelIndex& parent) const {
    return moveFor(content, row, parent).has_value();
}

bool StructureModel::dropMimeData(const QMimeData* content, Qt::DropAction /*action*/, int row, int /*column*/,
                                  const QModelIndex& parent) {
    const auto move = moveFor(content, row, parent);
    if (move)
        emit moveRequested(move->first, move->second);
    return move.has_value();
}

} // namespace rootsig::ui
