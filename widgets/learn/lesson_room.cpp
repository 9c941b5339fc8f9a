#include "widgets/learn/lesson_room.h"

#include <QEvent>

namespace rootsig::ui {

LessonRoom::LessonRoom(QMainWindow& window, QDockWidget& dock) : QObject(&dock), window_(window), dock_(dock) {
    window.installEventFilter(this);
}

void LessonRoom::setWanted(bool wanted) {
    if (wanted != usersLayout_.isEmpty())
        return;
    if (!wanted) {
        window_.restoreState(std::exchange(usersLayout_, {}));
        return;
    }
    usersLayout_ = window_.saveState();
    dock_.show();
    dock_.raise();
    const QList<QDockWidget*> tabs = window_.tabifiedDockWidgets(&dock_) << &dock_;
    for (QDockWidget* other : window_.findChildren<QDockWidget*>())
        if (!dock_.isFloating() && !other->isFloating() && !tabs.contains(other) &&
            window_.dockWidgetArea(other) == window_.dockWidgetArea(&dock_))
            other->hide();
}

bool LessonRoom::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Close)
        setWanted(false);
    return false;
}

} // namespace rootsig::ui
