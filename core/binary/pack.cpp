#include "core/binary/pack.h"

#include "core/base/format.h"
#include "core/base/large_file.h"
#include "core/base/limits.h"
#include "core/base/paths.h"
#include "core/base/strings.h"
#include "core/binary/container.h"

namespace rootsig {
namespace {

constexpr size_t versionAt = 20;
constexpr size_t sizeAt = 24;
constexpr size_t countAt = 28;
constexpr size_t tableAt = 32;
/// Reaches past the name of the first part.
constexpr size_t lookAhead = tableAt + 4 * limits::containerParts + 4;
/// Stays in the processor's cache between reading and searching.
constexpr size_t windowBytes = size_t{256} << 10;
/// What is taken of a container whose size cannot be believed.
constexpr size_t sampleBytes = size_t{1} << 20;

uint32_t wordAt(std::string_view bytes, size_t at) {
    return at < bytes.size() ? littleEndian(bytes.substr(at)) : 0;
}

bool isBelievableSize(uint32_t size) {
    return size >= tableAt && size <= limits::fileBytes;
}

/// The magic alone is common in programs and indexes. The fields after it must agree, but any one may be damaged.
bool startsWithHeader(std::string_view bytes) {
    if (bytes.size() < tableAt || !bytes.starts_with(containerMagic))
        return false;
    const bool hasVersion = wordAt(bytes, versionAt) == 1;
    const uint32_t size = wordAt(bytes, sizeAt);
    const uint32_t count = wordAt(bytes, countAt);
    const uint64_t tableEnd = tableAt + uint64_t{4} * count;
    const uint32_t firstPart = wordAt(bytes, tableAt);
    const auto namesPart = [&](uint64_t at) {
        return at > tableAt && at + 4 <= std::min(bytes.size(), lookAhead) &&
               std::ranges::all_of(bytes.substr(at, 4), isWordCharacter);
    };
    const bool tableAgrees = count <= limits::containerParts && firstPart == tableEnd;
    if (!hasVersion || !isBelievableSize(size))
        return tableAgrees && namesPart(tableEnd);
    return tableAgrees || namesPart(tableEnd) || namesPart(firstPart) || (count == 0 && size == tableAt);
}

constexpr size_t scannedBlockBytes = 256;

/// Whether these letters of the magic stand so anywhere in a block. It has no branch, so that compilers vectorize it.
template <size_t... Letters>
bool startsIn(const char* block) {
    constexpr uint8_t yes = 0xff;
    uint8_t found = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < scannedBlockBytes; ++at)
        found |= static_cast<uint8_t>(
            (static_cast<uint8_t>(block[at + Letters] == containerMagic[Letters] ? yes : 0) & ...));
    return found != 0;
}

/// `find` alone stops at every 'D', and takes several times as long as reading the file.
#if defined(__GLIBC__) && defined(__x86_64__) && !defined(__clang__)
[[gnu::target_clones("avx2", "default"), gnu::flatten]]
#endif
size_t findMagic(std::string_view bytes, size_t from) {
    for (; from + scannedBlockBytes + containerMagic.size() <= bytes.size(); from += scannedBlockBytes)
        if (startsIn<0, 1>(&bytes[from]) && startsIn<0, 1, 2, 3>(&bytes[from]))
            break;
    return bytes.find(containerMagic, from);
}

DigestState digestIfSound(std::string_view bytes) {
    try {
        Container container;
        readContainer(bytes, container);
        return container.digest;
    } catch (const BlobError&) {
        return DigestState::Invalid;
    }
}

class Scanner {
public:
    explicit Scanner(std::string_view bytes) : size_(bytes.size()), window_(bytes) {}
    Scanner(LargeFile& file, ScanProgress progress)
        : file_(&file), progress_(std::move(progress)), size_(file.size()) {}

    Result<void> visitAll(const ContainerVisitor& visit) {
        for (std::optional<uint64_t> offset = findHeader(0, size_); offset; offset = findHeader(resume_, size_)) {
            const std::string_view bytes = take(*offset);
            if (isOver_ || !visit(*offset, bytes))
                break;
        }
        return outcome_;
    }

    Result<std::string> at(uint64_t offset) {
        if (offset >= size_)
            return failure(formatted("the file ends at {}", offsetName(size_)));
        const bool isThere = findHeader(offset, offset + 1).has_value();
        std::string bytes(isThere ? take(offset) : std::string_view());
        if (!outcome_)
            return failure(outcome_.error());
        if (!isThere)
            return failure(formatted("no container starts at {}", offsetName(offset)));
        return bytes;
    }

private:
    void read(uint64_t offset, size_t count, std::string& bytes) {
        outcome_ = file_->read(offset, count, bytes);
        if (outcome_ && bytes.size() < std::min<uint64_t>(count, size_ - offset))
            outcome_ = failure("the file was cut short while it was being read");
        isOver_ |= !outcome_;
    }

