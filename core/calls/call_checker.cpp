#include "core/calls/call_checker.h"

#include "core/base/format.h"
#include "core/model/binding_call.h"
#include "core/model/describe.h"

namespace rootsig::cpp {

using enum Value::Kind;

std::optional<ElementPath> CallChecker::pathOf(size_t signature, const Value& index) const {
    const std::vector<Element>& elements = signatures_[signature]->elements;
    uint64_t next = 0;
    for (size_t element = 0; element < elements.size() && index.is(Integer); ++element)
        if (isParameter(elements[element].kind) && next++ == static_cast<uint32_t>(index.number))
            return ElementPath{element};
    return std::nullopt;
}

const Element* CallChecker::parameterOf(size_t signature, const Value& index) const {
    const std::optional<ElementPath> path = pathOf(signature, index);
    return path && !signatures_[signature]->at(*path).isKindUnknown ? &signatures_[signature]->at(*path) : nullptr;
}

code::Tokens CallChecker::tokensOf(const Value& value, code::Tokens call) const {
    for (const Origin* origin = value.origin; origin && !origin->initializes; origin = origin->from)
        if (origin->expression && origin->site && !unit_.isBuiltIn(origin->site->function->body.front()))
            call = origin->expression->tokens;
    return call;
}

void CallChecker::report(std::optional<size_t> signature, Rule rule, code::Tokens tokens, std::string message,
                         std::optional<ElementPath> element) {
    if (!unit_.evaluator().isTrial() && seen_.emplace(tokens.data(), signature, message).second)
        found_[signature.value_or(signatures_.size())]
            .diagnostics.add(rule, unit_.placeOf(tokens), std::move(message))
            .element = element;
}

std::vector<Diagnostic> CallChecker::takeProblems() {
    std::vector<Diagnostic> problems;
    for (Calls& calls : found_)
        std::ranges::copy(std::exchange(calls, {}).diagnostics, std::back_inserter(problems));
    seen_.clear();
    return problems;
}

void CallChecker::noteCall(size_t signature, const std::string& name, uint32_t index, code::Tokens written) {
    if (!seen_.emplace(written.data(), signature, std::to_string(index)).second)
        return;
    const bool isLiteral =
        written.size() == 1 && written.front().kind == PpKind::Number && !unit_.comesFromMacro(written.front());
    found_[signature].all.push_back(
        {name, index, unit_.placeOf(written), isLiteral ? std::optional(written.front().place()) : std::nullopt});
}

void CallChecker::check(size_t signature, const Argument& argument) {
    const Signature& model = *signatures_[signature];
    if (!argument.index.is(Integer) || unit_.evaluator().isTrial())
        return;
    const auto index = static_cast<uint32_t>(argument.index.number);
    const code::Tokens written = tokensOf(argument.index, argument.tokens);
    const std::optional<ElementPath> path = pathOf(signature, argument.index);
    const auto isOpen = [](const Element& element) { return element.isKindUnknown && isParameter(element.kind); };
    if (!path && std::ranges::none_of(model.elements, isOpen)) {
        const auto count = static_cast<size_t>(std::ranges::count_if(model.elements, isParameter, &Element::kind));
        report(signature, Rule::RootIndex, written,
               formatted("{} sets root parameter {}, but the signature has {}", argument.name, index,
                         count == 0   ? "none"
                         : count == 1 ? "only parameter 0"
                                      : formatted("only 0 to {}", count - 1)));
    }
    const Element* parameter = parameterOf(signature, argument.index);
    if (path && (!parameter || parameter->kind == argument.kind))
        noteCall(signature, argument.name, index, written);
    if (parameter && parameter->kind != argument.kind) {
        const BindPoint bindPoint = argument.name.starts_with("SetCompute") ? BindPoint::Compute : BindPoint::Graphics;
        report(signature, Rule::WrongSetter, written,
               formatted("{} cannot set parameter {}, which is the {}{}", argument.name, index,
                         describeElement(model, *path),
                         argument.name.starts_with("Set")
                             ? formatted("; use {}, or another index", setterOf(parameter->kind, bindPoint))
                             : ""),
               path);
    } else if (parameter && parameter->isWritten(Field::ConstantCount) && argument.constantCount.is(Integer)) {
        const uint64_t first =
            argument.firstConstant.is(Integer) ? static_cast<uint32_t>(argument.firstConstant.number) : 0;
        const uint64_t count = static_cast<uint32_t>(argument.constantCount.number);
        if (first + count > parameter->get(Field::ConstantCount))
            report(signature, Rule::ConstantsOverrun, tokensOf(argument.constantCount, written),
                   formatted("{} sets {}{}, but parameter {} holds {}", argument.name, counted(count, "constant"),
                             first == 0 ? "" : formatted(" from offset {}", first), index,
                             parameter->get(Field::ConstantCount)),
                   path);
    }
}

} // namespace rootsig::cpp
