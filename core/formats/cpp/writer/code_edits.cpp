#include "core/formats/cpp/writer/code_edits.h"

#include "core/base/format.h"
#include "core/base/strings.h"

namespace rootsig::cpp {
namespace {

/// Nothing if other text stands before it on its line.
std::optional<std::string_view> indentAt(const Place& place) {
    const std::string_view text = place.file->content();
    const size_t start = skipBackWhile(text, place.span.begin, isBlank);
    return start == 0 || isLineBreak(text[start - 1]) ? std::optional(Span{start, place.span.begin}.of(text))
                                                      : std::nullopt;
}

/// What to put between two things so that the second stands as this one does.
std::string separatorAt(const Place& place) {
    const std::optional<std::string_view> indent = indentAt(place);
    return indent ? formatted("{}{}", lineBreakOf(place.file->content()), *indent) : " ";
}

/// A comment that does not end by itself would swallow what follows on the line.
std::string followedBy(std::string text, const std::string& separator, const SourceFile& file) {
    const bool endsLine = text.substr(lineStartAt(text, text.size())).find("//") != std::string::npos;
    return text += endsLine && separator == " " ? lineBreakOf(file.content()) : separator;
}

} // namespace

std::vector<code::Tokens> itemsOf(const code::Expression& list) {
    std::vector<code::Tokens> items;
    // An expression's tokens leave out the round brackets around it.
    const PpToken* first = list.token + 1;
    for (const code::Expression* item : list.list) {
        const auto brackets = static_cast<size_t>(item->tokens.data() - first);
        items.emplace_back(first, item->tokens.size() + 2 * brackets);
        first = std::to_address(items.back().end()) + 1;
    }
    return items;
}

Place CodeEdits::placeOf(code::Tokens tokens) const {
    const std::optional<Place> place = unit_.exactPlaceOf(tokens);
    if (!place)
        throw Refusal(formatted("the code at {} comes from a macro or has a directive in it; change it in the text",
                                describe(unit_.placeOf(tokens))));
    return *place;
}

std::string CodeEdits::textOf(code::Tokens tokens) const {
    if (unit_.isBuiltIn(tokens.front()))
        return {tokens.front().text.begin(), tokens.back().text.end()};
    const Place place = placeOf(tokens);
    return std::string(place.span.of(place.file->content()));
}

Place CodeEdits::startOf(code::Tokens tokens) const {
    const Place place = unit_.comesFromMacro(tokens.front()) ? placeOf(tokens) : tokens.front().place();
    return {place.file, Span::at(place.span.begin)};
}

Place CodeEdits::endOf(code::Tokens tokens) const {
    const Place place = unit_.comesFromMacro(tokens.back()) ? placeOf(tokens) : tokens.back().place();
    return {place.file, Span::at(place.span.end)};
}

TextEdits& CodeEdits::editsIn(const SourcePtr& file) {
    const auto known = std::ranges::find(files_, file, &FileEdits::file);
    return (known != files_.end() ? *known : files_.emplace_back(FileEdits{file})).edits;
}

void CodeEdits::replace(const Place& place, std::string text) {
    TextEdits& edits = editsIn(place.file);
    TextEdit edit{place.span, std::move(text)};
    if (edit.span.empty() || std::ranges::count(edits, edit) == 0)
        edits.push_back(std::move(edit));
}

std::string CodeEdits::takeEdited(const Place& place) {
    TextEdits inside;
    std::erase_if(editsIn(place.file), [&](const TextEdit& edit) {
        const bool isInside = place.span.touches(edit.span.begin) && place.span.touches(edit.span.end);
        if (isInside)
            inside.push_back({{edit.span.begin - place.span.begin, edit.span.end - place.span.begin}, edit.text});
        return isInside;
    });
    std::ranges::stable_sort(inside, {}, &TextEdit::span);
    return applyEdits(place.span.of(place.file->content()), inside);
}

bool CodeEdits::isRemoved(const PpToken& token) const {
    const auto file = std::ranges::find(files_, *token.file, &FileEdits::file);
    return file != files_.end() &&
           std::ranges::any_of(file->edits, [&](const TextEdit& edit) { return edit.span.contains(token.begin); });
}

void CodeEdits::caution(std::string sentence) {
    if (std::ranges::count(cautions_, sentence) == 0)
        cautions_.push_back(std::move(sentence));
}

std::optional<Place> CodeEdits::restOfLine(const Place& end) const {
    const std::string_view text = end.file->content();
    size_t at = skipWhile(text, end.span.end, isBlank);
    at = skipWhile(text, at + (text.substr(at).starts_with(',') ? 1 : 0), isBlank);
    at = skipWhile(text, skipSourceComment(text, at), isBlank);
    return at == lineEndAt(text, end.span.end) ? std::optional(Place{end.file, {end.span.end, at}}) : std::nullopt;
}

Place CodeEdits::extentOf(const code::Statement& statement) const {
    const Place place = placeOf(statement.tokens);
    const std::optional<Place> rest = restOfLine(place);
    return {place.file, {place.span.begin, rest ? rest->span.end : place.span.end}};
}

void CodeEdits::insertStatements(const code::Statement& neighbour, bool after, const Texts& statements) {
    if (statements.empty())
        return;
    Place start = startOf(neighbour.tokens);
    const std::string separator = separatorAt(start);
    std::string text;
    for (const std::string& statement : statements)
        text += followedBy(statement, separator, *start.file);
    if (!after) {
        // The comment above a statement stays with it.
        const std::string_view file = start.file->content();
        for (size_t line = lineStartAt(file, start.span.begin); separator != " " && line > 0;) {
            line = lineStartAt(file, beforeLineBreak(file, line));
            const size_t first = skipWhile(file, line, isBlank);
            if (!file.substr(first).starts_with("//"))
                break;
            start.span = Span::at(first);
        }
        return replace(start, text);
    }
    const Place end = endOf(neighbour.tokens);
    const std::optional<Place> rest = restOfLine(end);
    if (!rest)
        return replace(end, ' ' + text);
    const std::string_view file = end.file->content();
    const size_t line = lineStartAt(file, start.span.begin);
    const std::string ownLine =
        formatted("{}{}", lineBreakOf(file), Span{line, skipWhile(file, line, isBlank)}.of(file));
    replace({end.file, Span::at(rest->span.end)}, ownLine + joined(statements, ownLine));
}

void CodeEdits::replaceStatement(const code::Statement& statement, const Texts& statements) {
    replace(statement.tokens, joined(statements, separatorAt(startOf(statement.tokens))));
}

void CodeEdits::removeStatement(const code::Statement& statement) {
    Place place = extentOf(statement);
    const std::string_view text = place.file->content();
    if (const std::optional<std::string_view> indent = indentAt(place);
        indent && place.span.end == lineEndAt(text, place.span.end))
        place.span = {place.span.begin - indent->size(), afterLineBreak(text, place.span.end)};
    else
        place = placeOf(statement.tokens);
    takeEdited(place);
    replace(place, "");
}

void CodeEdits::insertItem(std::span<const code::Tokens> items, size_t index, const std::string& text,
                           std::string_view remark) {
    // The first may share its line with the brace, while the others each have their own.
    const std::string separator = separatorAt(startOf(items.back()));
    const std::string comment = remark.empty()     ? ""
                                : separator == " " ? formatted(" /* {} */", remark)
                                                   : formatted(" // {}", remark);
    if (index < items.size())
        return replace(startOf(items[index]), formatted("{},{}{}", text, comment, separator));
    const Place end = endOf(items.back());
    const std::optional<Place> rest = restOfLine(end);
    if (!rest || separator == " ")
        return replace(end, formatted(",{}{}{}", separator, text, separator == " " ? comment : ""));
    const bool hasComma = std::to_address(items.back().end())->is(",");
    if (!hasComma)
        replace(end, ",");
    replace({end.file, Span::at(rest->span.end)}, formatted("{}{}{}{}", separator, text, hasComma ? "," : "", comment));
}

void CodeEdits::removeItems(std::span<const code::Tokens> items, size_t index, size_t count) {
    const code::Tokens last = items[index + count - 1];
    Place place = placeOf({items[index].data(), std::to_address(last.end())});
    const std::optional<std::string_view> indent = indentAt(place);
    if (const std::optional<Place> rest = restOfLine(place); rest && indent)
        place.span = {place.span.begin - indent->size(), afterLineBreak(place.file->content(), rest->span.end)};
    else if (index + count < items.size())
        place.span.end = startOf(items[index + count]).span.begin;
    else if (index > 0 && !restOfLine(endOf(items[index - 1])))
        place.span.begin = endOf(items[index - 1]).span.end;
    else if (const PpToken* after = std::to_address(last.end()); after->is(","))
        place.span.end = after->end;
    takeEdited(place);
    replace(place, "");
}

void CodeEdits::reorder(std::span<const code::Tokens> items, std::span<const size_t> sources) {
    Texts texts;
    std::vector<std::optional<Place>> comments;
    for (const code::Tokens item : items) {
        texts.push_back(takeEdited(placeOf(item)));
        // An enumerator keeps its value, and has its comment after that.
        const PpToken* end = std::to_address(item.end());
        std::optional<Place>& comment =
            comments.emplace_back(restOfLine(end->is("=") ? endOf({end + 1, 1}) : placeOf(item)));
        const size_t comma = comment ? comment->span.of(comment->file->content()).find_first_not_of(" \t") : 0;
        if (comment && comma != std::string_view::npos && comment->file->content()[comment->span.begin + comma] == ',')
            comment->span.begin += comma + 1;
    }
    for (size_t index = 0; index < items.size(); ++index) {
        replace(items[index], texts[sources[index]]);
        const std::optional<Place>& from = comments[sources[index]];
        if (std::ranges::all_of(comments, [](const std::optional<Place>& comment) { return comment.has_value(); }))
            replace(*comments[index], std::string(from->span.of(from->file->content())));
    }
}

FileEdits CodeEdits::finish() {
    for (FileEdits& changed : files_) {
        TextEdits& edits = changed.edits;
        std::ranges::stable_sort(edits, {}, &TextEdit::span);
        const auto clash = std::ranges::adjacent_find(
            edits, [](const TextEdit& first, const TextEdit& second) { return second.span.begin < first.span.end; });
        if (clash != edits.end())
            throw Refusal(formatted("the code at {} would have to change in two ways at once; change it in the text",
                                    describe(Place{changed.file, clash->span})));
        std::erase_if(edits, [&](const TextEdit& edit) { return edit.span.of(changed.file->content()) == edit.text; });
    }
    std::erase_if(files_, [](const FileEdits& changed) { return changed.edits.empty(); });
    std::ranges::stable_partition(files_, [&](const FileEdits& changed) { return changed.file == unit_.main(); });
    if (files_.empty())
        return {};
    return {
        files_.front().file, std::move(files_.front().edits), std::move(cautions_), {files_.begin() + 1, files_.end()}};
}

} // namespace rootsig::cpp
