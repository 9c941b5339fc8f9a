#include "core/base/uri.h"

#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/base/strings.h"

namespace rootsig {
namespace {

bool startsWithDrive(std::string_view path) {
    return path.size() > 2 && path[1] == ':' && path[2] == '/';
}

std::string unescaped(std::string_view text) {
    std::string bytes;
    for (size_t at = 0; at < text.size(); ++at) {
        const std::optional<uint64_t> code =
            text[at] == '%' && at + 2 < text.size() ? parseUnsigned(text.substr(at + 1, 2), 16) : std::nullopt;
        bytes += code ? static_cast<char>(*code) : text[at];
        at += code ? 2 : 0;
    }
    return bytes;
}

} // namespace

std::string uriOf(std::string_view nativePath) {
    const std::string path = fromPath(toPath(nativePath));
    const bool hasDrive = startsWithDrive(path);
    std::string uri;
    if (hasDrive)
        uri = formatted("file:///{}", path.substr(0, 2));
    else if (path.starts_with('/'))
        uri = path.starts_with("//") ? "file:" : "file://";
    for (const char c : path.substr(hasDrive ? 2 : 0)) {
        if (isWordCharacter(c) || c == '/' || c == '.' || c == '-' || c == '~')
            uri += c;
        else
            uri += formatted("%{:02X}", static_cast<uint8_t>(c));
    }
    return uri;
}

std::optional<std::string> pathOfUri(std::string_view uri, bool hasDrives) {
    constexpr std::string_view scheme = "file:", thisMachine = "//localhost/";
    if (!equalsIgnoringCase(uri.substr(0, scheme.size()), scheme))
        return std::nullopt;
    std::string path = unescaped(uri.substr(scheme.size()));
    if (hasDrives)
        std::ranges::replace(path, '\\', '/');
    if (!path.starts_with('/') || path.find('\0') != std::string::npos)
        return std::nullopt;
    if (path.starts_with("///"))
        path.erase(0, 2);
    else if (path.starts_with(thisMachine))
        path.erase(0, thisMachine.size() - 1);
    if (const size_t name = path.find_first_not_of('/');
        hasDrives && name != std::string::npos && startsWithDrive(std::string_view(path).substr(name))) {
        path.erase(0, name);
        path.front() = static_cast<char>(std::toupper(static_cast<uint8_t>(path.front())));
    }
    return path;
}

} // namespace rootsig
