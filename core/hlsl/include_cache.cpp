#include "core/hlsl/include_cache.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/paths.h"

#include <algorithm>

namespace rootsig {

Result<const ScannedFile*> IncludeCache::find(std::string_view folder, std::string_view name) {
    std::string request = std::string(folder) + '\0' + std::string(name);
    {
        const std::shared_lock lock(mutex_);
        if (const auto known = byRequest_.find(request); known != byRequest_.end())
            return known->second;
    }
    std::string relative(name);
    std::ranges::replace(relative, '\\', '/');
    const std::optional<std::filesystem::path> found = files_.find(toPath(folder) / toPath(relative));
    const std::unique_lock lock(mutex_);
    return byRequest_.try_emplace(std::move(request), found ? load(fromPath(*found)) : nullptr).first->second;
}

Result<const ScannedFile*> IncludeCache::load(const std::string& path) {
    const std::string canonical = canonicalPath(path);
    std::unique_ptr<ScannedFile>& scanned = byPath_[canonical];
    if (scanned)
        return scanned.get();
    if (const auto overlay = overlays_.find(canonical); overlay != overlays_.end()) {
        scanned = std::make_unique<ScannedFile>(overlay->second);
        return scanned.get();
    }
    Result<DecodedText> decoded = readFile(path).and_then(decodeText);
    if (!decoded)
        return failure(decoded.error());
    // Messages show the short form, unless a symbolic link makes it another file.
    const std::string tidy = fromPath(toPath(path).lexically_normal());
    scanned = std::make_unique<ScannedFile>(
        makeSource(tidy == path || canonicalPath(tidy) == canonical ? tidy : path, std::move(decoded->text)));
    return scanned.get();
}

const ScannedFile& IncludeCache::scanText(const std::string& name, const std::string& text) {
    const std::unique_lock lock(mutex_);
    std::unique_ptr<ScannedFile>& scanned = byText_[text];
    if (!scanned)
        scanned = std::make_unique<ScannedFile>(makeSource(name, text));
    return *scanned;
}

} // namespace rootsig
