#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "tests/benchmarks/inputs.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace rootsig::benchmark {
namespace {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;

/// The whole process, with its output thrown away.
double timeOf(Command command) {
    std::vector<char*> arguments;
    for (std::string& word : command)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    int status = -1;
    const double milliseconds = millisecondsOf([&] {
        if (pid_t child = 0; posix_spawnp(&child, arguments.front(), &actions, nullptr, arguments.data(), environ) == 0)
            waitpid(child, &status, 0);
    });
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0)
        throw std::runtime_error("failed: " + joined(command, " "));
    return milliseconds;
}

/// The commands take turns, so that a busy moment costs them all alike.
std::vector<double> mediansOf(const std::vector<Command>& commands, int rounds) {
    std::vector<std::vector<double>> samples(commands.size());
    for (int round = 0; round < rounds; ++round)
        for (size_t index = 0; index < commands.size(); ++index)
            samples[index].push_back(timeOf(commands[index]));
    std::vector<double> medians;
    medians.reserve(samples.size());
    for (const std::vector<double>& each : samples)
        medians.push_back(percentile(each, 0.5));
    return medians;
}

std::string put(const std::string& path, std::string_view content) {
    fs::create_directories(fs::absolute(toPath(path)).parent_path());
    if (const Result<void> written = writeFile(path, content); !written)
        throw std::runtime_error(written.error());
    return path;
}

Command clangOn(const std::string& path) {
    return {"clang-22",   "-cc1", "-triple",     "dxil-pc-shadermodel6.0-rootsignature",
            "-x",         "hlsl", "-hlsl-entry", "RS",
            "-emit-llvm", "-o",   "-",           path};
}

void oneFile(const std::string& label, const std::string& signature, size_t bytes) {
    const std::string path = put("one.hlsl", shaderWith(signature, bytes));
    const std::vector<double> times = mediansOf({{ROOTSIG_PROGRAM, "export", path, "-E", "RS"}, {EMPTY_PROGRAM}}, 400);
    const double clang = mediansOf({clangOn(path)}, 20).front();
    print(formatted("export, {}: {:.2f} ms, {:.2f} times an empty program, {:.0f} times as fast as clang", label,
                    times[0], times[0] / times[1], clang / times[0]));
}

void manyFiles() {
    constexpr int count = 1000;
    put("many/common.hlsli",
        shaderWith(smallSignature(), 0).substr(0, shaderWith(smallSignature(), 0).find("[RootSignature")));
    for (int index = 0; index < count; ++index) {
        const std::string code = shaderWith(smallSignature(), 4000);
        put(formatted("many/{}.hlsl", index),
            index % 2 == 0 ? code : "#include \"common.hlsli\"\n" + code.substr(code.find("[RootSignature")));
    }
    const std::vector<double> times =
        mediansOf({{ROOTSIG_PROGRAM, "check", "many"}, clangOn("many/0.hlsl"), clangOn("many/1.hlsl")}, 15);
    print(formatted("check, {} shaders of 4 KB: {:.1f} ms, {:.0f} times clang's rate", count, times[0],
                    (times[1] + times[2]) / 2 * count / times[0]));
}

void manyBlobs() {
    constexpr int count = 10'000;
    std::vector<std::string> samples;
    for (const fs::directory_entry& entry : fs::directory_iterator(ROOTSIG_SOURCE_DIR "/tests/data/shaders"))
        if (entry.path().extension() == ".cso")
            samples.push_back(readFile(fromPath(entry.path())).value());
    for (size_t index = 0; index < count; ++index)
        put(formatted("blobs/{}.cso", index), samples[index % samples.size()]);
    const double ours = mediansOf({{ROOTSIG_PROGRAM, "inspect", "blobs"}}, 5).front();
    const double theirs = mediansOf({{"obj2yaml-22", ROOTSIG_SOURCE_DIR "/tests/data/shaders/scene.cso"}}, 30).front();
    print(formatted("inspect, {} blobs: {:.0f} ms, {:.0f} times obj2yaml's rate", count, ours, theirs * count / ours));
}

void growth() {
    const std::vector<std::string> paths{put("a.hlsl", shaderWith(bindlessSignature(5'000), 0)),
                                         put("b.hlsl", shaderWith(bindlessSignature(50'000), 0))};
    for (const Command& words : std::vector<Command>{{"check"},
                                                     {"format"},
                                                     {"export", "--to", "metadata"},
                                                     {"export", "--to", "cpp"},
                                                     {"export", "--to", "svg"}}) {
        std::vector<Command> commands;
        for (const std::string& path : paths) {
            Command& command = commands.emplace_back(words);
            command.insert(command.begin(), ROOTSIG_PROGRAM);
            command.push_back(path);
        }
        const std::vector<double> times = mediansOf(commands, 9);
        print(formatted("{}, 50,000 ranges: {:.0f} ms, {:.1f} times 5,000 ranges", joined(words, " "), times[1],
                        times[1] / times[0]));
    }
}

void run() {
    const fs::path scratch = fs::temp_directory_path() / formatted("rootsig-benchmark-{}", getpid());
    fs::create_directories(scratch);
    fs::current_path(scratch);
    oneFile("5 elements", smallSignature(), 0);
    oneFile("81 elements in 100 KB", bindlessSignature(81), 100'000);
    growth();
    // Last, because the disk is busy with their files for a while.
    manyFiles();
    manyBlobs();
    fs::remove_all(scratch);
}

} // namespace
} // namespace rootsig::benchmark

int main() {
    try {
        rootsig::benchmark::run();
    } catch (const std::exception& error) {
        static_cast<void>(std::fputs(error.what(), stderr));
        return 1;
    }
}
