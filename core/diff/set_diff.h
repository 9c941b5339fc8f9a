#pragma once

#include "core/analysis/analysis.h"
#include "core/diff/diff.h"
#include "core/model/variable.h"

/// Comparing all the signatures of two files or folders.
namespace rootsig {

/// What is kept of a signature to compare it.
struct SetMember {
    std::string path;
    /// The file's path within its folder; empty where two files are compared.
    std::string file;
    /// All that it is declared under. The first is its own.
    std::vector<std::string> names = {};
    /// The defines that select it, in words.
    std::string branch = {};
    /// Its text is in an include, and the file only uses it.
    bool isBorrowed = false;
    /// For one that is named by its offset in a pack, which says nothing of what it is: its bytes.
    std::string packed = {};
    Signature model = {};
    std::vector<Variable> variables = {};
    /// Of the text that it was read from.
    size_t sourceHash = 0;
    /// The errors that keep it from being compared.
    std::vector<Diagnostic> errors = {};
};

/// All but `file` and `errors`.
SetMember memberOf(const Analysis& analysis, const FoundSignature& found);

struct MemberPair {
    /// One is null for a signature that was added or removed.
    const SetMember* before = nullptr;
    const SetMember* after = nullptr;
    /// `Unknown` too where errors stand in the way.
    Change change = Change::Same;
    Diff diff = {};

    bool isBlocked() const;
    bool differs() const { return change != Change::Same && change != Change::Unknown; }
    bool breaksCallers() const { return change == Change::Removed || diff.breaksCallers(); }
};

/// Pairs by name: within a file first, and then across files where the name is left only once on each side. A signature
/// that many files share comes once. In the order of the files.
std::vector<MemberPair> diffSets(std::span<const SetMember> before, std::span<const SetMember> after);

} // namespace rootsig
