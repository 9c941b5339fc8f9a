#pragma once

#include "core/analysis/input.h"

namespace rootsig::fuzz {

/// Each NAME_fuzzer.cpp defines this for its reader.
void tryInput(const std::string& bytes);

void require(bool holds);

/// Reads the bytes as this kind, whatever they look like, and does to the result what users may do.
void readAs(InputKind kind, const std::string& bytes);

} // namespace rootsig::fuzz
