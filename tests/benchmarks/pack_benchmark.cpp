#include "core/base/files.h"
#include "core/base/format.h"
#include "tests/benchmarks/inputs.h"
#include "tests/benchmarks/processes.h"

#include <random>

namespace rootsig::benchmark {
namespace {

constexpr size_t blobCount = 2048;

/// As compressed assets are.
std::string randomBytes(size_t size) {
    std::string bytes;
    for (std::mt19937 dice(static_cast<unsigned>(size)); bytes.size() < size;)
        bytes += static_cast<char>(dice());
    return bytes;
}

std::string shaderSource(size_t size) {
    return shaderWith(smallSignature(), size).substr(0, size);
}

/// The worst case: it keeps coming close to the magic, and has a stray one every 4 KB.
std::string capitals(size_t size) {
    std::string bytes;
    for (std::mt19937 dice(static_cast<unsigned>(size)); bytes.size() < size;)
        bytes += dice() % 4096 == 0 ? std::string("DXBC") : std::string(1, static_cast<char>('A' + dice() % 26));
    return bytes;
}

void putRepeated(const std::string& path, const std::string& stretch) {
    FileReplacement file;
    Result<void> written = file.begin(path);
    for (size_t index = 0; written && index < blobCount; ++index)
        written = file.append(stretch);
    if (written = written.and_then([&] { return file.commit(Durability::OnDisk); }); !written)
        throw std::runtime_error(written.error());
}

void run() {
    const std::string rootsig = installed(ROOTSIG_PROGRAM);
    const std::string blob = readFile(ROOTSIG_SOURCE_DIR "/tests/data/shaders/scene.cso").value();
    putRepeated("blobs.bin", blob);
    for (const auto& [name, filler] :
         {std::pair("random bytes", &randomBytes), {"source text", &shaderSource}, {"capitals", &capitals}}) {
        putRepeated("pack.bin", filler((size_t{1} << 20) - blob.size()) + blob);
        const Command scan{rootsig, "inspect", "--format", "json", "pack.bin"};
        const std::vector<double> times =
            mediansOf({scan, {rootsig, "inspect", "--format", "json", "blobs.bin"}, {"cat", "pack.bin"}}, 7);
        print(
            formatted("inspect, 2 GB of {} with {} blobs: {:.0f} ms, of which {:.0f} for the blobs; the rest is {:.2f} "
                      "times cat; {:.0f} MB",
                      name, blobCount, times[0], times[1], (times[0] - times[1]) / times[2], peakMemoryOf(scan)));
    }
}

} // namespace
} // namespace rootsig::benchmark

int main() {
    return rootsig::benchmark::runInScratchFolder(rootsig::benchmark::run);
}
