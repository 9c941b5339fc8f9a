#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rootsig {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments);

/// fmt::format, compiled once: distributions ship no static fmt, and `rootsig` links statically.
template <typename... Arguments>
std::string formatted(fmt::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
    return formatArguments(pattern, fmt::make_format_args(arguments...));
}

/// "1 DWORD", "2 DWORDs".
std::string counted(uint64_t count, std::string_view noun);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// "a, b or c", given "or".
std::string listed(const std::vector<std::string>& parts, std::string_view conjunction);

/// Input text as a message shows it: in quotes, cut short, and printable.
std::string inQuotes(std::string_view text);

} // namespace rootsig
