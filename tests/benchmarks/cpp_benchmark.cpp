#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "tests/benchmarks/inputs.h"
#include "tests/benchmarks/processes.h"

#include <span>

namespace rootsig::benchmark {
namespace {

/// In processor time, beside clang parsing the same file with Microsoft's headers for Linux. Clang must accept it.
void run(const std::vector<std::string>& paths) {
    const std::string rootsig = installed(ROOTSIG_PROGRAM);
    std::vector<double> ratios;
    for (const std::string& path : paths) {
        const Command clang{"clang++-22",
                            "-std=c++20",
                            "-fsyntax-only",
                            "-w",
                            "-isystem/usr/include/directx",
                            "-isystem/usr/include/wsl/stubs",
                            "-include",
                            "wsl/winadapter.h",
                            "-include",
                            "wsl/wrladapter.h",
                            path};
        const std::vector<double> times = mediansOf({{rootsig, "check", path}, clang}, 3, 0, Clock::Processor);
        ratios.push_back(times[1] / times[0]);
        print(
            formatted("check {}: {:.1f} ms, {:.0f} times as fast as clang", fileNameOf(path), times[0], ratios.back()));
    }
    if (ratios.size() > 1)
        print(formatted("{} files: {:.0f} times at the median, {:.0f} at the least", ratios.size(),
                        percentile(ratios, 0.5), percentile(ratios, 0)));
}

} // namespace
} // namespace rootsig::benchmark

int main(int argc, char** argv) {
    std::vector<std::string> paths;
    for (const char* path : std::span(argv, static_cast<size_t>(argc)).subspan(1))
        paths.push_back(rootsig::absolutePath(path));
    return rootsig::benchmark::runInScratchFolder([&] { rootsig::benchmark::run(paths); });
}
