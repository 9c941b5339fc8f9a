#pragma once

#include "core/base/result.h"
#include "core/hlsl/expander.h"
#include "core/rules/diagnostic.h"

namespace rootsig {

/// The open #if groups, and how sure their outcomes are.
class Conditionals {
public:
    Conditionals(MacroTable& macros, Influences& influences, Diagnostics& diagnostics)
        : macros_(macros), influences_(influences), diagnostics_(diagnostics) {}

    /// Follows an #if, #elif, #else or one of their kin. Returns whether its branch is active.
    bool enterBranch(const Directive& directive);
    void close() { groups_.pop_back(); }
    /// Reports and closes the groups that a file left open.
    void closeDownTo(size_t depth);
    size_t depth() const { return groups_.size(); }
    /// What decided that the current branch is, or is not, active.
    Influences::Id influence() const { return groups_.empty() ? 0 : groups_.back().influence; }

    /// Set once a file that was not read may have defined macros.
    std::shared_ptr<const Doubt> unseenSource;

private:
    struct Group {
        const Directive* opener = nullptr;
        Influences::Id influence = 0;
        bool taken = false;
    };

    bool test(const Directive& directive, Influences::Node& node);
    Result<bool> evaluate(std::span<const PpToken> tokens, const Place& place, Influences::Node& node);
    /// Notes that the node tests the name, and returns why its state is unknown, if it is.
    std::shared_ptr<const Doubt> examine(std::string_view name, const Place& place, Influences::Node& node);

    MacroTable& macros_;
    Influences& influences_;
    Diagnostics& diagnostics_;
    std::vector<Group> groups_;
};

} // namespace rootsig
