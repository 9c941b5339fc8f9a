#include "widgets/project/project_list.h"

#include "core/base/files.h"
#include "widgets/common/qt_text.h"

#include <QHeaderView>
#include <QPainter>
#include <QResizeEvent>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace rootsig::ui {
namespace {

using Kind = ProjectRow::Kind;

int sectionOf(ProjectColumn column) {
    return static_cast<int>(column);
}

/// Of a name both ends say most, and of a message the start. A path that is too long loses a whole part.
class ElidingDelegate : public QStyledItemDelegate {
public:
    ElidingDelegate(const ProjectModel& model, QObject* parent) : QStyledItemDelegate(parent), model_(model) {}

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        const ProjectRow& row = model_.rowAt(index);
        if (index.column() == sectionOf(ProjectColumn::Name) && row.kind != Kind::Problem)
            option->textElideMode = Qt::ElideMiddle;
        constexpr int margins = 8;
        if (index.column() != sectionOf(ProjectColumn::File) ||
            option->fontMetrics.horizontalAdvance(option->text) + margins <= option->rect.width())
            return;
        // A shader's name already says which file it is.
        const bool isShader = row.kind == Kind::Shader;
        option->text = qt(isShader ? folderOf(row.where) : fileNameOf(row.where));
        option->textElideMode = isShader ? Qt::ElideLeft : Qt::ElideRight;
    }

    /// The same with and without an icon, since the first row's height serves for all.
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {QStyledItemDelegate::sizeHint(option, index).width(), option.fontMetrics.height() + 4};
    }

private:
    const ProjectModel& model_;
};

} // namespace

ProjectList::ProjectList(ProjectModel& model) : model_(model) {
    setModel(&model);
    setItemDelegate(new ElidingDelegate(model, this));
    setUniformRowHeights(true);
    setFrameShape(QFrame::NoFrame);
    setAllColumnsShowFocus(true);
    setIndentation(14);
    setExpandsOnDoubleClick(false);
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setSectionResizeMode(sectionOf(ProjectColumn::Name), QHeaderView::Stretch);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    header()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    connect(&model, &QAbstractItemModel::modelAboutToBeReset, this, [this] {
        scrolled_ = verticalScrollBar()->value();
        isRestoring_ = true;
    });
    connect(&model, &QAbstractItemModel::modelReset, this, &ProjectList::restore);
    for (const auto signal : {&QTreeView::expanded, &QTreeView::collapsed})
        connect(this, signal, this, [this](const QModelIndex& index) {
            if (!isRestoring_)
                unfolded_[model_.groupAt(index).group->key] = isExpanded(index);
        });
}

void ProjectList::forget() {
    unfolded_.clear();
    group_.clear();
}

void ProjectList::selectFirst() {
    for (int row = 0; row < model_.rowCount(); ++row) {
        const QModelIndex head = model_.index(row, 0);
        const FoundGroup& found = model_.groupAt(head);
        if (found.group->head.kind == Kind::Signature && !found.hasMatchInside)
            return setCurrentIndex(head);
        if (found.hasMatchInside || row + 1 == model_.rowCount())
            return setCurrentIndex(model_.index(0, 0, head));
    }
}

void ProjectList::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTreeView::currentChanged(current, previous);
    if (isRestoring_ || !current.isValid())
        return;
    group_ = model_.groupAt(current).group->key;
    name_ = current.parent().isValid() ? std::optional(model_.rowAt(current).name) : std::nullopt;
    // Qt makes the first row current when the list gets the focus, but does not select it.
    if (selectionModel()->isSelected(current) || previous.isValid())
        emit moved();
}

void ProjectList::restore() {
    const bool isNewSearch = std::exchange(query_, model_.query()) != model_.query();
    if (isNewSearch)
        unfolded_.clear();
    unfold();
    const auto hasCopies = [](const FoundGroup& found) {
        return found.group->head.copies > 1 ||
               std::ranges::any_of(found.rows, [](const ProjectRow* row) { return row->copies > 1; });
    };
    hasCopies_ = std::ranges::any_of(model_.groups(), hasCopies);
    fitColumns();
    const QModelIndex current = findCurrent();
    // Or it would unfold a group that the user has folded.
    setAutoScroll(false);
    setCurrentIndex(current);
    setAutoScroll(true);
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(isNewSearch ? 0 : scrolled_);
    isRestoring_ = false;
}

