#include "core/base/limits.h"
#include "core/base/uri.h"
#include "core/ide/line_index.h"
#include "tests/cli/lsp_client.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

/// `rootsig lsp`, as an editor sees it.
class LspTest : public QObject {
    Q_OBJECT

    static inline const std::string macro = "#define RS \"CBV(b0), DescriptorTable(SRV(t0), SRV(t1))\"\n";
    static inline const std::string body = "cbuffer Frame : register(b0) { float4 tint; };\n"
                                           "Buffer<float4> albedo : register(t1);\n"
                                           "[RootSignature(RS)]\n"
                                           "float4 main() : SV_Target { return albedo[0] * tint; }\n";
    static inline const std::string includer = "#include \"rs.hlsli\"\n" + body;
    static inline const std::string renderer =
        "void Draw(ID3D12Device* device, ID3D12GraphicsCommandList* list) {\n"
        "CD3DX12_DESCRIPTOR_RANGE ranges[2];\n"
        "ranges[0].Init(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 1, 0);\n"
        "ranges[1].Init(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 1, 1);\n"
        "CD3DX12_ROOT_PARAMETER slots[2];\n"
        "slots[0].InitAsConstantBufferView(0);\n"
        "slots[1].InitAsDescriptorTable(2, ranges);\n"
        "CD3DX12_ROOT_SIGNATURE_DESC desc(2, slots);\nID3DBlob* blob;\nID3D12RootSignature* scene;\n"
        "D3D12SerializeRootSignature(&desc, D3D_ROOT_SIGNATURE_VERSION_1, &blob, nullptr);\n"
        "device->CreateRootSignature(0, blob->GetBufferPointer(), 0, IID_PPV_ARGS(&scene));\n"
        "list->SetGraphicsRootSignature(scene);\n"
        "list->SetGraphicsRootDescriptorTable(1, {});\n}\n";

    static QString str(const Message& value) { return qt(value.is_string() ? value.get<std::string>() : value.dump()); }

    static QStringList each(const Message& list, const char* key) {
        QStringList values;
        for (const Message& item : list)
            values << str(item.at(key));
        return values;
    }

    static Message titled(const Message& actions, const std::string& start) {
        for (const Message& action : actions)
            if (action.at("title").get<std::string>().starts_with(start))
                return action;
        return {{"title", "not among " + actions.dump()}};
    }

    static Message offering(const std::string& encoding) {
        return {{"general", {{"positionEncodings", {"utf-7", encoding, "utf-16"}}}}};
    }

    static QString hinted(LspClient& client, const std::string& name) {
        std::string text = client.texts[name];
        const Message hints = client.ask("inlayHint", name, 0, {{"range", client.rangeOf(name, {0, text.size()})}});
        for (auto hint = hints.rbegin(); hint != hints.rend(); ++hint)
            text.insert(client.offsetOf(name, hint->at("position")), '<' + hint->at("label").get<std::string>() + '>');
        return qt(text);
    }

    static Span randomSpan(Dice& dice, const std::string& text, size_t longest) {
        const auto settled = [&](size_t at) {
            while (at > 0 && ((text[at] & 0xc0) == 0x80 || text.compare(at - 1, 2, "\r\n") == 0))
                --at;
            return at;
        };
        const size_t begin = dice.below(text.size() + 1);
        return {settled(begin), settled(std::min(begin + dice.below(longest + 1), text.size()))};
    }

    /// Every range in an answer must be one that the text has.
    static void checkRanges(const LspClient& client, std::string name, const Message& answer) {
        if (answer.contains("uri"))
            name = client.nameOf(answer["uri"]);
        if (answer.contains("start"))
            QVERIFY(client.spanOf(name, answer).begin <= client.spanOf(name, answer).end);
        else if (answer.is_structured())
            for (const auto& [key, part] : answer.items())
                checkRanges(client, key.starts_with("file:") ? client.nameOf(key) : name, part);
    }

private slots:
    void followsTheLifecycle() {
        const Folder folder;
        LspClient client(folder);
        QCOMPARE(str(client.request("shutdown")["code"]), "-32002");
        QCOMPARE(qt(client.initialize().encoding), "utf-16");
        QCOMPARE(str(client.request("initialize")["code"]), "-32600");
        QCOMPARE(str(client.request("textDocument/rename")["code"]), "-32601");
        QCOMPARE(str(client.request("textDocument/hover", client.documentOf("closed.hlsl"))), "null");
        QCOMPARE(str(client.request("shutdown")), "null");
        QCOMPARE(str(client.request("textDocument/hover")["code"]), "-32600");
        client.notify("exit", {});
        QVERIFY(client.process.waitForFinished());
        QCOMPARE(client.process.exitCode(), 0);
        QCOMPARE(client.process.readAllStandardError(), "");
        QCOMPARE(runRootsig({"lsp"}, folder).status, 1);
        QCOMPARE(runRootsig({"lsp", "a.hlsl"}, folder).status, 2);
    }

