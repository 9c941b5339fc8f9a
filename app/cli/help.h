#pragma once

#include "app/cli/options.h"

namespace rootsig::cli {

std::string programHelp();
std::string commandHelp(const Command& command);
/// rootsig(1), in roff.
std::string manPage();

} // namespace rootsig::cli
