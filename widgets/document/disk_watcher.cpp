#include "widgets/document/disk_watcher.h"

#include "widgets/common/qt_text.h"
#include "widgets/document/document_files.h"

#include <QFileInfo>

namespace rootsig::ui {

PathWatcher::PathWatcher(QObject* parent) : QObject(parent) {
    // Editors save in several steps; wait for the last.
    constexpr int settleMs = 120;
    settle_.setSingleShot(true);
    settle_.setInterval(settleMs);
    connect(&settle_, &QTimer::timeout, this, &PathWatcher::settled);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settle_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settle_, qOverload<>(&QTimer::start));
}

void PathWatcher::watch(const QSet<QString>& wanted) {
    // Folders too: a file that is replaced, or that comes back, shows only there.
    QSet<QString> paths;
    for (const QString& path : wanted) {
        if (QFileInfo::exists(path))
            paths << path;
        QFileInfo folder(QFileInfo(path).absolutePath());
        while (!folder.exists() && folder.absolutePath() != folder.absoluteFilePath())
            folder = QFileInfo(folder.absolutePath());
        paths << folder.absoluteFilePath();
    }
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty())
        watcher_.removePaths(old);
    if (!paths.isEmpty())
        watcher_.addPaths(paths.values());
}

DiskWatcher::DiskWatcher(Workspace& workspace) : workspace_(workspace) {
    connect(&watcher_, &PathWatcher::settled, this, &DiskWatcher::catchUp);
    connect(&workspace, &Workspace::changed, this, &DiskWatcher::watchCurrentFiles);
    connect(&workspace, &Workspace::aboutToRemove, this,
            [this](const Document* document) { missing_.remove(document); });
}

void DiskWatcher::watchCurrentFiles() {
    QSet<QString> files;
    for (const Document* document : workspace_.documents())
        if (!document->path().isEmpty())
            files << document->path();
    if (const Document* active = workspace_.active())
        for (const SourcePtr& include : active->snapshot()->analysis.includes)
            files << qt(include->path());
    if (files == wanted_)
        return;
    wanted_ = files;
    watcher_.watch(files);
}

void DiskWatcher::catchUp() {
    for (Document* document : workspace_.documents()) {
        if (document->path().isEmpty())
            continue;
        const Result<std::optional<std::string>> bytes = changedOnDisk(*document);
        if (!bytes && !missing_.contains(document)) {
            missing_ << document;
            // The text here may be the only copy left.
            document->buffer().setModified(true);
            emit vanished(document);
        } else if (bytes) {
            missing_.remove(document);
            if (*bytes && (document->isModified() || !reloadDocument(*document)))
                emit conflict(document);
        }
    }
    wanted_.clear();
    workspace_.refreshIncludes();
    watchCurrentFiles();
}

} // namespace rootsig::ui
