#pragma once

#include <QDockWidget>
#include <QMainWindow>

namespace rootsig::ui {

/// Gives the lesson's dock its whole side of the window for a while, and then puts the user's layout back.
class LessonRoom : public QObject {
public:
    LessonRoom(QMainWindow& window, QDockWidget& dock);

    void setWanted(bool wanted);

protected:
    /// The layout that is stored on closing must be the user's own.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QMainWindow& window_;
    QDockWidget& dock_;
    /// Empty unless room has been made.
    QByteArray usersLayout_;
};

} // namespace rootsig::ui
