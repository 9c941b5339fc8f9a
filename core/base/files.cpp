#include "core/base/files.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/paths.h"
#include "core/base/strings.h"

#include <array>
#include <cerrno>
#include <chrono>
#include <memory>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace rootsig {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

File openFile(const std::string& path, const char* mode) {
    File file(std::fopen(path.c_str(), mode));
    // Whole files go through in large blocks, so a stdio buffer would only add a copy and a system call.
    if (file)
        static_cast<void>(std::setvbuf(file.get(), nullptr, _IONBF, 0));
    return file;
}

tl::unexpected<std::string> systemFailure() {
    return failure(std::generic_category().message(errno));
}

bool syncToDisk(std::FILE* file) {
#ifdef _WIN32
    return _commit(_fileno(file)) == 0;
#else
    return fsync(fileno(file)) == 0;
#endif
}

Result<void> writeAndClose(File file, std::string_view bytes, Durability durability = Durability::Cached) {
    if (!file || !writeStream(file.get(), bytes) || (durability == Durability::OnDisk && !syncToDisk(file.get())) ||
        std::fclose(file.release()) != 0)
        return systemFailure();
    return {};
}

size_t nameStart(std::string_view path) {
    return path.find_last_of("/\\") + 1;
}

} // namespace

Result<std::string> readStream(std::FILE* stream) {
    std::string bytes;
    std::array<char, 16384> block; // NOLINT(*-member-init): zeroing would touch pages that small files never use
    for (size_t count = block.size(); count == block.size();) {
        count = std::fread(block.data(), 1, block.size(), stream);
        if (std::ferror(stream) != 0)
            return systemFailure();
        if (bytes.size() + count > limits::fileBytes)
            return failure(formatted("the file is larger than the limit of {} MiB", limits::fileBytes >> 20));
        bytes.append(block.data(), count);
    }
    return bytes;
}

Result<std::string> readFile(const std::string& path) {
    const File file = openFile(path, "rb");
    if (!file)
        return systemFailure();
    return readStream(file.get());
}

Result<void> writeStream(std::FILE* stream, std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size() || std::fflush(stream) != 0)
        return systemFailure();
    return {};
}

Result<void> writeFile(const std::string& path, std::string_view bytes, Durability durability) {
    std::error_code error;
    const fs::file_status old = fs::status(toPath(path), error);
    const bool replaces = fs::exists(old);
    // Devices and pipes cannot be replaced, only written.
    if (replaces && !fs::is_regular_file(old))
        return writeAndClose(openFile(path, "wb"), bytes);
    // Renaming would get around a read-only file, which is how some version control marks "not checked out".
    if (replaces && !openFile(path, "ab"))
        return systemFailure();

    const std::string target = replaces ? canonicalPath(path) : path;
    const std::string draft =
        formatted("{}.{:x}.tmp", target, std::chrono::steady_clock::now().time_since_epoch().count());
    File file = openFile(draft, "wbx");
    if (!file)
        return systemFailure();
    Result<void> written = writeAndClose(std::move(file), bytes, durability);
    if (written) {
        if (replaces)
            fs::permissions(toPath(draft), old.permissions(), error);
        fs::rename(toPath(draft), toPath(target), error);
        if (error)
            written = failure(error.message());
    }
    if (!written)
        fs::remove(toPath(draft), error);
    return written;
}

std::string_view folderOf(std::string_view path) {
    return path.substr(0, nameStart(path));
}

std::string_view fileNameOf(std::string_view path) {
    return path.substr(nameStart(path));
}

std::string_view stemOf(std::string_view path) {
    const std::string_view name = fileNameOf(path);
    return name.substr(0, name.rfind('.'));
}

std::string extensionOf(std::string_view path) {
    const std::string_view name = fileNameOf(path);
    return lowercased(name.substr(std::min(name.size(), stemOf(name).size() + 1)));
}

} // namespace rootsig
