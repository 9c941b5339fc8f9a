#include "core/lsp/requests.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/ide/annotations.h"
#include "core/ide/cursor.h"
#include "core/ide/navigation.h"
#include "core/lsp/edits.h"

namespace rootsig::lsp {
namespace {

// At a position

Json completion(Request& request) {
    constexpr int byTriggerCharacter = 2, keywordKind = 14, snippetFormat = 2;
    const size_t offset = request.offset();
    // The protocol does not tell a typed letter from a request, so only signatures get the benefit of the doubt.
    const bool whileTyping = memberOf(request.params, {"context", "triggerKind"}) == byTriggerCharacter ||
                             !signatureAt(request.snapshot->analysis, offset);
    const Completions completions = suggestAt(*request.snapshot, offset, whileTyping);
    if (completions.items.empty())
        return nullptr;
    const std::string_view text = request.file->content();
    // The word may start in an earlier literal, or straight after an escape.
    const size_t typed = std::min(completions.typed.size(), offset - skipBackWhile(text, offset, isWordCharacter));
    const Json range = request.rangeOf({offset - typed, skipWhile(text, offset, isWordCharacter)});
    Json items = Json::array();
    for (const Completion& each : completions.items) {
        const bool isSnippet = request.session.abilities.takesSnippets && !each.closing.empty();
        Json item{
            {"label", each.label},
            {"kind", keywordKind},
            {"sortText", formatted("{:03}", items.size())},
            {"textEdit", {{"range", range}, {"newText", each.insertion + (isSnippet ? "$0" + each.closing : "")}}}};
        if (isSnippet)
            item["insertTextFormat"] = snippetFormat;
        if (!each.help.empty())
            item["documentation"] = each.help;
        items.push_back(std::move(item));
    }
    return {{"isIncomplete", true}, {"items", std::move(items)}};
}

/// Escapes no more than it must, since some editors show Markdown as it is.
std::string asMarkdown(std::string_view plain) {
    const std::string text = printable(plain);
    const auto isInWord = [&](size_t at) { return at < text.size() && isWordCharacter(text[at]) && text[at] != '_'; };
    const auto isAt = [&](size_t at, char c) { return at < text.size() && text[at] == c; };
    std::string escaped;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (std::string_view("\\`*[<~").find(c) != std::string_view::npos ||
            (c == '_' && !(isInWord(at - 1) && isInWord(at + 1))) || (at == 0 && (c == '#' || c == '>')) ||
            (c == '&' && isAt(skipWhile(text, at + 2, isWordCharacter), ';')))
            escaped += '\\';
        escaped += c;
    }
    return escaped;
}

Json hover(Request& request) {
    const bool isMarkdown = request.session.abilities.showsMarkdown;
    std::vector<std::string> paragraphs;
    for (const Help& help : meaningsAt(*request.snapshot, request.offset())) {
        if (!help.title.empty())
            paragraphs.push_back(isMarkdown ? formatted("**{}**", asMarkdown(help.title)) : help.title);
        if (!help.text.empty())
            paragraphs.push_back(isMarkdown ? asMarkdown(help.text) : help.text);
    }
    if (paragraphs.empty())
        return nullptr;
    return {{"contents", {{"kind", isMarkdown ? "markdown" : "plaintext"}, {"value", joined(paragraphs, "\n\n")}}}};
}

Json locationsOf(const std::vector<Place>& places, Locator& locator) {
    Json locations;
    for (const Place& place : places)
        if (Json location = locator.locationOf(place); !location.is_null())
            locations.push_back(std::move(location));
    return locations;
}

Json definition(Request& request) {
    return locationsOf(definitionsAt(*request.snapshot, request.offset()), request.locator);
}

Json references(Request& request) {
    const size_t offset = request.offset();
    if (!hasReferencesAt(*request.snapshot, offset))
        return nullptr;
    const std::vector<SnapshotPtr> others = request.session.files.snapshotsBeside(*request.snapshot);
    const bool withElements = memberOf(request.params, {"context", "includeDeclaration"}) == true;
    return locationsOf(referencesAt(request.wholeSnapshot(), offset, others, withElements), request.locator);
}

Json highlights(Request& request) {
    Json ranges;
    for (const Place& place : referencesAt(*request.snapshot, request.offset(), {}, true))
        if (request.snapshot->holds(place))
            ranges.push_back({{"range", request.rangeOf(place.span)}});
    // An element alone would only hide what the editor or another server marks.
    return ranges.size() > 1 ? ranges : Json();
}

Json layout(Request& request) {
    const auto [found, element] = subjectNear(*request.snapshot, request.offset());
    if (!found)
        return nullptr;
    constexpr double widest = 2000;
    const double width = std::min(request.params.value("width", picture::exportWidth), widest);
    const auto [svg, selection] = layoutSvgOf(*found, element, width, memberOf(request.params, {"dark"}) == true);
    return {{"svg", svg},
            {"name", found->name()},
            {"selection", selection ? Json{{"y", selection->y}, {"height", selection->height}} : Json()}};
}

// For a whole document

Json inlayHints(Request& request) {
    const Span span = request.span();
    Json hints = Json::array();
    for (const InlayHint& hint : inlayHintsOf(*request.snapshot))
        if (span.touches(hint.offset))
            hints.push_back({{"position", request.locator.positionOf(request.file, hint.offset)},
                             {"label", hint.label},
                             {hint.leads ? "paddingRight" : "paddingLeft", true}});
    return hints;
}

void addSymbols(const std::vector<OutlineItem>& items, const OutlineItem* parent, Request& request, Json& symbols) {
    constexpr int structKind = 23, fieldKind = 8;
    for (const OutlineItem& item : items) {
        Json symbol{{"name", item.name}, {"kind", item.isSignature ? structKind : fieldKind}};
        if (request.session.abilities.nestsSymbols) {
            symbol["detail"] = item.detail;
            symbol["range"] = request.rangeOf(item.whole);
            symbol["selectionRange"] = request.rangeOf(item.label);
            if (!item.children.empty())
                addSymbols(item.children, &item, request, symbol["children"]);
            symbols.push_back(std::move(symbol));
        } else {
            symbol["location"] = request.locator.locationOf({request.file, item.whole});
            symbol["containerName"] = parent ? parent->name : "";
            symbols.push_back(std::move(symbol));
            addSymbols(item.children, &item, request, symbols);
        }
    }
}

Json symbols(Request& request) {
    Json all = Json::array();
    addSymbols(outlineOf(*request.snapshot), nullptr, request, all);
    return all;
}

struct Method {
    std::string_view name;
    Json (*answer)(Request&) = nullptr;
    /// The capability that `true` announces it with.
    const char* provider = nullptr;
};

constexpr Method methods[]{
    {"textDocument/codeAction", codeActions},
    {"textDocument/completion", completion},
    {"textDocument/hover", hover, "hoverProvider"},
    {"textDocument/definition", definition, "definitionProvider"},
    {"textDocument/references", references, "referencesProvider"},
    {"textDocument/documentHighlight", highlights, "documentHighlightProvider"},
    {"textDocument/inlayHint", inlayHints, "inlayHintProvider"},
    {"textDocument/documentSymbol", symbols, "documentSymbolProvider"},
    {"textDocument/formatting", formatting, "documentFormattingProvider"},
    {"textDocument/rangeFormatting", formatting, "documentRangeFormattingProvider"},
    {"rootsig/layout", layout},
};

} // namespace

