#include "core/lsp/server.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/paths.h"
#include "core/base/uri.h"
#include "core/lsp/message_reader.h"
#include "core/lsp/requests.h"

#include <deque>

namespace rootsig::lsp {
namespace {

constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";

bool lists(const Json& list, std::string_view word) {
    return list.is_array() && std::find(list.begin(), list.end(), word) != list.end();
}

Abilities abilitiesOf(const Json& params) {
    const Json& client = memberOf(params, {"capabilities"});
    const Json& document = memberOf(client, {"textDocument"});
    const Json& edits = memberOf(client, {"workspace", "workspaceEdit"});
    Abilities abilities;
    if (const Json& offered = memberOf(client, {"general", "positionEncodings"}); offered.is_array())
        if (const auto first = std::find_first_of(offered.begin(), offered.end(), unitNames.begin(), unitNames.end());
            first != offered.end())
            abilities.unit =
                static_cast<ColumnUnit>(std::ranges::find(unitNames, first->get<std::string>()) - unitNames.begin());
    abilities.resolvesEdits = lists(memberOf(document, {"codeAction", "resolveSupport", "properties"}), "edit");
    abilities.takesVersionedEdits = memberOf(edits, {"documentChanges"}) == true;
    abilities.confirmsEdits = abilities.takesVersionedEdits && edits.contains("changeAnnotationSupport") &&
                              memberOf(document, {"codeAction", "honorsChangeAnnotations"}) == true;
    abilities.showsMarkdown = lists(memberOf(document, {"hover", "contentFormat"}), "markdown");
    abilities.takesSnippets = memberOf(document, {"completion", "completionItem", "snippetSupport"}) == true;
    abilities.nestsSymbols = memberOf(document, {"documentSymbol", "hierarchicalDocumentSymbolSupport"}) == true;
    abilities.followsAnalyses = memberOf(params, {"initializationOptions", "notifyAnalysed"}) == true;
    return abilities;
}

std::string rootFolderOf(const Json& params) {
    const Json& folders = memberOf(params, {"workspaceFolders"});
    const Json& uri =
        folders.is_array() && !folders.empty() ? memberOf(folders.front(), {"uri"}) : memberOf(params, {"rootUri"});
    return uri.is_string() ? pathOfUri(uri.get<std::string>()).value_or("") : "";
}

InputKind languageOf(const Json& id) {
    if (id == "rootsig")
        return InputKind::Text;
    return id == "cpp" || id == "c" ? InputKind::Cpp : InputKind::Source;
}

std::string changedText(std::string_view before, const Json& changes, ColumnUnit unit, Document& document) {
    EditedText edited(std::string(before), unit, document.hasMark);
    for (const Json& change : changes.get_ref<const Json::array_t&>()) {
        const auto& text = change.at("text").get_ref<const std::string&>();
        if (const Json& range = memberOf(change, {"range"}); !range.is_null()) {
            edited.replace(linePositionOf(range.at("start")), linePositionOf(range.at("end")), text);
        } else {
            document.hasMark = text.starts_with(byteOrderMark);
            edited = {text.substr(document.hasMark ? byteOrderMark.size() : 0), unit, document.hasMark};
        }
    }
    if (edited.text().size() > limits::fileBytes)
        throw Refusal(ErrorCode::RequestFailed,
                      formatted("it is larger than the limit of {} MiB", limits::fileBytes >> 20));
    return edited.text();
}

/// Less the library's own prefix.
std::string reasonOf(const Json::exception& error) {
    const std::string_view text = error.what();
    constexpr size_t longest = 200;
    return std::string(text.substr(text.find(' ') + 1, longest));
}

} // namespace

class Server::State {
public:
    State(Options options, Writer write) : session_{std::move(write)}, given_(std::move(options)) {}

    void receive(std::string_view bytes) {
        reader_.append(bytes);
        for (;;) {
            const std::optional<Result<std::string>> content = reader_.next();
            queueLoss(reader_.takeLostText());
            if (!content)
                return;
            try {
                if (*content)
                    queue(Json::parse(**content));
                else
                    queueParseError(content->error());
            } catch (const Json::exception& error) {
                queueParseError(reasonOf(error));
                queueLoss(**content);
            }
        }
    }

    bool work() {
        if (hasExited)
            return false;
        if (waiting_.empty())
            return !wasShutDown && publishNext();
        const std::function<void()> job = std::move(waiting_.front());
        waiting_.pop_front();
        job();
        return true;
    }

    OpenFiles& files() { return session_.files; }

