#include "core/formats/cpp/reader/cpp_signature.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/formats/cpp/cpp_values.h"
#include "core/model/describe.h"

namespace rootsig::cpp {
namespace {

using enum Value::Kind;

std::string_view explanationOf(Cause::Kind kind) {
    switch (kind) {
    case Cause::Kind::RunTime: return "is known only at run time";
    case Cause::Kind::Elsewhere: return "is worked out at run time, or in a file that is not at hand";
    case Cause::Kind::Global: return "is a variable that other code may change";
    case Cause::Kind::Undeclared: return "needs a declaration that is in no file at hand";
    case Cause::Kind::Escaped: return "may change it, and its code is in no file at hand";
    case Cause::Kind::Conditional: return "has another definition, and a missing header may choose that";
    case Cause::Kind::Unsupported: break;
    }
    return "is more than this reader can follow";
}

std::string textAt(const Place& place) {
    std::string text;
    for (const char c : place.span.of(place.file->content()).substr(0, 200))
        if (!isSpace(c) || (!text.empty() && text.back() != ' '))
            text += isSpace(c) ? ' ' : c;
    return inQuotes(text);
}

std::string listedBriefly(std::vector<std::string> names) {
    constexpr size_t mostListed = 3;
    if (const size_t more = names.size() - mostListed; names.size() > mostListed + 1) {
        names.resize(mostListed);
        names.push_back(formatted("{} more", more));
    }
    return listed(names, "and");
}

} // namespace

/// Turns what the description held into a model.
class ModelBuilder {
public:
    ModelBuilder(CppSignature& source, Diagnostics& diagnostics)
        : source_(source), unit_(source.unit()), diagnostics_(diagnostics) {}

    ParsedSignature build() {
        const Description& description = source_.serialization().description;
        parsed_.model.dialect = DialectChoice{description.version, {}}.resolved();
        if (description.unknownVersion)
            report({*description.unknownVersion, {"Version"}}, "the description", fallback_, std::nullopt);
        add(description.flags, {0}, ElementKind::RootFlags, "the description", fallback_);
        addList(description.parameters, std::nullopt, ElementKind::Table, "the description", fallback_);
        addList(description.samplers, std::nullopt, ElementKind::StaticSampler, "the description", fallback_);
        return std::move(parsed_);
    }

private:
    /// Members that are not known, for the same reason.
    struct Gap {
        Value value;
        std::vector<std::string> members;
        std::optional<Field> field = {};
    };

    /// Where it is written, if that is for this value alone.
    std::optional<Place> placeOf(const Value& value, bool mustBeWritten = true) const {
        const Origin* use = source_.useOf(value);
        if (!use || (use->list && mustBeWritten))
            return std::nullopt;
        return unit_.placeOf((use->list ? use->list : use->expression)->tokens);
    }

    Place keywordOf(const ElementSource& element, const Place& fallback) const {
        std::vector<Value> values{element.type};
        for (const auto& [field, value] : element.fields)
            values.push_back(value);
        if (element.kind == ElementKind::Table)
            values.insert(values.begin() + 1, {element.ranges.count, element.ranges.pointer});
        std::optional<Place> best;
        int bestRating = 0;
        for (const Value& value : values) {
            const std::optional<Place> place = placeOf(value, false);
            const int rating = !place ? 0
                                      : 1 + (place->file == unit_.main() ? 2 : 0) +
                                            (source_.sharersOf(*source_.useOf(value)) == 1 ? 1 : 0);
            if (rating > bestRating) {
                best = place;
                bestRating = rating;
            }
        }
        const Object* array = element.place.value.object;
        return best ? *best : array && array->name && unit_.isInMain(*array->name) ? array->name->place() : fallback;
    }

    void report(const Gap& gap, const std::string& owner, const Place& fallback,
                const std::optional<ElementPath>& path) {
        const Value& value = gap.value;
        const std::optional<Place> written = placeOf(value);
        const std::string subject =
            formatted("{} of {} {}", listedBriefly(gap.members), owner, gap.members.size() == 1 ? "is" : "are");
        Diagnostic diagnostic{
            Rule::UnsetField, Severity::Error, written.value_or(fallback), subject + " read before being set", {}, path,
            gap.field};
        if (value.isNumber()) {
            diagnostic.rule = Rule::ValueRange;
            diagnostic.message =
                formatted("{} {}, which {}", subject, value.number,
                          gap.members.front().find("Num") != std::string::npos ? "is more than the array holds"
                          : value.isZero() && gap.members.front().find("Type") == std::string::npos &&
                                  gap.members.front() != "Version"
                              ? "leaves nothing to read"
                              : "Direct3D does not define");
        } else if (!value.is(Unset)) {
            const Cause cause = value.cause ? *value.cause : Cause{Cause::Kind::Unsupported};
            const bool isShown = !cause.tokens.empty() && !unit_.isBuiltIn(cause.tokens.front());
            const std::optional<Place> culprit = isShown ? std::optional(unit_.placeOf(cause.tokens))
                                                 : cause.symbol
                                                     ? std::optional(cause.symbol->declaration->name->place())
                                                     : written;
            diagnostic.rule = Rule::RunTimeValue;
            diagnostic.severity = specOf(Rule::RunTimeValue).severity;
            diagnostic.message =
                formatted("{} unknown{}: {} {}", subject,
                          written && written != culprit ? formatted(" ({})", textAt(*written)) : "",
                          culprit ? textAt(*culprit) : "what it comes from", explanationOf(cause.kind));
            if (culprit && *culprit != diagnostic.place)
                diagnostic.related = {{*culprit, "this is what leaves it unknown"}};
        }
        diagnostics_.add(std::move(diagnostic));
    }

