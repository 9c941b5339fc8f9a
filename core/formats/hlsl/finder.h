#pragma once

#include "core/formats/hlsl/dxc_macros.h"
#include "core/formats/hlsl/uses.h"
#include "core/preprocessor/include_cache.h"
#include "core/preprocessor/reversal.h"

namespace rootsig {

struct ExpandedCode;

struct SourceFindings {
    std::vector<SourceString> macros;
    Uses uses;
    std::vector<Span> inactive;
    /// The macros that decide the inactive branches.
    std::vector<std::string> testedMacros;
    /// Of the conditions that shape a signature or may hide one.
    std::vector<Reversal> reversals;
    std::vector<SourcePtr> includes;
    Diagnostics diagnostics;
    /// Null unless it was asked for. It keeps the preprocessor alive, and must not outlive the cache.
    std::shared_ptr<const ExpandedCode> code;
    /// No include is missing.
    bool isWhole = true;
};

struct SourceSearch {
    /// A macro to take whatever it looks like and wherever it is defined.
    std::string_view wanted;
    /// If the file has nothing of its own, take the macros of its includes.
    bool fallBackOnIncludes = true;
    bool findReversals = false;
    /// Another macro to take, wherever it is defined.
    std::string_view paired = {};
    bool keepCode = false;
};

SourceFindings findInSource(const SourcePtr& file, const Environment& environment, IncludeCache& cache,
                            const SourceSearch& search);

} // namespace rootsig
