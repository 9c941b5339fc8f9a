#include "core/lsp/server.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace rootsig::lsp {
namespace {

using Clock = std::chrono::steady_clock;

/// Not every editor watches files, and none watches includes outside its project.
constexpr std::chrono::seconds diskInterval{1};

/// What has arrived while the server was at work.
struct Inbox {
    std::mutex mutex;
    std::condition_variable arrival;
    std::string bytes;
    bool hasEnded = false;

    void fill(const std::function<std::string()>& read) {
        for (bool goesOn = true; goesOn; arrival.notify_one()) {
            const std::string more = read();
            goesOn = !more.empty();
            const std::scoped_lock lock(mutex);
            bytes += more;
            hasEnded = !goesOn;
        }
    }
};

} // namespace

bool serve(const Options& options, std::function<std::string()> read, Writer write) {
    const auto inbox = std::make_shared<Inbox>();
    std::thread([inbox, read = std::move(read)] { inbox->fill(read); }).detach();
    Server server(options, std::move(write));
    Clock::time_point nextCheck = Clock::now() + diskInterval;
    for (bool isBusy = false; !server.hasExited(); isBusy = server.work()) {
        std::unique_lock lock(inbox->mutex);
        if (!isBusy)
            inbox->arrival.wait_until(lock, nextCheck, [&] { return inbox->hasEnded || !inbox->bytes.empty(); });
        if (!isBusy && inbox->hasEnded && inbox->bytes.empty())
            break;
        const std::string bytes = std::exchange(inbox->bytes, {});
        lock.unlock();
        server.receive(bytes);
        if (Clock::now() >= nextCheck) {
            server.checkDisk();
            nextCheck = Clock::now() + diskInterval;
        }
    }
    return server.wasShutDown();
}

} // namespace rootsig::lsp
