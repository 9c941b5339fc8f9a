#include "core/ide/structure_rows.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/fit/fit.h"
#include "core/formats/cpp/cpp_values.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/model/describe.h"
#include "core/model/element_variables.h"
#include "core/model/unknowns.h"

namespace rootsig {
namespace {

using enum StructureRow::Column;

std::string replaced(std::string text, std::string_view part, std::string_view replacement) {
    const size_t at = text.find(part);
    return at == std::string::npos ? text : text.replace(at, part.size(), replacement);
}

std::string flagSummary(uint32_t flags) {
    std::vector<std::string> names;
    for (const Keyword& keyword : specOf(Field::RootFlags).keywords)
        if ((flags & keyword.value) != 0)
            names.push_back(keyword.value == rootFlag::inputLayout
                                ? "input layout"
                                : replaced(lowercased(inWords(keyword.name)), " shader root access", ""));
    return names.empty() ? "none" : joined(names, ", ");
}

std::string_view shortLabel(ElementKind kind) {
    switch (kind) {
    case ElementKind::RootFlags: return "Flags";
    case ElementKind::Constants: return "Constants";
    case ElementKind::Table: return "Table";
    case ElementKind::StaticSampler: return "Sampler";
    default: return specOf(kind).keyword;
    }
}

StructureRow rowFor(const FoundSignature& found, const ElementPath& path, const Remarks& remarks,
                    const ElementVariables& variables) {
    const Element& element = found.model().at(path);
    StructureRow row{.kind = element.kind, .isKindUnknown = element.isKindUnknown};
    if (isParameter(element.kind))
        row.text[CostColumn] = isCostKnown(element) ? std::to_string(dwordCost(element)) : "?";
    if (element.isKindUnknown) {
        row.text[ElementColumn] = "Unknown";
        row.name = replaced(describeElement(found.model(), path), "unknown ", "");
        return row;
    }
    row.text[ElementColumn] = shortLabel(element.kind);
    if (element.kind == ElementKind::RootFlags)
        row.name = element.hasUnknowns() ? "unknown" : flagSummary(element.get(Field::RootFlags));
    else
        row.name = variables.labelAt(path, remarkAt(remarks, path));
    if (const std::optional<Binding> binding = bindingAt(found.model(), path))
        row.text[RegistersColumn] = replaced(describeRegisters(*binding), " and up", "+");
    else if (hasUnknownRegisters(element))
        row.text[RegistersColumn] = replaced(describeUnknownRegisters(element), " and up", "+");
    if (specOf(element.kind).has(Field::Visibility))
        row.text[VisibilityColumn] =
            element.isUnknown(Field::Visibility) ? "?" : describeVisibility(element.get(Field::Visibility));
    if (const Segment& segment = segmentOf(found, path); isInAnotherMacro(found, segment))
        row.macro = formatted("{} ({})", segment.macro, fileNameOf(segment.place.file->path()));
    return row;
}

} // namespace

std::string inWords(std::string_view keyword) {
    std::string words = lowercased(keyword);
    std::ranges::replace(words, '_', ' ');
    for (const std::string_view acronym : {"CBV", "SRV", "UAV", "UINT"})
        words = replaced(words, lowercased(acronym), acronym);
    words[0] = static_cast<char>(std::toupper(words[0]));
    return words;
}

std::vector<std::string> whyUnknown(const FoundSignature& found, const ElementPath& path, std::optional<Field> field) {
    std::vector<std::string> all, naming;
    const Element& element = found.model().at(path);
    for (const Diagnostic& problem : found.diagnostics) {
        if (problem.element != path || !(problem.rule == Rule::RunTimeValue || problem.rule == Rule::UnsetField ||
                                         (problem.rule == Rule::ValueRange && element.isKindUnknown)))
            continue;
        all.push_back(problem.message + '.');
        // Members that are unknown for one reason share a message.
        if (field &&
            (problem.field == field || problem.message.find(memberOf(element.kind, *field)) != std::string::npos))
            naming.push_back(all.back());
    }
    return naming.empty() ? all : naming;
}

const Segment& segmentOf(const FoundSignature& found, const ElementPath& path) {
    static const Segment none;
    const SourceMap& map = stringOf(found).map;
    return map.segments().empty() ? none : map.segmentAt(nodeAt(found.parsed.syntax, path).span.begin);
}

bool isInAnotherMacro(const FoundSignature& found, const Segment& segment) {
    return !segment.macro.empty() && segment.macro != found.name();
}

std::map<ElementPath, StructureRow> rowsOf(const FoundSignature& found, const Remarks& remarks) {
    const Signature& model = found.model();
    const std::vector<size_t> indices = parameterIndices(model);
    const ElementVariables variables(model, variablesOf(found.fit));
    std::map<ElementPath, StructureRow> rows;
    for (size_t index = 0; index < model.elements.size(); ++index) {
        StructureRow& row = rows[{index}] = rowFor(found, {index}, remarks, variables);
        if (isParameter(row.kind))
            row.text[IndexColumn] = std::to_string(indices[index]);
        const std::vector<Slots> slots = slotsOf(model.elements[index]);
        for (size_t range = 0; range < slots.size(); ++range)
            (rows[{index, range}] = rowFor(found, {index, range}, remarks, variables)).text[IndexColumn] =
                slots[range].first < addressLimit ? formatted("+{}", slots[range].first) : "+?";
    }
    for (const Diagnostic& problem : found.diagnostics) {
        if (!problem.element || !model.contains(*problem.element))
            continue;
        StructureRow& row = rows[*problem.element];
        row.worstSeverity = std::min(row.worstSeverity.value_or(problem.severity), problem.severity);
        row.problems.emplace_back(problem.rule, problem.message);
    }
    return rows;
}

} // namespace rootsig
