#include "widgets/structure/structure_view.h"

#include "widgets/common/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace rootsig::ui {
namespace {

/// Draws an element's name after its kind, in a quieter colour.
class NameDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& given, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, given, index);
        const QString name = index.data(StructureModel::nameRole).toString();
        if (name.isEmpty())
            return;
        QStyleOptionViewItem option = given;
        initStyleOption(&option, index);
        QRect area = option.widget->style()->subElementRect(QStyle::SE_ItemViewItemText, &option, option.widget);
        area.setLeft(area.left() + option.fontMetrics.horizontalAdvance(option.text + "   "));
        painter->save();
        painter->setPen(option.state.testFlag(QStyle::State_Selected) ? option.palette.color(QPalette::HighlightedText)
                                                                      : mutedColor());
        area.setTop(area.top() + (area.height() - option.fontMetrics.height()) / 2);
        painter->drawText(area, Qt::AlignTop, option.fontMetrics.elidedText(name, Qt::ElideRight, area.width()));
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, option.fontMetrics.height() + 5});
    }
};

} // namespace

StructureView::StructureView(StructureModel& model) : model_(model) {
    QTreeView::setModel(&model);
    setItemDelegate(new NameDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setTreePosition(StructureModel::ElementColumn);
    setIndentation(14);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setExpandsOnDoubleClick(false);
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setMinimumSectionSize(24);
    header()->setSectionResizeMode(StructureModel::ElementColumn, QHeaderView::Fixed);
    connect(&model_, &QAbstractItemModel::rowsInserted, this, [this](const QModelIndex& parent, int first, int last) {
        if (parent.isValid() && last - first + 1 == model_.rowCount(parent))
            expand(parent);
        for (int row = first; !parent.isValid() && row <= last; ++row)
            if (model_.hasChildren(model_.index(row, 0)))
                expand(model_.index(row, 0));
    });
}

/// By the longest text, which is far quicker than asking the style about every cell.
void StructureView::fitColumns() {
    constexpr int padding = 12;
    for (const int column : {StructureModel::IndexColumn, StructureModel::RegistersColumn,
                             StructureModel::VisibilityColumn, StructureModel::CostColumn}) {
        const int width = std::max(
            fontMetrics().horizontalAdvance(model_.longestText(column)),
            fontMetrics().horizontalAdvance(model_.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString()));
        setColumnWidth(column, width + padding);
    }
    stretchElementColumn();
}

/// In a narrow view the last columns scroll out of sight, so that the elements can still be read.
void StructureView::stretchElementColumn() {
    const int least = 3 * indentation() + fontMetrics().horizontalAdvance("Constants  ");
    const int others = header()->length() - columnWidth(StructureModel::ElementColumn);
    setColumnWidth(StructureModel::ElementColumn, std::max(least, viewport()->width() - others));
}

void StructureView::resizeEvent(QResizeEvent* event) {
    stretchElementColumn();
    QTreeView::resizeEvent(event);
}

} // namespace rootsig::ui
