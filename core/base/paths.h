#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rootsig {

inline std::filesystem::path toPath(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

inline std::string fromPath(const std::filesystem::path& path) {
    const std::u8string utf8 = path.generic_u8string();
    return {utf8.begin(), utf8.end()};
}

/// One name for a file however it was reached; the path itself if that cannot be found out.
inline std::string canonicalPath(std::string_view path) {
    std::error_code error;
    std::filesystem::path resolved = std::filesystem::absolute(toPath(path), error);
    if (!error)
        resolved = std::filesystem::weakly_canonical(resolved, error);
    return error ? std::string(path) : fromPath(resolved);
}

inline bool isSameFile(std::string_view first, std::string_view second) {
    std::error_code error;
    return !first.empty() && !second.empty() && std::filesystem::equivalent(toPath(first), toPath(second), error);
}

} // namespace rootsig
