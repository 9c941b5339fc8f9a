#include "core/formats/cpp/writer/value_writer.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/formats/cpp/cpp_values.h"

namespace rootsig::cpp {
namespace {

using code::Expression;
using code::ExpressionKind;

bool isSdkName(const PpToken& token) {
    return token.text.starts_with("D3D12_") || token.text.ends_with("_MAX") || token.text == "nullptr";
}

/// It names nothing of the user's.
bool isPlain(const Expression& expression) {
    return std::ranges::all_of(uncast(expression).tokens, [](const PpToken& token) {
        return token.kind != PpKind::Identifier || isSdkName(token);
    });
}

/// A whole number as the old one is written: in hexadecimal, or with a suffix.
std::string spelledLike(std::string_view old, const std::string& text) {
    const std::optional<uint64_t> number = parseUnsigned(text);
    if (!number || old.empty() || !isDigit(old.front()) ||
        std::ranges::any_of(old, [](char c) { return !isWordCharacter(c); }))
        return text;
    const std::string_view suffix = old.substr(std::min(old.find_first_of("uUlL"), old.size()));
    return lowercased(old).starts_with("0x") ? formatted("{:#x}{}", *number, suffix) : formatted("{}{}", text, suffix);
}

/// Among the members of the same record.
bool isDeclaredAfter(const code::Declaration& member, std::string_view other) {
    const PpToken* token = member.name;
    while (!token->is("}") && token->text != other)
        ++token;
    return token->text == other;
}

void gatherOperands(const Expression& flags, std::vector<const Expression*>& operands) {
    if (flags.kind != ExpressionKind::Binary || !flags.token->is("|") ||
        flags.left->tokens.data() != flags.tokens.data() || flags.right->tokens.data() != flags.token + 1) {
        operands.push_back(&flags);
        return;
    }
    gatherOperands(*flags.left, operands);
    operands.push_back(flags.right);
}

} // namespace

size_t ValueWriter::otherUsesOf(std::string_view name) const {
    const auto count = static_cast<size_t>(std::ranges::count(unit_.tokens(), name, &PpToken::text));
    return count - std::min<size_t>(count, 2);
}

bool ValueWriter::isOwn(const Origin* origin) const {
    if (!origin || signature_.sharersOf(*origin) > 1)
        return false;
    const Expression* written = origin->expression;
    const bool hasEffect = written && std::ranges::any_of(written->tokens, [](const PpToken& token) {
                               return token.is("++") || token.is("--");
                           });
    // A function in another file serves other signatures, which are not in sight.
    const bool isInLibrary = origin->site && !unit_.isInMain(origin->site->function->body.front());
    return !hasEffect && !isInLibrary && (!written || written->kind != ExpressionKind::Assignment);
}

void ValueWriter::checkHelper(const Origin& origin) {
    const code::Declaration* function = origin.site ? origin.site->function : nullptr;
    const Site* builder = signature_.anchor();
    if (function && function->name && builder && function != builder->function && otherUsesOf(function->text()) > 1)
        edits_.caution(
            formatted("The value is given in {}, so it changes for all that calls this.", inQuotes(function->text())));
}

/// The number or name in the constant or macro that an expression only names.
std::optional<Place> ValueWriter::definitionBehind(const Origin& use, bool mustBeOwn) {
    const Origin* constant = &use;
    while (constant->from && !(constant->initializes && constant->expression && isPlain(*constant->expression)))
        constant = constant->from;
    const bool isConstant = constant->initializes && constant->expression && !constant->enumeration &&
                            isPlain(*constant->expression) && !unit_.isBuiltIn(*constant->expression->token) &&
                            (!mustBeOwn || signature_.sharersOf(*constant) <= 1);
    const Expression& given = uncast(isConstant ? *constant->expression : *use.expression);
    const PpToken& literal = *given.token;
    const bool isMacro = given.kind == ExpressionKind::Literal && unit_.comesFromMacro(literal) && !literal.synthetic &&
                         !(*literal.file)->path().starts_with('<');
    if (!isConstant && !isMacro)
        return std::nullopt;
    const auto expansions = static_cast<size_t>(std::ranges::count_if(unit_.tokens(), [&](const PpToken& token) {
        return token.file == literal.file && token.begin == literal.begin;
    }));
    // A macro has no origin of its own, so other values are told by their literal.
    size_t sharers = 0;
    signature_.serialization().description.forEachValue([&](const Value& value) {
        for (const Origin* origin = value.origin; origin; origin = origin->from)
            if (const PpToken* token = origin->expression ? origin->expression->token : nullptr;
                token && token->file == literal.file && token->begin == literal.begin)
                ++sharers;
    });
    if (mustBeOwn && sharers > 1)
        return std::nullopt;
    Place place = isMacro ? literal.place() : edits_.placeOf(given.tokens);
    const std::string name = isMacro ? edits_.textOf(given.tokens) : std::string(constant->initializes->text());
    const size_t others = isMacro ? expansions - 1 : otherUsesOf(name);
    if ((mustBeOwn ? others > 0 : others > 1) || place.file != unit_.main())
        edits_.caution(
            formatted("The value comes from {}, at {}, which {}. It is changed there.", inQuotes(name), describe(place),
                      others > 0 ? "is also used in " + counted(others, "other place") : "other files may use too"));
    return place;
}

void ValueWriter::replace(const Origin& use, const std::string& text) {
    checkHelper(use);
    const Expression& written = *use.expression;
    std::optional<Place> place = definitionBehind(use, true);
    if (!place) {
        place = edits_.placeOf(written.tokens);
        const std::string_view old = place->span.of(place->file->content());
        if (!isPlain(written) || (written.kind == ExpressionKind::Literal && !isDigit(old.front()) &&
                                  !old.ends_with("_MAX") && !old.starts_with("D3D12_") && !old.starts_with('.')))
            edits_.caution(
                formatted("{} is replaced by {}, so the value will no longer follow it.", inQuotes(old), text));
    }
    edits_.replace(*place, spelledLike(place->span.of(place->file->content()), text));
}

/// Adds and removes single flags, so that their order, their lines and any #if among them stay.
bool ValueWriter::changeFlags(const Expression& flags, Field field, uint32_t old, uint32_t value) {
    std::vector<const Expression*> operands;
    gatherOperands(flags, operands);
    if (old == 0 || value == 0 || flags.kind == ExpressionKind::Conditional)
        return false;
    std::vector<size_t> removed;
    for (uint32_t rest = old & ~value; rest != 0; rest &= rest - 1) {
        const auto named = std::ranges::find(operands, cppValue(field, rest & ~(rest - 1)),
                                             [](const Expression* operand) { return operand->token->text; });
        if (named == operands.end())
            return false;
        removed.push_back(static_cast<size_t>(named - operands.begin()));
    }
    if (removed.size() == operands.size())
        return false;
    const auto gapBefore = [&](size_t index) {
        const Place before = edits_.placeOf(operands[index - 1]->tokens);
        return Place{before.file, {before.span.end, edits_.placeOf(operands[index]->tokens).span.begin}};
    };
    size_t firstKept = 0;
    while (std::ranges::count(removed, firstKept) != 0)
        ++firstKept;
    for (const size_t index : removed) {
        const Place gap = gapBefore(index < firstKept ? index + 1 : index);
        if (gap.span.of(gap.file->content()).find_first_of("#/") != std::string_view::npos)
            throw Refusal(formatted("a directive or a comment stands beside the flag, at {}; change it in the text",
                                    describe(gap)));
        edits_.replace(gap, "");
        edits_.replace(operands[index]->tokens, "");
    }
    const Place last = edits_.placeOf(operands.back()->tokens);
    const std::string_view gap = operands.size() > 1 ? gapBefore(1).span.of(last.file->content()) : " | ";
    for (uint32_t rest = value & ~old; rest != 0; rest &= rest - 1)
        edits_.replace({last.file, Span::at(last.span.end)},
                       formatted("{}{}", trimmed(gap) == "|" ? gap : " | ", cppValue(field, rest & ~(rest - 1))));
    return true;
}

void ValueWriter::setField(const ElementSource& element, Field field, uint32_t value) {
    const auto old = element.fields.find(field);
    if (old == element.fields.end())
        throw Refusal(
            formatted("this version of the description has no {}; change its types in the text", nameOf(field)));
    if (specOf(field).type == ValueType::Flags && old->second.is(Value::Kind::Integer)) {
        // Flags are often gathered in a variable first.
        const Origin* origin = signature_.useOf(old->second);
        while (origin && origin->from && origin->from->initializes && !origin->from->enumeration &&
               origin->from->expression && otherUsesOf(origin->from->initializes->text()) == 0)
            origin = origin->from;
        if (isOwn(origin) && origin->expression &&
            changeFlags(*origin->expression, field, static_cast<uint32_t>(old->second.number), value))
            return checkHelper(*origin);
    }
    set(element.place, memberOf(*element.kind, field), old->second, cppValue(field, value));
}

void ValueWriter::set(const Operand& record, const std::string& member, const Value& old, const std::string& text) {
    const Origin* use = signature_.useOf(old);
    if (use && isInLoop(use->site))
        straightLine(*use->site, unit_);
    if (isOwn(use) && use->list) {
        checkHelper(*use);
        Additions& additions = additions_[use->list];
        additions.given[use->leftOut.back()] = text;
        for (auto item = use->leftOut.begin(); item != use->leftOut.end(); ++item)
            additions.stretch.insert(item);
    } else if (isOwn(use)) {
        replace(*use, text);
    } else {
        const BuilderCode code(signature_, record.value);
        const std::string name = code.nameOf(record);
        const Site* last = code.lastWriteTo(record);
        if (!last)
            throw Refusal("no statement of the function that builds the signature sets this; change it in the text");
        edits_.insertStatements(straightLine(*last, unit_), true, {formatted("{}.{} = {};", name, member, text)});
    }
}

void ValueWriter::pointList(const ListSource& list, size_t count, const std::string& pointer) {
    for (const auto& [member, old, text] : {std::tuple(list.countMember, list.count, std::to_string(count)),
                                            {list.pointerMember, list.pointer, pointer}}) {
        // What they were worked out from is the old array's, and stays as it is.
        if (const Origin* use = signature_.useOf(old); isOwn(use) && use->expression && !isInLoop(use->site))
            edits_.replace(use->expression->tokens, text);
        else
            set(list.owner, member, old, text);
    }
}

void ValueWriter::adjust(const Value& old, int64_t change) {
    const Origin* use = signature_.useOf(old);
    if (!use || !use->expression || !old.is(Value::Kind::Integer) || change == 0 || isInLoop(use->site))
        return;
    const Expression& written = uncast(*use->expression);
    std::optional<Place> place = definitionBehind(*use, false);
    if (!place && written.kind == ExpressionKind::Literal)
        place = edits_.placeOf(written.tokens);
    if (place)
        edits_.replace(*place,
                       spelledLike(place->span.of(place->file->content()), std::to_string(old.number + change)));
}

void ValueWriter::addLeftOut(const Expression& list, const Additions& additions) {
    const std::vector<code::Tokens> items = itemsOf(list);
    const bool isDesignated = std::ranges::any_of(items, [](code::Tokens item) { return item.front().is("."); });
    Texts texts;
    for (const auto item : additions.stretch) {
        const code::Declaration& declaration = **item;
        const auto given = additions.given.find(&declaration);
        if (isDesignated && given != additions.given.end()) {
            // C++ wants them in the order of the members.
            const auto later = std::ranges::find_if(
                items, [&](code::Tokens other) { return isDeclaredAfter(declaration, other[1].text); });
            edits_.insertItem(items, static_cast<size_t>(later - items.begin()),
                              formatted(".{} = {}", declaration.text(), given->second));
        } else if (!isDesignated) {
            const std::string_view type = declaration.type ? declaration.type->token->text : "";
            texts.push_back(given != additions.given.end()      ? given->second
                            : declaration.initializer           ? edits_.textOf(declaration.initializer->tokens)
                            : type == "*"                       ? "nullptr"
                            : type == "UINT" || type == "FLOAT" ? "0"
                                                                : "{}");
        }
    }
    if (texts.empty())
        return;
    if (items.empty())
        return edits_.replace(edits_.placeOf({list.token, 1}),
                              formatted("{}{}", list.token->text, joined(texts, ", ")));
    const Place last = edits_.placeOf(items.back());
    edits_.replace({last.file, Span::at(last.span.end)}, ", " + joined(texts, ", "));
}

void ValueWriter::finish() {
    for (const auto& [list, additions] : std::exchange(additions_, {}))
        addLeftOut(*list, additions);
}

} // namespace rootsig::cpp
