#pragma once

#include "core/base/source_file.h"
#include "core/model/steps.h"
#include "core/rules/rule.h"

namespace rootsig {

struct RelatedPlace {
    Place place;
    std::string message;
};

struct Diagnostic {
    Rule rule = Rule::UnexpectedToken;
    Severity severity = Severity::Error;
    Place place;
    std::string message;
    std::vector<RelatedPlace> related = {};
    std::optional<ElementPath> element = {};
    std::optional<Field> field = {};
    /// Those that its reporter could see at no cost. `fixesFor` adds the ones that take a search.
    Actions fixes = {};
    /// All the shaders that it is true of; the message names only the first few.
    std::vector<RelatedPlace> shaders = {};
    /// A shader or a call does not fit; the signature itself is sound, and can be exported.
    bool isMisfit = false;
    /// For a misfit, its index among the findings of the signature's fit.
    std::optional<size_t> finding = {};
    /// Tells it from the others of its analysis.
    size_t id = 0;
    /// The index of the signature that it belongs to, in that analysis.
    std::optional<size_t> signature = {};
};

/// Diagnostics, capped for each severity so that a flood of notes cannot hide an error.
class Diagnostics {
public:
    static const size_t usualLimit;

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
    /// Numbers them from `nextId` on.
    void identify(size_t& nextId, std::optional<size_t> signature);

    const std::vector<Diagnostic>& all() const { return kept_; }
    auto begin() const { return kept_.begin(); }
    auto end() const { return kept_.end(); }

private:
    std::vector<Diagnostic> kept_;
    std::array<size_t, 3> counts_{};
    size_t limit_ = usualLimit;
    RuleSet switchedOff_;
    Diagnostic dropped_;
};

} // namespace rootsig
