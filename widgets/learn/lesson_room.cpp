#include "widgets/learn/lesson_room.h"

#include <QEvent>

namespace rootsig::ui {

LessonRoom::LessonRoom(QMainWindow& window, QDockWidget& dock, QDockWidget& calls)
    : QObject(&dock), window_(window), dock_(dock), calls_(calls) {
    window.installEventFilter(this);
}

void LessonRoom::provide(Need need) {
    if (std::exchange(need_, need) == need)
        return;
    window_.removeDockWidget(&calls_);
    if (!usersLayout_.isEmpty())
        window_.restoreState(std::exchange(usersLayout_, {}));
    if (need == Need::Nothing)
        return;
    usersLayout_ = window_.saveState();
    dock_.show();
    dock_.raise();
    const QList<QDockWidget*> tabs = window_.tabifiedDockWidgets(&dock_) << &dock_;
    for (QDockWidget* other : window_.findChildren<QDockWidget*>()) {
        const bool isBeside = !dock_.isFloating() && window_.dockWidgetArea(other) == window_.dockWidgetArea(&dock_);
        if (!other->isFloating() && !tabs.contains(other) && (isBeside || need == Need::TextAndCalls))
            other->hide();
    }
    if (need == Need::TextAndCalls)
        showCalls();
    // Enough for the longest lines of code, beside a scroll bar.
    const int leastWidth = 28 * window_.fontMetrics().lineSpacing();
    if (!dock_.isFloating())
        window_.resizeDocks({&dock_}, {std::max(dock_.width(), leastWidth)}, Qt::Horizontal);
}

void LessonRoom::showCalls() {
    // The menus, the bars and a few lines of the signature.
    const int heightOfTheRest = 14 * window_.fontMetrics().lineSpacing();
    window_.addDockWidget(Qt::BottomDockWidgetArea, &calls_);
    calls_.show();
    window_.resizeDocks({&calls_}, {window_.height() - heightOfTheRest}, Qt::Vertical);
}

bool LessonRoom::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Close)
        provide(Need::Nothing);
    return false;
}

} // namespace rootsig::ui
