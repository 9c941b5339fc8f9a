#pragma once

#include "widgets/document/workspace.h"

/// What every export goes through, so that it is never stale and never replaces a file that is in use.
namespace rootsig::ui {

/// Brings the active document up to date with the disk, the other tabs and its shaders, without waiting for a watcher.
void refreshForOutput(Workspace& workspace);

/// `path`, or a name beside it if that file is in use.
QString proposeOutput(const Workspace& workspace, const QString& path);

/// Refuses a file that is in use: one that a tab shows, includes, takes settings from or is checked against.
Result<void> checkOutput(const Workspace& workspace, const QString& path);
/// Saves the bytes unless `checkOutput` refuses.
Result<void> writeOutput(const Workspace& workspace, const QString& path, std::string_view bytes);

} // namespace rootsig::ui
