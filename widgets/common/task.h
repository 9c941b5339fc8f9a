#pragma once

#include <cstdint>

class QWidget;

namespace rootsig::ui {

/// What a page is for. The window arranges its panels for the task of the page in front.
enum class Task : uint8_t {
    Signature,
    Blob,
    Welcome,
    Comparison,
    Lesson,
    /// A lesson in which the learner writes the calls.
    CallsLesson,
    // No page has these. The window takes them in place of a page's own.
    /// A document, while a folder or a pack is open.
    Project,
    /// Likewise a blob, whose page needs the whole height.
    ProjectBlob,
    /// A document, while the Draw panel is in front.
    Draw,
    /// There is no signature to fill the panels with.
    PageAlone,
    /// Likewise beside a project's list, or there is no room for more than the list and a blob.
    ProjectAlone,
};

/// `page` is the widget of a tab. Its task may change at any time.
void setTask(QWidget& page, Task task);
/// `Signature` unless the page has said otherwise.
Task taskOf(const QWidget& page);

} // namespace rootsig::ui
