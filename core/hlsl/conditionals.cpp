#include "core/hlsl/conditionals.h"

#include "core/base/format.h"
#include "core/hlsl/condition.h"
#include "core/hlsl/environment.h"

#include <utility>

namespace rootsig {
namespace {

using DoubtPtr = std::shared_ptr<const Doubt>;

/// Such names come from the compiler, never from a header or a switch.
bool isReserved(std::string_view name) {
    return name.starts_with("__");
}

ConditionTerm truthTerm(PpToken token, bool truth, bool doubtful) {
    token.kind = PpKind::Number;
    token.text = truth ? "1" : "0";
    return {token, doubtful};
}

/// The name after `defined`, with or without brackets; another kind of token if there is none.
PpToken operandOfDefined(Expander& expander) {
    const PpToken first = expander.nextUnexpanded();
    if (!first.is("("))
        return first;
    const PpToken name = expander.nextUnexpanded();
    return expander.nextUnexpanded().is(")") ? name : PpToken{};
}

} // namespace

DoubtPtr Conditionals::examine(std::string_view name, const Place& place, Influences::Node& node) {
    if (!isReserved(name))
        node.testedMacros.push_back(name);
    const MacroEntry* entry = macros_.find(name);
    if (entry && entry->influence != 0) {
        node.causes.push_back(entry->influence);
        // A target macro's value may be unknown, but it is always defined.
        if (const DoubtPtr& doubt = influences_.doubtOf(entry->influence);
            doubt && !name.starts_with(targetMacroPrefix))
            return doubt;
    }
    if (!unseenSource || isReserved(name) || (entry && entry->settled))
        return nullptr;
    return std::make_shared<Doubt>(
        Doubt{place,
              formatted("{} may be defined by {}; or say whether it is defined (-D, -U)", name, unseenSource->reason)});
}

Result<bool> Conditionals::evaluate(std::span<const PpToken> tokens, const Place& place, Influences::Node& node) {
    Trace trace;
    Expander expander(macros_, trace, tokens);
    std::vector<ConditionTerm> terms;
    DoubtPtr firstDoubt;
    const auto note = [&](const DoubtPtr& doubt) {
        if (!firstDoubt && doubt)
            firstDoubt = doubt->place.file ? doubt : std::make_shared<Doubt>(Doubt{place, doubt->reason});
        return doubt != nullptr;
    };
    for (bool inDoubtfulMacro = false;;) {
        inDoubtfulMacro &= !expander.isIdle();
        PpToken token = expander.next();
        for (const Influences::Id id : std::exchange(trace.influences, {})) {
            node.causes.push_back(id);
            inDoubtfulMacro |= note(influences_.doubtOf(id));
        }
        if (token.kind == PpKind::End)
            break;
        if (token.kind != PpKind::Identifier) {
            terms.push_back({token, inDoubtfulMacro});
            continue;
        }
        const bool asksIfDefined = token.text == "defined";
        if (asksIfDefined)
            token = operandOfDefined(expander);
        if (token.kind != PpKind::Identifier)
            return failure("'defined' needs a macro name");
        const bool literal = token.text == "true" || token.text == "false";
        const bool doubtful = !literal && note(examine(token.text, place, node));
        terms.push_back(truthTerm(token,
                                  asksIfDefined ? macros_.definitionOf(token.text) != nullptr : token.text == "true",
                                  doubtful || inDoubtfulMacro));
    }
    for (const Macro* macro : trace.macros)
        if (!macro->functionLike && !isReserved(macro->name.text))
            node.testedMacros.push_back(macro->name.text);
    return evaluateCondition(terms).map([&](const ConditionResult& result) {
        if (result.doubtful && !node.doubt)
            node.doubt = firstDoubt;
        return result.holds;
    });
}

bool Conditionals::test(const Directive& directive, Influences::Node& node) {
    const Place place = directive.place();
    Result<bool> holds = failure("it needs a macro name");
    if (directive.kind == DirectiveKind::If || directive.kind == DirectiveKind::Elif) {
        try {
            holds = evaluate(macros_.operandsOf(directive), place, node);
        } catch (const LimitReached& limit) {
            diagnostics_.add(Rule::InputLimit, place, limit.what());
            node.doubt = std::make_shared<Doubt>(Doubt{place, "it passes a limit"});
            holds = false;
        }
    } else if (directive.operand.kind == PpKind::Identifier) {
        const std::string_view name = directive.operand.text;
        if (DoubtPtr doubt = directive.guardEnd != 0 ? nullptr : examine(name, place, node); doubt && !node.doubt)
            node.doubt = std::move(doubt);
        holds = (macros_.definitionOf(name) != nullptr) == (directive.kind == DirectiveKind::Ifdef);
    }
    if (holds)
        return *holds;
    diagnostics_.add(Rule::Preprocessor, place,
                     formatted("this condition cannot be read, and counts as false: {}", holds.error()));
    node.doubt = std::make_shared<Doubt>(Doubt{place, "it cannot be read"});
    return false;
}

bool Conditionals::enterBranch(const Directive& directive) {
    if (directive.kind != DirectiveKind::Elif && directive.kind != DirectiveKind::Else)
        groups_.push_back({&directive, influence()});
    Group& group = groups_.back();
    if (group.taken)
        return false;
    if (directive.kind == DirectiveKind::Else)
        return group.taken = true;
    Influences::Node node{{}, {}, influences_.doubtOf(group.influence)};
    group.taken = test(directive, node);
    if (!node.testedMacros.empty() || !node.causes.empty() || node.doubt) {
        node.causes.push_back(group.influence);
        group.influence = influences_.add(std::move(node));
    }
    return group.taken;
}

void Conditionals::closeDownTo(size_t depth) {
    for (; groups_.size() > depth; close())
        diagnostics_.add(Rule::Preprocessor, groups_.back().opener->place(), "this conditional has no #endif");
}

} // namespace rootsig
