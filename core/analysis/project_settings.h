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

private:
    std::shared_ptr<const ProjectSettings> settingsIn(const std::string& absoluteFolder);

    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const ProjectSettings>, std::less<>> byFolder_;
};

} // namespace rootsig
