#pragma once

#include "core/diff/set_diff.h"

namespace rootsig {

struct NamedSignature {
    /// As the report shows it, such as the file's path.
    std::string_view name;
    const Signature& signature;
    /// Those of its shaders.
    std::vector<Variable> variables = {};
};

/// "root index 1 -> 2".
std::string describeDifference(const Difference& difference);

/// One line for each row that differs, and a summary. Empty where the two mean the same, as with diff(1).
std::string diffAsText(const Diff& diff, const NamedSignature& before, const NamedSignature& after);

std::string diffAsJson(const Diff& diff, const NamedSignature& before, const NamedSignature& after);

/// The report of each pair that differs or may, and a summary. Empty where all mean the same.
std::string setDiffAsText(const std::vector<MemberPair>& pairs);

/// Without `isWhole`, some files could not be read.
std::string setDiffAsJson(const std::vector<MemberPair>& pairs, bool isWhole);

} // namespace rootsig
