#include "core/lsp/message_reader.h"

#include "core/base/encoding.h"
#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/strings.h"

#include <utility>

namespace rootsig::lsp {
namespace {

constexpr std::string_view lengthField = "content-length:";
constexpr size_t escapeSize = 6;

bool isSurrogateAt(std::string_view text, size_t at, uint64_t first) {
    if (at + escapeSize > text.size() || text.substr(at, 2) != "\\u")
        return false;
    const uint64_t unit = parseUnsigned(text.substr(at + 2, 4), 16).value_or(0);
    return unit >= first && unit < first + 0x400;
}

/// The parser refuses stray bytes and half a surrogate pair, and one change lost would put the text out of step for
/// good. Returns the position of the closing quote.
size_t mendString(std::string& json, size_t at) {
    constexpr uint64_t high = 0xd800, low = 0xdc00;
    while (at < json.size() && json[at] != '"') {
        if ((json[at] & 0x80) != 0) {
            const size_t size = validCharacterSize(std::string_view(json).substr(at));
            json[at] = size == 0 ? strayByte : json[at];
            at += std::max<size_t>(size, 1);
        } else if (json[at] != '\\') {
            ++at;
        } else if (isSurrogateAt(json, at, high) && isSurrogateAt(json, at + escapeSize, low)) {
            at += 2 * escapeSize;
        } else {
            if (isSurrogateAt(json, at, high) || isSurrogateAt(json, at, low))
                json.replace(at, escapeSize, "\\ufffd");
            at += 2;
        }
    }
    return at;
}

Result<std::string> madeSafe(std::string json) {
    size_t depth = 0, values = 0;
    for (size_t at = 0; at < json.size(); ++at) {
        const char c = json[at];
        if (c == '"')
            at = mendString(json, at + 1);
        depth += c == '[' || c == '{' ? 1 : 0;
        depth -= (c == ']' || c == '}') && depth > 0 ? 1 : 0;
        values += c == '[' || c == '{' || c == ',' ? 1 : 0;
        if (depth > limits::messageNesting || values > limits::jsonValues)
            return failure(formatted("the message passes the limit of {} levels or {} values", limits::messageNesting,
                                     limits::jsonValues));
    }
    return json;
}

bool isHeaderField(std::string_view line) {
    const size_t end = skipWhile(line, 0, [](char c) { return isWordCharacter(c) || c == '-'; });
    return end > 0 && line.substr(end).starts_with(':');
}

} // namespace

void MessageReader::append(std::string_view bytes) {
    bytes_.erase(0, std::exchange(taken_, 0));
    bytes_.append(bytes);
}

void MessageReader::passOver(size_t count) {
    constexpr size_t keptAtEachEnd = 8192;
    lost_ += rest().substr(0, count);
    taken_ += count;
    if (lost_.size() > 2 * keptAtEachEnd)
        lost_.erase(keptAtEachEnd, lost_.size() - 2 * keptAtEachEnd);
}

std::string MessageReader::takeLostText() {
    return toSkip_ == 0 && !hasLostTrack_ ? std::exchange(lost_, {}) : std::string();
}

Result<std::string> MessageReader::loseTrack(size_t offset, std::string reason) {
    passOver(offset + 1);
    hasLostTrack_ = true;
    return failure(std::move(reason));
}

bool MessageReader::reachHeader() {
    const auto skipped = static_cast<size_t>(std::min<uint64_t>(toSkip_, rest().size()));
    passOver(skipped);
    toSkip_ -= skipped;
    if (hasLostTrack_) {
        const std::string_view text = rest();
        const auto field = std::ranges::search(text, lengthField, {}, toLower);
        hasLostTrack_ = field.empty();
        passOver(hasLostTrack_ ? text.size() - std::min(text.size(), lengthField.size())
                               : static_cast<size_t>(field.begin() - text.begin()));
    }
    taken_ += skipWhile(rest(), 0, isSpace);
    return toSkip_ == 0 && !hasLostTrack_;
}

std::optional<Result<std::string>> MessageReader::next() {
    if (!reachHeader())
        return std::nullopt;
    const std::string_view header = rest().substr(0, limits::messageHeaderBytes);
    std::optional<uint64_t> length;
    size_t start = 0;
    for (bool hasEnded = false; !hasEnded;) {
        const size_t end = header.find('\n', start);
        if (end == std::string_view::npos && header.size() < limits::messageHeaderBytes)
            return std::nullopt;
        if (end == std::string_view::npos)
            return loseTrack(std::min(start, header.size() - 1),
                             formatted("the header is longer than the limit of {} bytes", limits::messageHeaderBytes));
        const std::string_view line = trimmed(header.substr(start, end - start));
        const bool givesLength = equalsIgnoringCase(line.substr(0, lengthField.size()), lengthField);
        if (givesLength)
            length = parseUnsigned(trimmed(line.substr(lengthField.size())));
        hasEnded = line.empty();
        if (!hasEnded && (!isHeaderField(line) || (givesLength && !length)))
            return loseTrack(start, formatted("{} is no header field", inQuotes(line)));
        start = end + 1;
    }
    if (!length)
        return loseTrack(start - 1, "the header has no Content-Length");
    if (*length > limits::fileBytes) {
        taken_ += start;
        toSkip_ = *length;
        return failure(formatted("the message is longer than the limit of {} MiB", limits::fileBytes >> 20));
    }
    if (rest().size() < start + *length)
        return std::nullopt;
    taken_ += start;
    const auto size = static_cast<size_t>(*length);
    Result<std::string> content = madeSafe(std::string(rest().substr(0, size)));
    if (content)
        taken_ += size;
    else
        passOver(size);
    return content;
}

std::string framed(std::string_view content) {
    return formatted("Content-Length: {}\r\n\r\n{}", content.size(), content);
}

} // namespace rootsig::lsp
