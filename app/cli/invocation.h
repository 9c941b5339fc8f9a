#pragma once

#include "core/analysis/analysis.h"
#include "core/base/paths.h"

namespace rootsig::cli {

enum class Status : uint8_t { Success = 0, InputErrors = 1, Trouble = 2 };

/// Everything that the command line said.
struct Invocation {
    std::vector<std::string> operands;
    std::vector<std::string> shaders;
    std::vector<std::string> signatures;
    Options options;
    std::string entry;
    std::string output;
    std::string depfile;
    /// Empty for the command's own default.
    std::string form;
    std::string format = "text";
    std::string name;
    std::string secondEntry;
    std::string global;
    std::string stage;
    std::optional<Version> convertTo;
    bool fix = false;
    bool warningsFail = false;
    bool allowLoss = false;
    bool inPlace = false;
    bool checkOnly = false;
    bool all = false;
    bool help = false;
};

inline constexpr std::string_view standardInputName = "<stdin>";

inline bool isStandardStream(std::string_view path) {
    return path.empty() || path == "-";
}

} // namespace rootsig::cli
