#include "app/studio/docks.h"

#include <QCoreApplication>
#include <QLayout>
#include <QMenu>
#include <QPointer>
#include <QScopedValueRollback>
#include <QSettings>
#include <QTabBar>

namespace rootsig::ui {
namespace {

constexpr int layoutVersion = 1;
constexpr const char* layoutsGroup = "layouts/";
constexpr const char* geometryKey = "window/geometry";
/// Version 0 had one layout for all tasks.
constexpr const char* singleLayoutKey = "window/state";

bool isTooNarrow(const QWidget& window) {
    return window.width() < 1200;
}

Qt::DockWidgetArea areaOf(Corner corner) {
    constexpr Qt::DockWidgetArea areas[]{Qt::LeftDockWidgetArea, Qt::LeftDockWidgetArea, Qt::BottomDockWidgetArea,
                                         Qt::RightDockWidgetArea, Qt::RightDockWidgetArea};
    return areas[static_cast<size_t>(corner)];
}

} // namespace

void Docks::addPanel(Panel* panel, const QString& id, const QString& title, Corner corner, bool shownAtFirst) {
    auto* dock = new QDockWidget(title, &window_);
    dock->setObjectName(id + " dock");
    dock->setWidget(panel);
    connect(dock, &QDockWidget::visibilityChanged, panel, [this, panel](bool inSight) {
        // Qt makes the tab bars as it needs them, and would cut every title short once they no longer fit.
        for (QTabBar* bar : window_.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
            bar->setElideMode(Qt::ElideNone);
        if (isRearranging_)
            return;
        panel->setInSight(inSight);
        emit sightChanged();
    });
    entries_.push_back({id, dock, panel, corner, shownAtFirst});
}

void Docks::addUnlisted(QDockWidget* dock, const QString& id, Corner corner) {
    entries_.push_back({id, dock, nullptr, corner, false});
}

QDockWidget& Docks::dock(const QString& id) const {
    return *std::ranges::find(entries_, id, &Entry::id)->dock;
}

/// Qt keeps a dock that is behind another tab outside the window.
bool Docks::isInFront(const QDockWidget& dock) {
    return !dock.isHidden() && (dock.isFloating() || dock.geometry().right() >= 0);
}

void Docks::bringForward(QDockWidget& dock) {
    dock.show();
    dock.parentWidget()->layout()->activate();
    // Raising the topmost widget does nothing, even if another tab is current.
    dock.lower();
    dock.raise();
}

void Docks::raise(Panel* panel, bool takeFocus) {
    emit aboutToRaise();
    QDockWidget* dock = std::ranges::find(entries_, panel, &Entry::panel)->dock;
    const bool opensArea = std::ranges::none_of(entries_, [&](const Entry& other) {
        return !other.dock->isHidden() && window_.dockWidgetArea(other.dock) == window_.dockWidgetArea(dock);
    });
    bringForward(*dock);
    if (opensArea)
        giveShare(arrangement(), dock);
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
        if (!entry.panel)
            continue;
        QAction* action =
            menu.addAction(entry.dock->windowTitle(), this, [this, panel = entry.panel] { raise(panel, true); });
        if (++number <= 9)
            action->setShortcut(QKeyCombination(Qt::CTRL, static_cast<Qt::Key>(Qt::Key_0 + number)));
    }
    menu.addSeparator();
    menu.addAction(tr("&Reset Layout"), this, [this] { rearrange([this] { place(arrangement()); }); });
}

Arrangement Docks::arrangement() const {
    Arrangement arrangement = arrangementFor(task_, isNarrow());
    for (const Entry& entry : entries_)
        if (task_ == Task::Signature && !isNarrow_ && entry.shownAtFirst)
            arrangement.groups.push_back({entry.corner, {entry.id}});
    return arrangement;
}

void Docks::place(const Arrangement& arrangement) {
    std::map<Corner, QList<QDockWidget*>> corners;
    QList<QDockWidget*> shown;
    for (const PanelGroup& group : arrangement.groups)
        for (const QString& id : group.ids) {
            corners[group.corner] << &dock(id);
            shown << &dock(id);
        }
    for (const Entry& entry : entries_)
        if (!shown.contains(entry.dock))
            corners[entry.corner] << entry.dock;

    for (const auto& [corner, docks] : corners) {
        for (QDockWidget* each : docks) {
            each->setFloating(false);
            window_.addDockWidget(areaOf(corner), each);
            if (each != docks.front())
                window_.tabifyDockWidget(docks.front(), each);
            each->setVisible(shown.contains(each));
        }
    }
    for (const auto& [corner, docks] : corners)
        if (shown.contains(docks.front()))
            bringForward(*docks.front());
    for (const auto& [corner, docks] : corners)
        if (shown.contains(docks.front()))
            giveShare(arrangement, docks.front());
    const int upperHeight = window_.height() * arrangement.upperHeight / 100;
    for (const auto& [upper, lower] :
         {std::pair(Corner::UpperLeft, Corner::LowerLeft), {Corner::UpperRight, Corner::LowerRight}})
        if (shown.contains(corners[upper].value(0)) && shown.contains(corners[lower].value(0)))
            window_.resizeDocks({corners[upper].front(), corners[lower].front()},
                                {upperHeight, window_.height() - upperHeight}, Qt::Vertical);
}

void Docks::giveShare(const Arrangement& arrangement, QDockWidget* dock) {
    const Qt::DockWidgetArea area = window_.dockWidgetArea(dock);
    const int width = area == Qt::LeftDockWidgetArea ? arrangement.leftWidth : arrangement.rightWidth;
    if (area == Qt::BottomDockWidgetArea || area == Qt::TopDockWidgetArea)
        window_.resizeDocks({dock}, {window_.height() * arrangement.bottomHeight / 100}, Qt::Vertical);
    else
        window_.resizeDocks({dock}, {window_.width() * width / 100}, Qt::Horizontal);
}

void Docks::rearrange(const std::function<void()>& change) {
    const QPointer<QWidget> focus = window_.focusWidget();
    {
        const QScopedValueRollback guard(isRearranging_, true);
        // Midway the docks may need more room than before or after, and the window would grow for good.
        window_.layout()->setSizeConstraint(QLayout::SetNoConstraint);
        change();
        // Qt 6.12 leaves the tab bars of earlier layouts in sight. Laying out shows those that are in use.
        for (QTabBar* bar : window_.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
            bar->hide();
        window_.layout()->setSizeConstraint(QLayout::SetDefaultConstraint);
        window_.layout()->activate();
    }
    if (!window_.isVisible())
        return;
    for (const Entry& entry : entries_)
        if (entry.panel)
            entry.panel->setInSight(isInFront(*entry.dock));
    (focus && focus->isVisible() ? focus.data() : window_.centralWidget())->setFocus();
}

QString Docks::layoutKey() const {
    return arrangement().key + (isNarrow_ ? "-narrow" : "");
}

void Docks::putAwayLayout() {
    if (hasBeenPainted_)
        layouts_[layoutKey()] = window_.saveState(layoutVersion);
}

void Docks::takeOutLayout() {
    const QString key = layoutKey();
    if (layouts_.contains(key)) {
        window_.restoreState(layouts_[key], layoutVersion);
        return;
    }
    // What a stored layout does not know of stays where this puts it.
    place(arrangement());
    const QSettings settings;
    if (!window_.restoreState(settings.value(layoutsGroup + key).toByteArray(), layoutVersion) &&
        task_ == Task::Signature)
        window_.restoreState(settings.value(singleLayoutKey).toByteArray());
}

void Docks::arrangeFor(Task task) {
    if (task == task_)
        return;
    window_.layout()->activate();
    putAwayLayout();
    task_ = task;
    rearrange([this] { takeOutLayout(); });
}

bool Docks::eventFilter(QObject* watched, QEvent* event) {
    if (watched != &window_ || !window_.isVisible() || isRearranging_)
        return false;
    const bool isResized = event->type() == QEvent::Resize;
    if (event->type() == QEvent::Paint)
        hasBeenPainted_ = true;
    else if ((isResized || event->type() == QEvent::Show) &&
             (isNarrow_ != isTooNarrow(window_) || (isResized && !hasBeenPainted_)))
        refit();
    return false;
}

void Docks::refit() {
    putAwayLayout();
    isNarrow_ = isTooNarrow(window_);
    rearrange([this] {
        window_.layout()->invalidate();
        window_.layout()->activate();
        takeOutLayout();
    });
    emit refitted();
}

void Docks::restoreLayout() {
    window_.restoreGeometry(QSettings().value(geometryKey).toByteArray());
    window_.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window_.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window_.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
    // Docks that slide are not yet where they belong when the next change asks.
    window_.setAnimated(false);
    isNarrow_ = isTooNarrow(window_);
    // For a hidden, maximized window Qt keeps a copy of the restored layout, and crashes on it if a dock moves.
    const Qt::WindowStates state = window_.windowState();
    window_.setWindowState(Qt::WindowNoState);
    rearrange([this] { takeOutLayout(); });
    window_.setWindowState(state);
    emit refitted();
    // Only the application's filters see a resize before it has squeezed the docks.
    QCoreApplication::instance()->installEventFilter(this);
}

void Docks::saveLayout() {
    putAwayLayout();
    QSettings settings;
    settings.setValue(geometryKey, window_.saveGeometry());
    for (const auto& [key, layout] : layouts_)
        settings.setValue(layoutsGroup + key, layout);
}

} // namespace rootsig::ui
