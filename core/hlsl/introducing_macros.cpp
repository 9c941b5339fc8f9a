#include "core/hlsl/introducing_macros.h"

#include "core/base/strings.h"

namespace rootsig {
namespace {

/// Each costs a pass over the text, so a bound keeps the time linear. Past it, all code is tokenized.
constexpr size_t mostSuspects = 16;

bool holdsWord(std::string_view text, std::string_view word) {
    for (size_t at = 0; (at = text.find(word.front(), at)) != std::string_view::npos;) {
        const Span found{at, skipWhile(text, at, isWordCharacter)};
        if (found.of(text) == word && (at == 0 || !isWordCharacter(text[at - 1])))
            return true;
        at = found.end;
    }
    return false;
}

} // namespace

void IntroducingMacros::noteChange(const Directive& directive) {
    if (!verdicts_.empty())
        verdicts_ = {};
    if (directive.kind == DirectiveKind::Define && (directive.introducesSignature || mayBeNamedIn(directive.text())))
        suspect(directive.operand.text);
}

void IntroducingMacros::suspect(std::string_view name) {
    if (suspects_.size() > mostSuspects || std::ranges::find(suspects_, name) != suspects_.end())
        return;
    suspects_.push_back(name);
    // A macro may use one that is defined after it.
    for (const auto& [user, entry] : macros_.entries)
        if (entry.definition && holdsWord(entry.definition->text(), name))
            suspect(user);
}

bool IntroducingMacros::mayBeNamedIn(std::string_view text) const {
    return suspects_.size() > mostSuspects ||
           std::ranges::any_of(suspects_, [&](std::string_view name) { return holdsWord(text, name); });
}

bool IntroducingMacros::leadsToSignature(std::string_view name, size_t depth) {
    if (introducesSignature(name))
        return true;
    const Directive* definition = mayBeNamedIn(name) ? macros_.definitionOf(name) : nullptr;
    if (!definition || depth > limits::macroNesting)
        return false;
    if (const auto [known, isNew] = verdicts_.try_emplace(name, false); !isNew)
        return known->second;
    const bool leads = std::ranges::any_of(macros_.macroOf(*definition).body, [&](const PpToken& token) {
        return token.kind == PpKind::Identifier && leadsToSignature(token.text, depth + 1);
    });
    return verdicts_[name] = leads;
}

} // namespace rootsig
