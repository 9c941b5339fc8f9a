#include "core/ide/cpp_stretches.h"

#include "core/formats/cpp/reader/cpp_signature.h"

namespace rootsig {
namespace {

using namespace cpp;

Span hullOf(Span first, Span second) {
    return {std::min(first.begin, second.begin), std::max(first.end, second.end)};
}

std::optional<Span> spanIn(const SourceFile& file, code::Tokens tokens, const Unit& unit) {
    if (tokens.empty() || unit.isBuiltIn(tokens.front()))
        return std::nullopt;
    const Place first = unit.placeOf(tokens.first(1));
    const Place last = unit.placeOf(tokens.last(1));
    if (first.file.get() != &file)
        return std::nullopt;
    return last.file == first.file ? hullOf(first.span, last.span) : first.span;
}

std::vector<const Value*> valuesOf(const ElementSource& element) {
    std::vector<const Value*> values{&element.type, &element.ranges.count, &element.ranges.pointer};
    for (const auto& [field, value] : element.fields)
        values.push_back(&value);
    return values;
}

bool isSimple(const code::Statement& statement) {
    using enum code::StatementKind;
    return statement.kind == Expression || statement.kind == Declaration || statement.kind == Return;
}

/// For a value that a helper in another file gives, the statement here that calls it.
std::optional<CppStretch> stretchOf(const Origin& use, const SourceFile& file, const Unit& unit) {
    const std::optional<Span> value = spanIn(file, (use.list ? use.list : use.expression)->tokens, unit);
    for (const Site* site = use.site; site; site = site->outer) {
        const std::optional<Span> statement = spanIn(file, site->statement->tokens, unit);
        if (statement && isSimple(*site->statement) && (!value || statement->touches(value->begin)))
            return CppStretch{{}, *statement, value.value_or(*statement)};
        if (statement)
            break;
    }
    return value ? std::optional(CppStretch{{}, *value, *value}) : std::nullopt;
}

} // namespace

std::vector<CppStretch> cppStretchesOf(const ReadSignature& signature, const SourceFile& file) {
    std::vector<CppStretch> stretches;
    const auto* source = dynamic_cast<const CppSignature*>(signature.frontEnd.get());
    if (!source)
        return stretches;
    forEachNode(signature.parsed.syntax, [&](const ElementSyntax& node, const ElementPath& path) {
        std::map<Span, Span> statements;
        const ElementSource* element = source->sourceAt(path);
        for (const Value* value : element ? valuesOf(*element) : std::vector<const Value*>()) {
            const Origin* use = source->useOf(*value);
            if (const std::optional<CppStretch> stretch = use ? stretchOf(*use, file, source->unit()) : std::nullopt) {
                Span& values = statements.try_emplace(stretch->statement, stretch->values).first->second;
                values = hullOf(values, stretch->values);
            }
        }
        if (const Place keyword = source->placeOf(node.keyword); statements.empty() && keyword.file.get() == &file)
            statements[keyword.span] = keyword.span;
        for (const auto& [statement, values] : statements)
            stretches.push_back({path, statement, values});
    });
    return stretches;
}

std::optional<Span> firstStatementOf(const ReadSignature& signature, const SourceFile& file) {
    std::optional<Span> first;
    for (const CppStretch& stretch : cppStretchesOf(signature, file))
        if ((!first || stretch.statement < *first) && isInBuilder(signature, file, stretch.statement.begin))
            first = stretch.statement;
    return first;
}

bool isInBuilder(const ReadSignature& signature, const SourceFile& file, size_t offset) {
    const auto* source = dynamic_cast<const CppSignature*>(signature.frontEnd.get());
    return source && source->anchor() &&
           spanIn(file, source->anchor()->function->body, source->unit()).value_or(Span()).contains(offset);
}

} // namespace rootsig
