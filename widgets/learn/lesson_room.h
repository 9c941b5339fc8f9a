#pragma once

#include <QDockWidget>
#include <QMainWindow>

namespace rootsig::ui {

/// Gives the lesson's dock its whole side of the window for a while, and then puts the user's layout back.
class LessonRoom : public QObject {
public:
    /// Calls take the place of all other docks, and most of the text's.
    enum class Need : uint8_t { Nothing, Text, TextAndCalls };

    LessonRoom(QMainWindow& window, QDockWidget& dock, QDockWidget& calls);

    void provide(Need need);

protected:
    /// The layout that is stored on closing must be the user's own.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showCalls();

    QMainWindow& window_;
    QDockWidget& dock_;
    QDockWidget& calls_;
    Need need_ = Need::Nothing;
    /// Empty unless room has been made.
    QByteArray usersLayout_;
};

} // namespace rootsig::ui
