#pragma once

#include "widgets/document/workspace.h"

#include <QFileSystemWatcher>

namespace rootsig::ui {

/// Says when any of some files or folders has changed, and been left alone for a moment.
class PathWatcher : public QObject {
    Q_OBJECT

public:
    explicit PathWatcher(QObject* parent = nullptr);

    /// In place of those watched so far. They need not exist.
    void watch(const QSet<QString>& wanted);

signals:
    /// Call `watch` again: a file that was replaced is no longer watched.
    void settled();

private:
    QFileSystemWatcher watcher_;
    QTimer settle_;
};

/// Follows what other programs do to the open files and to the active one's includes.
class DiskWatcher : public QObject {
    Q_OBJECT

public:
    explicit DiskWatcher(Workspace& workspace);

signals:
    /// The file changed under unsaved edits.
    void conflict(rootsig::ui::Document* document);
    void vanished(rootsig::ui::Document* document);

private:
    void watchCurrentFiles();
    void catchUp();

    Workspace& workspace_;
    PathWatcher watcher_;
    QSet<QString> wanted_;
    QSet<const Document*> missing_;
};

} // namespace rootsig::ui
