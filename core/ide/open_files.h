#pragma once

#include "core/ide/snapshot.h"

#include <filesystem>
#include <set>

namespace rootsig {

/// The files that are open in the user's own editor. Each is analysed when it is asked for, with the unsaved text of
/// the others, and the work on includes is kept from one keystroke to the next.
class OpenFiles {
public:
    /// They come before the project's settings.
    void setOptions(Options options);

    /// Opens or changes a file. `language` is what the editor takes it for, which counts where its name says nothing.
    void setText(const std::string& path, std::string text, InputKind language);
    void close(const std::string& path);

    /// Looks at the times and sizes of the files that were read, or looked for in vain.
    void checkDisk();
    /// Has everything read afresh.
    void forgetDisk();

    const SourcePtr& textOf(const std::string& path) const { return files_.at(path).text; }
    /// It grows whenever the file's analysis may have changed. That of the file last edited is the greatest.
    uint64_t revisionOf(const std::string& path) const { return files_.at(path).revision; }
    /// The path under which a file is open, however this one reaches it.
    std::optional<std::string> openPathOf(const std::string& path) const;

    SnapshotPtr snapshotOf(const std::string& path);
    /// With the calls that set its included signatures too, which an edit or a search must reach.
    SnapshotPtr withAllCallers(SnapshotPtr snapshot);
    /// Those of the other open files, and of the files that hold twins.
    std::vector<SnapshotPtr> snapshotsBeside(const Snapshot& snapshot);

private:
    using Time = std::filesystem::file_time_type;
    using Stamp = std::pair<Time, uintmax_t>;

    struct Dependency {
        /// Its canonical path.
        std::string identity;
        /// Nothing if it may have changed since it was read.
        std::optional<Stamp> stamp;
    };

    struct File {
        std::string identity;
        SourcePtr text = {};
        InputKind language = InputKind::Source;
        uint64_t revision = 0;
        /// Null until it is asked for.
        SnapshotPtr snapshot = {};
        std::map<std::string, Dependency> dependencies = {};

        bool reads(const File& other) const;
    };

    static Stamp stampOf(const std::string& path);
    void invalidate(File& file);
    void invalidateReadersOf(const File& file);
    void renewCaches();
    Options cachedOptions() const;
    void noteDependencies(File& file);

    std::map<std::string, File> files_;
    uint64_t revision_ = 0;
    Options options_;
    /// Null once the disk has changed.
    std::shared_ptr<IncludeCache> includes_;
    std::shared_ptr<SettingsFinder> settings_;
    Time cachedSince_;
    /// The files that have been opened, edited or closed since.
    std::set<std::string> outdated_;
};

} // namespace rootsig
