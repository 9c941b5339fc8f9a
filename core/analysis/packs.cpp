#include "core/analysis/packs.h"

#include "core/analysis/input.h"
#include "core/analysis/project_settings.h"
#include "core/analysis/readers.h"
#include "core/base/format.h"
#include "core/base/large_file.h"
#include "core/base/limits.h"
#include "core/base/strings.h"

#include <utility>

namespace rootsig {
namespace {

bool isTooLargeToHold(const std::string& path) {
    return sizeOfFile(path).value_or(0) > limits::fileBytes;
}

std::string whyTooLarge() {
    return formatted("the file is larger than the limit of {} MiB, and holds no container", limits::fileBytes >> 20);
}

/// Holds back a container at the very start until another follows, since alone it is an ordinary blob.
class PackVisitor {
public:
    PackVisitor(ContainerVisitor visit, bool isSurelyPack) : visit_(std::move(visit)), isPack_(isSurelyPack) {}

    bool operator()(uint64_t offset, std::string_view bytes) {
        if (offset == 0 && !isPack_) {
            first_ = bytes;
            return true;
        }
        isPack_ = hasVisited = true;
        return (first_.empty() || visit_(0, std::exchange(first_, {}))) && visit_(offset, bytes);
    }

    bool hasVisited = false;

private:
    ContainerVisitor visit_;
    bool isPack_;
    std::string first_;
};

} // namespace

Result<bool> scanIfPack(const std::string& path, const ContainerVisitor& visit, const ScanProgress& progress) {
    if (!sizeOfFile(path))
        return false;
    const bool isLarge = isTooLargeToHold(path);
    PackVisitor visitor(visit, isLarge);
    return scanFile(path, std::ref(visitor), progress).and_then([&]() -> Result<bool> {
        if (isLarge && !visitor.hasVisited)
            return failure(whyTooLarge());
        return visitor.hasVisited;
    });
}

Result<bool> forEachInPack(const std::string& path, const Options& options, const ShaderFileVisitor& visit,
                           const ScanProgress& progress) {
    Options shared = options;
    if (!shared.settings)
        shared.settings = std::make_shared<SettingsFinder>();
    const auto analyseOne = [&](uint64_t offset, std::string_view bytes) {
        return visit(analyseInProject(binaryInput(PackAddress{path, offset}.name(), std::string(bytes)), shared));
    };
    return scanIfPack(path, analyseOne, progress);
}

bool mayBePack(const std::string& path) {
    size_t count = 0;
    const auto countToTwo = [&](uint64_t, std::string_view) { return ++count < 2; };
    return isTooLargeToHold(path) || (scanFile(path, countToTwo) && count == 2);
}

std::optional<PackAddress> addressOf(const Blob& blob) {
    return parsePackAddress(blob.bytes->path());
}

std::string fileNameFor(const Blob& blob) {
    const std::string_view extension = blob.container ? "cso" : "rts0";
    const std::optional<PackAddress> address = addressOf(blob);
    if (const std::string array = splitPartName(blob.bytes->path()).second; !address && !array.empty())
        return formatted("{}.{}", array, extension);
    std::string stem(stemOf(address ? address->path : blob.bytes->path()));
    // As in "<stdin>", which Windows would refuse.
    std::erase_if(stem, [](char c) { return c == '<' || c == '>'; });
    return formatted("{}{}.{}", stem, address ? '-' + offsetName(address->offset) : "", extension);
}

Result<Input> inputAt(const Input& pack, uint64_t offset) {
    return containerAt(pack.file->content(), offset).map([&](std::string bytes) {
        return binaryInput(PackAddress{pack.file->path(), offset}.name(), std::move(bytes));
    });
}

bool isScanned(const std::string& name) {
    return parsePackAddress(name) || isTooLargeToHold(name);
}

Result<Input> readInput(const std::string& name) {
    if (const std::optional<PackAddress> address = parsePackAddress(name)) {
        Result<std::string> bytes = readContainerAt(*address);
        if (bytes)
            return binaryInput(address->name(), std::move(*bytes));
        if (isScanned(address->path))
            return failure(bytes.error());
        // The pack may be spelled as text.
        return readInput(address->path).and_then([&](const Input& pack) { return inputAt(pack, address->offset); });
    }
    if (!isTooLargeToHold(name))
        return readFile(name).and_then([&](std::string bytes) { return makeInput(name, std::move(bytes)); });
    return scanIfPack(name, [](uint64_t, std::string_view) { return false; }).map([&](bool) {
        return binaryInput(name, {});
    });
}

bool readPack(Analysis& analysis) {
    const SourcePtr& file = analysis.input.file;
    if (parsePackAddress(file->path()))
        return false;
    const bool isOnDisk = file->content().empty() && isTooLargeToHold(file->path());
    const std::optional<uint64_t> wanted = parseDecimalOrHex(analysis.options.wantedMacro);
    size_t held = 0;
    const auto add = [&](uint64_t offset, std::string_view bytes) {
        if (wanted && offset != *wanted)
            return offset < *wanted;
        const PackAddress address{file->path(), offset};
        held += bytes.size();
        if (held > limits::fileBytes || analysis.blobs.size() == limits::signaturesInFile) {
            analysis.diagnostics.add(Rule::InputLimit, {file, Span::at(offset)},
                                     formatted("only {} containers, or {} MiB of them, can be read together; name "
                                               "one, as in {}",
                                               limits::signaturesInFile, limits::fileBytes >> 20, address.name()));
            return false;
        }
        readBlob(analysis, offsetName(offset), binaryInput(address.name(), std::string(bytes)).file);
        return true;
    };
    PackVisitor visitor(add, isOnDisk);
    if (!isOnDisk)
        scanBytes(file->content(), std::ref(visitor));
    else if (const Result<void> scanned = scanFile(file->path(), std::ref(visitor)); !scanned)
        analysis.diagnostics.add(Rule::DamagedBlob, {file, {}}, scanned.error());
    return visitor.hasVisited || isOnDisk;
}

} // namespace rootsig
