#include "app/studio/features.h"

#include "app/studio/main_window.h"
#include "widgets/common/dialogs.h"
#include "widgets/learn/explain_panel.h"
#include "widgets/learn/lesson_calls.h"
#include "widgets/learn/lesson_panel.h"
#include "widgets/learn/rules_panel.h"
#include "widgets/learn/welcome_page.h"
#include "widgets/pictures/layout_panel.h"
#include "widgets/pictures/registers_panel.h"
#include "widgets/pictures/trace_panel.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QPointer>
#include <QSettings>

namespace rootsig::ui {
namespace {

using Menu = MainWindow::Menu;

class Learning : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Learning)

public:
    explicit Learning(MainWindow& window)
        : QObject(&window), window_(window), workspace_(window.workspace()), docks_(window.docks()),
          course_(new Course(workspace_, this)) {
        addPictures();
        addExplanations();
        addCourse();
        addWelcome();
    }

private:
    template <typename PanelType>
    PanelType* addPicture(const QString& id, const QString& title) {
        auto* panel = docks_.add(new PanelType(workspace_), id, title, Corner::UpperRight);
        window_.files().exportMenu()->addAction(tr("%1 Picture (SVG or PNG)…").arg(title), panel,
                                                &PicturePanel::exportPicture);
        connect(&panel->view(), &SceneView::activated, this, [this] { docks_.raise(explain_, true); });
        return panel;
    }

    void addPictures() {
        window_.files().exportMenu()->addSeparator();
        addPicture<LayoutPanel>("layout", tr("Layout"));
        addPicture<RegistersPanel>("registers", tr("Registers"));
        trace_ = addPicture<TracePanel>("trace", tr("Trace"));
    }

    void addExplanations() {
        explain_ = docks_.add(new ExplainPanel(workspace_), "explain", tr("Explain"), Corner::UpperRight);
        rules_ = docks_.add(new RulesPanel(workspace_), "rules", tr("Rules"), Corner::UpperRight, false);
        connect(explain_, &ExplainPanel::ruleRequested, this, &Learning::showRule);
        QMenu& help = window_.menu(Menu::Help);
        help.addAction(tr("&Explain This"), Qt::Key_F1, this, &Learning::explainFocus);
        help.addAction(tr("&Rule Index"), Qt::SHIFT | Qt::Key_F1, this, [this] { docks_.raise(rules_, true); });
        connect(&window_, &MainWindow::problemMenuOpening, this, [this](QMenu& menu, const Diagnostic& problem) {
            menu.addAction(tr("Explain the Rule %1").arg(qt(specOf(problem.rule).id)), this,
                           [this, rule = problem.rule] { showRule(rule); });
        });
        connect(&window_, &MainWindow::elementMenuOpening, this, [this](QMenu& menu) {
            if (!workspace_.selection())
                return;
            menu.addAction(tr("Explain"), this, [this] { docks_.raise(explain_); });
            menu.addAction(tr("Trace"), this, [this] {
                trace_->followSelection();
                docks_.raise(trace_);
            });
            menu.addSeparator();
        });
    }

    void showRule(Rule rule) {
        docks_.raise(rules_);
        rules_->showRule(rule);
    }

    /// That of the problem under the text cursor, or of the current row in a list that has a column of rule ids.
    std::optional<Rule> ruleInFocus() const {
        if (const EditorPage* page = window_.tabs().currentPage(); page && page->editor().hasFocus()) {
            page->document().flush();
            const auto problems = page->editor().problemsAtCursor();
            return problems.empty() ? std::nullopt : std::optional(problems.front()->rule);
        }
        const auto* list = qobject_cast<QTreeWidget*>(QApplication::focusWidget());
        for (const QTreeWidgetItem* item = list ? list->currentItem() : nullptr; item; item = item->parent())
            for (int column = 1; column < list->columnCount(); ++column)
                if (const Result<Rule> rule = findRule(item->text(column).toStdString()))
                    return *rule;
        return std::nullopt;
    }

    void explainFocus() {
        if (const std::optional<Rule> rule = ruleInFocus())
            showRule(*rule);
        else
            docks_.raise(explain_);
    }

    /// A lesson's document that is saved becomes an ordinary one.
    void declareLessonTask() {
        QWidget* page = course_->isInFront() ? window_.tabs().pageOf(workspace_.active()) : nullptr;
        if (lessonPage_ && lessonPage_ != page)
            setTask(*lessonPage_, Task::Signature);
        lessonPage_ = page;
        if (page)
            setTask(*page, course_->lesson().hasCalls() ? Task::CallsLesson : Task::Lesson);
    }

