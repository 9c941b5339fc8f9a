#include "widgets/common/task.h"

#include <QVariant>
#include <QWidget>

namespace rootsig::ui {
namespace {

/// A dynamic property, so that a change sends the page an event.
constexpr const char* taskProperty = "task";

} // namespace

void setTask(QWidget& page, Task task) {
    page.setProperty(taskProperty, static_cast<int>(task));
}

Task taskOf(const QWidget& page) {
    return static_cast<Task>(page.property(taskProperty).toInt());
}

} // namespace rootsig::ui
