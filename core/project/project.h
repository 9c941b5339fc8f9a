#pragma once

#include "core/analysis/breakage.h"
#include "core/project/project_rows.h"

namespace rootsig {

/// A folder or a pack at one moment. Never changed once made.
struct Project {
    /// Canonical.
    std::string root;
    /// The files as they are on disk, and with the unsaved edits. They share those that the edits leave alone.
    ProjectFiles saved = {};
    ProjectFiles edited = {};
    ProjectRows rows = {};
    /// Nothing unless a file that others read has unsaved edits.
    std::optional<Breakage> breakage = {};

    /// The files in which a change is likeliest to matter first: includes and settings, then the others.
    std::vector<std::string> filesToWatch(size_t most) const;
};

using ProjectPtr = std::shared_ptr<const Project>;

/// Told how much of how much is done: files of a folder, or bytes of a pack. It is called from several threads.
/// Returning false ends the scan, which then fails.
using ProjectProgress = std::function<bool(uint64_t done, uint64_t total)>;

/// Reads only what has changed since `earlier`, and gives that back if nothing has. `unsaved` stands in for files.
Result<ProjectPtr> scanProject(const std::string& root, const ProjectPtr& earlier = {},
                               const std::vector<SourcePtr>& unsaved = {}, const ProjectProgress& progress = {});

} // namespace rootsig
