#include "app/cli/options.h"

#include "app/cli/commands.h"
#include "core/base/format.h"
#include "core/formats/hlsl/dxc_macros.h"
#include "core/output/export.h"
#include "core/rules/advice.h"

namespace rootsig::cli {
namespace {

/// `Path` is a chain of members that leads from the invocation to one setting.
template <auto... Path>
auto& settingOf(Invocation& invocation) {
    return (invocation.*....*Path);
}

template <auto... Path>
Result<void> store(Invocation& invocation, const std::string& value) {
    settingOf<Path...>(invocation) = value;
    return {};
}

template <auto Flag>
Result<void> switchOn(Invocation& invocation, const std::string& /*value*/) {
    invocation.*Flag = true;
    return {};
}

template <auto... Path>
constexpr Option repeated(char letter, const char* name, const char* value, const char* help) {
    constexpr auto append = [](Invocation& invocation, const std::string& item) -> Result<void> {
        settingOf<Path...>(invocation).push_back(item);
        return {};
    };
    return {letter, name, value, help, append, nullptr, true};
}

template <auto Parse, auto... Path>
Result<void> storeParsed(Invocation& invocation, const std::string& value) {
    auto& setting = settingOf<Path...>(invocation);
    setting = Parse(value);
    if (!setting)
        return failure(formatted("{} is not known", inQuotes(value)));
    return {};
}

Result<void> storeProfile(Invocation& invocation, const std::string& profile) {
    if (!parseProfile(profile))
        return failure(formatted("{} is no profile such as ps_6_6 or lib_6_3", inQuotes(profile)));
    invocation.options.environment.profile = profile;
    return {};
}

Result<void> storeTier(Invocation& invocation, const std::string& digit) {
    invocation.options.tier = static_cast<unsigned>(digit.front() - '0');
    return {};
}

Choices formNames() {
    Choices names;
    for (const ExportForm& form : exportForms())
        names.emplace_back(form.name);
    return names;
}

template <auto List>
constexpr Option macroSetting(char letter, const char* value, const char* help) {
    return repeated<&Invocation::options, &Options::environment, List>(letter, nullptr, value, help);
}

constexpr Option shaderOption(const char* help) {
    return repeated<&Invocation::shaders>(0, "shader", "SHADER", help);
}

constexpr Option formOption(const char* help) {
    return {0, "to", nullptr, help, store<&Invocation::form>, formNames};
}

constexpr Option formatOption(Choices (*formats)()) {
    return {0, "format", nullptr, "How to print the result", store<&Invocation::format>, formats};
}

constexpr Option inPlaceOption(const char* help) {
    return {'i', "in-place", nullptr, help, switchOn<&Invocation::inPlace>};
}

constexpr Option helpOption{'h', "help", nullptr, "Print this help", switchOn<&Invocation::help>};
constexpr Option nameOption{0, "name", "NAME", "The name of the macro or array that is written",
                            store<&Invocation::name>};
constexpr Option textOrJsonOption = formatOption([] { return Choices{"text", "json"}; });

constexpr Option readingOptions[]{
    {'E', nullptr, "NAME", "The macro, function, variable, subobject, array or offset to use",
     store<&Invocation::entry>},
    macroSetting<&Environment::defines>('D', "NAME[=VALUE]", "Define a macro"),
    macroSetting<&Environment::undefines>('U', "NAME", "State that a macro is not defined"),
    macroSetting<&Environment::includeFolders>('I', "DIR", "Look for includes here too"),
    repeated<&Invocation::options, &Options::with>(0, "with", "FILE", "Another C++ file whose definitions may be used"),
    {'T', nullptr, "PROFILE", "The target profile, which sets the __SHADER_TARGET_ macros", storeProfile},
    {0, "rs-version", "1.0|1.1|1.2", "The version to read text as (default 1.1)",
     storeParsed<versionNamed, &Invocation::options, &Options::dialect, &DialectChoice::version>},
    {0, "compiler", "dxc|clang", "Whose rules and bytes to follow (default dxc; clang for 1.2)",
     storeParsed<compilerNamed, &Invocation::options, &Options::dialect, &DialectChoice::compiler>},
    {0, "tier", nullptr, "The resource binding tier to stay within", storeTier, [] { return Choices{"1", "2", "3"}; }},
    {'o', "output", "OUT", "Write here instead of to standard output", store<&Invocation::output>},
};

constexpr Option checkOptions[]{
    formatOption([] { return Choices{"text", "json", "sarif"}; }),
    shaderOption("A shader, compiled or source, or a folder of them, that must fit"),
    repeated<&Invocation::options, &Options::calls>(0, "calls", "FILE",
                                                    "A C++ file whose binding calls must suit the signature"),
    {0, "global", "FILE", "The global signature that goes with the local ones", store<&Invocation::global>},
    {0, "vendor", "amd|nvidia|microsoft", "Add this vendor's advice",
     storeParsed<vendorNamed, &Invocation::options, &Options::vendor>},
    {'W', nullptr, nullptr, "Fail on warnings too, as in -Werror", switchOn<&Invocation::warningsFail>,
     [] { return Choices{"error"}; }},
    {0, "fix", nullptr, "Apply the fixes that leave no choice, in place", switchOn<&Invocation::fix>},
};

constexpr Option exportOptions[]{
    formOption("The form to write (default container)"),
    nameOption,
    shaderOption("A shader whose variables name the elements in C++"),
    {0, "convert-to", "1.0|1.1|1.2", "Change the version and keep the meaning",
     storeParsed<versionNamed, &Invocation::convertTo>},
    {0, "allow-loss", nullptr, "Convert even if the version cannot say everything", switchOn<&Invocation::allowLoss>},
    {0, "depfile", "FILE", "Write a Make rule that names every file read; needs -o", store<&Invocation::depfile>},
};

constexpr Option listOptions[]{textOrJsonOption};
constexpr Option inspectOptions[]{
    textOrJsonOption, repeated<&Invocation::signatures>(
                          0, "signatures", "FILE", "A file or folder of signatures to try on shaders that have none")};
constexpr Option generateOptions[]{formOption("The form to write (default text)"), nameOption};
constexpr Option patchOptions[]{inPlaceOption("Rewrite the shader")};

constexpr Option diffOptions[]{
    textOrJsonOption,
    {0, "new-entry", "NAME", "The signature in the new file, if its name is not that of -E",
     store<&Invocation::secondEntry>},
};

constexpr Option traceOptions[]{
    {0, "stage", "STAGE", "vertex, pixel and so on (default: that of -T, or compute)", store<&Invocation::stage>},
    shaderOption("A shader; with nothing named, all its variables are traced"),
};

constexpr Option formatOptions[]{
    inPlaceOption("Rewrite the files"),
    {0, "check", nullptr, "Only name the files that would change", switchOn<&Invocation::checkOnly>},
};

constexpr Option explainOptions[]{{0, "all", nullptr, "Every rule's page, as Markdown", switchOn<&Invocation::all>},
                                  shaderOption("A shader in which to look for what a message names")};

constexpr Option lspOptions[]{{0, "stdio", nullptr, "Changes nothing; some editors add it",
                               [](Invocation&, const std::string&) { return Result<void>(); }}};

constexpr std::string_view sourcesHelp = "Files or folders; - is standard input";
constexpr std::string_view blobsHelp =
    "Compiled shaders, C headers or packs of them, HLSL source, or folders; - is standard input";

constexpr Command commandTable[]{
    {"check", "Report every problem in the signatures of files and folders", "FILE...", sourcesHelp, checkOptions,
     runCheck},
    {"export", "Write a signature in another form", "FILE", "One file; - is standard input", exportOptions, runExport},
    {"list", "Name the signatures in files and folders", "FILE...", sourcesHelp, listOptions, runList},
    {"inspect", "Show the parts, bindings and signatures of shaders", "FILE...", blobsHelp, inspectOptions, runInspect,
     prepareShaderOperands},
    {"generate", "Write a signature that fits shaders", "FILE...", blobsHelp, generateOptions, runGenerate,
     prepareShaderOperands},
    {"extract",
     "Save the containers of a pack, a header or a dump as files",
     "FILE",
     "One file; - is standard input",
     {},
     runExtract,
     prepareShaderOperands},
    {"embed", "Put a signature into a compiled shader", "FILE SHADER", "The file with the signature, then the shader",
     patchOptions, runEmbed},
    {"strip", "Take the signature out of a compiled shader", "SHADER", "One shader; - is standard input", patchOptions,
     runStrip, prepareShaderOperands},
    {"diff", "Compare signatures by meaning", "OLD NEW", "The old file or folder, then the new one", diffOptions,
     runDiff},
    {"trace", "Follow registers to the calls that bind them", "FILE [NAME...]",
     "The file, then registers such as t3 or t3,space1, or variables of the shaders", traceOptions, runTrace},
    {"format", "Tidy signature text, keeping its comments", "FILE...", sourcesHelp, formatOptions, runFormat,
     prepareFormat},
    {"explain", "Explain a rule or a message, or list the rules", "[RULE... | MESSAGE [FILE...]]",
     "Rule ids; or a message of the debug layer or DXC, or its name or number, and then files to look in",
     explainOptions, runExplain},
    {"lsp", "Serve an editor as a language server, on standard input and output", "", {}, lspOptions, runLsp},
};

} // namespace

std::span<const Command> commands() {
    return commandTable;
}

std::span<const Option> sharedOptions() {
    return readingOptions;
}

std::vector<const Option*> optionsOf(const Command& command) {
    std::vector<const Option*> options{&helpOption};
    for (const std::span<const Option> group : {std::span<const Option>(readingOptions), command.options})
        for (const Option& option : group)
            // With no operand there is no signature to choose, and no result to write.
            if (!command.operands.empty() || (option.letter != 'E' && option.letter != 'o'))
                options.push_back(&option);
    return options;
}

} // namespace rootsig::cli
