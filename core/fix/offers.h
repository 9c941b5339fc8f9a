#pragma once

#include "core/fix/draft.h"
#include "core/fix/fixes.h"

namespace rootsig {

/// Collects the fixes for one diagnostic, and drops those that would not mend it or would add an error.
class Offers {
public:
    Offers(const FoundSignature& found, const Diagnostic& diagnostic);

    /// A start for a fix.
    Draft draft() const { return Draft(found_.model(), remarks_); }
    void add(std::string title, const Draft& draft);
    /// Sets or removes one field, under a title that says so.
    void addValue(const ElementPath& path, Field field, std::optional<uint32_t> value);
    /// Clears some flags, and removes an optional field that has none left.
    void addWithoutFlags(const ElementPath& path, Field field, uint32_t flags);

    Fixes take() { return std::move(fixes_); }

private:
    bool mends(const Findings& after) const;

    const FoundSignature& found_;
    const Diagnostic& diagnostic_;
    Remarks remarks_;
    Findings before_;
    std::vector<Signature> results_;
    Fixes fixes_;
};

} // namespace rootsig
