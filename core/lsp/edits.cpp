#include "core/lsp/edits.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/base/unicode_edit.h"
#include "core/ide/formatting.h"
#include "core/ide/quick_actions.h"
#include "core/lsp/message_reader.h"

namespace rootsig::lsp {
namespace {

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

} // namespace

Json formatting(Request& request) {
    const TextEdits edits = tidyingEditsIn(request.snapshot->analysis, request.span());
    return textEditsOf(request.file, edits, request.locator).value_or(Json::array());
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

Json resolvedAction(Session& session, Json action) {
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

} // namespace rootsig::lsp
