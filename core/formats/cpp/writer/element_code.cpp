#include "core/formats/cpp/writer/element_code.h"

#include "core/base/format.h"
#include "core/formats/cpp/cpp_values.h"

namespace rootsig::cpp {
namespace {

using Members = std::vector<std::pair<std::string, std::string>>;

/// What says which kind it is, and a table's ranges.
Members leadingMembers(const Element& element, const std::string& ranges) {
    Members members;
    if (element.kind != ElementKind::StaticSampler)
        members.emplace_back(isRange(element.kind) ? "RangeType" : "ParameterType", cppKind(element.kind));
    if (element.kind == ElementKind::Table) {
        members.emplace_back("DescriptorTable.NumDescriptorRanges", std::to_string(element.ranges.size()));
        members.emplace_back("DescriptorTable.pDescriptorRanges", element.ranges.empty() ? "nullptr" : ranges);
    }
    return members;
}

/// In the order of the record.
Members membersOf(const Element& element, Dialect dialect, const std::string& ranges) {
    Members members = leadingMembers(element, ranges);
    std::vector<Field> fields(specOf(element.kind).binaryOrder.begin(), specOf(element.kind).binaryOrder.end());
    if (isParameter(element.kind))
        fields.push_back(Field::Visibility);
    for (const Field field : fields)
        if (specOf(field).since <= dialect.version)
            members.emplace_back(memberOf(element.kind, field), cppValue(field, storedValue(element, field, dialect)));
    return members;
}

std::string helperArguments(const Element& element, Dialect dialect, const std::string& ranges) {
    Texts leading;
    for (auto& [member, value] : leadingMembers(element, ranges))
        if (member != "ParameterType")
            leading.push_back(std::move(value));
    return joined(cppValues(element, helperArgumentsOf(element.kind), dialect, true, std::move(leading)), ", ");
}

} // namespace

std::string recordNameOf(ElementKind kind, const CodeStyle& style) {
    return cppRecordName(kind, style.dialect.version, style.hasHelpers);
}

std::string initializerFor(const Element& element, const CodeStyle& style, const std::string& ranges) {
    if (style.hasHelpers && !isParameter(element.kind))
        return formatted("{}({})", recordNameOf(element.kind, style), helperArguments(element, style.dialect, ranges));
    // Only a designator can choose among the members of a parameter's union.
    const bool isDesignated = style.isDesignated || isParameter(element.kind);
    Texts items;
    Texts inUnion;
    for (const auto& [member, value] : membersOf(element, style.dialect, ranges)) {
        const size_t dot = member.find('.');
        if (dot != std::string::npos)
            inUnion.push_back(value);
        else if (!inUnion.empty())
            items.push_back(formatted(".{} = {{{}}}", spellingOf(element.kind).member, joined(inUnion, ", ")));
        if (dot == std::string::npos)
            items.push_back(isDesignated ? formatted(".{} = {}", member, value) : value);
    }
    return formatted("{{{}}}", joined(items, ", "));
}

Texts statementsFor(const Element& element, const CodeStyle& style, const std::string& name,
                    const std::string& ranges) {
    if (style.hasHelpers)
        return {formatted("{}.{}({});", name, isParameter(element.kind) ? spellingOf(element.kind).helper : "Init",
                          helperArguments(element, style.dialect, ranges))};
    Texts statements;
    for (const auto& [member, value] : membersOf(element, style.dialect, ranges))
        statements.push_back(formatted("{}.{} = {};", name, member, value));
    return statements;
}

} // namespace rootsig::cpp
