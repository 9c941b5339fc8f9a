#pragma once

#include "core/model/element_variables.h"
#include "core/picture/canvas.h"
#include "core/rules/diagnostic.h"
#include "core/text/printer.h"

namespace rootsig::picture {

/// The signature being drawn, with what pictures say of its elements worked out once.
class Subject {
public:
    Subject(const Signature& drawn, const Remarks& remarks, const Diagnostics& problems,
            std::span<const Variable> variables = {});

    /// Its remark and its variables; empty if it has neither.
    std::string nameAt(const ElementPath& path) const;
    std::string_view remarkAt(const ElementPath& path) const;
    std::span<const Variable> variablesAt(const ElementPath& path) const { return variables_.at(path); }
    size_t indexOf(const ElementPath& path) const { return indices_[path.element]; }
    /// The first rule that the element breaks.
    const Diagnostic* problemAt(const ElementPath& path) const;
    bool breaks(Rule rule) const { return brokenRules_[static_cast<size_t>(rule)]; }
    Region regionOf(const ElementPath& path, Rect rect) const;

    /// The first register, or a question mark where the text has none yet.
    Chip registerChipAt(const ElementPath& path) const;
    Chip spaceChipAt(const ElementPath& path) const;
    /// The element's first register and its space.
    void addRegister(Flow& flow, const ElementPath& path) const;
    /// A line that names the rule that the element breaks, if any.
    void addProblem(Flow& flow, const ElementPath& path) const;

    const Signature& signature;

private:
    const Remarks& remarks_;
    ElementVariables variables_;
    std::vector<size_t> indices_;
    std::map<ElementPath, const Diagnostic*> problems_;
    RuleSet brokenRules_;
};

/// The role of the root-level element, which its ranges share.
Role roleOf(ElementKind kind);

/// "pixel only" or "stages unknown"; empty for all stages.
std::string restrictionOf(const Element& element);

} // namespace rootsig::picture
