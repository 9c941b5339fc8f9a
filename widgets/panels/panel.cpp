#include "widgets/panels/panel.h"

#include <QEvent>

namespace rootsig::ui {

Panel::Panel(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::changed, this, &Panel::invalidate);
    connect(&workspace, &Workspace::selectionChanged, this, [this] {
        if (inSight_)
            showSelection();
        else
            stale_ = true;
    });
}

void Panel::setInSight(bool inSight) {
    inSight_ = inSight;
    if (stale_)
        invalidate();
}

void Panel::invalidate() {
    stale_ = !inSight_;
    if (inSight_)
        refresh();
}

void Panel::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        invalidate();
}

} // namespace rootsig::ui
