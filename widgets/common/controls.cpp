#include "widgets/common/controls.h"

#include "widgets/common/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace rootsig::ui {
namespace {

/// A tree asks for a row's height without saying how wide the cell is.
class WrappingDelegate : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QTreeView* view) : QStyledItemDelegate(view), view_(view) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int iconAndMargins = 30;
        const int indent =
            view_->indentation() * ((index.parent().isValid() ? 1 : 0) + (view_->rootIsDecorated() ? 1 : 0));
        const int width = std::max(view_->columnWidth(index.column()) - indent - iconAndMargins, 60);
        return {width,
                option.fontMetrics.boundingRect(0, 0, width, 0, Qt::TextWordWrap, index.data().toString()).height() +
                    6};
    }

private:
    QTreeView* view_;
};

class ElidingLabel : public QLabel {
public:
    explicit ElidingLabel(Qt::TextElideMode mode) : mode_(mode) { setTextFormat(Qt::PlainText); }

    QSize minimumSizeHint() const override { return {1, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).drawText(contentsRect(), static_cast<int>(alignment()),
                                fontMetrics().elidedText(text(), mode_, contentsRect().width() + 1));
    }

private:
    Qt::TextElideMode mode_;
};

} // namespace

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* hintLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* elidingLabel(const QString& text, Qt::TextElideMode mode) {
    auto* label = new ElidingLabel(mode);
    label->setText(text);
    return label;
}

QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets, int margin) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(margin, margin, margin, margin);
    row->setSpacing(6);
    for (QWidget* widget : widgets) {
        if (widget)
            row->addWidget(widget);
        else
            row->addStretch();
    }
    return row;
}

QVBoxLayout* columnIn(QWidget* widget) {
    auto* column = new QVBoxLayout(widget);
    column->setContentsMargins({});
    column->setSpacing(0);
    return column;
}

void nameControl(QWidget* control, const QString& name, const QString& spoken) {
    control->setObjectName(name);
    control->setAccessibleName(spoken);
}

void whenTyped(QLineEdit* line, QObject* context, const std::function<void()>& take) {
    QObject::connect(line, &QLineEdit::editingFinished, context, [line, take] {
        if (!line->isModified())
            return;
        line->setModified(false);
        take();
    });
}

void putBarOver(QWidget* widget, QHBoxLayout* bar, QWidget* stretched, QWidget* body) {
    bar->setStretchFactor(stretched, 1);
    QVBoxLayout* column = columnIn(widget);
    column->addLayout(bar);
    column->addWidget(body, 1);
}

ListView::ListView(const QStringList& headers, int stretched) : stretched_(stretched) {
    setHeaderLabels(headers);
    setUniformRowHeights(true);
    setFrameShape(QFrame::NoFrame);
    setAllColumnsShowFocus(true);
    setIndentation(14);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(stretched, QHeaderView::Stretch);
}

void ListView::fitColumns() {
    for (int column = 0; column < columnCount(); ++column)
        if (column != stretched_)
            resizeColumnToContents(column);
}

void ListView::wrapColumn() {
    setWordWrap(true);
    setUniformRowHeights(false);
    setItemDelegateForColumn(stretched_, new WrappingDelegate(this));
    connect(header(), &QHeaderView::sectionResized, this, [this] { scheduleDelayedItemsLayout(); });
}

void paintPlaceholder(QWidget* viewport, const QString& text) {
    QPainter painter(viewport);
    painter.setPen(mutedColor());
    painter.drawText(viewport->rect().adjusted(16, 4, -16, -4), Qt::AlignCenter | Qt::TextWordWrap, text);
}

} // namespace rootsig::ui
