#include "core/analysis/folder_scan.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "tests/benchmarks/inputs.h"
#include "tests/benchmarks/processes.h"

namespace rootsig::benchmark {
namespace {

Command preprocessing(const std::string& path, const Environment& environment) {
    Command command{"clang-22", "-cc1", "-triple", "dxil-pc-shadermodel6.6-library", "-x",
                    "hlsl",     "-E",   "-w",      "-D__hlsl_dx_compiler",           path};
    for (const std::string& folder : environment.includeFolders)
        command.push_back("-I" + folder);
    return command;
}

/// In processor time, beside clang only preprocessing the same file.
void run(const std::string& folder) {
    const std::string rootsig = installed(ROOTSIG_PROGRAM);
    const std::vector<std::string> paths =
        filesBelow(folder, [](std::string_view path) { return extensionOf(path) == "hlsl"; }).value();
    Command all{rootsig, "check"};
    std::vector<Command> clangs;
    for (const std::string& path : paths) {
        const Result<Analysis> analysis = analyseFile(path);
        // Only those that are held against a signature, and that clang can read.
        if (!analysis || analysis->entryPoints.empty() || analysis->problems().hasErrors() ||
            !analysis->diagnostics.all().empty())
            continue;
        clangs.push_back(preprocessing(path, analysis->options.environment));
        all.push_back(path);
    }
    std::vector<double> times;
    std::vector<double> ratios;
    std::vector<double> timesOfAll;
    double clangInAll = 0;
    for (size_t index = 0; index < clangs.size(); ++index) {
        const std::vector<double> both =
            mediansOf({{rootsig, "check", all[2 + index]}, clangs[index]}, 5, 0, Clock::Processor);
        times.push_back(both[0]);
        ratios.push_back(both[1] / both[0]);
        clangInAll += both[1];
        // Spread over the whole run, as clang's are, since the machine's speed drifts.
        constexpr size_t turns = 20;
        if (index % (1 + clangs.size() / turns) == 0)
            timesOfAll.push_back(mediansOf({all}, 1, 0, Clock::Processor).front());
    }
    if (times.empty())
        return;
    print(formatted(
        "check, each of {} shaders: median {:.1f} ms; {:.1f} times as fast as clang -E, {:.1f} at the 10th percentile",
        times.size(), percentile(times, 0.5), percentile(ratios, 0.5), percentile(ratios, 0.1)));
    const double together = percentile(timesOfAll, 0.5);
    print(formatted("check, all in one call: {:.0f} ms, {:.1f} times the rate of clang -E", together,
                    clangInAll / together));
}

/// As a build exports one macro from a large header.
void exportMacro(const std::string& path, const std::string& macro) {
    const std::vector<double> times = mediansOf(
        {{installed(ROOTSIG_PROGRAM), "export", path, "-E", macro, "-T", "cs_6_6"}, preprocessing(path, {})}, 100);
    print(formatted("export: {:.2f} ms, {:.1f} times as fast as clang -E", times[0], times[1] / times[0]));
}

} // namespace
} // namespace rootsig::benchmark

/// Takes a folder of shaders, or a header and its macro.
int main(int argc, char** argv) {
    using namespace rootsig::benchmark;
    const std::string path = rootsig::absolutePath(argc > 1 ? argv[1] : ".");
    return runInScratchFolder([&] { argc > 2 ? exportMacro(path, argv[2]) : run(path); });
}