    /// The stand-in kind is for an element whose own is not known.
    void add(const ElementSource& from, const ElementPath& path, ElementKind standIn, const std::string& name,
             const Place& fallback) {
        const ElementKind kind = from.kind.value_or(standIn);
        const Place keyword = keywordOf(from, fallback);
        Element& element = siblingsAt(parsed_.model.elements, path).emplace_back(kind);
        ElementSyntax& node = siblingsAt(parsed_.syntax, path).emplace_back();
        node.span = node.keyword = source_.spanOf(keyword);
        element.isKindUnknown = !from.kind;
        std::vector<Gap> gaps;
        if (!from.kind && from.place.type)
            gaps.push_back({from.type, {path.range ? "RangeType" : "ParameterType"}});
        for (const Field field : specOf(kind).fields) {
            const auto read = from.fields.find(field);
            if (!from.kind || (read != from.fields.end() && !read->second.isNumber()))
                element.setUnknown(field);
            if (read == from.fields.end())
                continue;
            const Value& value = read->second;
            if (const std::optional<Place> place = placeOf(value))
                node.arguments.push_back({{source_.spanOf(*place)}, field, source_.spanOf(*place), true});
            if (value.isNumber())
                setStored(element, field, bitsOf(value), parsed_.model.dialect);
            else
                addGap(gaps, {value, {memberOf(kind, field)}, field});
        }
        node.damaged = element.hasUnknowns();
        for (const Gap& gap : gaps)
            report(gap, name, keyword, path);
        if (from.kind == ElementKind::Table)
            addList(from.ranges, path.element, ElementKind::SrvRange, name, keyword);
    }

    static void addGap(std::vector<Gap>& gaps, Gap gap) {
        const auto same = std::ranges::find_if(gaps, [&](const Gap& other) {
            return other.value.kind == gap.value.kind &&
                   (other.value.cause == gap.value.cause ||
                    (other.value.cause && gap.value.cause && other.value.cause->symbol &&
                     other.value.cause->symbol == gap.value.cause->symbol));
        });
        if (same == gaps.end())
            gaps.push_back(std::move(gap));
        else
            same->members.push_back(gap.members.front());
    }

    void addList(const ListSource& list, std::optional<size_t> table, ElementKind standIn, const std::string& owner,
                 const Place& fallback) {
        const auto next = [&] {
            return table ? ElementPath{*table, parsed_.model.elements[*table].ranges.size()}
                         : ElementPath{parsed_.model.elements.size()};
        };
        // One that is unknown must not make its table seem to mix samplers with views.
        const auto isKnown = [](const ElementSource& item) { return item.kind.has_value(); };
        if (const auto known = std::ranges::find_if(list.items, isKnown); table && known != list.items.end())
            standIn = *known->kind;
        for (size_t index = 0; index < list.items.size(); ++index)
            add(list.items[index], next(), standIn,
                table ? formatted("range {} of {}", index, owner)
                      : formatted("{} {}", standIn == ElementKind::Table ? "parameter" : "static sampler", index),
                fallback);
        if (!list.obstacle)
            return;
        const bool isCount = list.obstacle->isSameAs(list.count) && list.obstacle->origin == list.count.origin;
        const ElementPath rest = next();
        add({}, rest, standIn, owner, placeOf(*list.obstacle).value_or(fallback));
        report({*list.obstacle, {isCount ? list.countMember : list.pointerMember}}, owner, fallback, rest);
    }

    CppSignature& source_;
    const Unit& unit_;
    Diagnostics& diagnostics_;
    const Place fallback_ =
        source_.anchor() ? unit_.placeOf(source_.anchor()->statement->tokens.first(1)) : Place{unit_.main(), {}};
    ParsedSignature parsed_;
};

ParsedSignature CppSignature::parse(Diagnostics& diagnostics) {
    return ModelBuilder(*this, diagnostics).build();
}

} // namespace rootsig::cpp
