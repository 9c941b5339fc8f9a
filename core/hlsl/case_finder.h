#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

namespace rootsig {

/// Finds files for sources that were written on a system that ignores letter case. It lists each folder once, for
/// any number of threads.
class CaseFinder {
public:
    /// The regular file as the disk spells it.
    std::optional<std::filesystem::path> find(const std::filesystem::path& wanted);

private:
    /// By name in lower case.
    using Listing = std::map<std::string, std::filesystem::path>;

    const Listing& listingOf(const std::filesystem::path& folder);

    std::mutex mutex_;
    std::map<std::filesystem::path, Listing> listings_;
};

} // namespace rootsig
