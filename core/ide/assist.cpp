#include "core/ide/assist.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/ide/cursor.h"
#include "core/ide/logical_line.h"
#include "core/ide/variables.h"
#include "core/model/describe.h"
#include "core/model/free_registers.h"
#include "core/preprocessor/pp_lexer.h"
#include "core/rules/validate.h"
#include "core/text/item_list.h"
#include "core/text/parser.h"
#include "core/text/spelling.h"

#include <cmath>

namespace rootsig {
namespace {

/// The innermost element whose brackets hold the offset. An unclosed one reaches to whatever comes next.
std::optional<ElementPath> enclosing(const ParsedSignature& parsed, size_t offset) {
    std::optional<ElementPath> found;
    forEachNode(parsed.syntax, [&](const ElementSyntax& node, const ElementPath& path) {
        if (!node.inside || offset < node.inside->begin)
            return;
        if (offset <= node.inside->end || !node.closed)
            found = path;
        else if (!path.range)
            found.reset();
        else if (found && found->range)
            found = path.root();
    });
    return found;
}

class Completer {
public:
    Completer(const SignatureText& source, const ParsedSignature& parsed, Span word)
        : source_(source), parsed_(parsed), model_(parsed.model), result_{word} {}

    Completions run() {
        const Tokens before = tokenize(std::string_view(source_.text).substr(0, result_.word.begin), source_.host);
        if (!before.comments.empty() && before.comments.back().end == result_.word.begin &&
            !before.comments.back().of(source_.text).ends_with("*/"))
            return result_;
        const TokenKind previous =
            before.tokens.size() > 1 ? before.tokens[before.tokens.size() - 2].kind : TokenKind::Comma;
        const std::optional<ElementPath> path = enclosing(parsed_, result_.word.begin);
        const bool startsItem = previous == TokenKind::Comma || previous == TokenKind::Open;
        if (!path) {
            if (startsItem)
                addElements(rootLevelSpecs(), nullptr);
        } else if (model_.at(*path).kind == ElementKind::RootFlags) {
            if (previous == TokenKind::Open || previous == TokenKind::Bar)
                addValues(*path, Field::RootFlags, previous);
        } else if (startsItem) {
            addContents(*path);
        } else if (previous == TokenKind::Equals || previous == TokenKind::Bar) {
            for (const ArgumentSyntax& argument : nodeAt(parsed_.syntax, *path).arguments)
                if (argument.span.begin < result_.word.begin && argument.span.end >= before.tokens.back().end)
                    addValues(*path, argument.field, previous);
        }
        return result_;
    }

private:
    bool isFollowedBy(char c) const {
        return std::string_view(source_.text).substr(skipWhile(source_.text, result_.word.end, isSpace)).starts_with(c);
    }
    bool isBeingTyped(Span span) const { return span.begin == result_.word.begin; }

    void addElements(std::span<const ElementSpec> specs, const ElementPath* table) {
        std::optional<bool> samplers;
        for (size_t range = 0; table && range < model_.at(*table).ranges.size(); ++range)
            if (!isBeingTyped(parsed_.syntax[table->element].ranges[range].span))
                samplers = model_.at(*table).ranges[range].kind == ElementKind::SamplerRange;
        const std::optional<size_t> flags = model_.rootFlagsIndex();
        for (const ElementSpec& spec : specs) {
            if (samplers && *samplers != (spec.kind == ElementKind::SamplerRange))
                continue;
            if (spec.kind == ElementKind::RootFlags && flags && !isBeingTyped(parsed_.syntax[*flags].span))
                continue;
            const bool hasBrackets = isFollowedBy('(');
            result_.items.push_back({std::string(spec.keyword), formatted("{}{}", spec.keyword, hasBrackets ? "" : "("),
                                     hasBrackets ? "" : ")", spec.help});
        }
    }

