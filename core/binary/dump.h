#pragma once

#include "core/binary/spelled_bytes.h"
#include "core/binary/spelled_numbers.h"

/// A dump has lines of an address, numbers, and perhaps the same bytes as characters.
namespace rootsig {

bool isDump(std::string_view text);

SpelledBytes readDump(std::string_view text, int addressBase, NumberUnit unit);

} // namespace rootsig
