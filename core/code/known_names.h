#pragma once

#include "core/base/name_map.h"

#include <unordered_map>

namespace rootsig::code {

/// Names of one kind that a parser has met. Those of a part of a file stand on those before it, and remember what they
/// asked of them, so that another file can tell whether it would parse the part the same way.
class KnownNames {
public:
    bool contains(std::string_view name) const {
        return own_.contains(name) || (before_ && (asked_[name] = before_->contains(name)));
    }
    void insert(std::string_view name) { own_.insert(name); }

    void standOn(const KnownNames* before) { before_ = before; }
    /// They would have given the part the same answers.
    bool suit(const KnownNames& part) const {
        return std::ranges::all_of(part.asked_,
                                   [&](const auto& asked) { return contains(asked.first) == asked.second; });
    }
    void learn(const KnownNames& part) { own_.insert(part.own_.begin(), part.own_.end()); }

private:
    NameSet own_;
    const KnownNames* before_ = nullptr;
    mutable std::unordered_map<std::string_view, bool, NameHash> asked_;
};

} // namespace rootsig::code
