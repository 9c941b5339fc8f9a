#include "app/cli/help.h"

#include "core/base/format.h"

namespace rootsig::cli {
namespace {

std::string entry(std::string_view term, std::string_view meaning) {
    constexpr size_t width = 26;
    return term.size() <= width ? formatted("  {:<{}}  {}\n", term, width, meaning)
                                : formatted("  {}\n{}", term, entry("", meaning));
}

std::string termFor(const Option& option) {
    std::vector<std::string> spellings;
    if (option.letter != 0)
        spellings.push_back({'-', option.letter});
    if (option.name)
        spellings.push_back(formatted("--{}", option.name));
    std::string term = joined(spellings, ", ");
    if (option.takesValue())
        term += ' ' + (option.choices ? joined(option.choices(), "|") : option.value);
    return option.repeats ? term + " ..." : term;
}

std::string roffEntry(std::string_view term, std::string_view meaning) {
    std::string text = ".TP\n.B ";
    for (const char c : formatted("{}\n{}.\n", term, meaning))
        text.append(c == '-' ? "\\" : "") += c;
    return text;
}

std::string roffEntries(std::span<const Option> options) {
    std::string text;
    for (const Option& option : options)
        text += roffEntry(termFor(option), option.help);
    return text;
}

} // namespace

std::string programHelp() {
    std::string text =
        "Checks, converts and explains Direct3D 12 root signatures.\nUsage: rootsig COMMAND [OPTIONS]\n\nCommands:\n";
    for (const Command& command : commands())
        text += formatted("  {:<10}{}\n", command.name, command.summary);
    return text + "\n'rootsig COMMAND --help' lists a command's options, and 'rootsig --version' prints the version.\n";
}

std::string commandHelp(const Command& command) {
    const std::string_view operands = command.operands;
    std::string text = formatted("{}\nUsage: rootsig {} [OPTIONS]", command.summary, command.name);
    text +=
        command.operandHelp.empty() ? "\n\n" : formatted(" {}\n\n{}", operands, entry(operands, command.operandHelp));
    for (const Option* option : optionsOf(command))
        text += entry(termFor(*option), option->help);
    return text;
}

std::string manPage() {
    std::string text = R"(.TH ROOTSIG 1 "" "RootSig Studio" "User Commands"
.SH NAME
rootsig \- check, convert and explain Direct3D 12 root signatures
.SH SYNOPSIS
.B rootsig
.I COMMAND
.RI [ OPTIONS "] " FILE ...
.SH DESCRIPTION
A file holds signature text, HLSL, C++, compiled shaders, an LLVM module or the JSON form.
.SH OPTIONS
All commands but
.B explain
take these.
)" + roffEntries(sharedOptions()) +
                       ".SH COMMANDS\n";
    for (const Command& command : commands())
        text += formatted(".SS {}\n{}.\n{}{}", command.name, command.summary,
                          command.operandHelp.empty() ? "" : roffEntry(command.operands, command.operandHelp),
                          roffEntries(command.options));
    return text + ".SH EXIT STATUS\n" + roffEntry("0", "No errors") +
           roffEntry("1", "Errors in the input; for diff, the two differ") +
           roffEntry("2", "Wrong usage, or a file that cannot be read or written") +
           ".SH SEE ALSO\n.BR rootsig-studio (1),\nand the manual in\n.IR share/doc/rootsig-studio .\n";
}

} // namespace rootsig::cli
