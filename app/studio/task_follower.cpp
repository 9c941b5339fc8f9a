#include "app/studio/features.h"

#include "app/studio/main_window.h"
#include "widgets/common/controls.h"

#include <QCoreApplication>
#include <QEvent>
#include <QPointer>

namespace rootsig::ui {
namespace {

/// Works out the user's task from what is in front, and has the docks arranged for it.
class TaskFollower : public QObject {
    Q_DECLARE_TR_FUNCTIONS(TaskFollower)

public:
    explicit TaskFollower(MainWindow& window)
        : QObject(&window.tabs()), window_(window), tabs_(window.tabs()), docks_(window.docks()) {
        // Otherwise the largest page, in whichever tab, would count for every arrangement.
        tabs_.setMinimumSize(200, 104);
        tabs_.installEventFilter(this);
        connect(&tabs_, &QTabWidget::currentChanged, this, [this] {
            isProjectNew_ = false;
            if (QWidget* page = tabs_.currentWidget())
                page->installEventFilter(this);
            followSoon();
        });
        connect(&window.files(), &FileCommands::folderOpened, this, [this](const QString& path) {
            hasProject_ = isProjectNew_ = !path.isEmpty();
            followSoon();
        });
        connect(&window.workspace(), &Workspace::changed, this, [this] {
            if (pageTask() != pageTask_)
                followSoon();
        });
        connect(&window, &MainWindow::started, this, &TaskFollower::followSoon);
        connect(&docks_, &Docks::sightChanged, this, [this] {
            if (Docks::isInFront(drawDock()) != (docks_.task() == Task::Draw))
                followSoon();
        });
        connect(&docks_, &Docks::refitted, this, [this] {
            if (docks_.task() == Task::Draw)
                Docks::bringForward(drawDock());
            if (hasProject_)
                followSoon();
        });
        connect(&docks_, &Docks::aboutToRaise, this, &TaskFollower::follow);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::DynamicPropertyChange)
            followSoon();
        if (event->type() == QEvent::Paint && watched == &tabs_ && tabs_.count() == 0)
            paintPlaceholder(&tabs_, hasProject_ ? tr("Select a signature or a shader in the list to see it here.")
                                                 : tr("Drop a file or a folder here, or open one with Ctrl+O.\n"
                                                      "Ctrl+N starts a signature, and Ctrl+L the course."));
        return false;
    }

private:
    /// One action may pass through several pages, as when a tab takes the place of another.
    void followSoon() {
        if (!std::exchange(isDue_, true))
            QMetaObject::invokeMethod(this, &TaskFollower::follow, Qt::QueuedConnection);
    }

    Task pageTask() const {
        const QWidget* page = tabs_.currentWidget();
        const Task own = page ? taskOf(*page) : Task::PageAlone;
        const bool isDocument = own == Task::Signature || own == Task::Blob;
        const FoundSignature* found = window_.workspace().signature();
        // The panels help to start a signature in a text, but have nothing to say of a blob without one.
        const bool fillsPanels = own == Task::Blob ? found && !found->model().elements.empty()
                                                   : isDocument && window_.workspace().active() != nullptr;
        if (hasProject_ && own == Task::Blob)
            return fillsPanels && !docks_.isNarrow() ? Task::ProjectBlob : Task::ProjectAlone;
        if (hasProject_ && (isDocument || isProjectNew_ || own == Task::Welcome || !page))
            return fillsPanels ? Task::Project : Task::ProjectAlone;
        return isDocument && !fillsPanels ? Task::PageAlone : own;
    }

    void follow() {
        if (!std::exchange(isDue_, false) || !window_.isVisible())
            return;
        if (const Task task = pageTask(); task != pageTask_)
            turnTo(task);
        else if (docks_.task() == Task::Draw && !Docks::isInFront(drawDock()))
            leaveDraw();
        // Calls and their picture need more width than the panels that share their corner.
        if (QList{Task::Signature, Task::Blob, Task::Project, Task::ProjectBlob}.contains(docks_.task()) &&
            Docks::isInFront(drawDock()) && !drawDock().isFloating() &&
            window_.dockWidgetArea(&drawDock()) == Qt::RightDockWidgetArea) {
            const QPointer<QWidget> focus =
                drawDock().isAncestorOf(window_.focusWidget()) ? window_.focusWidget() : nullptr;
            docks_.arrangeFor(Task::Draw);
            Docks::bringForward(drawDock());
            if (focus)
                focus->setFocus();
        }
    }

    void turnTo(Task task) {
        const auto showsProject = [](Task each) {
            return QList{Task::Project, Task::ProjectBlob, Task::ProjectAlone}.contains(each);
        };
        QDockWidget& list = docks_.dock("folder");
        const bool staysInProject = showsProject(docks_.task()) && showsProject(task) && Docks::isInFront(list);
        const int width = list.width();
        QPlainTextEdit* text = tabs_.currentPage() ? &tabs_.currentPage()->editor() : nullptr;
        const bool showsCursor = text && text->viewport()->rect().intersects(text->cursorRect());
        pageTask_ = task;
        docks_.arrangeFor(task);
        // The list must not jump while the user walks through it.
        if (staysInProject && Docks::isInFront(list))
            window_.resizeDocks({&list}, {width}, Qt::Horizontal);
        if (showsCursor)
            text->ensureCursorVisible();
    }

    /// The user has closed Draw, or chosen another of its tabs.
    void leaveDraw() {
        const QList<QDockWidget*> tabs = window_.tabifiedDockWidgets(&drawDock());
        const auto chosen = std::ranges::find_if(tabs, [](const QDockWidget* tab) { return Docks::isInFront(*tab); });
        const bool isClosed = drawDock().isHidden();
        const QPointer<QWidget> focus = window_.focusWidget();
        docks_.arrangeFor(pageTask_);
        if (chosen != tabs.end())
            Docks::bringForward(**chosen);
        if (isClosed || Docks::isInFront(drawDock()))
            drawDock().hide();
        if (focus && focus->isVisible())
            focus->setFocus();
    }

    QDockWidget& drawDock() const { return docks_.dock("draw"); }

    MainWindow& window_;
    EditorTabs& tabs_;
    Docks& docks_;
    /// What the docks are arranged for, but for Draw.
    Task pageTask_ = Task::Signature;
    bool hasProject_ = false;
    /// A project that has just been opened shows beside any page.
    bool isProjectNew_ = false;
    bool isDue_ = false;
};

} // namespace

void followTasks(MainWindow& window) {
    new TaskFollower(window);
}

} // namespace rootsig::ui
