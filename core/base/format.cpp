#define FMT_HEADER_ONLY
#include <fmt/format.h>

#include "core/base/format.h"
#include "core/base/strings.h"

namespace rootsig {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments) {
    return fmt::vformat(pattern, arguments);
}

std::string counted(uint64_t count, std::string_view noun) {
    return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        if (&part != parts.data())
            text += separator;
        text += part;
    }
    return text;
}

std::string listed(const std::vector<std::string>& parts, std::string_view conjunction) {
    if (parts.size() < 2)
        return joined(parts, "");
    return formatted("{} {} {}", joined({parts.begin(), parts.end() - 1}, ", "), conjunction, parts.back());
}

std::string inQuotes(std::string_view text) {
    constexpr size_t longest = 80;
    return formatted("'{}{}'", printable(text.substr(0, longest)), text.size() > longest ? "..." : "");
}

} // namespace rootsig
