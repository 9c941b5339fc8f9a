#include "core/base/paths.h"

#include <algorithm>

#ifdef _WIN32
#include <windows.h>
#endif

// MinGW's std::filesystem knows neither letter case nor \\server\share, whose first two slashes it folds into one.
// So on Windows the system does that work.

namespace rootsig {

namespace fs = std::filesystem;

std::string fromPath(const fs::path& path) {
    const std::u8string utf8 = path.u8string();
    std::string text(utf8.begin(), utf8.end());
    if constexpr (fs::path::preferred_separator == '\\')
        std::ranges::replace(text, '\\', '/');
    return text;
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
    const fs::path absolute = fs::absolute(toPath(path), error);
    return error ? std::string(path) : fromPath(absolute.lexically_normal());
}

std::string canonicalPath(std::string_view path) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(toPath(path), error);
    return error ? absolutePath(path) : absolutePath(fromPath(resolved));
}

#endif

bool isSameFile(std::string_view first, std::string_view second) {
    std::error_code error;
    return !first.empty() && !second.empty() && fs::equivalent(toPath(first), toPath(second), error);
}

} // namespace rootsig
