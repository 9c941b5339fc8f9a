#include "core/base/folders.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"

namespace rootsig {

Result<void> forEachFileBelow(const std::string& folder, const std::function<bool(std::string path)>& visit) {
    namespace fs = std::filesystem;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(toPath(folder), error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        std::string path = fromPath(entry->path());
        std::error_code unreadable;
        if (fileNameOf(path).starts_with('.'))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file(unreadable) && !visit(std::move(path)))
            break;
    }
    if (error)
        return failure(formatted("cannot read {}: {}", folder, error.message()));
    return {};
}

} // namespace rootsig
