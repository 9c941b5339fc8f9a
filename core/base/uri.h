#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rootsig {

inline constexpr bool systemHasDrives = std::filesystem::path::preferred_separator == '\\';

/// A `file:` URI, or for a relative path a relative reference.
std::string uriOf(std::string_view nativePath);

/// Nothing for another scheme. Editors spell a drive in several ways, which all give "C:/".
std::optional<std::string> pathOfUri(std::string_view uri, bool hasDrives = systemHasDrives);

} // namespace rootsig
