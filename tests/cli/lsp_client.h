#pragma once

#include "core/lsp/message_reader.h"
#include "core/lsp/server.h"
#include "tests/support/checks.h"

#include <QProcess>
#include <QRegularExpression>
#include <QUrl>

#include <nlohmann/json.hpp>

namespace rootsig::test {

using Message = nlohmann::json;

/// An editor with files in a folder. It counts columns by itself, with Qt.
class LspClient {
public:
    /// A server in this process gets to the end of its work after each message, so that nothing need be waited for.
    enum class Server : bool { Program, InProcess };

    explicit LspClient(const Folder& folder, Server kind = Server::Program) : folder_(folder) {
        if (kind == Server::InProcess)
            server.emplace(Options(), [this](std::string_view bytes) { reader_.append(bytes); });
        else
            process.start(rootsigProgram(), {"lsp", "--stdio"});
    }
    ~LspClient() {
        process.closeWriteChannel();
        process.waitForFinished();
    }

    LspClient& initialize(const Message& capabilities = Message::object(), const Message& settings = {}) {
        const Message result =
            request("initialize",
                    {{"capabilities", capabilities}, {"rootUri", uriOf("")}, {"initializationOptions", settings}});
        encoding = result["capabilities"]["positionEncoding"];
        return *this;
    }

    void write(const std::string& bytes) {
        if (!server) {
            process.write(bytes.data(), static_cast<qint64>(bytes.size()));
            return;
        }
        server->receive(bytes);
        settle();
    }
    void settle() {
        while (server->work()) {
        }
        takeMessages();
    }
    void notify(const std::string& method, const Message& params) {
        write(lsp::framed(Message{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}.dump()));
    }
    /// The result, or the error.
    Message request(const std::string& method, const Message& params = {}) {
        const size_t before = responses.size();
        write(lsp::framed(Message{{"jsonrpc", "2.0"}, {"id", ++id_}, {"method", method}, {"params", params}}.dump()));
        if (!waitFor([&] { return responses.size() > before && responses.back()["id"] == id_; }))
            return "no response";
        return responses.back().value("error", responses.back()["result"]);
    }
    bool waitFor(const std::function<bool()>& isDone) {
        for (takeMessages(); !isDone(); takeMessages())
            if (server || !process.waitForReadyRead())
                return false;
        return true;
    }

    /// As VS Code spells it.
    std::string uriOf(const std::string& name) const {
        if (name.starts_with("untitled:"))
            return name;
        return (isRootsigForWindows() && !server ? "file:///z%3A" : "file://") +
               QUrl::toPercentEncoding(qt(folder_.path(name)), "/").toStdString();
    }
    std::string nameOf(const Message& uri) const {
        const QString path = QUrl::fromPercentEncoding(qt(uri.get<std::string>()).toUtf8());
        return path.section(qt(folder_.path("?")).chopped(1), -1).toStdString();
    }
    std::string textOf(const std::string& name) const {
        return texts.contains(name) ? texts.at(name) : folder_.read(name);
    }

    void open(const std::string& name, const std::string& text, const std::string& language = "hlsl") {
        texts[name] = text;
        notify("textDocument/didOpen",
               {{"textDocument",
                 {{"uri", uriOf(name)}, {"languageId", language}, {"version", ++versions_[name]}, {"text", text}}}});
    }
    void open(const std::string& name) { open(name, folder_.read(name)); }
    void close(const std::string& name) {
        texts.erase(name);
        notify("textDocument/didClose", documentOf(name));
    }
    void edit(const std::string& name, Span span, const std::string& text) {
        const Message change{{"range", rangeOf(name, span)}, {"text", text}};
        texts[name].replace(span.begin, span.size(), text);
        notify("textDocument/didChange", {{"textDocument", {{"uri", uriOf(name)}, {"version", ++versions_[name]}}},
                                          {"contentChanges", Message::array({change})}});
    }
    void replace(const std::string& name, const std::string& old, const std::string& text) {
        const size_t at = texts.at(name).find(old);
        edit(name, {at, at + old.size()}, text);
    }
    void applyEdits(const std::string& name, const Message& edits) {
        if (!texts.contains(name))
            open(name);
        for (auto each = edits.rbegin(); each != edits.rend(); ++each)
            edit(name, spanOf(name, each->at("range")), each->at("newText"));
    }
    void apply(const Message& action) {
        const Message& whole = action.at("edit");
        const Message changes = whole.value("changes", Message::object());
        for (const auto& [uri, edits] : changes.items())
            applyEdits(nameOf(uri), edits);
        for (const Message& part : whole.value("documentChanges", Message::array()))
            applyEdits(nameOf(part["textDocument"]["uri"]), part["edits"]);
    }

