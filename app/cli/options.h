#pragma once

#include "app/cli/invocation.h"

#include <span>

namespace rootsig::cli {

using Choices = std::vector<std::string>;

struct Option {
    /// Zero if it has only a long name.
    char letter = 0;
    /// Null if it has only a letter.
    const char* name = nullptr;
    /// What its value is called in the help; null for a flag, or if it has choices.
    const char* value = nullptr;
    const char* help = nullptr;
    Result<void> (*apply)(Invocation&, const std::string& value) = nullptr;
    Choices (*choices)() = nullptr;
    bool repeats = false;

    bool takesValue() const { return value || choices; }
};

struct Command {
    std::string_view name;
    std::string_view summary;
    /// As the usage line shows them, in square brackets if they may be left out.
    std::string_view operands;
    std::string_view operandHelp;
    std::span<const Option> options;
    Status (*run)(const Invocation&) = nullptr;

    /// Runs before the output is checked against the inputs.
    void (*prepare)(Invocation&) = nullptr;

    bool needsFiles() const { return !operands.empty() && !operands.starts_with('['); }
};

std::span<const Command> commands();

/// What every command that reads files takes.
std::span<const Option> sharedOptions();

/// The shared options that a command takes, then its own.
std::vector<const Option*> optionsOf(const Command& command);

} // namespace rootsig::cli
