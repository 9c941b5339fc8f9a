#include "core/hlsl/include_cache.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/base/strings.h"

namespace rootsig {
namespace {

namespace fs = std::filesystem;

/// The path as the disk spells it, for sources written on a system that ignores letter case.
std::optional<fs::path> matchIgnoringCase(const fs::path& wanted) {
    std::error_code error;
    fs::path found;
    for (const fs::path& part : wanted) {
        fs::path next = found / part;
        if (!fs::exists(next, error)) {
            next.clear();
            for (fs::directory_iterator entry(found.empty() ? "." : found, error);
                 !error && entry != fs::directory_iterator(); entry.increment(error)) {
                const fs::path candidate = found / entry->path().filename();
                if (equalsIgnoringCase(fromPath(candidate.filename()), fromPath(part)) &&
                    (next.empty() || candidate < next))
                    next = candidate;
            }
            if (next.empty())
                return std::nullopt;
        }
        found = std::move(next);
    }
    return fs::is_regular_file(found, error) ? std::optional(found) : std::nullopt;
}

} // namespace

Result<const ScannedFile*> IncludeCache::find(std::string_view folder, std::string_view name) {
    std::string request = std::string(folder) + '\0' + std::string(name);
    {
        const std::shared_lock lock(mutex_);
        if (const auto known = byRequest_.find(request); known != byRequest_.end())
            return known->second;
    }
    std::string relative(name);
    std::ranges::replace(relative, '\\', '/');
    const fs::path wanted = toPath(folder) / toPath(relative);
    std::error_code error;
    const std::optional<fs::path> found = fs::is_regular_file(wanted, error) ? wanted : matchIgnoringCase(wanted);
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
