#include "core/base/files.h"
#include "core/base/format.h"
#include "tests/benchmarks/inputs.h"
#include "tests/benchmarks/processes.h"

#include <algorithm>
#include <functional>

namespace rootsig::benchmark {
namespace {

std::string repeated(size_t count, const std::function<std::string(size_t)>& piece) {
    std::string text;
    for (size_t index = 0; index < count; ++index)
        text += piece(index);
    return text;
}

std::string ranges(size_t count) {
    return shaderWith(bindlessSignature(count), 0);
}

std::string macros(size_t count) {
    return repeated(count, [](size_t index) { return formatted("#define R{0} \"SRV(t{0}),\"\n", index); }) +
           "#define RS \"DescriptorTable(\"" + repeated(count, [](size_t index) { return formatted(" R{}", index); }) +
           " \"UAV(u0))\"\n[RootSignature(RS)] void Main() {}\n";
}

std::string signatures(size_t count) {
    return repeated(count, [](size_t index) {
        return formatted("#define S{0} \"CBV(b{0})\"\n[RootSignature(S{0})] void Main{0}() {{}}\n", index);
    });
}

std::string conditionals(size_t count) {
    return "#define RS \"CBV(b0)\"\n" + repeated(count, [](size_t index) {
               return formatted("#ifndef OPTION{0}\n#undef RS\n#define RS \"CBV(b{0})\"\n#endif\n", index);
           });
}

std::string includes(size_t count) {
    return repeated(count,
                    [](size_t index) {
                        const std::string body = formatted("#pragma once\n#define VALUE{0} {0}\n", index);
                        return formatted("#include \"{}\"\n", put(formatted("includes/{}.hlsli", index), body));
                    }) +
           shaderWith(smallSignature(), 0);
}

std::string miscasedIncludes(size_t count) {
    static_cast<void>(includes(count));
    return repeated(count, [](size_t index) { return formatted("#include \"INCLUDES/{}.HLSLI\"\n", index); }) +
           shaderWith(smallSignature(), 0);
}

std::string overlaps(size_t count) {
    return "#define RS \"DescriptorTable(" +
           repeated(count, [](size_t) { return "SRV(t0, numDescriptors = 9, offset = 0),"; }) + "UAV(u0))\"\n";
}

std::string slips(size_t count) {
    return "#define RS \"DescriptorTable(\" \\\n" +
           repeated(count, [](size_t index) { return formatted("\"SRV(t{}, space 1)\" \\\n", index); }) + "\")\"\n";
}

std::string slipsOnOneLine(size_t count) {
    return "#define RS \"DescriptorTable(" +
           repeated(count, [](size_t index) { return formatted("SRV(T{}, space = 1, space = 1) ", index); }) + ")\"\n";
}

/// Each comma that a slip lacks would be one too many for the sound signature beside it.
std::string slipsBetweenSharedMacros(size_t count) {
    return repeated(count, [](size_t index) {
        return formatted("#define A{0} \"CBV(b0)\"\n#define B{0} \"SRV(t0)\"\n#define SOUND{0} A{0} \",\" B{0}\n"
                         "#define SLIP{0} A{0} B{0}\n#define OWN{0} A{0} \"UAV(u0)\"\n",
                         index);
    });
}

std::string code(size_t kilobytes) {
    return shaderWith(smallSignature(), kilobytes * 1000);
}

std::string codeWithAttributeMacro(size_t kilobytes) {
    return "#define SIGNED [RootSignature(RS)]\n" + code(kilobytes) + "SIGNED void Other() {}\n";
}

/// Each "@" in the words stands for the input, of one size or of ten times that. A command that changes its
/// input gets it afresh for each run, as copy.hlsl.
void measure(std::string_view what, size_t count, const std::function<std::string(size_t)>& input, const Command& words,
             int status = 0, bool onACopy = false) {
    std::vector<Command> commands;
    for (const size_t size : {count / 10, count}) {
        Command& command = commands.emplace_back(words);
        std::ranges::replace(command, std::string("@"), input(size));
        command.insert(command.begin(), ROOTSIG_PROGRAM);
        if (onACopy)
            command.insert(command.begin(), {"sh", "-c", "cp $0 copy.hlsl && exec \"$@\"", input(size)});
    }
    const std::vector<double> times = mediansOf(commands, 7, status);
    const double memory = peakMemoryOf(commands[1], status);
    print(formatted("{} {}, {}: {:.0f} ms and {:.0f} MB; {:.1f} and {:.1f} times a tenth of them", count, what,
                    joined(words, " "), times[1], memory, times[1] / times[0],
                    memory / peakMemoryOf(commands[0], status)));
}

auto fileOf(std::string (*content)(size_t)) {
    return [content](size_t count) { return put(formatted("{}.hlsl", count), content(count)); };
}

auto exportOf(std::string (*content)(size_t), const char* form) {
    return [=](size_t count) {
        std::string path = formatted("{}.{}", count, form);
        mediansOf({{ROOTSIG_PROGRAM, "export", fileOf(content)(count), "--to", form, "-o", path}}, 1);
        return path;
    };
}

std::string shaderFolder(size_t count) {
    const std::string blob = readFile(ROOTSIG_SOURCE_DIR "/tests/data/shaders/scene.cso").value();
    for (size_t index = 0; index < count; ++index)
        put(formatted("shaders{}/{}.cso", count, index), blob);
    return formatted("shaders{}", count);
}

void run() {
    constexpr size_t many = 50'000;
    for (const char* command : {"check", "list", "format", "trace"})
        measure("ranges", many, fileOf(ranges), {command, "@"});
    measure("ranges", many, fileOf(ranges), {"diff", "@", "@"});
    measure("ranges", many, fileOf(ranges), {"diff", "@", put("small.rootsig", smallSignature())}, 1);
    for (const char* form : {"container", "metadata", "json", "cpp", "svg"})
        measure("ranges", many, fileOf(ranges), {"export", "@", "--to", form});
    for (const char* form : {"container", "header", "metadata", "json"})
        measure(formatted("ranges as {}", form), many / 2, exportOf(ranges, form), {"check", "@"});
    measure("macros", many / 2, fileOf(macros), {"export", "@", "-E", "RS"});
    measure("signatures", many / 5, fileOf(signatures), {"list", "@"});
    measure("signatures", many / 5, fileOf(signatures), {"diff", "@", "@"});
    measure("conditionals", many, fileOf(conditionals), {"check", "@"});
    measure("KB of code", many, fileOf(code), {"check", "@"});
    measure("KB of code with an attribute macro", many, fileOf(codeWithAttributeMacro), {"check", "@"});
    measure("overlapping ranges", many, fileOf(overlaps), {"check", "@"}, 1);
    measure("overlapping ranges", many, fileOf(overlaps), {"check", "@", "--format", "sarif"}, 1);
    measure("slips", many, fileOf(slips), {"check", "@"}, 1);
    measure("slips", many, fileOf(slips), {"check", "@", "--format", "json"}, 1);
    measure("slips", many, fileOf(slips), {"check", "--fix", "copy.hlsl"}, 0, true);
    measure("slips on one line", many, fileOf(slipsOnOneLine), {"check", "--fix", "copy.hlsl"}, 0, true);
    measure("slips between shared macros", many / 10, fileOf(slipsBetweenSharedMacros), {"check", "--fix", "copy.hlsl"},
            1, true);
    measure("includes", many / 10, fileOf(includes), {"check", "@"});
    measure("includes in the wrong case", many / 10, fileOf(miscasedIncludes), {"check", "@"});
    const std::string scene = ROOTSIG_SOURCE_DIR "/tests/data/shaders/scene.cso";
    measure("shaders", many / 10, shaderFolder, {"check", put("scene.cso", readFile(scene).value()), "--shader", "@"});
    measure("shaders", many / 10, shaderFolder, {"generate", "@"});
    measure("shaders", many / 10, shaderFolder, {"inspect", "@"});
}

} // namespace
} // namespace rootsig::benchmark

int main() {
    return rootsig::benchmark::runInScratchFolder(rootsig::benchmark::run);
}
