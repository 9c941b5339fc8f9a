#pragma once

#include "core/analysis/analysis.h"
#include "core/base/paths.h"

namespace rootsig::cli {

enum class Status : uint8_t { Success = 0, InputErrors = 1, Trouble = 2 };

/// Everything that the command line said.
struct Invocation {
    std::vector<std::string> operands;
    std::vector<std::string> shaders;
    Options options;
    std::string entry;
    std::string output;
    std::string form;
    std::string format = "text";
    std::string name;
    std::string secondEntry;
    std::string global;
    std::string stage = "compute";
    std::optional<Version> convertTo;
    bool fix = false;
    bool allowLoss = false;
    bool inPlace = false;
    bool checkOnly = false;
    bool all = false;

    bool writesTo(std::string_view path) const { return isSameFile(path, output); }
};

} // namespace rootsig::cli
