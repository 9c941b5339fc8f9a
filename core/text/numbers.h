#pragma once

#include "core/base/result.h"
#include "core/model/dialect.h"

namespace rootsig {

/// A number as one compiler reads it. A failure finishes the sentence "'1u' ...".
Result<uint32_t> readInteger(std::string_view text, Compiler compiler);

/// The float's bits.
Result<uint32_t> readFloat(std::string_view text, Compiler compiler);

} // namespace rootsig
