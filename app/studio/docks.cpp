#include "app/studio/docks.h"

#include <QMenu>
#include <QSettings>
#include <QTabBar>

namespace rootsig::ui {

void Docks::addPanel(Panel* panel, const QString& id, const QString& title, Corner corner, bool shownAtFirst) {
    auto* dock = new QDockWidget(title, &window_);
    dock->setObjectName(id + " dock");
    // Qt makes the tab bars as it needs them, and would cut every title short once they no longer fit.
    connect(dock, &QDockWidget::visibilityChanged, this, [this] {
        for (QTabBar* bar : window_.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
            bar->setElideMode(Qt::ElideNone);
    });
    dock->setWidget(panel);
    connect(dock, &QDockWidget::visibilityChanged, panel, &Panel::setInSight);
    entries_.push_back({dock, panel, corner, shownAtFirst});
}

void Docks::raise(Panel* panel, bool takeFocus) {
    QDockWidget* dock = std::ranges::find(entries_, panel, &Entry::panel)->dock;
    dock->show();
    dock->raise();
    if (!takeFocus)
        return;
    const QList<QWidget*> controls = panel->focusProxy() ? QList{panel->focusProxy()} : panel->findChildren<QWidget*>();
    const auto first = std::ranges::find_if(controls, [](const QWidget* control) {
        return control->isVisible() && control->isEnabled() && (control->focusPolicy() & Qt::TabFocus) != 0;
    });
    if (first != controls.end())
        (*first)->setFocus(Qt::TabFocusReason);
}

void Docks::fillMenu(QMenu& menu) {
    menu.addAction(tr("&Text"), Qt::CTRL | Qt::Key_0, this, [this] { window_.centralWidget()->setFocus(); });
    int number = 0;
    for (const Entry& entry : entries_) {
        QAction* action =
            menu.addAction(entry.dock->windowTitle(), this, [this, panel = entry.panel] { raise(panel, true); });
        if (++number <= 9)
            action->setShortcut(QKeyCombination(Qt::CTRL, static_cast<Qt::Key>(Qt::Key_0 + number)));
    }
    menu.addSeparator();
    menu.addAction(tr("&Reset Layout"), this, &Docks::resetLayout);
}

void Docks::resetLayout() {
    constexpr Qt::DockWidgetArea areas[]{Qt::LeftDockWidgetArea, Qt::LeftDockWidgetArea, Qt::BottomDockWidgetArea,
                                         Qt::RightDockWidgetArea};
    window_.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window_.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window_.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
    std::map<Corner, QDockWidget*> leaders;
    for (const Entry& entry : entries_) {
        entry.dock->setFloating(false);
        if (leaders.try_emplace(entry.corner, entry.dock).second)
            window_.addDockWidget(areas[static_cast<size_t>(entry.corner)], entry.dock);
        else
            window_.tabifyDockWidget(leaders[entry.corner], entry.dock);
        entry.dock->setVisible(entry.shownAtFirst);
    }
    for (const auto& [corner, dock] : leaders)
        dock->raise();
    const auto resize = [&](Corner corner, Qt::Orientation orientation, int percent) {
        if (leaders.contains(corner))
            window_.resizeDocks({leaders[corner]},
                                {(orientation == Qt::Horizontal ? window_.width() : window_.height()) * percent / 100},
                                orientation);
    };
    resize(Corner::UpperLeft, Qt::Horizontal, 28);
    resize(Corner::Right, Qt::Horizontal, 29);
    resize(Corner::Bottom, Qt::Vertical, 28);
    window_.resizeDocks({leaders[Corner::UpperLeft], leaders[Corner::LowerLeft]},
                        {window_.height() * 43 / 100, window_.height() * 57 / 100}, Qt::Vertical);
}

void Docks::restoreLayout() {
    const QSettings settings;
    window_.restoreGeometry(settings.value("window/geometry").toByteArray());
    resetLayout();
    window_.restoreState(settings.value("window/state").toByteArray());
}

void Docks::saveLayout() const {
    QSettings settings;
    settings.setValue("window/geometry", window_.saveGeometry());
    settings.setValue("window/state", window_.saveState());
}

} // namespace rootsig::ui
