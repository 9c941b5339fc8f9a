#include "widgets/learn/lesson_panel.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QPushButton>
#include <QScrollBar>

namespace rootsig::ui {
namespace {

QToolButton* buttonFor(QAction* action, const QString& text) {
    action->setIconText(text);
    if (!action->shortcut().isEmpty())
        action->setToolTip(
            QString("%1 (%2)").arg(action->toolTip(), action->shortcut().toString(QKeySequence::NativeText)));
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    return button;
}

} // namespace

LessonPanel::LessonPanel(Workspace& workspace, Course& course) : Panel(workspace), course_(course) {
    hint_->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_H);
    previous_->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
    next_->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_N);
    pages_->addWidget(makeInvitation());
    pages_->addWidget(makeLesson());
    columnIn(this)->addWidget(pages_);
    enableCommands();

    connect(hint_, &QAction::triggered, this, [this] {
        ++hintsShown_;
        showMore();
    });
    connect(answer_, &QAction::triggered, this, [this] {
        isAnswerShown_ = true;
        showMore();
    });
    connect(again_, &QAction::triggered, this, [this] {
        course_.startAgain();
        showNewLesson();
    });
    connect(previous_, &QAction::triggered, this, [this] { course_.goTo(course_.index() - 1); });
    connect(next_, &QAction::triggered, this, [this] { course_.goTo(course_.index() + 1); });
    connect(lessons_, &QComboBox::activated, this, [this](int index) { course_.goTo(static_cast<size_t>(index)); });
    connect(&course, &Course::opened, this, &LessonPanel::showNewLesson);
    connect(&course, &Course::changed, this, [this] {
        enableCommands();
        invalidate();
    });
}

QWidget* LessonPanel::makeInvitation() {
    QLabel* words = hintLabel(tr("Short lessons on the binding model, each in a tab of its own."));
    words->setAlignment(Qt::AlignCenter);
    auto* resume = new QPushButton(tr("Go to the Course"));
    connect(resume, &QPushButton::clicked, &course_, &Course::resume);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->addStretch();
    column->addWidget(words);
    column->addWidget(resume, 0, Qt::AlignCenter);
    column->addStretch();
    return page;
}

QWidget* LessonPanel::makeLesson() {
    nameControl(lessons_, "lessons", tr("Lessons"));
    lessons_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    lessons_->setMaxVisibleItems(20);
    goals_->setObjectName("goals");
    goals_->setTextFormat(Qt::RichText);
    goals_->setWordWrap(true);
    goals_->setMargin(6);
    // A teacher's many goals must not make the window taller than the screen.
    goals_->setMinimumSize(1, 1);
    auto* page = new QWidget;
    QVBoxLayout* column = columnIn(page);
    QHBoxLayout* top = rowOf({lessons_, buttonFor(previous_, tr("Previous")), buttonFor(next_, tr("Next"))});
    top->setStretchFactor(lessons_, 1);
    column->addLayout(top);
    column->addWidget(text_, 1);
    column->addWidget(goals_);
    column->addLayout(rowOf({buttonFor(hint_, tr("Hint")), buttonFor(answer_, tr("Show an Answer")), nullptr,
                             buttonFor(again_, tr("Start Again"))}));
    return page;
}

void LessonPanel::enableCommands() {
    const bool inFront = course_.isInFront();
    hint_->setEnabled(inFront && hintsShown_ < course_.lesson().hints.size());
    answer_->setEnabled(inFront && !isAnswerShown_ && !course_.lesson().answers.empty());
    again_->setEnabled(inFront);
    previous_->setEnabled(inFront && course_.index() > 0);
    next_->setEnabled(inFront && course_.index() + 1 < course_.lessons().size());
}

void LessonPanel::showNewLesson() {
    hintsShown_ = 0;
    isAnswerShown_ = false;
    enableCommands();
    invalidate();
    text_->verticalScrollBar()->setValue(0);
}

void LessonPanel::showMore() {
    enableCommands();
    emit revealed();
    refresh();
    text_->moveCursor(QTextCursor::End);
    text_->horizontalScrollBar()->setValue(0);
    text_->verticalScrollBar()->setValue(text_->verticalScrollBar()->maximum());
}

void LessonPanel::listLessons() {
    const auto count = static_cast<int>(course_.lessons().size());
    if (lessons_->count() != count) {
        lessons_->clear();
        lessons_->addItems(QStringList(count, QString()));
    }
    for (size_t index = 0; index < course_.lessons().size(); ++index)
        lessons_->setItemText(static_cast<int>(index),
                              QString("%1. %2%3")
                                  .arg(index + 1)
                                  .arg(qt(course_.lessons()[index].title), course_.isPassed(index) ? " ✓" : ""));
    lessons_->setCurrentIndex(static_cast<int>(course_.index()));
}

QString LessonPanel::lessonHtml() const {
    const Lesson& lesson = course_.lesson();
    QString html = "<h2>" + escaped(lesson.title) + "</h2>" + htmlOfMarkdown(lesson.text) + tr("<h3>Your task</h3>") +
                   htmlOfMarkdown(lesson.task);
    if (!lesson.shaderSource.empty())
        html += (lesson.shaders.size() == 1 ? tr("<h3>The shader</h3>") : tr("<h3>The shaders</h3>")) +
                htmlOfUnwrappedCode(qt(lesson.shaderSource));
    for (size_t hint = 0; hint < std::min(hintsShown_, lesson.hints.size()); ++hint)
        html +=
            tr("<h3>Hint %1 of %2</h3>").arg(hint + 1).arg(lesson.hints.size()) + htmlOfMarkdown(lesson.hints[hint]);
    if (isAnswerShown_ && !lesson.answers.empty()) {
        html += tr("<h3>One answer</h3>");
        for (const auto part : {&Attempt::signature, &Attempt::calls})
            if (const std::string& code = lesson.answers.front().*part; code != lesson.start.*part)
                html += htmlOfUnwrappedCode(qt(code));
    }
    return html;
}

QString LessonPanel::goalsHtml() const {
    const LessonProgress& progress = course_.progress();
    const auto met = std::ranges::count(progress.goals, true, &GoalState::met);
    QString html = tr("<b>Goals: %1 of %2 met</b>").arg(met).arg(progress.goals.size());
    if (progress.isComplete())
        html = next_->isEnabled() ? tr("<b>Lesson complete.</b> Press Next to go on.")
                                  : tr("<b>Lesson complete.</b> That was the last one.");
    html += "<table cellspacing=2>";
    // One shortfall at a time leaves room for the lesson, and gives away less.
    const auto firstUnmet = std::ranges::find(progress.goals, false, &GoalState::met);
    for (const GoalState& goal : progress.goals) {
        QString words = escaped(goal.text);
        if (&goal == std::to_address(firstUnmet))
            words += "<br><i>" +
                     (progress.explanation.empty() ? tr("Not yet: %1").arg(escaped(goal.shortfall))
                                                   : escaped(progress.explanation)) +
                     "</i>";
        const QColor markColor = goal.met ? successColor() : mutedColor();
        html += QString("<tr><td width=16 style='color: %1'><b>%2</b></td><td>%3</td></tr>")
                    .arg(markColor.name(), goal.met ? "✓" : "○", words);
    }
    return html + "</table>";
}

void LessonPanel::refresh() {
    pages_->setCurrentIndex(course_.isInFront() ? 1 : 0);
    if (!course_.isInFront())
        return;
    listLessons();
    text_->showHtml(lessonHtml());
    goals_->setText(goalsHtml());
}

} // namespace rootsig::ui
