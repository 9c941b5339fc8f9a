#pragma once

#include "core/analysis/analysis.h"

namespace rootsig {

inline constexpr std::string_view settingsFileName = "rootsig-project.json";

/// What a project's settings file says.
struct ProjectSettings {
    std::string path;
    Options options;
    Diagnostics diagnostics;

    /// The given options, with these settings for what they leave open.
    Options beneath(Options given) const;
};

/// Reads each settings file once, for any number of threads.
class SettingsFinder {
public:
    /// From the file's folder or the nearest one above; null if there is none.
    const ProjectSettings* settingsFor(std::string_view file);
    /// The files that these paths and patterns stand for, each once. A plain path is kept even if there is no such
    /// file.
    std::vector<std::string> filesMatching(const std::vector<std::string>& patterns);

private:
    const ProjectSettings* settingsAbove(std::string_view absoluteFile);

    std::mutex mutex_;
    /// Null where there is no such file.
    std::map<std::string, std::unique_ptr<const ProjectSettings>> byPath_;
    std::map<std::string, const ProjectSettings*, std::less<>> byFolder_;
    std::map<std::string, std::vector<std::string>> byPattern_;
};

} // namespace rootsig
