#pragma once

#include "widgets/learn/course.h"
#include "widgets/learn/text_page.h"
#include "widgets/panels/panel.h"

#include <QComboBox>
#include <QLabel>
#include <QStackedWidget>

namespace rootsig::ui {

/// The current lesson's text, task and hints, over its goals.
class LessonPanel : public Panel {
    Q_OBJECT

public:
    LessonPanel(Workspace& workspace, Course& course);

    /// For the menu; the panel's buttons do the same.
    QList<QAction*> commands() const { return {hint_, answer_, again_, previous_, next_}; }

signals:
    /// A hint or an answer was asked for, perhaps while the panel is out of sight.
    void revealed();

protected:
    void refresh() override;

private:
    QWidget* makeInvitation();
    QWidget* makeLesson();
    void showNewLesson();
    void enableCommands();
    void showMore();
    void listLessons();
    QString lessonHtml() const;
    QString goalsHtml() const;

    Course& course_;
    QAction* hint_ = new QAction(tr("&Hint"), this);
    QAction* answer_ = new QAction(tr("Show an &Answer"), this);
    QAction* again_ = new QAction(tr("&Start Again"), this);
    QAction* previous_ = new QAction(tr("&Previous Lesson"), this);
    QAction* next_ = new QAction(tr("&Next Lesson"), this);
    QStackedWidget* pages_ = new QStackedWidget;
    QComboBox* lessons_ = new QComboBox;
    TextPage* text_ = new TextPage("lesson text", tr("Lesson"));
    QLabel* goals_ = new QLabel;
    size_t hintsShown_ = 0;
    bool isAnswerShown_ = false;
};

} // namespace rootsig::ui
