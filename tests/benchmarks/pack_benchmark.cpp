#include "core/base/files.h"
#include "core/base/format.h"
#include "tests/benchmarks/inputs.h"
#include "tests/benchmarks/processes.h"

#include <random>

namespace rootsig::benchmark {
namespace {

constexpr size_t blobCount = 2048;

/// As compressed assets are, or text that keeps coming close to the magic.
std::string fillerOf(size_t size, bool isText) {
    std::string bytes;
    for (std::mt19937 dice(static_cast<unsigned>(size)); bytes.size() < size;) {
        bytes += static_cast<char>(isText ? 'A' + dice() % 26 : dice());
        if (isText && dice() % 4096 == 0)
            bytes += "DXBC";
    }
    return bytes;
}

void putRepeated(const std::string& path, const std::string& stretch) {
    FileReplacement file;
    Result<void> written = file.begin(path);
    for (size_t index = 0; written && index < blobCount; ++index)
        written = file.append(stretch);
    written.and_then([&] { return file.commit(Durability::OnDisk); }).value();
}

void run() {
    const std::string rootsig = installed(ROOTSIG_PROGRAM);
    const std::string blob = readFile(ROOTSIG_SOURCE_DIR "/tests/data/shaders/scene.cso").value();
    putRepeated("blobs.bin", blob);
    for (const bool isText : {false, true}) {
        putRepeated("pack.bin", fillerOf((size_t{1} << 20) - blob.size(), isText) + blob);
        const Command scan{rootsig, "inspect", "--format", "json", "pack.bin"};
        const std::vector<double> times =
            mediansOf({scan, {rootsig, "inspect", "--format", "json", "blobs.bin"}, {"cat", "pack.bin"}}, 7);
        print(
            formatted("inspect, 2 GB of {} with {} blobs: {:.0f} ms, of which {:.0f} for the blobs; the rest is {:.2f} "
                      "times cat; {:.0f} MB",
                      isText ? "text" : "random bytes", blobCount, times[0], times[1], (times[0] - times[1]) / times[2],
                      peakMemoryOf(scan)));
    }
}

} // namespace
} // namespace rootsig::benchmark

int main() {
    return rootsig::benchmark::runInScratchFolder(rootsig::benchmark::run);
}
