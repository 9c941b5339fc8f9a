#include "core/hlsl/case_finder.h"

#include "core/base/paths.h"
#include "core/base/strings.h"

namespace rootsig {

namespace fs = std::filesystem;

const CaseFinder::Listing& CaseFinder::listingOf(const fs::path& folder) {
    const std::scoped_lock lock(mutex_);
    const auto [known, isNew] = listings_.try_emplace(folder);
    if (!isNew)
        return known->second;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const fs::path name = entry->path().filename();
        // Among twins, the choice must not depend on the order of the listing.
        fs::path& chosen = known->second[lowercased(fromPath(name))];
        if (chosen.empty() || name < chosen)
            chosen = name;
    }
    return known->second;
}

std::optional<fs::path> CaseFinder::find(const fs::path& wanted) {
    std::error_code error;
    if (fs::is_regular_file(wanted, error))
        return wanted;
    fs::path found = wanted.root_path();
    for (const fs::path& part : wanted.relative_path()) {
        if (fs::exists(found / part, error)) {
            found /= part;
            continue;
        }
        const Listing& listing = listingOf(found);
        const auto match = listing.find(lowercased(fromPath(part)));
        if (match == listing.end())
            return std::nullopt;
        found /= match->second;
    }
    return fs::is_regular_file(found, error) ? std::optional(found) : std::nullopt;
}

} // namespace rootsig
