#include "core/analysis/found_signature.h"

#include "core/base/format.h"
#include "core/fit/fit.h"
#include "core/model/describe.h"

namespace rootsig {
namespace {

bool isDamaged(const ParsedSignature& parsed, const std::optional<ElementPath>& path) {
    return path && (nodeAt(parsed.syntax, *path).damaged || (path->range && parsed.syntax[path->element].damaged));
}

bool mayFollowFromDamage(const ParsedSignature& parsed, const Finding& finding) {
    if (finding.rule == Rule::MixedTable || (!isDamaged(parsed, finding.element) && !isDamaged(parsed, finding.other)))
        return false;
    return finding.other ||
           (finding.element && finding.field && !parsed.model.at(*finding.element).isWritten(*finding.field));
}

} // namespace

void FoundSignature::report(const Findings& findings, bool areMisfits) {
    for (const Finding& finding : findings) {
        // A fit already leaves out what an unknown value may explain.
        if (!(areMisfits && frontEnd->isInStoredForm()) && mayFollowFromDamage(parsed, finding))
            continue;
        Diagnostic diagnostic{finding.rule,
                              finding.severity(),
                              placeOf(finding.element, finding.field),
                              finding.message,
                              {},
                              finding.element,
                              finding.field,
                              finding.fixes,
                              finding.shaders,
                              areMisfits};
        if (fit && &findings == &fit->findings)
            diagnostic.finding = static_cast<size_t>(&finding - findings.data());
        // What is missing would go after the last element; a file that is all signature has no declaration to mark.
        if (areMisfits && !finding.element && isDeclaredAs(DeclarationKind::File) && frontEnd->isEditable() &&
            !parsed.syntax.empty())
            diagnostic.place = frontEnd->placeOf(Span::at(parsed.syntax.back().span.end));
        if (finding.other)
            diagnostic.related = {{placeOf(finding.other, Field::Register),
                                   formatted("the other one, {}, is here", describeElement(model(), *finding.other))}};
        if (finding.place.file) {
            diagnostic.related = {
                {diagnostic.place, finding.element
                                       ? formatted("the {} is here", describeElement(model(), *finding.element))
                                       : "the signature is here"}};
            diagnostic.related.insert(diagnostic.related.end(), finding.related.begin(), finding.related.end());
            diagnostic.place = finding.place;
        }
        // Only compilers refuse reserved spaces; the system's own blobs use them.
        if (finding.rule == Rule::ReservedSpace && finding.element &&
            (frontEnd->isInStoredForm() || nodeAt(parsed.syntax, *finding.element).argument(Field::Space)->raw))
            diagnostic.severity = Severity::Warning;
        diagnostics.add(std::move(diagnostic));
    }
}

} // namespace rootsig
