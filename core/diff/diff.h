#pragma once

#include "core/model/signature.h"

namespace rootsig {

struct Difference {
    /// "root index", "kind", "record offset", "offset of t2", or a field's name.
    std::string property;
    std::string before;
    std::string after;
    /// Code that binds for the old signature goes wrong with the new one.
    bool breaksCallers = false;
    /// The field that shows it, if one does.
    std::optional<Field> field = {};
};

/// `Unknown` is for a row that shows no difference, where an unknown value may hide one.
enum class Change : uint8_t { Same, Changed, Added, Removed, Unknown };

/// One line of a side-by-side view. A row that is neither added nor removed may still lack a side: root flags need
/// no element, and one side may write as two ranges what the other writes as one.
struct DiffRow {
    std::optional<ElementPath> before;
    std::optional<ElementPath> after;
    Change change = Change::Same;
    std::vector<Difference> differences = {};
    bool breaksCallers = false;

    bool differs() const { return change != Change::Same && change != Change::Unknown; }
};

struct Diff {
    /// Every element and range of both sides once: the root flags, then the new side's order, with what was removed
    /// after its old neighbour.
    std::vector<DiffRow> rows;

    /// Where values are unknown, both of these may be false.
    bool isEqual() const;
    bool differs() const;
    bool breaksCallers() const;
};

/// Compares meaning. Spelling, defaults, compiler, version and the order of static samplers make no difference.
Diff diffSignatures(const Signature& before, const Signature& after);

} // namespace rootsig
