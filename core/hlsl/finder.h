#pragma once

#include "core/hlsl/environment.h"
#include "core/hlsl/include_cache.h"
#include "core/hlsl/influences.h"
#include "core/rules/diagnostic.h"
#include "core/text/source_map.h"

#include <list>

namespace rootsig {

enum class DeclarationKind : uint8_t { File, Macro, Attribute, GlobalSubobject, LocalSubobject, Part, Function };

std::string_view nameOf(DeclarationKind kind);

/// One of the ways that a file names a signature.
struct Declaration {
    DeclarationKind kind = DeclarationKind::File;
    std::string name;
    Place place;
};

/// A string that may be a signature, with everything that went into it.
struct SourceString {
    Declaration declaration;
    SignatureText text;
    /// Problems in putting the string together.
    Diagnostics diagnostics = {};
    /// The names of the macros that were expanded for it.
    std::vector<Place> macrosUsed = {};
    std::vector<std::string> testedMacros = {};
    std::optional<Doubt> doubt = {};
};

struct SourceFindings {
    /// Macros first, then attributes and subobjects in the order they are reached.
    std::list<SourceString> strings;
    std::vector<Span> inactive;
    /// The macros that decide the inactive branches.
    std::vector<std::string> testedMacros;
    std::vector<SourcePtr> includes;
    Diagnostics diagnostics;
};

struct MacroSearch {
    /// A macro to take whatever it looks like and wherever it is defined.
    std::string_view wanted;
    /// If the file has nothing of its own, take the macros of its includes.
    bool fallBackOnIncludes = true;
};

SourceFindings findInSource(const SourcePtr& file, const Environment& environment, IncludeCache& cache,
                            const MacroSearch& search);

} // namespace rootsig
