#pragma once

#include <functional>
#include <memory>
#include <string>

namespace rootsig {
struct Options;
}

/// The Language Server Protocol, 3.17. It decides nothing about signatures.
namespace rootsig::lsp {

using Writer = std::function<void(std::string_view bytes)>;

/// Has no thread and no clock of its own.
class Server {
public:
    /// The options come before the client's settings and the project's.
    Server(const Options& options, Writer write);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// Only queues the messages, so that one may cancel another.
    void receive(std::string_view bytes);
    /// Handles one message, or with none waiting brings one document's diagnostics up to date. So a burst of changes
    /// costs one analysis. Returns whether there was anything to do.
    bool work();
    void checkDisk();

    bool hasExited() const;
    bool wasShutDown() const;

private:
    class State;

    std::unique_ptr<State> state_;
};

/// Serves until the client exits or its stream ends, and returns whether it shut the server down first. `read` waits
/// for more bytes, and gives none at the end. It is called on a thread that may outlive this call.
bool serve(const Options& options, std::function<std::string()> read, Writer write);

} // namespace rootsig::lsp
