#pragma once

#include "widgets/document/workspace.h"

#include <QFileSystemWatcher>

namespace rootsig::ui {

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
    QFileSystemWatcher watcher_;
    QTimer settle_;
    QSet<QString> wanted_;
    QSet<const Document*> missing_;
};

} // namespace rootsig::ui
