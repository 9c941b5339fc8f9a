#include "core/base/format.h"
#include "core/base/paths.h"
#include "tests/benchmarks/inputs.h"
#include "tests/benchmarks/processes.h"

namespace rootsig::benchmark {
namespace {

void measure(std::string_view label, const std::string& path) {
    const std::vector<double> times = mediansOf({{STUDIO_PROGRAM, path}, {BARE_PROGRAM, path}}, 21);
    print(formatted("launch to first paint, {}: {:.0f} ms, {:.2f} times a bare editor", label, times[0],
                    times[0] / times[1]));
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
