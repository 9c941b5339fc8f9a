#pragma once

#include "core/ide/line_index.h"
#include "core/ide/open_files.h"

// Not the ordered kind, whose objects take quadratic time to read.
#include <nlohmann/json.hpp>

/// What the handlers of messages share. Only this folder's own files include it, since JSON is slow to compile.
namespace rootsig::lsp {

using Json = nlohmann::json;

enum class ErrorCode : int32_t {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    InternalError = -32603,
    ServerNotInitialized = -32002,
    RequestCancelled = -32800,
    RequestFailed = -32803,
};

/// Thrown by a handler, and sent in place of its result.
struct Refusal : std::runtime_error {
    Refusal(ErrorCode errorCode, const std::string& reason) : std::runtime_error(reason), code(errorCode) {}

    ErrorCode code;
};

/// In the order of `ColumnUnit`.
inline constexpr std::array<std::string_view, 3> unitNames{"utf-8", "utf-16", "utf-32"};

/// What the client has said that it can do.
struct Abilities {
    ColumnUnit unit = ColumnUnit::Utf16;
    bool resolvesEdits = false;
    bool takesVersionedEdits = false;
    bool confirmsEdits = false;
    bool showsMarkdown = false;
    bool takesSnippets = false;
    bool nestsSymbols = false;
    bool followsAnalyses = false;
};

struct Document {
    /// As the client spells it.
    std::string uri;
    InputKind language = InputKind::Source;
    int64_t version = 0;
    /// The client's text starts with a byte order mark.
    bool hasMark = false;
    uint64_t publishedRevision = 0;
    /// The parameters of the last diagnostics that were sent.
    std::string published = {};
};

struct Session {
    std::function<void(std::string_view bytes)> write;
    Abilities abilities = {};
    /// By path, as in `files`.
    std::map<std::string, Document> documents = {};
    OpenFiles files = {};

    void send(const Json& message) const;
    void notify(std::string_view method, Json params) const;
    /// In a message that the user sees.
    void warn(const std::string& text) const;
};

/// Bytes that are not UTF-8, as in some file names, become U+FFFD.
std::string textOf(const Json& json);

/// The member that the names lead to; null if there is none.
const Json& memberOf(const Json& json, std::initializer_list<const char*> names);

/// Of the `textDocument` in a message's parameters. A URI that is no file's serves as its path.
std::string documentPathOf(const Json& params);

LinePosition linePositionOf(const Json& position);
Span spanOf(const Json& range, LineIndex& lines);
size_t offsetOf(const Json& position, LineIndex& lines);

/// Turns places into the client's URIs and positions.
class Locator {
public:
    explicit Locator(const Session& session) : session_(session) {}

    /// Null for a file that is not open.
    const Document* documentOf(const SourcePtr& file) { return entryOf(file).document; }
    std::string uriOf(const SourcePtr& file);
    LineIndex& linesOf(const SourcePtr& file) { return entryOf(file).lines; }

    Json positionOf(const SourcePtr& file, size_t offset);
    Json rangeOf(const Place& place);
    /// Null for a place in no text file, such as a define of the settings.
    Json locationOf(const Place& place);

private:
    struct Entry {
        const Document* document;
        LineIndex lines;
    };

    Entry& entryOf(const SourcePtr& file);

    const Session& session_;
    std::map<SourcePtr, Entry> entries_;
};

} // namespace rootsig::lsp
