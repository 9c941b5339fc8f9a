#include "widgets/learn/lesson_calls.h"

#include "widgets/draw/draw_view.h"
#include "widgets/editor/code_editor.h"

namespace rootsig::ui {

LessonCalls::LessonCalls(Workspace& workspace, Course& course, QWidget* window)
    : QDockWidget(tr("Your Calls"), window), workspace_(workspace), course_(course), view_(new DrawView("lesson")) {
    setObjectName("lesson calls dock");
    setFeatures(NoDockWidgetFeatures);
    toggleViewAction()->setVisible(false);
    setWidget(view_);
    hide();
    connect(view_, &DrawView::callsEdited, this, [this] { course_.setCalls(view_->calls().toStdString()); });
    connect(&course, &Course::changed, this, &LessonCalls::followCourse);
    connect(&course, &Course::opened, this, [this] {
        // Coming back to a lesson keeps its step and its undo history.
        if (view_->calls() != qt(course_.calls()))
            view_->setCalls(qt(course_.calls()));
    });
    connect(&course, &Course::restarted, this, [this] { view_->replaceCalls(qt(course_.lesson().start.calls)); });
}

void LessonCalls::focusCalls() {
    view_->editor().setFocus();
}

void LessonCalls::followCourse() {
    if (!course_.isInFront() || !course_.lesson().hasCalls())
        return;
    const Document& document = *workspace_.active();
    if (std::exchange(subject_, document.snapshot()) != document.snapshot())
        view_->setSubject(document.signature() ? document.signature()->model() : Signature(), course_.lesson().shaders);
}

} // namespace rootsig::ui
