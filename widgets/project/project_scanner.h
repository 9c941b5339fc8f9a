#pragma once

#include "core/project/project.h"
#include "widgets/common/background_job.h"
#include "widgets/document/disk_watcher.h"

namespace rootsig::ui {

/// Reads a folder or a pack in the background, and again when its files change, on disk or in a tab.
class ProjectScanner : public QObject {
    Q_OBJECT

public:
    /// `job` shows the progress, and is hidden while there is none worth showing.
    ProjectScanner(Workspace& workspace, BackgroundJob& job, QObject* parent);

    /// An empty path closes the project.
    void open(const QString& root);
    /// Reads everything, whether or not it seems to have changed.
    void scanAfresh();

signals:
    void scanned(const rootsig::ProjectPtr& project);
    void failed(const QString& reason);

private:
    struct Scan {
        Result<ProjectPtr> project;
        QSet<QString> watched = {};
    };

    void scanAfterPause();
    void scanWhenIdle();
    void scan(const ProjectPtr& earlier);
    void adopt(const Scan& scan);

    Workspace& workspace_;
    BackgroundJob& job_;
    QString root_;
    ProjectPtr project_;
    PathWatcher watcher_;
    QSet<QString> watched_;
    QTimer pause_;
    /// A scan that is over at once shows no progress.
    QTimer patience_;
    /// Something changed while the files were being read.
    bool isBehind_ = false;
};

} // namespace rootsig::ui