    Message documentOf(const std::string& name) const { return {{"textDocument", {{"uri", uriOf(name)}}}}; }
    Message ask(const std::string& method, const std::string& name, size_t offset, Message params = Message::object()) {
        params.update(documentOf(name));
        params["position"] = positionOf(name, offset);
        params.emplace("range", rangeOf(name, Span::at(offset)));
        return request(method.find('/') == std::string::npos ? "textDocument/" + method : method, params);
    }
    /// With the cursor before the first `word`.
    Message ask(const std::string& method, const std::string& name, const std::string& word,
                const Message& params = Message::object()) {
        return ask(method, name, texts.at(name).find(word), params);
    }

    Message positionOf(const std::string& name, size_t offset) const {
        static const QRegularExpression lineBreak("\r\n|\r|\n");
        // Qt would drop a byte order mark at the very start.
        const QStringList lines = qt(' ' + textOf(name).substr(0, offset)).mid(1).split(lineBreak);
        return {{"line", lines.size() - 1},
                {"character", encoding == "utf-8"    ? lines.back().toUtf8().size()
                              : encoding == "utf-16" ? lines.back().size()
                                                     : lines.back().toUcs4().size()}};
    }
    Message rangeOf(const std::string& name, Span span) const {
        return {{"start", positionOf(name, span.begin)}, {"end", positionOf(name, span.end)}};
    }
    /// Throws for a position that the text does not have.
    size_t offsetOf(const std::string& name, const Message& position) const {
        const std::string text = textOf(name);
        size_t offset = 0;
        for (int line = position.at("line"); line > 0; --line) {
            offset = text.find_first_of("\r\n", offset);
            offset += text.compare(offset, 2, "\r\n") == 0 ? 2 : 1;
        }
        for (offset += position.at("character").get<size_t>(); offset <= text.size(); ++offset)
            if ((text[offset] & 0xc0) != 0x80 && positionOf(name, offset) == position)
                return offset;
        throw std::out_of_range(name + " has no " + position.dump());
    }
    Span spanOf(const std::string& name, const Message& range) const {
        return {offsetOf(name, range.at("start")), offsetOf(name, range.at("end"))};
    }
    QString textAt(const std::string& name, const Message& range) const {
        return qt(spanOf(name, range).of(textOf(name)));
    }
    /// "a.hlsl:3 albedo", for each.
    QStringList describe(const Message& locations) const {
        QStringList all;
        for (const Message& each : locations)
            all << qt(nameOf(each.at("uri")) + ':' + std::to_string(each["range"]["start"]["line"].get<int>() + 1)) +
                       ' ' + textAt(nameOf(each["uri"]), each["range"]);
        return all;
    }

    /// "rule text", for each diagnostic of the present text. What another file changes takes a moment, so this waits
    /// for what is expected.
    QString problems(const std::string& name, const std::optional<QString>& expected = {}) {
        QStringList all{"none published"};
        waitFor([&] {
            if (!published.contains(name) || published[name]["version"] != versions_[name])
                return false;
            all.clear();
            for (const Message& each : published[name]["diagnostics"])
                all << qt(each["code"].get<std::string>()) + ' ' + textAt(name, each["range"]);
            return !expected || all.join(", ") == expected;
        });
        return all.join(", ");
    }

    QProcess process;
    std::optional<lsp::Server> server;
    std::string encoding;
    std::map<std::string, std::string> texts;
    std::vector<Message> responses;
    std::vector<Message> notifications;
    std::map<std::string, Message> published;

private:
    void takeMessages() {
        if (!server)
            reader_.append(process.readAllStandardOutput().toStdString());
        while (const std::optional<Result<std::string>> content = reader_.next()) {
            Message message = Message::parse(content->value());
            if (message.value("method", "") == "textDocument/publishDiagnostics")
                published[nameOf(message["params"]["uri"])] = message["params"];
            (message.contains("id") ? responses : notifications).push_back(std::move(message));
        }
    }

    const Folder& folder_;
    lsp::MessageReader reader_;
    int id_ = 0;
    std::map<std::string, int> versions_;
};

} // namespace rootsig::test

#define COMPARE_PROBLEMS(client, name, expected) QCOMPARE((client).problems(name, QString(expected)), expected)
