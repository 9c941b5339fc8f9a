#include "core/edit/gestures.h"

#include "core/base/format.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/model/describe.h"
#include "core/model/free_registers.h"
#include "core/model/unknowns.h"

#include <algorithm>

namespace rootsig::gesture {
namespace {

bool isSamplerRange(ElementKind kind) {
    return kind == ElementKind::SamplerRange;
}

bool canHold(const Element& table, ElementKind range) {
    return table.kind == ElementKind::Table &&
           (table.ranges.empty() || isSamplerRange(table.ranges.front().kind) == isSamplerRange(range));
}

/// After the selection if that is of the same sort, else after the last of that sort: flags, parameters, samplers.
ElementPath rootPosition(const Signature& signature, const Selection& selection, ElementKind kind) {
    const auto rank = [](ElementKind of) {
        return isParameter(of) ? 1 : 2 * static_cast<int>(of == ElementKind::StaticSampler);
    };
    if (selection && rank(signature.elements[selection->element].kind) == rank(kind))
        return {selection->element + 1};
    size_t index = signature.elements.size();
    while (index > 0 && rank(signature.elements[index - 1].kind) > rank(kind))
        --index;
    return {kind == ElementKind::RootFlags ? 0 : index};
}

ElementPath rangePosition(const Signature& signature, const ElementPath& selection) {
    const std::vector<Element>& ranges = signature.elements[selection.element].ranges;
    size_t index = selection.range ? *selection.range + 1 : ranges.size();
    // Nothing can be appended to an unbounded range.
    while (index > 0 && ranges[index - 1].get(Field::DescriptorCount) == unbounded)
        --index;
    return {selection.element, index};
}

Gesture insertAt(const Signature& signature, const ElementPath& at, std::vector<Element> elements,
                 Remarks remarks = {}) {
    FreeRegisters registers(signature);
    for (Element& element : elements)
        registers.place(element, at.range ? signature.elements[at.element].get(Field::Visibility) : 0);
    return {{step::Insert{at, std::move(elements), std::move(remarks)}}, at};
}

Element tableOf(Element range) {
    Element table(ElementKind::Table);
    table.ranges.push_back(std::move(range));
    return table;
}

Element fresh(ElementKind kind) {
    constexpr uint32_t oneVector = 4;
    if (kind == ElementKind::Table)
        return tableOf(fresh(ElementKind::SrvRange));
    Element element(kind);
    if (kind == ElementKind::RootFlags)
        return element.set(Field::RootFlags, 0);
    if (kind == ElementKind::Constants)
        element.set(Field::ConstantCount, oneVector);
    return element.set(Field::Register, 0);
}

/// The text's only signature, if it has no syntax errors.
std::optional<FoundSignature> readPasted(const std::string& text, Dialect dialect) {
    Analysis analysis = analyseText(text);
    if (analysis.signatures.empty())
        return std::nullopt;
    if (!stringOf(analysis.signatures.front()).dialectComment && !analysis.signatures.front().wellFormed) {
        Options options;
        options.dialect = {dialect.version, dialect.compiler};
        analysis = analyseText(text, options);
    }
    FoundSignature& found = analysis.signatures.front();
    return found.wellFormed && !found.model().elements.empty() ? std::optional(std::move(found)) : std::nullopt;
}

} // namespace

Gesture add(const Signature& signature, const Selection& selection, ElementKind kind) {
    if (const std::optional<size_t> flags = signature.rootFlagsIndex(); flags && kind == ElementKind::RootFlags)
        return {{}, ElementPath{*flags}};
    if (!isRange(kind))
        return insertAt(signature, rootPosition(signature, selection, kind), {fresh(kind)});
    if (selection && canHold(signature.elements[selection->element], kind))
        return insertAt(signature, rangePosition(signature, *selection), {fresh(kind)});
    const ElementPath at = rootPosition(signature, selection, ElementKind::Table);
    return {insertAt(signature, at, {tableOf(fresh(kind))}).steps, ElementPath{at.element, 0}};
}

Result<Gesture> duplicate(const Signature& signature, const ElementPath& path) {
    Element copy = signature.at(path);
    if (copy.kind == ElementKind::RootFlags)
        return failure("a signature has only one set of root flags");
    if (holdsUnknowns(copy))
        return failure(std::string(unknownsCannotBeCopied));
    if (path.range && copy.get(Field::DescriptorCount) != unbounded)
        copy.set(Field::Offset, std::nullopt);
    else if (path.range)
        copy.set(Field::Offset, static_cast<uint32_t>(slotsOf(signature.elements[path.element])[*path.range].first));
    return insertAt(signature, path.sibling(path.index() + 1), {copy});
}

Gesture remove(const Signature& signature, const ElementPath& path) {
    const size_t left = siblingsAt(signature.elements, path).size() - 1;
    if (left > 0)
        return {{step::Remove{path}}, path.sibling(std::min(path.index(), left - 1))};
    return {{step::Remove{path}}, path.range ? Selection(path.root()) : std::nullopt};
}

Result<Gesture> move(const Signature& signature, const ElementPath& from, const ElementPath& to) {
    if (from.range.has_value() != to.range.has_value())
        return failure(from.range ? "a range must stay inside a table" : "only ranges can go inside a table");
    if (to.range && to.element != from.element && !canHold(signature.elements[to.element], signature.at(from).kind))
        return failure("samplers cannot share a table with CBVs, SRVs or UAVs");
    const step::Move move{from, to};
    if (destinationOf(move) == from)
        return Gesture{{}, from};
    return Gesture{{move}, destinationOf(move)};
}

Result<Gesture> shift(const Signature& signature, const ElementPath& path, bool down) {
    const size_t index = path.index();
    if (down ? index + 1 < siblingsAt(signature.elements, path).size() : index > 0)
        return move(signature, path, path.sibling(down ? index + 2 : index - 1));
    // Stepping back from 0 wraps past the end, which ends the search.
    const auto next = [&](size_t table) { return down ? table + 1 : table - 1; };
    for (size_t table = next(path.element); path.range && table < signature.elements.size(); table = next(table))
        if (canHold(signature.elements[table], signature.at(path).kind))
            return move(signature, path, {table, down ? 0 : signature.elements[table].ranges.size()});
    return failure(formatted("the {} is already {}", nounFor(signature.at(path).kind), down ? "last" : "first"));
}

Gesture setField(const ElementPath& path, Field field, std::optional<uint32_t> value) {
    return {{step::SetFields{{{path, field, value}}}}, path};
}

Gesture changeKind(const Signature& signature, const ElementPath& path, ElementKind kind) {
    Gesture gesture{{step::ChangeKind{path, kind}}, path};
    const Element& before = signature.at(path);
    Element after = before;
    after.kind = kind;
    if (isSamplerRange(kind) && (after.get(Field::RangeFlags) & volatility::anyData) != 0)
        after.set(Field::RangeFlags, after.get(Field::RangeFlags) & ~volatility::anyData);
    FreeRegisters(signature, path).place(after, signature.elements[path.element].get(Field::Visibility));
    for (const Field field : specOf(kind).fields)
        if (after.written(field) != before.written(field))
            gesture.steps.emplace_back(step::SetFields{{{path, field, after.written(field)}}});
    return gesture;
}

Result<Gesture> paste(const Signature& signature, const Selection& selection, const std::string& text) {
    const std::optional<FoundSignature> asRanges = readPasted("DescriptorTable(\n" + text + "\n)", signature.dialect);
    const std::optional<FoundSignature> asElements = readPasted(text, signature.dialect);
    const bool isRanges =
        asRanges && asRanges->model().elements.size() == 1 && !asRanges->model().elements.front().ranges.empty();
    const bool intoTable =
        isRanges && selection &&
        canHold(signature.elements[selection->element], asRanges->model().elements.front().ranges.front().kind);
    const std::optional<FoundSignature>& pasted = intoTable || (isRanges && !asElements) ? asRanges : asElements;
    if (!pasted)
        return failure("the clipboard does not hold root signature elements");

    Conversion converted = convert(pasted->model(), signature.dialect);
    std::vector<Element>& elements = converted.signature.elements;
    const bool losesFlags =
        signature.dialect.version < Version::V1_2 &&
        std::ranges::any_of(
            pasted->model().elements, [](const Element& element) { return element.get(Field::SamplerFlags) != 0; });
    if (losesFlags)
        return failure("sampler flags need version 1.2; raise the version first");
    if (signature.rootFlagsIndex() && converted.signature.rootFlagsIndex())
        return failure("the signature already has root flags");
    if (!intoTable || !selection) {
        const ElementPath at = rootPosition(signature, selection, elements.front().kind);
        return insertAt(signature, at, std::move(elements), pasted->remarks());
    }
    Remarks remarks;
    for (const auto& [at, words] : pasted->remarks())
        if (at.range)
            remarks.emplace(ElementPath{*at.range}, words);
    return insertAt(signature, rangePosition(signature, *selection), std::move(elements.front().ranges),
                    std::move(remarks));
}

DialectChange changeDialect(const FoundSignature& found, Dialect target) {
    Conversion converted = convert(found.model(), target);
    DialectChange change{{{step::SetDialect{target}}}, std::move(converted.losses)};
    std::vector<step::FieldChange> changes;
    forEachNode(converted.signature.elements, [&](const Element& element, const ElementPath& path) {
        for (const Field field : specOf(element.kind).fields) {
            const ArgumentSyntax* argument = nodeAt(found.parsed.syntax, path).argument(field);
            const bool respell = argument && !argument->portable && element.isWritten(field) &&
                                 target.compiler != found.model().dialect.compiler;
            if (respell || element.written(field) != found.model().at(path).written(field))
                changes.push_back({path, field, element.written(field)});
        }
    });
    std::ranges::move(stepsSetting(changes), std::back_inserter(change.gesture.steps));
    return change;
}

} // namespace rootsig::gesture
