#include "core/lsp/requests.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/base/unicode_edit.h"
#include "core/ide/annotations.h"
#include "core/ide/cursor.h"
#include "core/ide/formatting.h"
#include "core/ide/navigation.h"
#include "core/ide/quick_actions.h"
#include "core/ide/shown_problems.h"
#include "core/lsp/message_reader.h"

namespace rootsig::lsp {
namespace {

constexpr std::string_view fixKind = "quickfix", refactoringKind = "refactor.rewrite",
                           fixAllKind = "source.fixAll.rootsig";

struct Request {
    Session& session;
    const Json& params;
    SnapshotPtr snapshot;
    SourcePtr file = snapshot->analysis.input.file;
    Locator locator = Locator(session);
    SnapshotPtr withCallers = {};

    const Snapshot& wholeSnapshot() {
        if (!withCallers)
            withCallers = session.files.withAllCallers(snapshot);
        return *withCallers;
    }
    size_t offset() { return offsetOf(params.at("position"), locator.linesOf(file)); }
    /// All of the document if it names no range.
    Span span() {
        return params.contains("range") ? spanOf(params.at("range"), locator.linesOf(file))
                                        : Span{0, file->content().size()};
    }
    Json rangeOf(Span part) { return locator.rangeOf({file, part}); }
};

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

// Edits

/// As short as can be, so that the editor's cursor and marks stay. No position lies within a CRLF.
TextEdit shortened(std::string_view text, const TextEdit& whole) {
    TextEdit edit = narrowed(text, whole);
    const auto follows = [&](size_t offset, char c) { return offset > 0 && text[offset - 1] == c; };
    if (follows(edit.span.begin, '\r'))
        edit.text.insert(edit.text.begin(), text[--edit.span.begin]);
    if (text.substr(edit.span.end).starts_with('\n') && (follows(edit.span.end, '\r') || edit.text.ends_with('\r')))
        edit.text += text[edit.span.end++];
    return edit;
}

/// Refuses where the editor would lose or miscount bytes of another encoding.
Result<Json> textEditsOf(const SourcePtr& file, const TextEdits& edits, Locator& locator) {
    const std::string_view text = file->content();
    Json list = Json::array();
    for (const TextEdit& whole : edits) {
        if (whole.span.of(text) == whole.text)
            continue;
        const TextEdit edit = shortened(text, whole);
        if (locator.documentOf(file) ? edit.text.find(strayByte) != std::string::npos
                                     : !canBeSaidInUnicode(*file, edit))
            return failure(formatted("{} is not UTF-8 there; open it in its own encoding", fileNameOf(file->path())));
        list.push_back({{"range", locator.rangeOf({file, edit.span})}, {"newText", edit.text}});
    }
    return list;
}

Result<Json> workspaceEditOf(const FileEdits& change, const std::string& title, Request& request) {
    const Abilities& abilities = request.session.abilities;
    const bool asksFirst = abilities.confirmsEdits && !change.cautions.empty();
    std::vector<const FileEdits*> parts{&change};
    for (const FileEdits& other : change.others)
        parts.push_back(&other);
    Json whole;
    for (const FileEdits* part : parts) {
        Result<Json> edits = textEditsOf(part->file, part->edits, request.locator);
        if (!edits)
            return edits;
        if (asksFirst)
            for (Json& edit : *edits)
                edit["annotationId"] = "cautions";
        const std::string uri = request.locator.uriOf(part->file);
        const Document* open = request.locator.documentOf(part->file);
        if (abilities.takesVersionedEdits)
            whole["documentChanges"].push_back(
                {{"textDocument", {{"uri", uri}, {"version", open ? Json(open->version) : Json()}}},
                 {"edits", std::move(*edits)}});
        else
            whole["changes"][uri] = std::move(*edits);
    }
    if (asksFirst)
        whole["changeAnnotations"]["cautions"] = {
            {"label", title}, {"description", joined(change.cautions, " ")}, {"needsConfirmation", true}};
    return whole;
}

Json formatting(Request& request) {
    const TextEdits edits = tidyingEditsIn(request.snapshot->analysis, request.span());
    return textEditsOf(request.file, edits, request.locator).value_or(Json::array());
}

// Code actions

bool isWanted(std::string_view kind, const Json& only) {
    return !only.is_array() || std::ranges::any_of(only, [&](const Json& prefix) {
        return formatted("{}.", kind).starts_with(prefix.get<std::string>() + '.');
    });
}

std::string titleOf(const QuickAction& quick) {
    std::string title = quick.action.title;
    title[0] = static_cast<char>(std::toupper(static_cast<uint8_t>(title[0])));
    return title;
}

/// Gives the action its edit. Returns the cautions that the edit itself cannot carry.
Result<std::string> addEdit(const QuickAction& quick, Json& action, Request& request) {
    return planQuickAction(request.wholeSnapshot(), quick).and_then([&](const FileEdits& change) {
        return workspaceEditOf(change, titleOf(quick), request).map([&](Json edit) {
            action["edit"] = std::move(edit);
            return request.session.abilities.confirmsEdits ? std::string() : joined(change.cautions, " ");
        });
    });
}

void addFixAll(Request& request, Json& actions) {
    const std::string title = "Apply the root signature fixes that leave no choice";
    if (TextEdits edits = certainFixesOf(*request.snapshot); !edits.empty())
        if (Result<Json> edit = workspaceEditOf({request.file, std::move(edits)}, title, request))
            actions.push_back({{"title", title}, {"kind", fixAllKind}, {"edit", std::move(*edit)}});
}

Json codeActions(Request& request) {
    const Json& only = memberOf(request.params, {"context", "only"});
    Json actions = Json::array();
    if (only.is_array() && isWanted(fixAllKind, only))
        addFixAll(request, actions);
    const std::vector<QuickAction> offered = quickActionsAt(*request.snapshot, request.span());
    const std::vector<ShownProblem> problems = shownProblemsOf(*request.snapshot);
    for (size_t index = 0; index < offered.size(); ++index) {
        const QuickAction& quick = offered[index];
        const std::string_view kind = quick.isRefactoring ? refactoringKind : fixKind;
        if (!isWanted(kind, only))
            continue;
        Json action{{"title", titleOf(quick)}, {"kind", kind}};
        if (quick.problem && quick.action.certain)
            action["isPreferred"] = true;
        if (const auto shown = std::ranges::find(problems, quick.problem, &ShownProblem::problem);
            shown != problems.end())
            action["diagnostics"].push_back(diagnosticOf(*shown, request.file, request.locator));
        // Planning reads the file again for each step, and editors ask whenever the cursor moves.
        if (request.session.abilities.resolvesEdits)
            action["data"] = {{"textDocument", {{"uri", request.locator.uriOf(request.file)}}},
                              {"range", request.params.at("range")},
                              {"index", index},
                              {"version", request.locator.documentOf(request.file)->version}};
        else if (const Result<std::string> cautions = addEdit(quick, action, request); !cautions)
            continue;
        else if (!cautions->empty())
            action["title"] = formatted("{}. {}", titleOf(quick), *cautions);
        actions.push_back(std::move(action));
    }
    return actions;
}

Json resolved(Session& session, Json action) {
    if (!action.contains("data"))
        return action;
    const Json data = action.at("data");
    const std::string path = documentPathOf(data);
    const auto refuseUnless = [](bool isCurrent) {
        if (!isCurrent)
            throw Refusal(ErrorCode::RequestFailed, "the text has changed meanwhile; try again");
    };
    refuseUnless(session.documents.contains(path) && data.at("version") == session.documents.at(path).version);
    Request request{session, data, session.files.snapshotOf(path)};
    const std::vector<QuickAction> offered = quickActionsAt(*request.snapshot, request.span());
    const auto index = data.at("index").get<size_t>();
    // An include may have changed too.
    refuseUnless(index < offered.size() && action.at("title") == titleOf(offered[index]));
    const Result<std::string> cautions = addEdit(offered[index], action, request);
    if (!cautions)
        throw Refusal(ErrorCode::RequestFailed, cautions.error());
    if (!cautions->empty())
        session.warn(*cautions);
    return action;
}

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
        Json symbol{{"name", item.name}, {"kind", parent ? fieldKind : structKind}};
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
        return resolved(session, params);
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
