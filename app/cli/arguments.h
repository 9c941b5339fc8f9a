#pragma once

#include "app/cli/options.h"

namespace rootsig::cli {

/// `arguments` start with the command's name.
Result<Invocation> parseArguments(const Command& command, std::span<char*> arguments);

} // namespace rootsig::cli