    void carriesOnAfterMalformedMessages() {
        const Folder folder;
        LspClient client(folder);
        client.initialize().open("a.hlsl", macro + body);
        const std::string hover =
            "{\"id\": 0, \"method\": \"textDocument/hover\", \"params\": {\"textDocument\": {\"uri\": \"" +
            client.uriOf("a.hlsl") + "\"}";
        const std::pair<std::string, const char*> cases[]{
            {lsp::framed("{\"id\": "), "-32700"},
            {lsp::framed(""), "-32700"},
            {lsp::framed("1e999"), "-32700"},
            {lsp::framed(std::string(100'000, '[') + std::string(100'000, ']')), "-32700"},
            {"hello\r\n", "-32700"},
            {"Content-Length: many\r\n\r\n{}", "-32700"},
            {"Content-Type: text\r\n\r\n{}", "-32700"},
            {std::string(10'000, 'x'), "-32700"},
            {lsp::framed("[]"), "-32600"},
            {lsp::framed(R"({"id": 0, "method": 7})"), "-32600"},
            {lsp::framed(R"({"id": [], "method": "shutdown"})"), "-32600"},
            {lsp::framed(hover + "}}"), "-32602"},
            {lsp::framed(hover + R"(, "position": {"line": -1, "character": 0}}})"), "-32602"}};
        for (const auto& [bytes, code] : cases) {
            client.responses.clear();
            client.write(bytes);
            QVERIFY(client.ask("hover", "a.hlsl", "CBV").contains("contents"));
            QCOMPARE(client.responses.size(), 2);
            QCOMPARE(str(client.responses.front()["error"]["code"]), code);
        }
        client.write("Content-Length: 1\r\n\r\n{\"too\": \"short\"}");
        VERIFY_CONTAINS(str(client.ask("hover", "a.hlsl", "CBV")), "root parameter 0");
    }

    void skipsAMessagePastTheLimit() {
        lsp::MessageReader reader;
        reader.append("Content-Length: " + std::to_string(limits::fileBytes + 1) + "\r\n\r\n");
        QCOMPARE(qt(reader.next().value().error()), "the message is longer than the limit of 64 MiB");
        const std::string block = lsp::framed("1").append(1 << 20, ' ').substr(0, 1 << 20);
        for (size_t sent = 0; sent < limits::fileBytes; sent += block.size()) {
            reader.append(block);
            QVERIFY(!reader.next());
        }
        reader.append("xcontent-type: a\ncontent-length:2\n\n{}");
        QCOMPARE(qt(reader.next().value().value()), "{}");
    }

    void dropsADocumentThatIsOutOfStep() {
        const Folder folder;
        LspClient client(folder);
        client.initialize().open("a.rootsig", "cbv(b0) CBV(b1)");
        Message params = client.documentOf("a.rootsig");
        params["textDocument"]["version"] = 2;
        params["contentChanges"] = R"([{"range": {"start": 1}, "text": ""}])"_json;
        client.notify("textDocument/didChange", params);
        QCOMPARE(str(client.ask("codeAction", "a.rootsig", " CBV")), "null");
        VERIFY_CONTAINS(str(client.notifications.back()), "until it is opened again");
        client.open("a.rootsig", "CBV(b0)");
        COMPARE_PROBLEMS(client, "a.rootsig", "");
    }

    void dropsADocumentWhoseChangeIsLost() {
        const Folder folder;
        LspClient client(folder, LspClient::Server::InProcess);
        client.initialize().open("b.rootsig", "CBV(b0)");
        Message message{{"params", client.documentOf("a.rootsig")}, {"method", "textDocument/didChange"}};
        message["params"]["contentChanges"] = Message::array();
        const std::string sound = qt(message.dump()).replace('/', "\\/").toStdString();
        const auto change = [&](const std::string& text) {
            return std::string(sound).insert(sound.find('[') + 1, text);
        };
        for (const std::string& bytes :
             {lsp::framed(change("{")), lsp::framed(change(std::string(200, '['))),
              "Content-Length: ?\r\n\r\n" + change(""), lsp::framed(change(std::string(limits::fileBytes, ' ')))}) {
            client.open("a.rootsig", "CBV(b0)");
            client.write(bytes);
            QCOMPARE(str(client.ask("hover", "a.rootsig", "CBV")), "null");
            VERIFY_CONTAINS(str(client.notifications.back()), "a change to it could not be read");
            QVERIFY(client.ask("hover", "b.rootsig", "CBV").contains("contents"));
        }
    }

    void noticesAnIncludeThatComesInAnotherCase() {
        const Folder folder;
        LspClient client(folder);
        client.initialize().open("a.hlsl", "#include \"Common.hlsli\"\n" + body);
        VERIFY_CONTAINS(client.problems("a.hlsl"), "missing-include");
        folder.write("common.hlsli", macro);
        client.notify("textDocument/didSave", client.documentOf("a.hlsl"));
        COMPARE_PROBLEMS(client, "a.hlsl", "");
    }

    void cancelsWhatWaitsAndAnalysesABurstOnce() {
        const Folder folder;
        LspClient client(folder, LspClient::Server::InProcess);
        client.initialize().open("a.rootsig", "CBV(b0)");
        std::string burst;
        for (int version = 2; version <= 5; ++version) {
            Message params = client.documentOf("a.rootsig");
            params["textDocument"]["version"] = version;
            params["contentChanges"] = {{{"text", "CBV(b" + std::to_string(version) + ")"}}};
            burst += lsp::framed(Message{{"method", "textDocument/didChange"}, {"params", params}}.dump());
            burst += lsp::framed(
                Message{{"id", version}, {"method", "textDocument/documentSymbol"}, {"params", params}}.dump());
        }
        client.responses.clear();
        client.notifications.clear();
        for (const char* id : {"2", "3", "4", "\"5\"", "99"})
            burst += lsp::framed(R"({"method": "$/cancelRequest", "params": {"id": )" + std::string(id) + "}}");
        client.write(burst);
        QCOMPARE(each(client.responses, "id"), QStringList({"2", "3", "4", "5"}));
        QCOMPARE(str(client.responses[2]["error"]["code"]), "-32800");
        VERIFY_CONTAINS(str(client.responses[3]), "CBV b5");
        QCOMPARE(client.notifications.size(), 1);
    }

    void readsUrisAsEditorsSpellThem() {
        for (const char* uri :
             {"file:///c%3A/a%20b/%C3%A9.hlsl", "file:///C:/a b/\xc3\xa9.hlsl", "FILE:/c:/a%20b/%c3%a9.hlsl",
              "file://C:\\a b\\\xc3\xa9.hlsl", "file://localhost/C:/a%20b/%C3%A9.hlsl"})
            QCOMPARE(qt(pathOfUri(uri, true).value()), qt("C:/a b/\xc3\xa9.hlsl"));
        for (const std::string path : {"C:/100% #1?/a.hlsl", "//server/share/a.hlsl", "/%41/%"})
            QCOMPARE(qt(pathOfUri(uriOf(path), true).value()), qt(path));
        QCOMPARE(qt(pathOfUri("file:///c:/a%5Cb%", false).value()), "/c:/a\\b%");
        for (const char* uri : {"untitled:Untitled-1", "git:/a.hlsl", "file:", "file:///a%00b"})
            QVERIFY(!pathOfUri(uri));
    }

    void countsColumnsInEachEncoding() {
        const Folder folder;
        for (const std::string encoding : {"utf-8", "utf-16", "utf-32"}) {
            LspClient client(folder);
            QCOMPARE(client.initialize(offering(encoding)).encoding, encoding);
            for (const std::string start : {"", "\xef\xbb\xbf", "//\r\n//\r"}) {
                client.open("a.rootsig", start + "/* \xc3\xa9\xe2\x82\xac\xf0\x9f\x99\x82 */ CBV(b0), SRV(t0)");
                COMPARE_PROBLEMS(client, "a.rootsig", "");
                client.replace("a.rootsig", "t0", "u0");
                COMPARE_PROBLEMS(client, "a.rootsig", "register-letter u0");
                client.apply(client.ask("codeAction", "a.rootsig", "u0").at(0));
                COMPARE_PROBLEMS(client, "a.rootsig", "");
            }
        }
    }

    void keepsInStepWithTextThatIsNotUnicode() {
        const Folder folder;
        LspClient client(folder);
        client.initialize().open("a.rootsig", "/*??*/ SRV(u0), /* ? */ cbv( b0 )");
        client.write(
            lsp::framed("{\"method\": \"textDocument/didChange\", \"params\": {\"textDocument\": {\"uri\": \"" +
                        client.uriOf("a.rootsig") + "\", \"version\": 1}, \"contentChanges\": [{\"text\": " +
                        "\"/*\\ud800\xe9*/ SRV(u0), /* \xe9 */ cbv( b0 )\"}]}}"));
        VERIFY_CONTAINS(str(client.ask("hover", "a.rootsig", "cbv")), "root parameter 1");
        client.replace("a.rootsig", "u0", "t0");
        COMPARE_PROBLEMS(client, "a.rootsig", "");
        VERIFY_CONTAINS(str(client.request("textDocument/formatting", client.documentOf("a.rootsig"))), "[]");
    }

    void saysNothingOfOtherCode() {
        const Folder folder;
        folder.write("rs.hlsli", "#define RS \"CBV(t0)\"\n");
        LspClient client(folder);
        client.initialize();
        const std::tuple<std::string, std::string, std::string> files[]{
            {"a.hlsl",
             "#include \"rs.hlsli\"\n#include \"no.h\"\n#if\nBuffer<float> word;\n\n"
             "float main() : SV_Target { return word[0]; }",
             "hlsl"},
            {"a.cpp", "#include <no.h>\n#error stop\n#define A \"word\"\nint rootSig = word(;", "cpp"},
            {"a.cginc", "float word;", "hlsl"},
            {"a.json", "{\"word\": 1}", "json"},
            {"untitled:Untitled-1", "int word;", "cpp"}};
        for (const auto& [name, text, language] : files) {
            client.open(name, text, language);
            COMPARE_PROBLEMS(client, name, "");
            for (const char* method : {"hover", "completion", "definition", "references", "documentHighlight",
                                       "codeAction", "inlayHint", "documentSymbol", "formatting", "rootsig/layout"})
                QVERIFY2(client.ask(method, name, "word").empty(), (name + ' ' + method).c_str());
        }
        client.open("untitled:Untitled-2", "CBV(t0)", "rootsig");
        COMPARE_PROBLEMS(client, "untitled:Untitled-2", "register-letter t0");
    }

    void aMissingDefineIsNoError() {
        const Folder folder;
        LspClient client(folder);
        client.initialize().open("a.hlsl", "#ifdef MESH\n" + macro + "#endif\n" + body);
        COMPARE_PROBLEMS(client, "a.hlsl", "not-a-string RS");
        QCOMPARE(each(client.published["a.hlsl"]["diagnostics"], "severity"), QStringList{"3"});
        VERIFY_CONTAINS(str(client.published["a.hlsl"]), "define MESH");
        client.replace("a.hlsl", "(RS)", "(RX)");
        COMPARE_PROBLEMS(client, "a.hlsl", "not-a-string RX");
        QCOMPARE(each(client.published["a.hlsl"]["diagnostics"], "severity"), QStringList{"1"});
    }

    void editsReachTheFilesThatIncludeThem() {
        const Folder folder;
        folder.write("a b/rs.hlsli", macro);
        LspClient client(folder);
        client.initialize().open("a b/\xc3\xa9.hlsl", includer);
        COMPARE_PROBLEMS(client, "a b/\xc3\xa9.hlsl", "");
        client.open("a b/rs.hlsli");
        client.replace("a b/rs.hlsli", "t1", "t2");
        COMPARE_PROBLEMS(client, "a b/\xc3\xa9.hlsl", "unbound-resource albedo");
        const Message related = client.published["a b/\xc3\xa9.hlsl"]["diagnostics"][0]["relatedInformation"];
        QCOMPARE(str(related[0]["location"]["uri"]), qt(client.uriOf("a b/rs.hlsli")));
        client.replace("a b/rs.hlsli", "t2", "u1");
        COMPARE_PROBLEMS(client, "a b/rs.hlsli", "register-letter u1");
        COMPARE_PROBLEMS(client, "a b/\xc3\xa9.hlsl", "register-letter RootSignature");
        VERIFY_CONTAINS(str(client.published["a b/\xc3\xa9.hlsl"]), "\"rs.hlsli:1: ");
        client.close("a b/rs.hlsli");
        COMPARE_PROBLEMS(client, "a b/\xc3\xa9.hlsl", "");
        QCOMPARE(str(client.published["a b/rs.hlsli"]["diagnostics"]), "[]");
    }

    void followsSettingsAndTheDisk() {
        const Folder folder;
        const std::string text = "#include \"deep/rs.hlsli\"\n#ifdef LATE\n#define t1 t7\n#endif\n" + body;
        LspClient client(folder);
        client.initialize(Message::object(), R"({"includeFolders": ["common"]})"_json).open("src/a.hlsl", text);
        VERIFY_CONTAINS(client.problems("src/a.hlsl"), "missing-include");
        // The server notices this one by itself.
        folder.write("common/deep/rs.hlsli", macro);
        COMPARE_PROBLEMS(client, "src/a.hlsl", "");
        folder.write("rootsig-project.json", R"({"version": 1, "defines": ["LATE"]})");
        client.notify("textDocument/didSave", client.documentOf("src/a.hlsl"));
        COMPARE_PROBLEMS(client, "src/a.hlsl", "unbound-resource albedo");
        folder.write("rootsig-project.json", R"({"version": 1, "defines": ["SOON"]})");
        client.notify("workspace/didChangeWatchedFiles", R"({"changes": []})"_json);
        COMPARE_PROBLEMS(client, "src/a.hlsl", "");
        client.notify("workspace/didChangeConfiguration",
                      R"({"settings": {"rootsig": {"includeFolders": ["common"], "defines": ["LATE"]}}})"_json);
        COMPARE_PROBLEMS(client, "src/a.hlsl", "unbound-resource albedo");
    }

    void fixesAndRefactors() {
        const Folder folder;
        LspClient client(folder);
        client.initialize().open("a.hlsl", macro + body);
        client.replace("a.hlsl", "register(t1)", "register(t2)");
        const Message fix = client.ask("codeAction", "a.hlsl", "albedo").at(0);
        QCOMPARE(str(fix["kind"]) + ' ' + str(fix["diagnostics"][0]["code"]), "quickfix unbound-resource");
        client.apply(fix);
        COMPARE_PROBLEMS(client, "a.hlsl", "");
        const Message rewrites = client.ask("codeAction", "a.hlsl", "CBV", {{"context", {{"only", {"refactor"}}}}});
        const Message constants = titled(rewrites, "Turn the CBV into root constants");
        VERIFY_CONTAINS(str(constants["title"]), "becomes SetGraphicsRoot32BitConstants(0)");
        client.apply(constants);
        VERIFY_CONTAINS(qt(client.texts["a.hlsl"]), "RootConstants(num32BitConstants = 4, b0)");

        client.open("b.hlsl", "Buffer<float4> a;\nfloat4 main() : SV_Target { return a[0]; }\n");
        client.apply(titled(client.ask("codeAction", "b.hlsl", "main"), "Generate"));
        VERIFY_CONTAINS(qt(client.texts["b.hlsl"]), "[RootSignature(");
        COMPARE_PROBLEMS(client, "b.hlsl", "");

        client.open("c.rootsig", "CBV(b0)\r\nSRV(t0)\r\nUAV(u0)\r\n");
        client.apply(client.ask("codeAction", "c.rootsig", 0, {{"context", {{"only", {"source.fixAll"}}}}}).at(0));
        QCOMPARE(qt(client.texts["c.rootsig"]), "CBV(b0),\r\nSRV(t0),\r\nUAV(u0)\r\n");
    }

    void resolvesEditsToAnIncludeAndAsksFirst() {
        const Folder folder;
        folder.write("rs.hlsli", "\xef\xbb\xbf#define RS \"CBV(b0), DescriptorTable(SRV(t0))\"\r\n");
        LspClient client(folder);
        client.initialize(
            "{\"workspace\": {\"workspaceEdit\": {\"documentChanges\": true, \"changeAnnotationSupport\": {}}},"
            " \"textDocument\": {\"codeAction\": {\"honorsChangeAnnotations\": true,"
            " \"resolveSupport\": {\"properties\": [\"edit\"]}}}}"_json);
        client.open("a.hlsl", includer);
        const Message stale = client.ask("codeAction", "a.hlsl", "albedo").at(0);
        QVERIFY(!stale.contains("edit"));
        client.replace("a.hlsl", "cbuffer", " cbuffer");
        VERIFY_CONTAINS(str(client.request("codeAction/resolve", stale)), "changed meanwhile");
        Message fix = client.request("codeAction/resolve", client.ask("codeAction", "a.hlsl", "albedo").at(0));
        VERIFY_CONTAINS(str(fix["edit"]["changeAnnotations"]), "It changes rs.hlsli");
        QCOMPARE(str(fix["edit"]["documentChanges"][0]["textDocument"]["version"]), "null");
        client.open("rs.hlsli", folder.read("rs.hlsli").substr(3));
        client.apply(fix);
        VERIFY_CONTAINS(qt(client.texts["rs.hlsli"]), "SRV(t0, numDescriptors = 2))\"\r\n");
        COMPARE_PROBLEMS(client, "a.hlsl", "");

        client.close("rs.hlsli");
        folder.write("rs.hlsli", "#define RS /* \x82\xa0 */ \"CBV(b0), DescriptorTable(SRV(t0))\"\n");
        fix = client.request("codeAction/resolve", client.ask("codeAction", "a.hlsl", "albedo").at(0));
        VERIFY_CONTAINS(str(fix), "rs.hlsli is not UTF-8");
    }

    void completesInsideTheString() {
        const Folder folder;
        LspClient client(folder);
        client.initialize(R"({"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}})"_json);
        client.open("a.hlsl", "#define RS \"CBV(b0, visibility = pix), Stat\"\n");
        Message items = client.ask("completion", "a.hlsl", "), Stat")["items"];
        QCOMPARE(each(items, "label"), QStringList{"SHADER_VISIBILITY_PIXEL"});
        client.applyEdits("a.hlsl", Message::array({items[0]["textEdit"]}));
        items = client.ask("completion", "a.hlsl", "\"\n")["items"];
        client.applyEdits("a.hlsl", Message::array({items[0]["textEdit"]}));
        QCOMPARE(qt(client.texts["a.hlsl"]),
                 "#define RS \"CBV(b0, visibility = SHADER_VISIBILITY_PIXEL), StaticSampler($0)\"\n");
    }

    void leadsBetweenVariableRangeAndCall() {
        const Folder folder;
        folder.write("rootsig-project.json", R"-({"version": 1, "twins": [["draw.cpp", "rs.hlsli(RS)"]]})-");
        folder.write("rs.hlsli", macro);
        folder.write("draw.cpp", renderer);
        LspClient client(folder);
        client.initialize().open("a.hlsl", includer);
        QCOMPARE(client.describe(client.ask("definition", "a.hlsl", "albedo[")), QStringList{"rs.hlsli:1 SRV"});
        QCOMPARE(client.describe(client.ask("definition", "a.hlsl", "RS)")), QStringList{"rs.hlsli:1 RS"});
        const QStringList uses{"a.hlsl:3 albedo", "a.hlsl:5 albedo", "draw.cpp:14 SetGraphicsRootDescriptorTable(1"};
        QCOMPARE(client.describe(client.ask("references", "a.hlsl", "albedo")), uses);
        QCOMPARE(client.ask("documentHighlight", "a.hlsl", "albedo").size(), 2);
        client.open("rs.hlsli");
        QCOMPARE(client.describe(client.ask("references", "rs.hlsli", "SRV(t1")), uses);
        client.open("draw.cpp");
        COMPARE_PROBLEMS(client, "draw.cpp", "");
        QCOMPARE(client.describe(client.ask("definition", "draw.cpp", "RootDescriptorTable")),
                 QStringList{"draw.cpp:7 slots[1].InitAsDescriptorTable(2, ranges);"});
        QStringList all = client.describe(
            client.ask("references", "draw.cpp", "RootDescriptorTable", {{"context", {{"includeDeclaration", true}}}}));
        all.sort();
        QCOMPARE(all, uses + QStringList({"draw.cpp:7 slots[1].InitAsDescriptorTable(2, ranges);",
                                          "rs.hlsli:1 DescriptorTable"}));
        client.replace("rs.hlsli", "b0", "b5");
        COMPARE_PROBLEMS(client, "draw.cpp", "twin-drift 0");
    }

    void followsTheCallsThatSettingsName() {
        const Folder folder;
        folder.write("rootsig-project.json",
                     R"({"version": 1, "calls": [{"signature": "rs.hlsli", "files": ["*.cpp"]}]})");
        folder.write("rs.hlsli", "#define RS \"DescriptorTable(SRV(t0), SRV(t1)), CBV(b0)\"\n");
        folder.write("draw.cpp", "void Draw(ID3D12GraphicsCommandList* list) {\n"
                                 "list->SetGraphicsRootConstantBufferView(0, 0);\n}\n");
        LspClient client(folder);
        client.initialize().open("a.hlsl", includer);
        client.open("draw.cpp");
        COMPARE_PROBLEMS(client, "draw.cpp", "wrong-setter 0");
        COMPARE_PROBLEMS(client, "a.hlsl", "");
        client.replace("draw.cpp", "(0", "(1");
        COMPARE_PROBLEMS(client, "draw.cpp", "");
        QCOMPARE(client.describe(client.ask("definition", "draw.cpp", "Root")), QStringList{"rs.hlsli:1 CBV"});
        QVERIFY(client.describe(client.ask("references", "draw.cpp", "Root")).contains("a.hlsl:5 tint"));
        client.open("rs.hlsli");
        client.apply(titled(client.ask("codeAction", "rs.hlsli", "SRV(t1"), "Split"));
        VERIFY_CONTAINS(qt(client.texts["draw.cpp"]), "View(2, 0)");
        COMPARE_PROBLEMS(client, "draw.cpp", "");
        client.close("draw.cpp");
        folder.write("draw.cpp",
                     "void Draw(ID3D12GraphicsCommandList* list) { list->SetGraphicsRootDescriptorTable(1, {}); }");
        QCOMPARE(client.describe(client.ask("references", "a.hlsl", "albedo")).back(),
                 "draw.cpp:1 SetGraphicsRootDescriptorTable(1");
    }

    void hoversOnElementVariableAndCall() {
        const Folder folder;
        LspClient client(folder);
        client.initialize(R"({"textDocument": {"hover": {"contentFormat": ["markdown"]}}})"_json);
        client.open("a.hlsl", macro + body);
        client.open("draw.cpp", renderer);
        client.replace("draw.cpp", "1, 1);", "1, 1); // [a](b) *c*");
        const auto hover = [&](const char* name, const char* word) {
            return str(client.ask("hover", name, word)["contents"]["value"]);
        };
        VERIFY_CONTAINS(hover("a.hlsl", "SRV(t1"), "**SRV range t1, in root parameter 1**");
        VERIFY_CONTAINS(hover("a.hlsl", "albedo["), "root parameter #1 at table offset +1");
        VERIFY_CONTAINS(hover("draw.cpp", "RootDescriptorTable"), "**Root parameter 1 of scene**");
        VERIFY_CONTAINS(hover("draw.cpp", "RootDescriptorTable"), R"(+1: SRV range t1 (\[a](b) \*c\*))");
    }

    void showsNumbersSymbolsAndThePicture() {
        const Folder folder;
        LspClient client(folder);
        client.initialize(R"({"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}})"_json);
        client.open("a.hlsl", macro + body);
        VERIFY_CONTAINS(hinted(client, "a.hlsl"), "RS<3 DWORDs in all> \"<#0>CBV(b0)<2 DWORDs>, "
                                                  "<#1>DescriptorTable(<+0>SRV(t0), <+1>SRV(t1))<1 DWORD>\"");
        client.open("b.hlsl", "#define PART \"UAV(u0)\"\n#define A PART\n#define B \"CBV(b0),\" PART\n"
                              "[RootSignature(A)] void a() {}\n");
        VERIFY_CONTAINS(hinted(client, "b.hlsl"), " \"UAV(u0)<2 DWORDs>\"");
        client.open("draw.cpp", renderer);
        VERIFY_CONTAINS(hinted(client, "draw.cpp"), "<#0>slots[0].InitAsConstantBufferView(0);<2 DWORDs>");
        VERIFY_CONTAINS(hinted(client, "draw.cpp"), "Table(1<SRV range t0 and more>, {})");

