#pragma once

#include "core/calls/call_checker.h"
#include "core/calls/command_layout.h"

namespace rootsig::cpp {

/// Checks the description that CreateCommandSignature is given, as far as it is known. `signature` is the checker's
/// index of `rootSignature`. Returns the layout, if it is known.
std::optional<CommandLayout> checkCommandSignature(const Operand& description, const Value& rootSignature,
                                                   std::optional<size_t> signature, code::Tokens call,
                                                   Evaluator& evaluator, CallChecker& checker);

} // namespace rootsig::cpp
