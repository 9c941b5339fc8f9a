#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rootsig {

inline std::filesystem::path toPath(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

/// With forward slashes.
std::string fromPath(const std::filesystem::path& path);

/// Without "." and "..", but with its symbolic links; the path itself if that cannot be found out.
std::string absolutePath(std::string_view path);

/// One name for a file however it was reached; its absolute path if that cannot be found out.
std::string canonicalPath(std::string_view path);

bool isSameFile(std::string_view first, std::string_view second);

} // namespace rootsig
