#pragma once

#include "core/analysis/folder_scan.h"
#include "widgets/common/background_job.h"
#include "widgets/common/controls.h"
#include "widgets/panels/panel.h"

namespace rootsig::ui {

/// Every signature below a folder, with its problems.
class ProjectPanel : public Panel {
    Q_OBJECT

public:
    explicit ProjectPanel(Workspace& workspace);

    void openFolder(const QString& folder);

protected:
    void refresh() override {}

private:
    void scan();
    void showFiles(const std::vector<FileSummary>& files);
    QTreeWidgetItem* addItem(QTreeWidgetItem* parent, const QStringList& texts, const QString& file,
                             const Place& place);
    void addProblems(QTreeWidgetItem* parent, const QString& file, const std::vector<Diagnostic>& problems);
    void goTo(const QTreeWidgetItem* item);

    QString folder_;
    BackgroundJob* job_ = new BackgroundJob;
    QWidget* rescan_;
    ListView* list_;
    /// What each item leads to: a file to open, and a place to show.
    std::vector<std::pair<QString, Place>> targets_;
};

} // namespace rootsig::ui