    bool wasShutDown = false;
    bool hasExited = false;

private:
    void queue(Json message) {
        if (memberOf(message, {"method"}) == "$/cancelRequest" && !message.contains("id")) {
            if (const auto request = isCancelled_.find(textOf(memberOf(message, {"params", "id"})));
                request != isCancelled_.end())
                request->second = true;
            return;
        }
        if (message.contains("id") && message.contains("method"))
            isCancelled_[textOf(message.at("id"))] = false;
        waiting_.emplace_back([this, message = std::move(message)] { handle(message); });
    }

    void queueParseError(std::string reason) {
        waiting_.emplace_back(
            [this, reason = std::move(reason)] { sendError(nullptr, {ErrorCode::ParseError, reason}); });
    }

    /// A message that could not be read may have been a change.
    void queueLoss(std::string text) {
        // Some clients escape slashes.
        std::erase(text, '\\');
        if (text.find("textDocument/didChange") == std::string::npos)
            return;
        waiting_.emplace_back([this, text] {
            std::vector<std::string> named;
            for (const auto& [path, document] : session_.documents)
                if (text.find(document.uri + '"') != std::string::npos)
                    named.push_back(path);
            for (const std::string& path : named)
                giveUp(path, "a change to it could not be read");
        });
    }

    void sendError(const Json& id, const Refusal& refusal) const {
        session_.send(
            {{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", refusal.code}, {"message", refusal.what()}}}});
    }

    /// Nothing that goes wrong with one message ends the server.
    static std::optional<Refusal> attempt(const std::function<void()>& job) {
        try {
            job();
            return std::nullopt;
        } catch (const Refusal& refusal) {
            return refusal;
        } catch (const Json::exception& error) {
            return Refusal(ErrorCode::InvalidParams, reasonOf(error));
        } catch (const std::exception& error) {
            return Refusal(ErrorCode::InternalError, error.what());
        }
    }

    void handle(const Json& message) {
        const Json& id = memberOf(message, {"id"});
        const Json& method = memberOf(message, {"method"});
        const Json& params = memberOf(message, {"params"});
        if (method.is_null() && (message.contains("result") || message.contains("error")))
            return;
        const auto request = isCancelled_.extract(textOf(id));
        const bool isRequest = id.is_number() || id.is_string();
        if (!method.is_string() || (!isRequest && message.contains("id")))
            return sendError(isRequest ? id : Json(), {ErrorCode::InvalidRequest,
                                                       "a message needs a method, and for an id a number or a string"});
        if (request && request.mapped())
            return sendError(id, {ErrorCode::RequestCancelled, "the request was cancelled"});
        const auto name = method.get<std::string>();
        const std::optional<Refusal> refusal = attempt([&] {
            if (isRequest)
                session_.send({{"jsonrpc", "2.0"}, {"id", id}, {"result", resultOf(name, params)}});
            else
                takeNotice(name, params);
        });
        if (refusal && isRequest)
            sendError(id, *refusal);
        else if (refusal)
            logError(formatted("{}: {}", name, refusal->what()));
    }

    void logError(const std::string& text) const {
        session_.notify("window/logMessage", {{"type", 1}, {"message", text}});
    }

    Json resultOf(std::string_view method, const Json& params) {
        if (wasShutDown)
            throw Refusal(ErrorCode::InvalidRequest, "the server has been shut down");
        if (method == "initialize")
            return initialize(params);
        if (!isInitialized_)
            throw Refusal(ErrorCode::ServerNotInitialized, "the first request must be initialize");
        wasShutDown = method == "shutdown";
        return wasShutDown ? Json() : answer(session_, method, params);
    }

    void takeNotice(std::string_view method, const Json& params) {
        hasExited = method == "exit";
        if (!isInitialized_ || wasShutDown)
            return;
        if (method == "textDocument/didOpen")
            open(params);
        else if (method == "textDocument/didChange")
            change(documentPathOf(params), params, memberOf(params, {"contentChanges"}));
        else if (method == "textDocument/didClose")
            close(documentPathOf(params));
        else if (method == "textDocument/didSave")
            files().checkDisk();
        else if (method == "workspace/didChangeWatchedFiles")
            files().forgetDisk();
        else if (const Json& settings = memberOf(params, {"settings", "rootsig"});
                 method == "workspace/didChangeConfiguration" && settings.is_object())
            configure(settings);
    }

    Json initialize(const Json& params) {
        if (std::exchange(isInitialized_, true))
            throw Refusal(ErrorCode::InvalidRequest, "the server has been initialized already");
        session_.abilities = abilitiesOf(params);
        rootFolder_ = rootFolderOf(params);
        configure(memberOf(params, {"initializationOptions"}));
        return {{"capabilities", capabilitiesFor(session_.abilities)},
                {"serverInfo", {{"name", "rootsig"}, {"version", ROOTSIG_VERSION}}}};
    }

    std::vector<std::string> listIn(const Json& settings, const char* key) const {
        const Json& list = memberOf(settings, {key});
        if (list.is_array() && std::ranges::all_of(list, &Json::is_string))
            return list.get<std::vector<std::string>>();
        if (!list.empty())
            session_.warn(formatted("The setting {} must be a list of strings.", key));
        return {};
    }

    void configure(const Json& settings) {
        Options options = given_;
        Environment& environment = options.environment;
        // Of two definitions the later one holds, and of two folders the earlier.
        const std::vector<std::string> defines = listIn(settings, "defines");
        environment.defines.insert(environment.defines.begin(), defines.begin(), defines.end());
        for (const std::string& folder : listIn(settings, "includeFolders"))
            environment.includeFolders.push_back(pathIn(rootFolder_, folder));
        files().setOptions(std::move(options));
    }

    void open(const Json& params) {
        const std::string path = documentPathOf(params);
        const Json& item = params.at("textDocument");
        const InputKind language = languageOf(memberOf(item, {"languageId"}));
        files().setText(path, {}, language);
        session_.documents[path] = {item.at("uri").get<std::string>(), language};
        change(path, params, Json::array({item}));
    }

    void change(const std::string& path, const Json& params, const Json& changes) {
        const auto known = session_.documents.find(path);
        if (known == session_.documents.end())
            throw Refusal(ErrorCode::InvalidParams, formatted("{} is not open", path));
        Document& document = known->second;
        const std::optional<Refusal> refusal = attempt([&] {
            document.version = params.at("textDocument").at("version").get<int64_t>();
            files().setText(path,
                            changedText(files().textOf(path)->content(), changes, session_.abilities.unit, document),
                            document.language);
        });
        if (refusal)
            giveUp(path, refusal->what());
    }

    /// Edits that were worked out for another text than the editor's would ruin it.
    void giveUp(const std::string& path, std::string_view reason) {
        close(path);
        session_.warn(formatted("{} is not checked until it is opened again: {}.", path, reason));
    }

    void close(const std::string& path) {
        files().close(path);
        if (const auto closed = session_.documents.extract(path))
            session_.notify("textDocument/publishDiagnostics",
                            {{"uri", closed.mapped().uri}, {"diagnostics", Json::array()}});
    }

    /// The document that was edited last comes first.
    bool publishNext() {
        const auto urgency = [&](const auto& each) {
            const uint64_t revision = files().revisionOf(each.first);
            return revision == each.second.publishedRevision ? 0 : revision;
        };
        const auto next = std::ranges::max_element(session_.documents, {}, urgency);
        if (next == session_.documents.end() || urgency(*next) == 0)
            return false;
        next->second.publishedRevision = files().revisionOf(next->first);
        if (const std::optional<Refusal> refusal = attempt([&] { publish(next->first, next->second); }))
            logError(formatted("{}: {}", next->first, refusal->what()));
        return true;
    }

    void publish(const std::string& path, Document& document) {
        Json params{{"uri", document.uri},
                    {"version", document.version},
                    {"diagnostics", diagnosticsOf(session_, *files().snapshotOf(path))}};
        if (const std::string before = std::exchange(document.published, textOf(params)); before != document.published)
            session_.notify("textDocument/publishDiagnostics", std::move(params));
        if (session_.abilities.followsAnalyses)
            session_.notify("rootsig/analysed", {{"uri", document.uri}});
    }

    Session session_;
    Options given_;
    std::string rootFolder_;
    bool isInitialized_ = false;
    MessageReader reader_;
    std::deque<std::function<void()>> waiting_;
    /// For each request that waits, by its id.
    std::map<std::string, bool> isCancelled_;
};

Server::Server(const Options& options, Writer write) : state_(std::make_unique<State>(options, std::move(write))) {}

Server::~Server() = default;

void Server::receive(std::string_view bytes) {
    state_->receive(bytes);
}

bool Server::work() {
    return state_->work();
}

void Server::checkDisk() {
    state_->files().checkDisk();
}

bool Server::hasExited() const {
    return state_->hasExited;
}

bool Server::wasShutDown() const {
    return state_->wasShutDown;
}

} // namespace rootsig::lsp
