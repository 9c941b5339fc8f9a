#pragma once

#include "core/rules/diagnostic.h"

namespace rootsig {

/// A `// rootsig: version=1.0 compiler=clang` comment.
struct DialectComment {
    Place place;
    DialectChoice choice;
};

bool isDialectComment(std::string_view comment);

/// Reads the one among these comments, if there is one.
std::optional<DialectComment> findDialectComment(const SourcePtr& file, std::span<const Span> comments,
                                                 Diagnostics& diagnostics);

/// The whole comment; empty for the dialect that applies without one.
std::string spellDialectComment(Dialect dialect, std::optional<Compiler> usualCompiler = {});

} // namespace rootsig