    void addCourse() {
        // On the left, so that the pictures stay in sight beside it.
        auto* panel =
            docks_.add(new LessonPanel(workspace_, *course_), "lesson", tr("Lesson"), Corner::UpperLeft, false);
        auto* calls = new LessonCalls(workspace_, *course_, &window_);
        docks_.addUnlisted(calls, "lesson calls", Corner::Bottom);
        connect(course_, &Course::changed, this, &Learning::declareLessonTask);
        connect(panel, &LessonPanel::revealed, this, [this, panel] { docks_.raise(panel); });
        connect(course_, &Course::opened, this, [this, panel, calls] {
            docks_.raise(panel);
            if (course_->lesson().hasCalls())
                calls->focusCalls();
            else
                window_.tabs().currentPage()->setFocus();
        });
        QMenu& learn = window_.menu(Menu::Learn);
        learn.addAction(tr("&Course"), Qt::CTRL | Qt::Key_L, course_, &Course::resume);
        learn.addAction(tr("&Built-in Course"), course_, &Course::resumeBuiltIn);
        learn.addAction(tr("&Open a Folder of Lessons…"), this, &Learning::openLessons);
        learn.addSeparator();
        learn.addActions(panel->commands());
    }

    void openLessons() {
        constexpr const char* folderKey = "courses/lastFolder";
        constexpr qsizetype mostErrors = 8;
        const QString path = QFileDialog::getExistingDirectory(&window_, tr("Open a Folder of Lessons"),
                                                               QSettings().value(folderKey).toString());
        if (path.isEmpty())
            return;
        QSettings().setValue(folderKey, path);
        LessonFolder folder = readLessonFolder(path);
        if (!folder.errors.isEmpty())
            complain(&window_, tr("Some lesson files have mistakes. Those that can be read are opened."),
                     tr("What is wrong:\n") + folder.errors.mid(0, mostErrors).join('\n') +
                         (folder.errors.size() > mostErrors ? "\n…" : ""));
        else if (folder.lessons.empty())
            complain(&window_, tr("That folder has no lessons."),
                     tr("A lesson is a text file whose name ends in .%1.").arg(qt(lessonExtension)));
        if (!folder.lessons.empty())
            course_->start(std::move(folder));
    }

    void addWelcome() {
        window_.menu(Menu::Help).addAction(tr("&Welcome Page"), this, &Learning::showWelcome);
        connect(&window_, &MainWindow::startedEmpty, this, &Learning::showWelcome);
    }

    void showWelcome() {
        if (!welcome_) {
            welcome_ = new WelcomePage(&FileCommands::recentFiles);
            window_.tabs().addTab(welcome_, tr("Welcome"));
            connect(welcome_, &WelcomePage::courseRequested, course_, &Course::resumeBuiltIn);
            connect(welcome_, &WelcomePage::exampleChosen, this,
                    [this](const Example& example) { workspace_.add(example.document()); });
            connect(welcome_, &WelcomePage::openRequested, this, [this] { window_.files().chooseFiles(); });
            connect(welcome_, &WelcomePage::folderRequested, &window_.files(), &FileCommands::chooseFolder);
            connect(welcome_, &WelcomePage::fileChosen, this,
                    [this](const QString& path) { window_.files().open(path); });
            connect(welcome_, &WelcomePage::inspectRequested, this, [this] {
                for (const QString& path :
                     QFileDialog::getOpenFileNames(&window_, tr("Inspect a Shader"), {},
                                                   tr("Compiled shaders (*.cso *.dxil *.dxbc *.bin);;All files (*)")))
                    window_.files().open(path);
            });
        }
        window_.tabs().setCurrentWidget(welcome_);
        welcome_->setFocus();
    }

    MainWindow& window_;
    Workspace& workspace_;
    Docks& docks_;
    Course* course_;
    TracePanel* trace_ = nullptr;
    ExplainPanel* explain_ = nullptr;
    RulesPanel* rules_ = nullptr;
    QPointer<WelcomePage> welcome_;
    QPointer<QWidget> lessonPage_;
};

} // namespace

void addLearning(MainWindow& window) {
    new Learning(window);
}

} // namespace rootsig::ui