        const Message symbols = client.ask("documentSymbol", "a.hlsl", 0);
        QCOMPARE(each(symbols, "name"), QStringList{"RS"});
        QCOMPARE(each(symbols[0]["children"], "name"), QStringList({"#0 CBV b0", "#1 Table"}));
        QCOMPARE(each(symbols[0]["children"][1]["children"], "detail"), QStringList({"", "albedo"}));

        client.open("untitled:Untitled-2", "CBV(b0),\nSRV(t0)", "rootsig");
        QCOMPARE(each(client.ask("documentSymbol", "untitled:Untitled-2", 0), "name"),
                 QStringList({"#0 CBV b0", "#1 SRV t0"}));
        QCOMPARE(str(client.ask("rootsig/layout", "untitled:Untitled-2", 0)["name"]), "Untitled-2");

        const Message near = client.ask("rootsig/layout", "a.hlsl", "return");
        QCOMPARE(str(near["name"]) + str(near["selection"]), "RSnull");
        QVERIFY(client.ask("rootsig/layout", "a.hlsl", "albedo")["selection"]["y"] > 0);
        for (const auto& [asked, given] : {std::pair(500., "500"), {-1., "356"}, {1e300, "2000"}})
            VERIFY_CONTAINS(str(client.ask("rootsig/layout", "a.hlsl", "return", {{"width", asked}})["svg"]),
                            QString("viewBox=\"0 0 ") + given);
        VERIFY_CONTAINS(str(near["svg"]), "albedo");
        QVERIFY(client.ask("rootsig/layout", "a.hlsl", "albedo")["svg"] != near["svg"]);
        QVERIFY(client.ask("rootsig/layout", "a.hlsl", "return", {{"dark", true}})["svg"] != near["svg"]);
    }

    void formatsAsTheCommandDoes() {
        const Folder folder;
        const std::string text = "#define A \"cbv( b0 ),srv(t0)\"\r\nint  x ;\r\n#define B \"uav( u0 )\"\r\n";
        folder.write("a.hlsl", text);
        LspClient client(folder);
        client.initialize().open("a.hlsl");
        client.applyEdits("a.hlsl", client.ask("rangeFormatting", "a.hlsl", "uav"));
        QVERIFY(qt(client.texts["a.hlsl"]).contains("cbv( b0 )") && qt(client.texts["a.hlsl"]).contains("UAV(u0)"));
        client.applyEdits("a.hlsl", client.request("textDocument/formatting", client.documentOf("a.hlsl")));
        QCOMPARE(client.texts["a.hlsl"], runRootsig({"format", "a.hlsl"}, folder).out.toStdString());
        QCOMPARE(str(client.request("textDocument/formatting", client.documentOf("a.hlsl"))), "[]");
    }

    /// Whatever has been edited, opened, closed and saved, the diagnostics are those of a new server.
    void changesInARowLandWhereEachAloneWould() {
        const std::string pieces[]{"", "ab", "\r\n", "\n", "\r", "\xf0\x9f\x99\x82", "\xc3\xa9\n\n"};
        forSeeds(60, [&](Dice& dice) {
            const ColumnUnit unit = dice.pick(std::array{ColumnUnit::Utf8, ColumnUnit::Utf16, ColumnUnit::Utf32});
            const bool hasMark = dice.oneIn(2);
            std::string text;
            EditedText edited(text, unit, hasMark);
            for (int step = 0; step < 80; ++step) {
                const LinePosition start{dice.below(12), dice.below(6)};
                const LinePosition end{start.line + (dice.oneIn(6) ? 1 : 0), dice.below(6)};
                const std::string piece = dice.pick(pieces);
                LineIndex lines(makeSource("a", text), unit, hasMark);
                const auto [first, last] = std::minmax({lines.offsetOf(start), lines.offsetOf(end)});
                edited.replace(start, end, piece);
                QCOMPARE(edited.text(), text.replace(first, last - first, piece));
            }
        });
    }

    void randomEditsLeaveNoTrace() {
        const std::vector<std::string> names{"a.hlsl", "b.hlsl", "rs.hlsli", "draw.cpp"};
        const std::string pieces[]{
            "", "1", "2", ",", " ", "\r\n", "\n", "\r", "\"", "UAV(u0), ", "/*\xf0\x9f\x99\x82\xc3\xa9*/"};
        const char* methods[]{"hover",          "completion", "definition", "references", "inlayHint",
                              "documentSymbol", "codeAction", "codeAction", "formatting", "rootsig/layout"};
        forSeeds(6, [&](Dice& dice) {
            const Folder folder;
            folder.write("rootsig-project.json",
                         dice.oneIn(2) ? R"({"version": 1})" : R"({"version": 1, "twins": [["draw.cpp", "b.hlsl"]]})");
            folder.write("a.hlsl", includer);
            folder.write("b.hlsl", includer);
            folder.write("rs.hlsli", "float Half(float x) { return x / 2; }\n" + macro);
            folder.write("draw.cpp", renderer);
            const Message capabilities = offering(dice.pick(std::array{"utf-8", "utf-16", "utf-32"}));
            LspClient client(folder, LspClient::Server::InProcess);
            client.initialize(capabilities);
            for (int step = 0; step < 40 && !QTest::currentTestFailed(); ++step) {
                const std::string& name = names[dice.below(dice.oneIn(3) ? 4 : 3)];
                if (!client.texts.contains(name))
                    client.open(name);
                client.edit(name, randomSpan(dice, client.texts[name], 2), dice.pick(pieces));
                const Message answer =
                    client.ask(dice.pick(methods), name, randomSpan(dice, client.texts[name], 0).begin);
                QVERIFY2(!answer.contains("code"), answer.dump().c_str());
                checkRanges(client, name, answer);
                if (answer.is_array() && !answer.empty() && answer[0].contains("edit"))
                    client.apply(dice.pick(answer));
                if (dice.oneIn(8))
                    folder.write(name, client.texts[name]);
                if (dice.oneIn(4))
                    client.close(name);
                client.server->checkDisk();
                client.settle();
                if (step % 5 != 4)
                    continue;
                LspClient fresh(folder, LspClient::Server::InProcess);
                fresh.initialize(capabilities);
                for (const auto& [open, text] : client.texts)
                    fresh.open(open, text);
                fresh.notify("workspace/didChangeWatchedFiles", {});
                for (const auto& [open, text] : client.texts) {
                    QCOMPARE(str(client.published[open]["diagnostics"]), str(fresh.published[open]["diagnostics"]));
                    checkRanges(client, open, client.published[open]);
                }
            }
        });
    }
};

QTEST_GUILESS_MAIN(LspTest)
#include "lsp_test.moc"
