#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/format.h"
#include "core/output/export.h"

#include <CLI/CLI.hpp>

namespace rootsig::cli {
namespace {

template <typename Value>
void addNamed(CLI::App& app, const char* option, const char* choices, std::optional<Value> (*parse)(std::string_view),
              std::optional<Value>& target, const char* help) {
    app.add_option_function<std::string>(
           option,
           [=, &target](const std::string& name) {
               target = parse(name);
               if (!target)
                   throw CLI::ValidationError(option, formatted("{} is not one of {}", inQuotes(name), choices));
           },
           help)
        ->type_name(choices);
}

void addRepeated(CLI::App& app, const char* option, const char* typeName, std::vector<std::string>& target,
                 const char* help) {
    app.add_option(option, target, help)->type_name(typeName)->allow_extra_args(false);
}

void addReadingOptions(CLI::App& app, Invocation& to) {
    Environment& environment = to.options.environment;
    app.add_option("-E", to.entry, "The macro, entry function, subobject or array to use")->type_name("NAME");
    addRepeated(app, "-D", "NAME[=VALUE]", environment.defines, "Define a macro");
    addRepeated(app, "-U", "NAME", environment.undefines, "State that a macro is not defined");
    addRepeated(app, "-I", "DIR", environment.includeFolders, "Look for includes here too");
    app.add_option_function<std::string>(
           "-T",
           [&environment](const std::string& profile) {
               if (!parseProfile(profile))
                   throw CLI::ValidationError(
                       "-T", formatted("{} is no profile such as ps_6_6 or lib_6_3", inQuotes(profile)));
               environment.profile = profile;
           },
           "The target profile, which sets the __SHADER_TARGET_ macros")
        ->type_name("PROFILE");
    addNamed(app, "--rs-version", "1.0|1.1|1.2", versionNamed, to.options.dialect.version,
             "The version to read text as (default 1.1)");
    addNamed(app, "--compiler", "dxc|clang", compilerNamed, to.options.dialect.compiler,
             "Whose rules and bytes to follow (default dxc; clang for 1.2)");
    app.add_option("--tier", to.options.tier, "The resource binding tier to stay within")
        ->type_name("1|2|3")
        ->check(CLI::Range(1U, 3U).description(""));
    app.add_option("-o,--output", to.output, "Write here instead of to standard output")->type_name("OUT");
}

void addFormat(CLI::App& app, Invocation& to, const std::vector<std::string>& formats) {
    app.add_option("--format", to.format, "How to print the result")
        ->type_name(joined(formats, "|"))
        ->check(CLI::IsMember(formats).description(""));
}

void addFiles(CLI::App& app, Invocation& to, const char* help) {
    app.add_option("FILE", to.operands, help)->type_name("")->required();
    addReadingOptions(app, to);
}

void addForm(CLI::App& app, Invocation& to, const char* defaultForm) {
    std::vector<std::string> names;
    for (const ExportForm& form : exportForms())
        names.emplace_back(form.name);
    to.form = defaultForm;
    app.add_option("--to", to.form, formatted("The form to write (default {})", defaultForm))
        ->type_name(joined(names, "|"))
        ->check(CLI::IsMember(names).description(""));
    app.add_option("--name", to.name, "The name of the macro or array that is written")->type_name("NAME");
}

void addPatchOptions(CLI::App& app, Invocation& to, const char* help) {
    addFiles(app, to, help);
    app.add_flag("-i,--in-place", to.inPlace, "Rewrite the shader")->excludes("-o");
}

struct Command {
    const char* name;
    const char* summary;
    void (*declare)(CLI::App&, Invocation&);
    Status (*run)(const Invocation&);
};

constexpr Command commands[]{
    {"check", "Report every problem in the signatures of files and folders",
     [](CLI::App& app, Invocation& to) {
         addFiles(app, to, "Files or folders; - is standard input");
         addFormat(app, to, {"text", "json", "sarif"});
         addRepeated(app, "--shader", "BLOB", to.shaders, "A compiled shader, or a folder of them, that must fit");
         app.add_option("--global", to.global, "The global signature to hold local ones against")->type_name("FILE");
         addNamed(app, "--vendor", "amd|nvidia|microsoft", vendorNamed, to.options.vendor, "Add this vendor's advice");
         app.add_flag("--fix", to.fix, "Apply the fixes that leave no choice, in place");
     },
     runCheck},
    {"export", "Write a signature in another form",
     [](CLI::App& app, Invocation& to) {
         addFiles(app, to, "One file; - is standard input");
         addForm(app, to, "container");
         addRepeated(app, "--shader", "BLOB", to.shaders, "A compiled shader whose variables name the elements in C++");
         addNamed(app, "--convert-to", "1.0|1.1|1.2", versionNamed, to.convertTo,
                  "Change the version and keep the meaning");
         app.add_flag("--allow-loss", to.allowLoss, "Convert even if the version cannot say everything");
     },
     runExport},
    {"list", "Name the signatures in files and folders",
     [](CLI::App& app, Invocation& to) {
         addFiles(app, to, "Files or folders; - is standard input");
         addFormat(app, to, {"text", "json"});
     },
     runList},
    {"inspect", "Show the parts, bindings and signatures of compiled shaders",
     [](CLI::App& app, Invocation& to) {
         addFiles(app, to, "Compiled shaders, C headers of them, or folders; - is standard input");
         addFormat(app, to, {"text", "json"});
     },
     runInspect},
    {"generate", "Write a signature that fits compiled shaders",
     [](CLI::App& app, Invocation& to) {
         addFiles(app, to, "Compiled shaders, C headers of them, or folders; - is standard input");
         addForm(app, to, "text");
     },
     runGenerate},
    {"embed", "Put a signature into a compiled shader",
     [](CLI::App& app, Invocation& to) { addPatchOptions(app, to, "The file with the signature, then the shader"); },
     runEmbed},
    {"strip", "Take the signature out of a compiled shader",
     [](CLI::App& app, Invocation& to) { addPatchOptions(app, to, "One shader; - is standard input"); }, runStrip},
    {"diff", "Compare two signatures by meaning",
     [](CLI::App& app, Invocation& to) {
         addFiles(app, to, "The old file, then the new one");
         addFormat(app, to, {"text", "json"});
         app.add_option("--new-entry", to.secondEntry, "The signature in the new file, if its name is not that of -E")
             ->type_name("NAME");
     },
     runDiff},
    {"trace", "Follow registers to the calls that bind them",
     [](CLI::App& app, Invocation& to) {
         addFiles(app, to, "The file, then registers such as t3 or t3,space1, or variables of the shaders");
         app.add_option("--stage", to.stage, "vertex, pixel and so on (default compute)")->type_name("STAGE");
         addRepeated(app, "--shader", "BLOB", to.shaders,
                     "A compiled shader; with nothing named, all its variables are traced");
     },
     runTrace},
    {"format", "Tidy signature text, keeping its comments",
     [](CLI::App& app, Invocation& to) {
         addFiles(app, to, "Files; - is standard input");
         CLI::Option* inPlace = app.add_flag("-i,--in-place", to.inPlace, "Rewrite the files")->excludes("-o");
         app.add_flag("--check", to.checkOnly, "Only name the files that would change")->excludes(inPlace);
     },
     runFormat},
    {"explain", "Explain a rule, or list them all",
     [](CLI::App& app, Invocation& to) {
         app.add_option("RULE", to.operands, "Rule ids, such as register-overlap")->type_name("");
         app.add_flag("--all", to.all, "Every rule's page, as Markdown");
     },
     runExplain},
};

std::string usage() {
    std::string text =
        "Checks, converts and explains Direct3D 12 root signatures.\nUsage: rootsig COMMAND [OPTIONS]\n\nCommands:\n";
    for (const Command& command : commands)
        text += formatted("  {:<10}{}\n", command.name, command.summary);
    return text + "\n'rootsig COMMAND --help' lists a command's options, and 'rootsig --version' prints the version.\n";
}

bool writesToNamedInput(const Invocation& invocation) {
    const auto isOutput = [&](const std::string& path) { return invocation.writesTo(path); };
    return std::ranges::any_of(invocation.operands, isOutput) || std::ranges::any_of(invocation.shaders, isOutput) ||
           isOutput(invocation.global);
}

/// Only the chosen command's options are declared: building them all would take longer than most runs.
Status runCommand(const Command& command, std::span<char*> arguments) {
    Invocation invocation;
    CLI::App app(command.summary, formatted("rootsig {}", command.name));
    command.declare(app, invocation);
    try {
        app.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::CallForHelp&) {
        return emit(app.help());
    } catch (const CLI::ParseError& error) {
        return trouble(formatted("{}; see 'rootsig {} --help'", error.what(), command.name));
    }
    // Only formatting can write a file onto itself and lose nothing.
    if (command.run != runFormat && writesToNamedInput(invocation))
        return outputIsInput(invocation.output, app.get_option_no_throw("--in-place") != nullptr);
    invocation.options.wantedMacro = invocation.entry;
    // The commands that need a shader's bindings ask for them.
    invocation.options.readShaders = false;
    return command.run(invocation);
}

Status run(std::span<char*> arguments) {
    const std::string_view first = arguments.size() > 1 ? arguments[1] : "";
    if (std::ranges::find(arguments, std::string_view("--version")) != arguments.end())
        return emit("rootsig " ROOTSIG_VERSION "\n");
    for (const Command& command : commands)
        if (first == command.name)
            return runCommand(command, arguments.subspan(1));
    if (first == "--help" || first == "-h" || first == "help")
        return emit(usage());
    const Status status =
        trouble(first.empty() ? "a command is missing" : formatted("{} is no command", inQuotes(first)));
    say(usage());
    return status;
}

} // namespace
} // namespace rootsig::cli

int main(int argc, char** argv) {
    using namespace rootsig::cli;
    try {
        return static_cast<int>(run({argv, static_cast<size_t>(argc)}));
    } catch (const std::exception& error) {
        return static_cast<int>(trouble(error.what()));
    }
}
