#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "tests/benchmarks/inputs.h"
#include "tests/benchmarks/processes.h"

#include <chrono>

namespace rootsig::benchmark {
namespace {

double untilPainted(const char* program, const std::string& path) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    mediansOf({{program, path}}, 1);
    const Clock::time_point painted(Clock::duration(std::stoll(readFile("painted").value())));
    return std::chrono::duration<double, std::milli>(painted - start).count();
}

void measure(std::string_view label, const std::string& path) {
    std::vector<double> ours, bare;
    for (int round = 0; round < 31; ++round) {
        ours.push_back(untilPainted(STUDIO_PROGRAM, path));
        bare.push_back(untilPainted(BARE_PROGRAM, path));
    }
    print(formatted("launch to first paint, {}: {:.0f} ms, {:.2f} times a bare editor", label, percentile(ours, 0.5),
                    percentile(ours, 0.5) / percentile(bare, 0.5)));
}

void run() {
    const std::string home = fromPath(std::filesystem::current_path());
    setenv("XDG_CONFIG_HOME", home.c_str(), 1);
    setenv("XDG_DATA_HOME", home.c_str(), 1);
    measure("5 elements", put("files/small.rootsig", smallSignature()));
    measure("81 elements", put("files/large.rootsig", bindlessSignature(81)));
    measure("1 MB shader", put("files/huge.hlsl", shaderWith(smallSignature(), 1'000'000)));
}

} // namespace
} // namespace rootsig::benchmark

int main() {
    return rootsig::benchmark::runInScratchFolder(rootsig::benchmark::run);
}
