#pragma once

#include "core/hlsl/macro_table.h"

#include <functional>
#include <span>
#include <stdexcept>

namespace rootsig {

/// What a stretch of tokens depended on.
struct Trace {
    std::vector<const Macro*> macros;
    std::vector<Influences::Id> influences;
    /// Misused macros, with what is wrong.
    std::vector<std::pair<PpToken, std::string>> problems;

    /// Keeps the first of each macro and influence.
    void removeRepeats();
};

class LimitReached : public std::runtime_error {
public:
    LimitReached(Place where, const std::string& message) : std::runtime_error(message), place(std::move(where)) {}

    Place place;
};

/// Expands macros in a stream of tokens, one token at a time. Throws LimitReached.
class Expander {
public:
    Expander(MacroTable& table, Trace& trace, std::function<PpToken()> source, size_t depth = 0)
        : table_(table), trace_(trace), source_(std::move(source)), depth_(depth) {}
    Expander(MacroTable& table, Trace& trace, std::span<const PpToken> tokens, size_t depth = 0);
    Expander(const Expander&) = delete;
    Expander& operator=(const Expander&) = delete;
    ~Expander() { abandon(); }

    PpToken next();
    PpToken nextUnexpanded();
    void putBack(const PpToken& token);
    /// Nothing is waiting, so the next token would come from the source.
    bool isIdle();
    /// What is left of the innermost expansion.
    std::span<const PpToken> upcoming() const;
    /// Drops what is waiting.
    void abandon();
    /// Counts work toward the allowance.
    void charge(size_t tokens, const PpToken& use);

private:
    struct Context {
        PpTokens tokens;
        size_t next = 0;
        MacroEntry* entry = nullptr;
    };
    struct Call {
        const Macro& macro;
        PpToken name;
        std::vector<PpTokens> arguments = {};
    };

    bool expand(const PpToken& name, MacroEntry& entry);
    bool collectArguments(Call& call);
    PpTokens substitute(const Call& call);
    void paste(PpTokens& tokens, size_t seam, bool rightIsVariadic, const PpToken& use);
    PpTokens expanded(const PpTokens& tokens, const PpToken& use);
    PpToken stringize(const PpTokens& tokens, const PpToken& use);
    PpToken synthesize(PpKind kind, std::string text, const PpToken& use);
    PpToken builtIn(const PpToken& name);
    void popContext();

    MacroTable& table_;
    Trace& trace_;
    std::function<PpToken()> source_;
    size_t depth_;
    std::vector<Context> contexts_;
    /// The macro name in the source that the current expansion started from.
    PpToken outermost_;
};

} // namespace rootsig
