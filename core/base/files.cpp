#include "core/base/files.h"

#include "core/base/format.h"
#include "core/base/large_file.h"
#include "core/base/limits.h"
#include "core/base/paths.h"
#include "core/base/strings.h"

#include <cerrno>
#include <chrono>

#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace rootsig {
namespace {

namespace fs = std::filesystem;

constexpr size_t blockBytes = 65536;

File openFile(const std::string& path, std::string_view mode) {
#ifdef _WIN32
    // The oldest C runtime, which MinGW links, has no 'x'.
    return File(_wfopen(toPath(path).c_str(), toPath(mode.substr(0, mode.find('x'))).c_str()));
#else
    return File(std::fopen(path.c_str(), std::string(mode).c_str()));
#endif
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

bool seek(std::FILE* file, uint64_t offset) {
#ifdef _WIN32
    return _fseeki64(file, static_cast<int64_t>(offset), SEEK_SET) == 0;
#else
    return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
#endif
}

bool isDevice([[maybe_unused]] const std::string& path, const fs::file_status& status) {
#ifdef _WIN32
    // NUL and the like have no status to ask for.
    if (absolutePath(path).starts_with("//./"))
        return true;
#endif
    return fs::exists(status) && !fs::is_regular_file(status);
}

/// Zero if it cannot be told, as for a pipe.
uint64_t sizeOf(std::FILE* file) {
    struct stat status{};
    return fstat(fileno(file), &status) == 0 ? static_cast<uint64_t>(status.st_size) : 0;
}

/// Appends at most `count` bytes.
bool readMore(std::FILE* stream, std::string& bytes, size_t count) {
    const size_t before = bytes.size();
    bytes.resize(before + count);
    bytes.resize(before + std::fread(bytes.data() + before, 1, count, stream));
    return std::ferror(stream) == 0;
}

size_t nameStart(std::string_view path) {
    return skipBackWhile(path, path.size(), [](char c) { return c != '/' && c != '\\'; });
}

} // namespace

void CloseFile::operator()(std::FILE* file) const {
    static_cast<void>(std::fclose(file));
}

Result<std::string> readStream(std::FILE* stream) {
    std::string bytes;
    // Asking for a byte more than there should be finds the end in the same go.
    for (uint64_t expected = sizeOf(stream); expected <= limits::fileBytes;
         expected = bytes.size() + std::min<uint64_t>(blockBytes, limits::fileBytes - bytes.size())) {
        if (!readMore(stream, bytes, expected + 1 - bytes.size()))
            return systemFailure();
        if (bytes.size() <= expected)
            return bytes;
        if (bytes.size() > limits::fileBytes)
            break;
    }
    return failure(formatted("the file is larger than the limit of {} MiB", limits::fileBytes >> 20));
}

Result<std::string> readFile(const std::string& path) {
    const File file = openFile(path, "rb");
    if (!file)
        return systemFailure();
    return readStream(file.get());
}

Result<std::string> readStart(const std::string& path, size_t count) {
    const File file = openFile(path, "rb");
    std::string bytes;
    if (!file || !readMore(file.get(), bytes, count))
        return systemFailure();
    return bytes;
}

std::optional<uint64_t> sizeOfFile(const std::string& path) {
    std::error_code error;
    const uint64_t size = fs::file_size(toPath(path), error);
    return error ? std::nullopt : std::optional(size);
}

Result<LargeFile> LargeFile::open(const std::string& path) {
    LargeFile file;
    std::error_code error;
    file.size_ = fs::file_size(toPath(path), error);
    if (error)
        return failure(error.message());
    file.file_ = openFile(path, "rb");
    if (!file.file_ || std::setvbuf(file.file_.get(), nullptr, _IONBF, 0) != 0)
        return systemFailure();
    return file;
}

Result<void> LargeFile::read(uint64_t offset, size_t count, std::string& bytes) {
    if (!seek(file_.get(), offset))
        return systemFailure();
    bytes.resize(count);
    bytes.resize(std::fread(bytes.data(), 1, count, file_.get()));
    return std::ferror(file_.get()) == 0 ? Result<void>() : systemFailure();
}

bool fileHolds(const std::string& path, std::string_view bytes) {
    if (sizeOfFile(path) != bytes.size())
        return false;
    const Result<std::string> content = readStart(path, bytes.size());
    return content && *content == bytes;
}

Result<void> writeStream(std::FILE* stream, std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size() || std::fflush(stream) != 0)
        return systemFailure();
    return {};
}

FileReplacement::~FileReplacement() {
    file_.reset();
    std::error_code error;
    if (!temporary_.empty())
        fs::remove(toPath(temporary_), error);
}

Result<void> FileReplacement::begin(const std::string& path) {
    std::error_code error;
    const fs::file_status old = fs::status(toPath(path), error);
    const bool replaces = fs::exists(old);
    if (isDevice(path, old)) {
        file_ = openFile(path, "wb");
        return file_ ? Result<void>() : systemFailure();
    }
    // Renaming would get around a read-only file, which is how some version control marks "not checked out".
    if (replaces && !openFile(path, "ab"))
        return systemFailure();

    target_ = replaces ? canonicalPath(path) : path;
    std::string temporary =
        formatted("{}.{:x}.tmp", target_, std::chrono::steady_clock::now().time_since_epoch().count());
    file_ = openFile(temporary, "wbx");
    if (!file_)
        return systemFailure();
    temporary_ = std::move(temporary);
    if (replaces)
        fs::permissions(toPath(temporary_), old.permissions(), error);
    return {};
}

bool FileReplacement::changesNothing() const {
    const File old = openFile(target_, "rb");
    const File temporary = openFile(temporary_, "rb");
    for (std::string before, after; old && temporary && before == after;) {
        before = after = {};
        if (!readMore(old.get(), before, blockBytes) || !readMore(temporary.get(), after, blockBytes))
            break;
        if (before.empty() && after.empty())
            return true;
    }
    return false;
}

Result<void> FileReplacement::commit(Durability durability) {
    if ((durability == Durability::OnDisk && !temporary_.empty() && !syncToDisk(file_.get())) ||
        std::fclose(file_.release()) != 0)
        return systemFailure();
    std::error_code error;
    if (!temporary_.empty())
        fs::rename(toPath(temporary_), toPath(target_), error);
    if (error)
        return failure(error.message());
    temporary_.clear();
    return {};
}

Result<void> writeFile(const std::string& path, std::string_view bytes, Durability durability) {
    FileReplacement file;
    return file.begin(path).and_then([&] { return file.append(bytes); }).and_then([&] {
        return file.commit(durability);
    });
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
