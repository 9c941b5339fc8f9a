#pragma once

#include "core/lessons/lesson.h"
#include "widgets/common/qt_text.h"
#include "widgets/document/workspace.h"

namespace rootsig::ui {

struct LessonFolder {
    QString path;
    std::vector<Lesson> lessons = {};
    /// One for each file that was refused: "name:line: what is wrong".
    QStringList errors = {};
};

LessonFolder readLessonFolder(const QString& path);
LessonFolder builtInLessons();

/// The lessons being taken, the document that the learner works in, and the progress, which the settings keep.
class Course : public QObject {
    Q_OBJECT

public:
    Course(Workspace& workspace, QObject* parent);

    /// Goes to the lesson where the learner left this folder, which must have lessons.
    void start(LessonFolder folder);
    /// Brings the current lesson to the front; before any, starts the course that was taken last.
    void resume();
    /// Leaves a teacher's course if need be.
    void resumeBuiltIn();
    /// Replaces the lesson's document with that of another, as the learner left it.
    void goTo(size_t index);
    /// One undo step.
    void startAgain();
    void setCalls(std::string calls);

    const std::vector<Lesson>& lessons() const { return folder_.lessons; }
    size_t index() const { return index_; }
    const Lesson& lesson() const { return lessons()[index_]; }
    bool isInFront() const { return document_ && workspace_.active() == document_; }
    /// Whether its goals have ever been met.
    bool isPassed(size_t index) const { return passed_.contains(qt(lessons()[index].id)); }
    /// The learner's, in a lesson that has calls.
    const std::string& calls() const { return calls_; }
    const LessonProgress& progress() const { return progress_; }

signals:
    void changed();
    /// The learner asked for a lesson, and it is in front.
    void opened();
    /// The signature is the start's again, and so should the calls be.
    void restarted();

private:
    QString settingsKey(const QString& name) const;
    QString attemptKey(const QString& part) const { return settingsKey(part + '/' + qt(lesson().id)); }
    /// The id that a lesson has now, if only its number has changed.
    QString presentIdOf(const QString& stored) const;
    void followRenumbering() const;
    void openDocument();
    void judge();
    void saveAttempt();
    /// Lets go of the document, and returns it.
    Document* release();

    Workspace& workspace_;
    LessonFolder folder_;
    size_t index_ = 0;
    QStringList passed_;
    Document* document_ = nullptr;
    std::string calls_;
    LessonProgress progress_;
    QTimer saver_;
};

} // namespace rootsig::ui