    bool isInWindow(uint64_t offset, uint64_t count) const {
        return offset >= windowStart_ && std::min(size_, offset + count) <= windowStart_ + window_.size();
    }

    /// At least enough to judge a header at the offset.
    std::string_view windowFrom(uint64_t offset) {
        if (!isInWindow(offset, lookAhead)) {
            // The system copies whole pages faster.
            constexpr uint64_t pageBytes = 4096;
            windowStart_ = offset - offset % pageBytes;
            read(windowStart_, windowBytes, buffer_);
            window_ = buffer_;
            isOver_ |= progress_ && !progress_(offset, size_);
        }
        return window_.substr(std::min<uint64_t>(offset - windowStart_, window_.size()));
    }

    std::optional<uint64_t> findHeader(uint64_t from, uint64_t until) {
        while (from < until && !isOver_) {
            const std::string_view bytes = windowFrom(from);
            if (isOver_)
                break;
            const bool isLast = from + bytes.size() >= size_;
            const uint64_t starts = std::min<uint64_t>(until - from, bytes.size() - (isLast ? 0 : lookAhead - 1));
            const std::string_view searched = bytes.substr(0, starts + containerMagic.size() - 1);
            for (size_t at = findMagic(searched, 0); at != std::string_view::npos; at = findMagic(searched, at + 1))
                if (startsWithHeader(bytes.substr(at)))
                    return from + at;
            from += starts;
        }
        return std::nullopt;
    }

    std::string_view bytesAt(uint64_t offset, uint64_t end) {
        if (isInWindow(offset, end - offset))
            return window_.substr(offset - windowStart_, end - offset);
        read(offset, end - offset, container_);
        return container_;
    }

    /// The container at a header. Sets where the scan goes on.
    std::string_view take(uint64_t offset) {
        const uint32_t size = wordAt(windowFrom(offset), sizeAt);
        const uint64_t end = std::min<uint64_t>(size_, offset + (isBelievableSize(size) ? size : sampleBytes));
        const std::optional<uint64_t> inner = findHeader(offset + containerMagic.size(), end);
        resume_ = inner.value_or(end);
        // No stretch is tried twice, or headers that each claim the rest of the file would take its length squared.
        if (inner && offset >= triedUpTo_ && end - offset == size) {
            triedUpTo_ = end;
            const std::string_view whole = bytesAt(offset, end);
            const DigestState digest = digestIfSound(whole);
            if (digest == DigestState::Valid || (digest == DigestState::Unsigned && size == size_))
                resume_ = end;
            if (digest != DigestState::Invalid)
                return whole;
        }
        return bytesAt(offset, resume_);
    }

    LargeFile* file_ = nullptr;
    ScanProgress progress_;
    uint64_t size_;
    std::string_view window_;
    uint64_t windowStart_ = 0;
    std::string buffer_;
    std::string container_;
    uint64_t resume_ = 0;
    uint64_t triedUpTo_ = 0;
    bool isOver_ = false;
    Result<void> outcome_;
};

} // namespace

Result<void> scanFile(const std::string& path, const ContainerVisitor& visit, const ScanProgress& progress) {
    return LargeFile::open(path).and_then([&](LargeFile file) { return Scanner(file, progress).visitAll(visit); });
}

void scanBytes(std::string_view bytes, const ContainerVisitor& visit) {
    static_cast<void>(Scanner(bytes).visitAll(visit));
}

bool holdsContainer(std::string_view bytes) {
    bool holds = false;
    scanBytes(bytes, [&](uint64_t, std::string_view) {
        holds = true;
        return false;
    });
    return holds;
}

std::string offsetName(uint64_t offset) {
    return formatted("{:#x}", offset);
}

std::string PackAddress::name() const {
    return formatted("{}({})", path, offsetName(offset));
}

std::pair<std::string, std::string> splitPartName(const std::string& name) {
    const size_t open = name.rfind('(');
    std::error_code error;
    if (!name.ends_with(')') || open == std::string::npos || std::filesystem::exists(toPath(name), error))
        return {name, {}};
    return {name.substr(0, open), std::string(Span{open + 1, name.size() - 1}.of(name))};
}

std::optional<PackAddress> parsePackAddress(const std::string& name) {
    auto [path, part] = splitPartName(name);
    const std::optional<uint64_t> offset = parseDecimalOrHex(lowercased(part));
    return offset ? std::optional(PackAddress{std::move(path), *offset}) : std::nullopt;
}

std::string fileBehind(const std::string& name) {
    return splitPartName(name).first;
}

Result<std::string> readContainerAt(const PackAddress& address) {
    return LargeFile::open(address.path).and_then([&](LargeFile file) { return Scanner(file, {}).at(address.offset); });
}

Result<std::string> containerAt(std::string_view bytes, uint64_t offset) {
    return Scanner(bytes).at(offset);
}

} // namespace rootsig
