#include "core/lsp/message_reader.h"
#include "core/lsp/server.h"
#include "tests/fuzz/exercise.h"

namespace {

using namespace rootsig;

std::vector<Result<std::string>> messagesOf(std::string_view bytes, size_t chunk) {
    std::vector<Result<std::string>> messages;
    lsp::MessageReader reader;
    for (size_t at = 0; at < bytes.size(); at += chunk) {
        reader.append(bytes.substr(at, chunk));
        while (std::optional<Result<std::string>> message = reader.next())
            messages.push_back(std::move(*message));
    }
    return messages;
}

} // namespace

/// The bytes as a stream, and then each of their lines as a message, since a mutation seldom keeps a length right.
void rootsig::fuzz::tryInput(const std::string& bytes) {
    require(messagesOf(bytes, bytes.size()) == messagesOf(bytes, 1 + bytes.size() % 23));
    std::string output;
    lsp::Server server({}, [&](std::string_view written) { output += written; });
    for (size_t begin = 0, end = 0; begin < bytes.size(); begin = end + 1) {
        end = std::min(bytes.find('\n', begin), bytes.size());
        server.receive(lsp::framed(Span{begin, end}.of(bytes)));
        while (server.work()) {
        }
    }
    for (const Result<std::string>& message : messagesOf(output, output.size()))
        require(message && message->find(R"("error":{"code":-32603)") == std::string::npos);
}
