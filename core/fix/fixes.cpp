#include "core/fix/fixes.h"

#include "core/edit/gestures.h"
#include "core/fix/model_fixes.h"
#include "core/fix/text_fixes.h"
#include "core/model/describe.h"

namespace rootsig {
namespace {

/// Flags that say nothing: those that the version implies anyway, and data flags on samplers.
std::optional<Action> dropIdleFlags(const Signature& signature, const Diagnostic& diagnostic) {
    const ElementPath& path = *diagnostic.element;
    const Element& element = signature.at(path);
    const Field field = volatilityFieldOf(element.kind).value_or(Field::SamplerFlags);
    const uint32_t flags = element.get(field);
    if (diagnostic.rule == Rule::FlagsVersion && flags == storedDefault(element.kind, field, signature.dialect))
        return Action{"remove-flags", "Remove the flags", gesture::setField(path, field, std::nullopt), true};
    if (diagnostic.rule != Rule::FlagConflict || element.kind != ElementKind::SamplerRange)
        return std::nullopt;
    const uint32_t rest = flags & ~volatility::anyData;
    // DATA_VOLATILE alone may be a slip for DESCRIPTORS_VOLATILE.
    const bool certain = rest != 0 || (flags & volatility::dataVolatile) == 0;
    return Action{"remove-flags", "Remove " + describeValue(field, flags & volatility::anyData),
                  gesture::setField(path, field, rest == 0 ? std::nullopt : std::optional(rest)), certain};
}

/// The fix that needs no search.
std::optional<Action> plainFixFor(const FoundSignature& found, const Diagnostic& diagnostic) {
    if (!diagnostic.fixes.empty())
        return diagnostic.fixes.front();
    if (!diagnostic.element || !found.model().contains(*diagnostic.element) ||
        nodeAt(found.parsed.syntax, *diagnostic.element).damaged)
        return std::nullopt;
    return dropIdleFlags(found.model(), diagnostic);
}

} // namespace

std::optional<Action> certainFixFor(const FoundSignature& found, const Diagnostic& diagnostic) {
    std::optional<Action> fix =
        found.frontEnd->isEditable() && !diagnostic.isMisfit ? plainFixFor(found, diagnostic) : std::nullopt;
    return fix && fix->certain ? std::move(fix) : std::nullopt;
}

Actions fixesFor(const FoundSignature& found, const Diagnostic& diagnostic) {
    if (!found.frontEnd->isEditable())
        return {};
    if (diagnostic.isMisfit || diagnostic.rule == Rule::TwinDrift)
        return diagnostic.fixes;
    if (std::optional<Action> plain = plainFixFor(found, diagnostic)) {
        Actions fixes =
            diagnostic.rule == Rule::MissingBracket && !plain->certain ? earlierClosings(found, diagnostic) : Actions{};
        fixes.insert(fixes.begin(), std::move(*plain));
        return fixes;
    }
    Actions fixes = found.frontEnd->isInStoredForm() ? Actions() : textFixesFor(found, diagnostic);
    return fixes.empty() ? modelFixesFor(found, diagnostic) : fixes;
}

} // namespace rootsig
