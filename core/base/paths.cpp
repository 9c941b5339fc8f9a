#include "core/base/paths.h"

#include "core/base/strings.h"

#include <algorithm>
#include <vector>

#ifdef _WIN32
#include <windows.h>
#endif

// MinGW's std::filesystem knows neither letter case nor \\server\share, whose first two slashes it folds into one.
// So on Windows the system does that work.

namespace rootsig {

namespace fs = std::filesystem;

namespace {

std::string withForwardSlashes(std::string path) {
    if constexpr (fs::path::preferred_separator == '\\')
        std::ranges::replace(path, '\\', '/');
    return path;
}

} // namespace

std::string fromPath(const fs::path& path) {
    const std::u8string utf8 = path.u8string();
    return withForwardSlashes({utf8.begin(), utf8.end()});
}

// An fs::path allocates for each of its parts, which costs more than reading a small include. So these two make one
// only when there is something for it to do.

std::string pathIn(std::string_view folder, std::string_view name) {
    if (folder.empty())
        return withForwardSlashes(std::string(name));
    if (name.starts_with('/') || name.find_first_of(":\\") != std::string_view::npos)
        return fromPath(toPath(folder) / toPath(name));
    std::string path = withForwardSlashes(std::string(folder));
    path.append(path.ends_with('/') ? "" : "/").append(name);
    return path;
}

std::string normalPath(std::string path) {
    if (path.find("./") == std::string::npos && path.find("//") == std::string::npos && !path.ends_with('.'))
        return path;
    return fromPath(toPath(path).lexically_normal());
}

#ifdef _WIN32

std::string absolutePath(std::string_view path) {
    const fs::path given = toPath(path);
    std::wstring name(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
    name.resize(GetFullPathNameW(given.c_str(), static_cast<DWORD>(name.size()), name.data(), nullptr));
    return name.empty() ? std::string(path) : fromPath(name);
}

std::string canonicalPath(std::string_view path) {
    const HANDLE file = CreateFileW(toPath(path).c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return absolutePath(path);
    std::wstring name(GetFinalPathNameByHandleW(file, nullptr, 0, 0), L'\0');
    name.resize(GetFinalPathNameByHandleW(file, name.data(), static_cast<DWORD>(name.size()), 0));
    CloseHandle(file);
    const std::string found = fromPath(name);
    constexpr std::string_view share = "//?/UNC/", drive = "//?/";
    if (found.starts_with(share))
        return "//" + found.substr(share.size());
    return found.starts_with(drive) ? found.substr(drive.size()) : absolutePath(path);
}

#else

std::string absolutePath(std::string_view path) {
    std::error_code error;
    const std::string current = path.starts_with('/') ? "" : fs::current_path(error).native();
    return error || path.empty() ? std::string(path) : normalPath(pathIn(current, path));
}

std::string canonicalPath(std::string_view path) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(toPath(path), error);
    return error ? absolutePath(path) : absolutePath(fromPath(resolved));
}

#endif

std::optional<std::string> identityOfFile(const std::string& path) {
    return isRegularFile(path) ? std::optional(canonicalPath(path)) : std::nullopt;
}

bool isRegularFile(const std::string& path) {
    std::error_code error;
    return fs::is_regular_file(toPath(path), error);
}

bool matchesPattern(std::string_view path, std::string_view pattern) {
    // A pattern mostly starts with a long folder.
    while (!pattern.empty() && !path.empty() && pattern.front() != '*' &&
           toLower(pattern.front()) == toLower(path.front())) {
        pattern.remove_prefix(1);
        path.remove_prefix(1);
    }
    // For each length of the path, whether the pattern so far matches that much.
    std::vector<bool> matched(path.size() + 1);
    matched[0] = true;
    while (!pattern.empty()) {
        const bool anyFolders = pattern.starts_with("**/");
        std::vector<bool> next(matched.size());
        bool started = false;
        for (size_t length = 0; length < next.size(); ++length) {
            const char last = length == 0 ? '\0' : path[length - 1];
            if (anyFolders)
                next[length] = matched[length] || (started && last == '/');
            else if (pattern.front() == '*')
                next[length] = matched[length] || (length > 0 && next[length - 1] && last != '/');
            else
                next[length] = length > 0 && matched[length - 1] && toLower(last) == toLower(pattern.front());
            started = started || matched[length];
        }
        matched = std::move(next);
        pattern.remove_prefix(anyFolders ? 3 : 1);
    }
    return matched.back();
}

bool isSameFile(std::string_view first, std::string_view second) {
    std::error_code error;
    return !first.empty() && !second.empty() && fs::equivalent(toPath(first), toPath(second), error);
}

} // namespace rootsig
