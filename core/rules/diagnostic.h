#pragma once

#include "core/base/limits.h"
#include "core/base/source_file.h"
#include "core/model/signature.h"
#include "core/rules/rule.h"

namespace rootsig {

struct RelatedPlace {
    Place place;
    std::string message;
};

/// A correction to the signature string.
struct Suggestion {
    Span span;
    std::string text;
    std::string title;
    /// Nothing else could have been meant.
    bool certain = true;
};

struct Diagnostic {
    Rule rule = Rule::UnexpectedToken;
    Severity severity = Severity::Error;
    Place place;
    std::string message;
    std::vector<RelatedPlace> related = {};
    std::optional<ElementPath> element = {};
    std::optional<Field> field = {};
    std::optional<Suggestion> suggestion = {};
    /// A field and value for the element that mend a clash with another signature.
    std::optional<std::pair<Field, uint32_t>> remedy = {};
    /// A shader does not fit; the signature itself is sound, and can be exported.
    bool isMisfit = false;
};

/// Diagnostics, capped for each severity so that a flood of notes cannot hide an error.
class Diagnostics {
public:
    /// The result stays valid until the next call.
    Diagnostic& add(Rule rule, Place place, std::string message);
    Diagnostic& add(Diagnostic diagnostic);
    void append(const Diagnostics& others);
    /// Drops what these rules have reported, and what they go on to report.
    void switchOff(const RuleSet& rules);
    void setLimit(size_t limit) { limit_ = limit; }

    size_t count(Severity severity) const { return counts_[static_cast<size_t>(severity)]; }
    bool hasErrors() const { return count(Severity::Error) != 0; }
    /// No further error would be kept, so readers may stop.
    bool isFull() const;
    /// By position, within each file.
    void sort();

    const std::vector<Diagnostic>& all() const { return kept_; }
    auto begin() const { return kept_.begin(); }
    auto end() const { return kept_.end(); }

private:
    std::vector<Diagnostic> kept_;
    std::array<size_t, 3> counts_{};
    size_t limit_ = limits::diagnostics;
    RuleSet switchedOff_;
    Diagnostic dropped_;
};

} // namespace rootsig
