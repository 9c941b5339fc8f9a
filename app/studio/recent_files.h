#pragma once

#include <QStringList>
#include <QTimer>

namespace rootsig::ui {

/// The files and folders used last, kept in the settings.
class RecentFiles {
public:
    RecentFiles();
    RecentFiles(const RecentFiles&) = delete;
    RecentFiles& operator=(const RecentFiles&) = delete;
    ~RecentFiles() { store(); }

    /// The latest first.
    QStringList paths() const;
    /// Writing the settings waits for the disk, so that is put off until the file has been shown.
    void note(const QString& path);
    void store();

private:
    QStringList unstored_;
    QTimer delay_;
};

} // namespace rootsig::ui
