#pragma once

#include "core/base/name_map.h"
#include "core/evaluator/program.h"

namespace rootsig::cpp {

/// Tells by names alone which functions may lead to the ones that a reader looks for. It errs toward yes.
class Reach {
public:
    using IsWanted = bool (*)(std::string_view word);

    Reach(const code::Declarations& all, IsWanted wanted) : isWanted_(wanted) { index(all); }

    IsWanted isWanted() const { return isWanted_; }
    bool leadsToWanted(const code::Declaration& function, size_t depth = 0);
    /// One of the tokens is wanted, or names a function that may lead there.
    bool namesWanted(code::Tokens tokens);
    /// Those that may lead there, and that it names.
    const std::vector<const code::Declaration*>& calleesOf(const code::Declaration& function);

    /// The function leads there, but nothing from this token on does, or names a variable of a wanted type.
    bool isPast(const code::Declaration& function, const PpToken& token);

private:
    struct Node {
        bool leads = false;
        const PpToken* last = nullptr;
        std::vector<const code::Declaration*> callees = {};
    };

    void index(const code::Declarations& declarations);
    /// Returns whether any of them leads there.
    bool addCallees(Node& caller, const code::Declarations& namesakes, size_t depth);

    IsWanted isWanted_;
    std::unordered_map<std::string_view, code::Declarations, NameHash> byName_;
    std::unordered_map<const code::Declaration*, Node> nodes_;
};

inline bool isWithin(const PpToken& token, code::Tokens tokens) {
    return std::less_equal()(tokens.data(), &token) && std::less()(&token, std::to_address(tokens.end()));
}

inline bool mentions(code::Tokens tokens, std::string_view word) {
    return std::ranges::find(tokens, word, &PpToken::text) != tokens.end();
}

} // namespace rootsig::cpp
