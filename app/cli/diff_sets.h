#pragma once

#include "app/cli/invocation.h"

/// `diff` on more than one signature.
namespace rootsig::cli {

inline constexpr std::string_view onlyUnknownsMayDiffer =
    "what is known is the same, but the unknown values may differ";

/// The operands are both folders.
Status diffFolders(const Invocation& invocation);
Status diffFiles(const Invocation& invocation, const Analysis& before, const Analysis& after);

} // namespace rootsig::cli
