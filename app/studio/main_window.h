#pragma once

#include "app/studio/docks.h"
#include "app/studio/edit_commands.h"
#include "app/studio/file_commands.h"
#include "widgets/document/disk_watcher.h"
#include "widgets/document/recovery.h"

namespace rootsig::ui {

class ProblemsPanel;

/// Wiring only: it puts the workspace, the panels and the commands together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Brings back the tabs and unsaved work of the last run, then opens the paths, or with nothing to show an example.
    void start(const QStringList& paths);

    Workspace& workspace() { return workspace_; }
    EditorTabs& tabs() { return *tabs_; }
    Docks& docks() { return docks_; }
    FileCommands& files() { return files_; }

    /// The problem that the user has picked in the list or gone to, while they are still on it.
    std::optional<Diagnostic> chosenProblem();
    void showProblemMenu(const Diagnostic& problem, const QPoint& position);

    enum class Menu : uint8_t { File, Edit, Insert, Tools, View, Learn, Help };
    QMenu& menu(Menu which) const { return *menus_[static_cast<size_t>(which)]; }

signals:
    void started();
    /// `start` was given no path and restored no work.
    void startedEmpty();
    /// A context menu is about to be shown, and features may add to it.
    void elementMenuOpening(QMenu& menu);
    void problemMenuOpening(QMenu& menu, const rootsig::Diagnostic& problem);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPanels();
    void addMenus();
    void fillViewMenu();
    void addToolBar();
    void addStatusBar();
    void addThemeMenu(QMenu& menu);
    void showTextMenu(EditorPage& page, const QPoint& position);
    void offerRecovery();

    Workspace workspace_{this};
    EditorTabs* tabs_ = new EditorTabs(workspace_);
    Docks docks_{*this};
    FileCommands files_{workspace_, *tabs_};
    EditCommands edits_{workspace_, *tabs_};
    DiskWatcher watcher_{workspace_};
    Recovery recovery_;
    ProblemsPanel* problems_ = nullptr;
    std::vector<QMenu*> menus_;
};

/// Names the application, which decides where its settings live, and applies the chosen theme.
void setUpApplication();

} // namespace rootsig::ui
