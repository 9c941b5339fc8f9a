#include "app/studio/recent_files.h"

#include <QSettings>

namespace rootsig::ui {
namespace {

constexpr const char* recentKey = "recentFiles";

} // namespace

RecentFiles::RecentFiles() {
    constexpr int delayMs = 200;
    delay_.setInterval(delayMs);
    delay_.setSingleShot(true);
    delay_.callOnTimeout([this] { store(); });
}

QStringList RecentFiles::paths() const {
    constexpr qsizetype mostKept = 12;
    QStringList paths = unstored_ + QSettings().value(recentKey).toStringList();
    paths.removeDuplicates();
    return paths.mid(0, mostKept);
}

void RecentFiles::note(const QString& path) {
    unstored_.prepend(path);
    delay_.start();
}

void RecentFiles::store() {
    if (!unstored_.isEmpty())
        QSettings().setValue(recentKey, paths());
    unstored_.clear();
}

} // namespace rootsig::ui
