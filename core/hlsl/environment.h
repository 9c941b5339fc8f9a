#pragma once

#include "core/model/dialect.h"

#include <string>
#include <vector>

namespace rootsig {

/// A DXC target profile, such as ps_6_6, lib_6_3 or rootsig_1_1.
struct Profile {
    /// The value of __SHADER_TARGET_STAGE.
    int stage = 0;
    int major = 0;
    int minor = 0;
    /// Only a rootsig profile has one.
    std::optional<Version> version = {};
};

std::optional<Profile> parseProfile(std::string_view name);

/// What the compiler's command line would add to a source file.
struct Environment {
    /// NAME or NAME=VALUE.
    std::vector<std::string> defines;
    std::vector<std::string> undefines;
    std::vector<std::string> includeFolders;
    /// Empty if not known.
    std::string profile;

    /// DXC's predefined macros and the command line's, as directives.
    std::string preamble() const;
    bool operator==(const Environment&) const = default;
};

inline constexpr std::string_view targetMacroPrefix = "__SHADER_TARGET_";

} // namespace rootsig
