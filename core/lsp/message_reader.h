#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace rootsig::lsp {

/// Stands in a message for each byte that is not UTF-8, and takes one column as that byte does.
inline constexpr char strayByte = '\x7f';

/// Cuts a stream into messages, however it arrives.
class MessageReader {
public:
    void append(std::string_view bytes);

    /// Nothing until more arrives. A content is safe to parse as JSON, but need not be JSON. After a failure, reading
    /// goes on at the next header.
    std::optional<Result<std::string>> next();
    /// What was passed over after failures, up to the last header; of a long stretch, its start and its end.
    std::string takeLostText();

private:
    std::string_view rest() const { return std::string_view(bytes_).substr(taken_); }
    void passOver(size_t count);
    bool reachHeader();
    Result<std::string> loseTrack(size_t offset, std::string reason);

    std::string bytes_;
    size_t taken_ = 0;
    /// What is still to come of a content that is too long.
    uint64_t toSkip_ = 0;
    bool hasLostTrack_ = false;
    std::string lost_;
};

/// With its header.
std::string framed(std::string_view content);

} // namespace rootsig::lsp
