#include "core/shader/shader_folder.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/binary/c_array.h"

#include <algorithm>
#include <fstream>

namespace rootsig {
namespace {

constexpr size_t batchSize = 1024;

/// Looks at the start only, as a folder of assets may hold huge files. What cannot be opened is worth reporting.
bool mayHoldBlob(const std::string& path) {
    constexpr std::string_view headers[]{"h", "hpp", "inc", "inl", "c", "cpp"};
    if (std::ranges::find(headers, extensionOf(path)) != std::end(headers))
        return true;
    std::ifstream file(toPath(path), std::ios::binary);
    std::string start(containerMagic.size(), '\0');
    return !file || (file.read(start.data(), static_cast<std::streamsize>(start.size())) && start == containerMagic);
}

bool visitFile(const std::string& path, const Options& options, const BlobVisitor& visit) {
    if (!mayHoldBlob(path))
        return true;
    Result<std::string> bytes = readFile(path);
    if (!bytes)
        return visit(failure(formatted("cannot read {}: {}", path, bytes.error())));
    Result<Input> input = makeInput(path, std::move(*bytes));
    Diagnostics ignored;
    if (!input ||
        (!input->file->content().starts_with(containerMagic) && findContainerArrays(input->file, ignored).empty()))
        return true;
    return visit(analyse(std::move(*input), options));
}

} // namespace

Result<void> forEachBlobFile(const std::string& folder, const Options& options, const BlobVisitor& visit) {
    namespace fs = std::filesystem;
    std::error_code error;
    fs::recursive_directory_iterator entry(toPath(folder), error);
    const auto hasMore = [&] { return !error && entry != fs::recursive_directory_iterator(); };
    while (hasMore()) {
        std::vector<std::string> batch;
        for (; hasMore() && batch.size() < batchSize; entry.increment(error)) {
            std::string path = fromPath(entry->path());
            std::error_code unreadable;
            if (fileNameOf(path).starts_with('.'))
                entry.disable_recursion_pending();
            else if (entry->is_regular_file(unreadable))
                batch.push_back(std::move(path));
        }
        std::ranges::sort(batch);
        for (const std::string& path : batch)
            if (!visitFile(path, options, visit))
                return {};
    }
    if (error)
        return failure(formatted("cannot read {}: {}", folder, error.message()));
    return {};
}

} // namespace rootsig
