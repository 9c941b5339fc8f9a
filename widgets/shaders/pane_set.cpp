#include "widgets/shaders/pane_set.h"

#include "widgets/common/controls.h"

#include <QApplication>
#include <QSplitter>
#include <QTabWidget>

namespace rootsig::ui {

PaneSet::PaneSet() : tabs_(new QTabWidget), sides_(new QSplitter), left_(new QSplitter(Qt::Vertical)) {
    tabs_->setObjectName("blob pages");
    tabs_->setDocumentMode(true);
    sides_->addWidget(left_);
    for (QSplitter* splitter : {sides_, left_})
        splitter->setChildrenCollapsible(false);
    addWidget(tabs_);
    addWidget(sides_);
    // The room decides the arrangement, so the arrangement must not decide the room.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(tabs_, &QTabWidget::currentChanged, this, &PaneSet::rearranged);
}

void PaneSet::add(QWidget* view, Side side, int share) {
    const Pane& pane = panes_.emplace_back(Pane{view, new QWidget(this), plainLabel(), side, share});
    QFont bold;
    bold.setBold(true);
    pane.caption->setFont(bold);
    pane.caption->setMargin(3);
    pane.caption->setIndent(2);
    pane.frame->hide();
    QVBoxLayout* column = columnIn(pane.frame);
    column->addWidget(pane.caption);
    column->addWidget(view, 1);
}

void PaneSet::setTitle(const QWidget* view, const QString& title) {
    const Pane& pane = *std::ranges::find(panes_, view, &Pane::view);
    const bool comesOrGoes = pane.caption->text().isEmpty() != title.isEmpty();
    pane.caption->setText(title);
    if (comesOrGoes)
        arrange();
    else if (const int tab = tabs_->indexOf(pane.frame); tab >= 0)
        tabs_->setTabText(tab, title);
}

void PaneSet::focusOn(QWidget* view) {
    if (currentWidget() == tabs_)
        tabs_->setCurrentWidget(view->parentWidget());
    view->setFocus();
}

bool PaneSet::isRoomy() const {
    return width() >= 100 * fontMetrics().averageCharWidth() && height() >= 24 * fontMetrics().height();
}

void PaneSet::resizeEvent(QResizeEvent* /*event*/) {
    if (isRoomy() != (currentWidget() == sides_))
        arrange();
}

void PaneSet::arrange() {
    // Sizes beyond any screen's are taken as shares.
    constexpr int scale = 100;
    QWidget* focus = isAncestorOf(QApplication::focusWidget()) ? QApplication::focusWidget() : nullptr;
    QWidget* front = tabs_->currentWidget();
    const bool roomy = isRoomy();
    tabs_->clear();
    QList<int> shares;
    for (const Pane& pane : panes_) {
        pane.caption->setVisible(roomy);
        pane.frame->setParent(this);
        pane.frame->hide();
        if (pane.caption->text().isEmpty())
            continue;
        if (!roomy) {
            tabs_->addTab(pane.frame, pane.caption->text());
            front = pane.frame->isAncestorOf(focus) ? pane.frame : front;
            continue;
        }
        (pane.side == Side::Left ? left_ : sides_)->addWidget(pane.frame);
        pane.frame->show();
        if (pane.side == Side::Left)
            shares << pane.share * scale;
    }
    left_->setSizes(shares);
    sides_->setSizes({58 * scale, 42 * scale});
    tabs_->setCurrentWidget(front);
    setCurrentWidget(roomy ? static_cast<QWidget*>(sides_) : tabs_);
    setFocusProxy(roomy && left_->count() != 0 ? left_->widget(0)->layout()->itemAt(1)->widget() : tabs_);
    if (focus)
        focus->setFocus();
    emit rearranged();
}

} // namespace rootsig::ui
