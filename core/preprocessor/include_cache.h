#pragma once

#include "core/base/result.h"
#include "core/preprocessor/case_finder.h"
#include "core/preprocessor/scanned_file.h"

#include <map>
#include <shared_mutex>
#include <typeindex>
#include <unordered_map>

namespace rootsig {

/// Text that stands in for files on disk, by canonical path.
using Overlays = std::map<std::string, SourcePtr>;

/// Finds, reads and scans each included file once, for any number of threads. It never notices changes on disk.
class IncludeCache {
public:
    explicit IncludeCache(Overlays overlays = {}) : overlays_(std::move(overlays)) {}

    /// Null if the folder has no such file, whatever the letter case and the kind of slashes.
    Result<const ScannedFile*> find(std::string_view folder, std::string_view name);
    /// Scans text that is no file, such as predefined macros.
    const ScannedFile& scanText(const std::string& name, const std::string& text);

    /// The one `Work` of this cache, in which a reader keeps what it has made of the includes. It does its own locking.
    template <typename Work>
    Work& shared() {
        const std::unique_lock lock(mutex_);
        std::shared_ptr<void>& work = work_[typeid(Work)];
        if (!work)
            work = std::make_shared<Work>();
        return *static_cast<Work*>(work.get());
    }

    const Overlays& overlays() const { return overlays_; }

private:
    Result<const ScannedFile*> load(const FoundFile& file);

    Overlays overlays_;
    CaseFinder files_;
    std::shared_mutex mutex_;
    std::unordered_map<std::string, Result<const ScannedFile*>> byRequest_;
    std::unordered_map<std::string, std::unique_ptr<ScannedFile>> byIdentity_;
    std::unordered_map<std::string, std::unique_ptr<ScannedFile>> byText_;
    std::map<std::type_index, std::shared_ptr<void>> work_;
};

} // namespace rootsig
