#pragma once

#include "widgets/learn/course.h"

#include <QDockWidget>

namespace rootsig::ui {

class DrawView;

/// The dock in which the learner writes a lesson's calls and steps through them.
class LessonCalls : public QDockWidget {
    Q_OBJECT

public:
    LessonCalls(Workspace& workspace, Course& course, QWidget* window);

    void focusCalls();

private:
    void followCourse();

    Workspace& workspace_;
    Course& course_;
    DrawView* view_;
    /// What the view runs the calls against.
    SnapshotPtr subject_;
};

} // namespace rootsig::ui
