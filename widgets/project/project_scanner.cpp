#include "widgets/project/project_scanner.h"

#include "widgets/common/qt_text.h"

#include <QDirIterator>
#include <QGuiApplication>

namespace rootsig::ui {
namespace {

/// Longer than the time between two keystrokes.
constexpr int pauseMs = 300;
constexpr int patienceMs = 700;

/// The system allows a user only so many watches. A file that is added or replaced shows in its folder.
QSet<QString> pathsToWatch(const Project& project) {
    constexpr qsizetype mostOfEachKind = 2048;
    QSet<QString> paths{qt(project.root)};
    for (QDirIterator below(qt(project.root), QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks,
                            QDirIterator::Subdirectories);
         below.hasNext() && paths.size() < mostOfEachKind;)
        paths << below.next();
    for (const std::string& path : project.filesToWatch(mostOfEachKind))
        paths << qt(path);
    return paths;
}

} // namespace

ProjectScanner::ProjectScanner(Workspace& workspace, BackgroundJob& job, QObject* parent)
    : QObject(parent), workspace_(workspace), job_(job) {
    pause_.setSingleShot(true);
    patience_.setSingleShot(true);
    job.setProgressFormat("%p%");
    job.hide();
    connect(&pause_, &QTimer::timeout, this, &ProjectScanner::scanWhenIdle);
    connect(&patience_, &QTimer::timeout, &job, &QWidget::show);
    connect(&watcher_, &PathWatcher::settled, this, [this] {
        // Before reading, so that no change falls between the two.
        watcher_.watch(watched_);
        scanWhenIdle();
    });
    connect(&workspace, &Workspace::aboutToRemove, this, [this](const Document* document) {
        if (document->isModified())
            scanAfterPause();
    });
    connect(&workspace, &Workspace::added, this, [this](const Document* document) {
        connect(&document->buffer(), &QTextDocument::contentsChange, this, &ProjectScanner::scanAfterPause);
        connect(document, &Document::saved, this, &ProjectScanner::scanAfterPause);
    });
    // Not every file of a huge folder is watched, and network drives may report nothing.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive)
            scanAfterPause();
    });
}

void ProjectScanner::open(const QString& root) {
    root_ = root;
    project_.reset();
    watched_.clear();
    watcher_.watch({});
    patience_.stop();
    job_.cancel();
    job_.hide();
    if (!root.isEmpty())
        scanAfresh();
}

void ProjectScanner::scanAfresh() {
    job_.show();
    scan({});
}

void ProjectScanner::scanAfterPause() {
    if (!root_.isEmpty())
        pause_.start(pauseMs);
}

/// Starting over on each change would never finish in a busy folder. A first scan that was cancelled stays so.
void ProjectScanner::scanWhenIdle() {
    if (job_.isRunning()) {
        isBehind_ = true;
    } else if (project_) {
        patience_.start(patienceMs);
        scan(project_);
    }
}

void ProjectScanner::scan(const ProjectPtr& earlier) {
    isBehind_ = false;
    std::vector<SourcePtr> unsaved;
    for (const Document* document : workspace_.documents())
        if (document->isModified() && !document->path().isEmpty())
            unsaved.push_back(makeSource(document->path().toStdString(), document->buffer().text()));
    job_.start<Scan>(
        [root = root_.toStdString(), earlier, unsaved](QPromise<Scan>& promise) {
            constexpr int steps = 1000;
            std::once_flag measured;
            Scan scan{scanProject(root, earlier, unsaved, [&](uint64_t done, uint64_t total) {
                if (total != 0) {
                    std::call_once(measured, [&] { promise.setProgressRange(0, steps); });
                    promise.setProgressValue(static_cast<int>(done * steps / total));
                }
                return !promise.isCanceled();
            })};
            if (scan.project)
                scan.watched = pathsToWatch(**scan.project);
            promise.addResult(std::move(scan));
        },
        [this](const Scan& scan) { adopt(scan); });
}

void ProjectScanner::adopt(const Scan& scan) {
    patience_.stop();
    job_.hide();
    if (!scan.project) {
        // It stays watched, since a clean build may bring the folder back.
        project_ = project_ ? std::make_shared<const Project>() : nullptr;
        emit failed(qt(scan.project.error()));
        return;
    }
    // What the scan brought to light was not watched meanwhile.
    if (std::exchange(watched_, scan.watched) != scan.watched) {
        watcher_.watch(watched_);
        isBehind_ = true;
    }
    if (std::exchange(project_, *scan.project) != *scan.project)
        emit scanned(project_);
    if (isBehind_)
        scanAfterPause();
}

} // namespace rootsig::ui
