#pragma once

#include "core/preprocessor/macro_table.h"

#include <functional>
#include <span>
#include <stdexcept>

namespace rootsig {

/// What a stretch of tokens depended on.
struct Dependencies {
    std::vector<const Macro*> macros = {};
    std::vector<ConditionId> conditions = {};
    /// Misused macros, with what is wrong.
    std::vector<std::pair<PpToken, std::string>> problems = {};
    /// If it is set, it gathers every name that is looked up, macro or not.
    NameSet* names = nullptr;

    /// Keeps the first of each macro and condition.
    void removeRepeats();
    void clear() {
        macros.clear();
        conditions.clear();
        problems.clear();
    }
};

class LimitReached : public std::runtime_error {
public:
    LimitReached(Place where, const std::string& message) : std::runtime_error(message), place(std::move(where)) {}

    Place place;
};

/// Expands macros in a stream of tokens, one token at a time. Throws LimitReached.
class Expander {
public:
    Expander(MacroTable& table, Dependencies& dependencies, std::function<PpToken()> source, size_t depth = 0)
        : table_(table), dependencies_(dependencies), source_(std::move(source)), depth_(depth) {}
    Expander(MacroTable& table, Dependencies& dependencies, std::span<const PpToken> tokens, size_t depth = 0);
    Expander(const Expander&) = delete;
    Expander& operator=(const Expander&) = delete;
    ~Expander() { abandon(); }

    PpToken next() { return expandFrom(nextUnexpanded()); }
    PpToken nextUnexpanded();
    /// All that is left.
    PpTokens rest();
    void putBack(const PpToken& token);
    /// Nothing is waiting, so the next token would come from the source.
    bool isIdle() { return contexts_.empty() || dropFinished(); }
    /// Nothing has been taken from the source that is still to come.
    bool isDrained() { return isIdle() && unread_.empty(); }
    /// Goes on from a token that the caller has taken from the source itself.
    PpToken nextFrom(const PpToken& token) { return expandFrom(outermost_ = token); }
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
        /// Each is expanded once, however often it is used, so that __COUNTER__ counts as in a compiler.
        std::vector<std::optional<PpTokens>> expandedArguments = {};
    };

    bool expand(const PpToken& name, MacroEntry& entry);
    bool collectArguments(Call& call, const PpToken& open);
    PpTokens substitute(Call& call);
    void paste(PpTokens& tokens, size_t seam, bool rightIsVariadic, const PpToken& use);
    const PpTokens& expandedArgument(Call& call, size_t index);
    PpToken stringize(const PpTokens& tokens, const PpToken& use);
    PpToken synthesize(PpKind kind, std::string text, const PpToken& use);
    PpToken builtIn(BuiltIn kind, const PpToken& name);
    void popContext();
    bool dropFinished();
    PpToken expandFrom(PpToken token);

    MacroTable& table_;
    Dependencies& dependencies_;
    std::function<PpToken()> source_;
    size_t depth_;
    std::vector<Context> contexts_;
    /// What a call with no closing bracket took from the source, last first.
    PpTokens unread_;
    /// The macro name in the source that the current expansion started from.
    PpToken outermost_;
};

} // namespace rootsig
