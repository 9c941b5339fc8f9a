#pragma once

#include "app/studio/file_commands.h"

#include <QLockFile>

class QJsonObject;

namespace rootsig::ui {

/// Keeps the list of open files for the next start. Of several windows, only the first does.
class SavedTabs : public QObject {
    Q_OBJECT

public:
    SavedTabs(Workspace& workspace, EditorTabs& tabs, FileCommands& files, const QString& folder, QObject* parent);

    /// Opens what was open last time, as it is on disk, and keeps track from then on. Returns whether there was any.
    bool restore();

private:
    Document* restoreTab(const QJsonObject& tab);
    void follow();
    void store(bool isClosing);

    Workspace& workspace_;
    EditorTabs& tabs_;
    FileCommands& files_;
    QString path_;
    QLockFile lock_;
    QString openFolder_;
    QTimer timer_;
};

} // namespace rootsig::ui
