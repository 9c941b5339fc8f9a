#pragma once

#include <cstdint>

class QWidget;

namespace rootsig::ui {

/// What a page is for. The window arranges its panels for the task of the page in front.
enum class Task : uint8_t {
    Signature,
    Blob,
    /// A folder or a pack.
    Project,
    Welcome,
    Comparison,
    Lesson,
    /// A lesson in which the learner writes the calls.
    CallsLesson,
    /// Stepping through a draw. No page has this task: a signature's page takes it while Draw is in sight.
    Draw,
    /// No page has this task either: a blob or a project takes it while it has nothing to fill the panels with.
    PageAlone,
};

/// `page` is the widget of a tab. Its task may change at any time.
void setTask(QWidget& page, Task task);
/// `Signature` unless the page has said otherwise.
Task taskOf(const QWidget& page);

} // namespace rootsig::ui
