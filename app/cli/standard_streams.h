#pragma once

#include <string>

namespace rootsig::cli {

/// Has the streams pass bytes unchanged, and a console show them as UTF-8.
void prepareStandardStreams();

/// Waits only for the first byte. Gives none at the end of standard input.
std::string readAvailableInput();

} // namespace rootsig::cli