void ProjectList::unfold() {
    constexpr size_t screenful = 30;
    // Qt keeps a persistent index for each.
    constexpr int mostUnfolded = 200;
    const std::vector<FoundGroup>& groups = model_.groups();
    size_t rows = groups.size();
    for (const FoundGroup& found : groups)
        rows += found.rows.size();
    // With a layout pending, each `expand` only takes a note.
    scheduleDelayedItemsLayout();
    int count = 0;
    for (size_t index = 0; index < groups.size(); ++index) {
        const FoundGroup& found = groups[index];
        const bool isWorthIt = rows <= screenful || groups.size() == 1 || found.hasMatchInside ||
                               found.group->head.severity == Severity::Error;
        const auto chosen = unfolded_.find(found.group->key);
        if (chosen == unfolded_.end() ? isWorthIt && ++count <= mostUnfolded : chosen->second)
            expand(model_.index(static_cast<int>(index), 0));
    }
}

QModelIndex ProjectList::findCurrent() const {
    const std::vector<FoundGroup>& groups = model_.groups();
    const auto found = std::ranges::find_if(groups, [&](const FoundGroup& each) { return each.group->key == group_; });
    if (found == groups.end())
        return {};
    const QModelIndex head = model_.index(static_cast<int>(found - groups.begin()), 0);
    const auto row = name_ ? std::ranges::find(found->rows, *name_, &ProjectRow::name) : found->rows.end();
    return row == found->rows.end() || !isExpanded(head)
               ? head
               : model_.index(static_cast<int>(row - found->rows.begin()), 0, head);
}

void ProjectList::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

/// In a narrow panel the names come first; the tooltips have the rest.
void ProjectList::fitColumns() {
    // In a pack the names are offsets, and all have the same file.
    const bool isOneFile = model_.project() && model_.project()->edited.size() == 1;
    const int leastForNames = fontMetrics().averageCharWidth() * (isOneFile ? 22 : 32);
    int spare = viewport()->width() - leastForNames;
    const auto fit = [&](ProjectColumn column, int width, bool isWanted) {
        setColumnHidden(sectionOf(column), !isWanted || width > spare);
        if (isColumnHidden(sectionOf(column)))
            return;
        setColumnWidth(sectionOf(column), width);
        spare -= width;
    };
    const auto widthOf = [this](const QString& text) { return fontMetrics().horizontalAdvance(text) + 12; };
    const auto titleWidthOf = [&](ProjectColumn column) {
        const bool hasArrow = header()->sortIndicatorSection() == sectionOf(column);
        return widthOf(model_.headerData(sectionOf(column), Qt::Horizontal, Qt::DisplayRole).toString()) +
               (hasArrow ? fontMetrics().height() : 0);
    };
    const size_t signatures = model_.project() ? model_.project()->rows.signatures : 0;
    fit(ProjectColumn::Copies, titleWidthOf(ProjectColumn::Copies), hasCopies_);
    fit(ProjectColumn::ShaderCount, titleWidthOf(ProjectColumn::ShaderCount), signatures != 0);
    fit(ProjectColumn::Details, widthOf(isOneFile ? "amplification 6.5" : "geometry 6.0"), true);
    const int leastForFiles = leastForNames / 2;
    fit(ProjectColumn::File, std::max(leastForFiles, spare * 2 / 3), !isOneFile);
}

/// A problem's message takes the whole row.
void ProjectList::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    if (model_.rowAt(index).kind != Kind::Problem)
        return QTreeView::drawRow(painter, option, index);
    QStyleOptionViewItem row = option;
    row.rect = QRect(0, option.rect.top(), viewport()->width(), option.rect.height());
    row.state.setFlag(QStyle::State_Selected, selectionModel()->isSelected(index));
    row.showDecorationSelected = true;
    style()->drawPrimitive(QStyle::PE_PanelItemViewRow, &row, painter, this);
    row.rect.setLeft(2 * indentation());
    itemDelegate()->paint(painter, row, index);
}

} // namespace rootsig::ui
