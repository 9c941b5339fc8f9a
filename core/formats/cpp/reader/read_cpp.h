#pragma once

#include "core/model/front_end.h"
#include "core/preprocessor/environment.h"
#include "core/rules/diagnostic.h"

namespace rootsig {

class IncludeCache;

namespace cpp {
class Unit;
}

struct BuiltSignature {
    ReadSignature signature = {};
    Diagnostics diagnostics = {};
};

struct CppFindings {
    std::vector<BuiltSignature> signatures = {};
    Diagnostics diagnostics = {};
    /// Also the other source files that were read.
    std::vector<SourcePtr> includes = {};
    std::vector<Span> inactive = {};
    std::vector<std::string> testedMacros = {};
    /// The strings that name a file, without their quotes and escapes.
    std::vector<std::string> namedFiles = {};
    /// For running more of it; null if it could not be read.
    std::shared_ptr<cpp::Unit> unit = {};
};

/// Finds the signatures that a C or C++ file builds, by running it. The definitions of the files in `with` may be used.
CppFindings readCpp(const SourcePtr& file, const Environment& environment, const std::vector<std::string>& with,
                    const std::shared_ptr<IncludeCache>& includes);

/// By its words alone, and erring toward yes.
bool mayBuildSignature(std::string_view text);

} // namespace rootsig
