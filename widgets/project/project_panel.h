#pragma once

#include "widgets/panels/panel.h"
#include "widgets/project/breakage_list.h"
#include "widgets/project/project_list.h"
#include "widgets/project/project_opener.h"
#include "widgets/project/project_scanner.h"

namespace rootsig::ui {

/// A folder or a pack: its signatures, the shaders under each, and their problems.
class ProjectPanel : public Panel {
    Q_OBJECT

public:
    explicit ProjectPanel(Workspace& workspace);

    /// An empty path closes the project.
    void open(const QString& path);
    /// The user has turned to another page, which the end of the scan must not take away.
    void stayInBackground() { showsFirstRow_ = false; }
    const BreakageList& breakage() const { return *breakage_; }
    const ProjectOpener& opener() const { return *opener_; }

signals:
    void closeRequested();
    /// What is selected has come to the front.
    void shown();
    /// The user wants to work on what is in front.
    void entered();

protected:
    void refresh() override {}
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setUpSearch();
    void setUpList();
    void showProject(const ProjectPtr& project);
    bool mayTakeTheFront() const;
    void showSummary();
    bool showCurrent();
    void enter();
    void showMenu(const QPoint& position);

    QString root_;
    /// Why there is no project to show.
    QString trouble_;
    /// When the scan ends.
    bool showsFirstRow_ = false;
    ProjectModel* model_ = new ProjectModel(this);
    BackgroundJob* job_ = new BackgroundJob;
    ProjectScanner* scanner_;
    ProjectOpener* opener_;
    QWidget* top_ = new QWidget;
    QLabel* title_ = elidingLabel();
    QLineEdit* search_ = new QLineEdit;
    ProjectList* list_ = new ProjectList(*model_);
    BreakageList* breakage_ = new BreakageList;
    QLabel* summary_ = plainLabel();
    /// Rows that an arrow key only passes over are not opened.
    QTimer rest_;
};

} // namespace rootsig::ui
