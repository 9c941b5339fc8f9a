#pragma once

#include "core/analysis/folder_scan.h"
#include "widgets/common/background_job.h"
#include "widgets/common/controls.h"
#include "widgets/panels/breakage_list.h"
#include "widgets/panels/panel.h"

namespace rootsig::ui {

/// Every signature below a folder, with its problems.
class ProjectPanel : public Panel {
    Q_OBJECT

public:
    explicit ProjectPanel(Workspace& workspace);

    void openFolder(const QString& folder);
    const BreakageList& breakage() const { return *breakage_; }

protected:
    void refresh() override {}

private:
    /// What an item leads to.
    struct Target {
        QString file;
        Place place = {};
        Selection selection = {};
    };

    void scan();
    void showFiles(const std::vector<FileSummary>& files);
    /// Takes the signature as each of some files saw it.
    void addSignature(const std::vector<FileSummary>& row);
    QTreeWidgetItem* addItem(QTreeWidgetItem* parent, const QStringList& texts, const Target& target);
    void addProblem(QTreeWidgetItem* parent, const Diagnostic& problem, Target target);
    void goTo(const QTreeWidgetItem* item);
    void open(const Target& target);

    QString folder_;
    BackgroundJob* job_ = new BackgroundJob;
    QWidget* rescan_;
    ListView* list_;
    BreakageList* breakage_;
    std::vector<Target> targets_;
    /// Those under a signature, by place and rule.
    QSet<QString> listedProblems_;
    /// The macros that select among the branches of each file.
    QHash<QString, MacroNames> switches_;
};

} // namespace rootsig::ui