    void addContents(const ElementPath& path) {
        const Element& element = model_.at(path);
        if (element.kind == ElementKind::Table)
            addElements(rangeSpecs(), &path);
        for (const Field field : specOf(element.kind).fields) {
            const FieldSpec& spec = specOf(field);
            const ArgumentSyntax* written = nodeAt(parsed_.syntax, path).argument(field);
            if ((written && !isBeingTyped(written->span)) || spec.since > model_.dialect.version)
                continue;
            if (field == Field::Register)
                addFreeRegister(path);
            else
                result_.items.push_back({std::string(spec.keyword),
                                         formatted("{}{}", spec.keyword, isFollowedBy('=') ? "" : " = "),
                                         {},
                                         spec.help});
        }
    }

    void addFreeRegister(const ElementPath& path) {
        Element placed = model_.at(path);
        FreeRegisters(model_, path)
            .place(placed.set(Field::Register, 0), model_.at(path.root()).get(Field::Visibility));
        if (placed.get(Field::Space) != model_.at(path).get(Field::Space))
            return;
        const std::string text =
            spellValue(placed.kind, Field::Register, placed.get(Field::Register), model_.dialect.compiler);
        result_.items.push_back({text, text, {}, "The first free register."});
    }

    uint32_t otherFlags(const ElementPath& path, Field field) const {
        uint32_t flags = 0;
        if (const ArgumentSyntax* argument = nodeAt(parsed_.syntax, path).argument(field))
            for (const ItemSyntax& flag : flagList(source_, *argument).items)
                if (const Keyword* keyword = findKeyword(field, flag.span.of(source_.text));
                    keyword && !isBeingTyped(flag.span))
                    flags |= keyword->value;
        return flags;
    }

    void addValues(const ElementPath& path, Field field, TokenKind previous) {
        const bool flags = specOf(field).type == ValueType::Flags;
        if (previous == TokenKind::Bar && !flags)
            return;
        const uint32_t others = flags ? otherFlags(path, field) : 0;
        for (const Keyword& keyword : specOf(field).keywords) {
            if (!keyword.knownTo(model_.dialect.compiler) || (others & keyword.value) != 0)
                continue;
            Findings findings;
            checkValues(Element(model_.at(path).kind).set(field, others | keyword.value), path, model_.dialect.version,
                        findings);
            if (findings.empty() && !compilerObjection(field, others | keyword.value, model_.dialect.compiler))
                result_.items.push_back({std::string(keyword.name), std::string(keyword.name), {}, keyword.help});
        }
    }

