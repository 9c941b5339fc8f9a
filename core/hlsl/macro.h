#pragma once

#include "core/hlsl/pp_lexer.h"

#include <optional>

namespace rootsig {

struct Directive;

struct Macro {
    PpToken name;
    bool functionLike = false;
    bool variadic = false;
    /// Reading stops at one more than the limit.
    std::vector<std::string_view> parameters = {};
    PpTokens body = {};
    const Directive* definition = nullptr;
};

/// A macro without its body. The lexer stands after the name, and is left before the body.
std::optional<Macro> readMacroHead(const PpToken& name, PpLexer& lexer);

} // namespace rootsig