Json capabilitiesFor(const Abilities& abilities) {
    constexpr int incremental = 2;
    Json capabilities{{"positionEncoding", unitNames[static_cast<size_t>(abilities.unit)]},
                      {"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
                      {"codeActionProvider",
                       {{"codeActionKinds", {fixKind, refactoringKind, fixAllKind}}, {"resolveProvider", true}}},
                      {"completionProvider", {{"triggerCharacters", {"=", "|", " "}}}}};
    for (const Method& method : methods)
        if (method.provider)
            capabilities[method.provider] = true;
    return capabilities;
}

Json diagnosticOf(const ShownProblem& shown, const SourcePtr& file, Locator& locator) {
    Json diagnostic{{"range", locator.rangeOf({file, shown.span})},
                    {"severity", static_cast<int>(shown.problem->severity) + 1},
                    {"code", specOf(shown.problem->rule).id},
                    {"source", "rootsig"},
                    {"message", shown.message}};
    for (const RelatedPlace& related : shown.related)
        if (Json location = locator.locationOf(related.place); !location.is_null())
            diagnostic["relatedInformation"].push_back(
                {{"location", std::move(location)}, {"message", related.message}});
    return diagnostic;
}

Json diagnosticsOf(const Session& session, const Snapshot& snapshot) {
    Locator locator(session);
    Json diagnostics = Json::array();
    for (const ShownProblem& shown : shownProblemsOf(snapshot))
        diagnostics.push_back(diagnosticOf(shown, snapshot.analysis.input.file, locator));
    return diagnostics;
}

Json answer(Session& session, std::string_view method, const Json& params) {
    // An edit to a file that is not open must suit what is on disk now.
    if (method == (session.abilities.resolvesEdits ? "codeAction/resolve" : "textDocument/codeAction"))
        session.files.checkDisk();
    if (method == "codeAction/resolve")
        return resolvedAction(session, params);
    const Method* known = std::ranges::find(methods, method, &Method::name);
    if (known == std::end(methods))
        throw Refusal(ErrorCode::MethodNotFound, formatted("{} is no method of this server", inQuotes(method)));
    const std::string path = documentPathOf(params);
    if (!session.documents.contains(path))
        return nullptr;
    Request request{session, params, session.files.snapshotOf(path)};
    return known->answer(request);
}

} // namespace rootsig::lsp