    const SignatureText& source_;
    const ParsedSignature& parsed_;
    const Signature& model_;
    Completions result_;
};

Span wordAround(std::string_view text, size_t offset) {
    return {skipBackWhile(text, offset, isWordCharacter), skipWhile(text, offset, isWordCharacter)};
}

Completions suggestIn(const SignatureText& source, const ParsedSignature& parsed, size_t offset, bool whileTyping) {
    Completions completions = completeAt(source, parsed, offset);
    std::vector<Completion>& items = completions.items;
    const std::string& typed = completions.typed;
    const std::string_view before = trimmed(Span{0, offset}.of(source.text));
    const bool isWhole =
        std::ranges::any_of(items, [&](const Completion& item) { return equalsIgnoringCase(item.label, typed); });
    if (whileTyping &&
        (isWhole || (typed.empty() ? !before.ends_with('=') && !before.ends_with('|') : isDigit(typed.front()))))
        return {};
    std::erase_if(items,
                  [&](const Completion& item) { return lowercased(item.label).find(typed) == std::string::npos; });
    std::ranges::stable_partition(items,
                                  [&](const Completion& item) { return lowercased(item.label).starts_with(typed); });
    return completions;
}

/// The literals of the `#define` at an offset, joined, and where the offset is in them.
std::optional<std::pair<std::string, size_t>> macroTextAt(const SourcePtr& file, size_t offset) {
    const Span line = logicalLineAt(file->content(), offset);
    TextPool pool;
    PpLexer lexer(file, line.begin, line.end, pool);
    if (line.size() > limits::signatureBytes || !lexer.next().is("#") || lexer.next().text != "define")
        return std::nullopt;
    std::string text;
    std::optional<size_t> position;
    for (PpToken token = lexer.next(); token.kind != PpKind::End; token = lexer.next()) {
        if (token.kind != PpKind::String || !token.text.starts_with('"'))
            continue;
        if (const Span content{token.begin + 1, token.begin + 1 + token.content().size()}; content.touches(offset))
            position = text.size() + offset - content.begin;
        text += token.content();
    }
    return position ? std::optional(std::pair(std::move(text), *position)) : std::nullopt;
}

/// For a macro that is not read as a signature: it is just begun, a list of ranges, or in a branch that is left out.
Completions suggestInNewMacro(const Analysis& analysis, size_t offset, bool whileTyping) {
    const auto macro = macroTextAt(analysis.input.file, offset);
    if (!macro)
        return {};
    const std::string& text = macro->first;
    const size_t position = macro->second;
    const Span first = wordAround(text, skipWhile(text, 0, [](char c) { return isSpace(c) || c == ','; }));
    const bool isElement = trimmed(text.substr(first.end)).starts_with('(') &&
                           (findElement(rootLevelSpecs(), first.of(text)) || findElement(rangeSpecs(), first.of(text)));
    const bool isBegun = first.touches(position) && trimmed(text.substr(first.end)).empty();
    // Most strings are no signatures, least of all in C++, so unasked it takes two letters that start a keyword.
    if (!isElement &&
        (!isBegun || (whileTyping && (analysis.input.kind == InputKind::Cpp || position < first.begin + 2))))
        return {};
    const auto suggestAfter = [&](const std::string& opening, Diagnostics& problems) {
        SignatureText source = bareText(makeSource({}, opening + text));
        source.host = Host::Hlsl;
        const ParsedSignature parsed =
            parse(source, tokenize(source.text, source.host), analysis.options.dialect.resolved(), problems);
        return suggestIn(source, parsed, opening.size() + position, whileTyping);
    };
    Diagnostics problems;
    Completions completions = suggestAfter({}, problems);
    if (isElement && std::ranges::count(problems, Rule::MisplacedElement, &Diagnostic::rule) != 0)
        return suggestAfter("DescriptorTable(", problems);
    if (!isElement && whileTyping)
        std::erase_if(completions.items,
                      [&](const Completion& item) { return !lowercased(item.label).starts_with(completions.typed); });
    return completions;
}

std::string titleFor(const Signature& model, const ElementPath& path) {
    const Element& element = model.at(path);
    if (element.isKindUnknown)
        return "Unknown";
    std::string title(specOf(element.kind).label);
    if (const std::optional<Binding> binding = bindingAt(model, path))
        title += ' ' + describeRegisters(*binding);
    if (isParameter(model.at(path.root()).kind))
        title += formatted(", {}root parameter {}", path.range ? "in " : "", parameterIndices(model)[path.element]);
    return title;
}

/// A default that HLSL has means nothing here. One argument may serve many elements, as in a loop.
std::optional<Help> argumentHelpInCpp(const FoundSignature& found, const SourceFile& file, size_t offset) {
    std::vector<std::pair<ElementPath, Field>> served;
    forEachNode(found.parsed.syntax, [&](const ElementSyntax& node, const ElementPath& path) {
        for (const ArgumentSyntax& argument : node.arguments)
            if (const Place place = found.frontEnd->placeOf(argument.value);
                place.file.get() == &file && place.span.contains(offset))
                served.emplace_back(path, argument.field);
    });
    if (served.empty())
        return std::nullopt;
    const auto [path, field] = served.front();
    const Element& element = found.model().at(path);
    const FieldSpec& spec = specOf(field);
    if (served.size() > 1)
        return Help{std::string(spec.label), std::string(spec.help)};
    const std::string value =
        element.isUnknown(field) ? "unknown" : describeValue(field, storedValue(element, field, found.model().dialect));
    return Help{formatted("{}: {}", spec.label, value), formatted("{}. {}", titleFor(found.model(), path), spec.help)};
}

} // namespace

Completions completeAt(const SignatureText& source, const ParsedSignature& parsed, size_t offset) {
    const Span word = wordAround(source.text, offset);
    return {word, Completer(source, parsed, word).run().items, lowercased(Span{word.begin, offset}.of(source.text))};
}

Completions suggestAt(const Snapshot& snapshot, size_t offset, bool whileTyping, const FoundSignature* shown) {
    const Analysis& analysis = snapshot.analysis;
    if (const FoundSignature* found = signatureAt(analysis, offset, shown))
        if (const std::optional<size_t> inString = stringOf(*found).map.offsetAt(*analysis.input.file, offset))
            return suggestIn(stringOf(*found), found->parsed, *inString, whileTyping);
    return analysis.input.isSource() ? suggestInNewMacro(analysis, offset, whileTyping) : Completions();
}

std::string helpFor(ElementKind kind, Field field, Dialect dialect) {
    const FieldSpec& spec = specOf(field);
    std::string text(spec.help);
    if (std::isfinite(spec.maximum) && spec.maximum != FieldSpec{}.maximum)
        text += formatted(" From {:g} to {:g}.", spec.minimum, spec.maximum);
    if (spec.since > dialect.version)
        return text + formatted(" Needs version {}.", nameOf(spec.since));
    if (spec.required || spec.keyword.empty())
        return text;
    return text + formatted(" Default: {}.", describeValue(field, field == volatilityFieldOf(kind)
                                                                      ? impliedVolatility(kind, dialect.version)
                                                                      : spec.defaultValue));
}

std::optional<Help> helpAt(const SignatureText& source, const ParsedSignature& parsed, size_t offset) {
    const std::optional<ElementPath> path = parsed.pathAt(offset);
    if (!path)
        return std::nullopt;
    const ElementSyntax& node = nodeAt(parsed.syntax, *path);
    const ElementKind kind = parsed.model.at(*path).kind;
    if (node.keyword.contains(offset))
        return Help{titleFor(parsed.model, *path), std::string(specOf(kind).help)};
    const Span word = wordAround(source.text, offset);
    for (const ArgumentSyntax& argument : node.arguments) {
        if (!argument.span.contains(offset))
            continue;
        if (const Keyword* keyword = findKeyword(argument.field, word.of(source.text)))
            return Help{formatted("{} ({:#x})", keyword->name, keyword->value),
                        std::string(keyword->help.empty() ? specOf(argument.field).help : keyword->help)};
        return Help{std::string(specOf(argument.field).label), helpFor(kind, argument.field, parsed.model.dialect)};
    }
    return std::nullopt;
}

std::vector<Help> hoverAt(const Snapshot& snapshot, size_t offset) {
    constexpr std::string_view severities[]{"Error", "Warning", "Note"};
    std::vector<Help> hover;
    for (const Diagnostic* problem : problemsAt(snapshot, offset))
        hover.push_back(
            {formatted("{}: {}", severities[static_cast<size_t>(problem->severity)], specOf(problem->rule).id),
             problem->message});
    std::ranges::move(variableHelpAt(snapshot, offset), std::back_inserter(hover));
    const FoundSignature* found = signatureAt(snapshot.analysis, offset);
    if (!found || !found->partOf.empty())
        return hover;
    if (found->frontEnd->isInStoredForm())
        if (std::optional<Help> help = argumentHelpInCpp(*found, *snapshot.analysis.input.file, offset))
            hover.push_back(std::move(*help));
    if (const std::optional<size_t> inString = stringOf(*found).map.offsetAt(*snapshot.analysis.input.file, offset))
        if (std::optional<Help> help = helpAt(stringOf(*found), found->parsed, *inString))
            hover.push_back(std::move(*help));
    return hover;
}

} // namespace rootsig
