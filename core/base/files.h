#pragma once

#include "core/base/result.h"

#include <cstdio>
#include <string_view>

/// Paths are UTF-8 strings throughout the core.
namespace rootsig {

Result<std::string> readFile(const std::string& path);
Result<std::string> readStream(std::FILE* stream);
Result<void> writeStream(std::FILE* stream, std::string_view bytes);

/// Waiting for the disk is for the user's own work; build outputs can be made again.
enum class Durability : bool { Cached, OnDisk };

/// Replaces the file in one step, so that a failure leaves the old one whole. Permissions and symbolic links stay.
Result<void> writeFile(const std::string& path, std::string_view bytes, Durability durability = Durability::Cached);

/// With its trailing separator; empty for a bare file name.
std::string_view folderOf(std::string_view path);
std::string_view fileNameOf(std::string_view path);
std::string_view stemOf(std::string_view path);
/// In lower case, without the dot.
std::string extensionOf(std::string_view path);

} // namespace rootsig
