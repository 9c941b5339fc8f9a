#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/json.h"
#include "core/base/paths.h"
#include "core/base/uri.h"
#include "core/ide/line_index.h"
#include "core/lsp/message_reader.h"
#include "tests/benchmarks/inputs.h"
#include "tests/benchmarks/processes.h"

#include <array>
#include <span>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace rootsig::benchmark {
namespace {

/// An editor, with `rootsig lsp` at the other end of two pipes and one file open.
class Editor {
public:
    Editor(std::string program, const std::string& path) : uri_(uriOf(absolutePath(path))) {
        std::array<int, 2> in{}, out{};
        if (pipe2(in.data(), O_CLOEXEC) != 0 || pipe2(out.data(), O_CLOEXEC) != 0)
            throw std::runtime_error("there are no pipes\n");
        posix_spawn_file_actions_t actions{};
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
        std::string command = "lsp";
        std::array<char*, 3> arguments{program.data(), command.data(), nullptr};
        posix_spawn(&server_, program.c_str(), &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(in[0]);
        close(out[1]);
        input_.reset(fdopen(in[1], "w"));
        output_ = out[0];
        file = makeSource(path, readFile(path).and_then(decodeText).value().text);
        send({{"id", 1}, {"method", "initialize"}, {"params", Json::object()}});
        send({{"method", "textDocument/didOpen"},
              {"params", {{"textDocument", {{"uri", uri_}, {"version", 0}, {"text", file->content()}}}}}});
        awaitDiagnostics();
    }
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor() {
        input_.reset();
        waitpid(server_, nullptr, 0);
        close(output_);
    }

    /// Each edit puts another number at the offset, in place of the one before. Returns each one's milliseconds.
    std::vector<double> typeAt(size_t offset, int edits) {
        const LinePosition at = LineIndex(file, ColumnUnit::Utf16).positionOf(offset);
        const auto positionAfter = [&](size_t size) {
            return Json{{"line", at.line}, {"character", at.column + size}};
        };
        std::vector<double> times;
        for (int edit = 0; edit < edits; ++edit) {
            const Json range{{"start", positionAfter(0)}, {"end", positionAfter(typed_.size())}};
            typed_ = std::to_string(++version_);
            const Json params{{"textDocument", {{"uri", uri_}, {"version", version_}}},
                              {"contentChanges", Json::array({{{"range", range}, {"text", typed_}}})}};
            times.push_back(millisecondsOf([&] {
                send({{"method", "textDocument/didChange"}, {"params", params}});
                awaitDiagnostics();
            }));
        }
        return times;
    }

    double residentMegabytes() const {
        const std::string status = readFile(formatted("/proc/{}/status", server_)).value();
        return std::stod(status.substr(status.find("VmRSS:") + 6)) / 1024;
    }

    SourcePtr file;

private:
    void send(const Json& message) const {
        if (!writeStream(input_.get(), lsp::framed(dumped(message, -1))) || std::fflush(input_.get()) != 0)
            throw std::runtime_error("the server does not read\n");
    }

    void awaitDiagnostics() {
        for (std::array<char, 65536> bytes{};;) {
            while (const std::optional<Result<std::string>> content = reader_.next())
                if (Json::parse(content->value()).value("/params/version"_json_pointer, -1) == version_)
                    return;
            const ssize_t count = read(output_, bytes.data(), bytes.size());
            if (count <= 0)
                throw std::runtime_error("the server has ended\n");
            reader_.append({bytes.data(), static_cast<size_t>(count)});
        }
    }

    std::string uri_;
    pid_t server_ = 0;
    File input_;
    int output_ = -1;
    lsp::MessageReader reader_;
    int version_ = 0;
    std::string typed_;
};

std::string describeTimes(const std::vector<double>& times) {
    return formatted("{:.2f} ms at the median, {:.2f} ms at the 99th percentile", percentile(times, 0.5),
                     percentile(times, 0.99));
}

/// Types after `word`. The first tenth of the edits lets the caches fill.
void measure(const std::string& program, std::string_view title, const std::string& text, std::string_view word,
             int edits) {
    const std::string path = put("a.hlsl", text);
    Editor editor(program, path);
    const size_t offset = text.find(word) + word.size();
    std::vector<double> times = editor.typeAt(offset, edits / 10);
    const double before = editor.residentMegabytes();
    std::ranges::copy(editor.typeAt(offset, edits), std::back_inserter(times));
    const double check = mediansOf({{program, "check", path}}, 15).front();
    print(formatted("{}: {}; {:.1f} times as fast as check; {:.1f} MB, and {:.1f} MB after {} more edits", title,
                    describeTimes(times), check / percentile(times, 0.5), before, editor.residentMegabytes(), edits));
}

void measureGenerated(const std::string& program) {
    measure(program, "4 KB shader, in its signature", shaderInUse(4'000), "numDescriptors = 3", 10'000);
    const std::string large = shaderInUse(300'000);
    const size_t entry = large.find("[RootSignature");
    put("common.hlsli", large.substr(0, entry));
    measure(program, "shader with a 300 KB include, of which it uses 20 KB",
            "#include \"common.hlsli\"\n[RootSignature(RS)]\n"
            "float4 Main(float2 uv : TEXCOORD) : SV_Target { return float4(Shade15(uv, 1), 1); }\n",
            "(uv, 1", 10'000);
    measure(program, "300 KB shader, all in use", large, "weight < 0.25", 1'000);
}

/// Types after the first `return` of each, or at its end.
void measureFiles(const std::string& program, const std::vector<std::string>& paths) {
    std::vector<double> all;
    for (const std::string& path : paths) {
        Editor editor(program, path);
        const std::string_view text = editor.file->content();
        const size_t statement = text.find("return ");
        std::ranges::copy(editor.typeAt(statement == std::string_view::npos ? text.size() : statement + 7, 30),
                          std::back_inserter(all));
    }
    print(formatted("{} edits in {}: {}", all.size(), counted(paths.size(), "file"), describeTimes(all)));
}

} // namespace
} // namespace rootsig::benchmark

/// From sending a change until its diagnostics have arrived.
int main(int argc, char** argv) {
    using namespace rootsig::benchmark;
    std::vector<std::string> paths;
    for (const char* path : std::span(argv, static_cast<size_t>(argc)).subspan(1))
        paths.push_back(rootsig::absolutePath(path));
    return runInScratchFolder([&] {
        const std::string program = installed(ROOTSIG_PROGRAM);
        if (paths.empty())
            measureGenerated(program);
        else
            measureFiles(program, paths);
    });
}
