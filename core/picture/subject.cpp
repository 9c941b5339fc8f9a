#include "core/picture/subject.h"

#include "core/base/format.h"
#include "core/model/describe.h"

namespace rootsig::picture {

Subject::Subject(const Signature& drawn, const Remarks& remarks, const Diagnostics& problems,
                 std::span<const Variable> variables)
    : signature(drawn), remarks_(remarks), variables_(drawn, variables), indices_(parameterIndices(drawn)) {
    for (const Diagnostic& problem : problems) {
        brokenRules_.set(static_cast<size_t>(problem.rule));
        if (problem.element && problem.severity != Severity::Note && !problem.isMisfit)
            problems_.emplace(*problem.element, &problem);
    }
}

std::string Subject::nameAt(const ElementPath& path) const {
    return variables_.labelAt(path, remarkAt(path));
}

std::string_view Subject::remarkAt(const ElementPath& path) const {
    return rootsig::remarkAt(remarks_, path);
}

const Diagnostic* Subject::problemAt(const ElementPath& path) const {
    const auto problem = problems_.find(path);
    return problem == problems_.end() ? nullptr : problem->second;
}

Region Subject::regionOf(const ElementPath& path, Rect rect) const {
    constexpr size_t longestName = 200;
    std::vector<std::string> lines;
    if (!nameAt(path).empty())
        lines.emplace_back(nameAt(path).substr(0, longestName));
    lines.push_back(describeElement(signature, path));
    if (isParameter(signature.at(path.root()).kind))
        lines.back() += formatted(" ({}root parameter #{})", path.range ? "in " : "", indexOf(path));
    if (const Diagnostic* problem = problemAt(path); problem || !signature.at(path).isKindUnknown)
        lines.emplace_back(problem ? std::string_view(problem->message) : specOf(signature.at(path).kind).help);
    return {rect, path, joined(lines, "\n")};
}

Chip Subject::registerChipAt(const ElementPath& path) const {
    const Element& element = signature.at(path);
    const std::optional<uint32_t> number = element.written(Field::Register);
    return {Role::Register,
            formatted("{}{}", letterOf(*specOf(element.kind).registerClass), number ? std::to_string(*number) : "?")};
}

Chip Subject::spaceChipAt(const ElementPath& path) const {
    const Element& element = signature.at(path);
    return element.isUnknown(Field::Space) ? Chip{Role::Space, "space?"} : spaceChip(element.get(Field::Space));
}

void Subject::addRegister(Flow& flow, const ElementPath& path) const {
    const Chip first = registerChipAt(path);
    const Chip space = spaceChipAt(path);
    flow.keepTogether(first.width() + gap + space.width());
    flow.chip(first);
    flow.chip(space);
}

void Subject::addProblem(Flow& flow, const ElementPath& path) const {
    if (const Diagnostic* problem = problemAt(path)) {
        flow.newLine();
        flow.words(formatted("! {}", specOf(problem->rule).summary), Role::Problem);
        flow.newLine();
    }
}

Role roleOf(ElementKind kind) {
    if (kind == ElementKind::Constants)
        return Role::Constants;
    if (isRootDescriptor(kind))
        return Role::Descriptor;
    return kind == ElementKind::Table || isRange(kind) ? Role::Table : Role::Memory;
}

std::string restrictionOf(const Element& element) {
    if (element.isUnknown(Field::Visibility))
        return "stages unknown";
    const uint32_t stage = element.get(Field::Visibility);
    return stage == visibility::all ? "" : describeVisibility(stage) + " only";
}

} // namespace rootsig::picture
