#pragma once

#include "core/formats/cpp/reader/read_cpp.h"

namespace rootsig {

/// Of the conditions that shape one of the signatures, or whose other branch may build one. Each costs a further run
/// of the code, so no others are among them.
std::vector<Reversal> reversalsOf(const CppFindings& findings);

/// A value of the signature is written with one of these macros, given as NAME or NAME=VALUE. False if it is not C++.
bool takesValueFrom(const ReadSignature& signature, std::span<const std::string> defines);

} // namespace rootsig
