#include "core/base/format.h"
#include "core/explain/tool_message.h"
#include "tests/core/edited_text.h"
#include "tests/support/generators.h"

#include <QRegularExpression>

using namespace rootsig;
using namespace rootsig::test;

namespace {

/// Line 12 is the first of the statements.
std::string pass(std::string_view statements, std::string_view flags = "D3D12_ROOT_SIGNATURE_FLAG_NONE") {
    return formatted(R"(struct Pass {{
ComPtr<ID3D12RootSignature> signature;
void create() {{
    CD3DX12_DESCRIPTOR_RANGE textures(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 2, 0);
    CD3DX12_ROOT_PARAMETER p[2];
    p[0].InitAsConstants(4, 0);
    p[1].InitAsDescriptorTable(1, &textures);
    CreateSignature(CD3DX12_ROOT_SIGNATURE_DESC(2, p, 0, nullptr, {}), &signature);
}}
void use(ID3D12GraphicsCommandList* list) {{ list->SetGraphicsRootSignature(signature.Get()); }}
void draw(ID3D12GraphicsCommandList* list, bool given) {{
{}
}} }};)",
                     flags, statements);
}

const std::string drawing = "void draw() {\n    list->SetGraphicsRootConstantBufferView(0u, a);\n"
                            "    list->SetGraphicsRootDescriptorTable(1, t);\n}\n";

/// All of its files, as the plan leaves them.
QString editedFiles(const Plan& plan) {
    std::string text = plan.editedText();
    for (const FileEdits& other : plan.others)
        text += applyEdits(other.file->content(), other.edits);
    return qt(text);
}

QString rulesOf(const Analysis& analysis) {
    QStringList rules;
    for (const Diagnostic& problem : analysis.problems())
        rules << qt(specOf(problem.rule).id);
    return rules.join(' ');
}

} // namespace

class CallsTest : public QObject {
    Q_OBJECT

private slots:
    void reportsOnlyWhatIsCertain_data() {
        QTest::addColumn<QString>("statements");
        QTest::addColumn<QString>("rules");
        const QString wrong = "list->SetGraphicsRootDescriptorTable(0, t);";
        const QString reset = "list->Reset(allocator, nullptr); ";
        const QString draw = " list->DrawInstanced(3, 1, 0, 0);";
        QTest::newRow("through a helper") << "use(list); " + wrong << "wrong-setter";
        QTest::newRow("in a loop")
            << "use(list); for (int i = 1; i < 3; ++i) list->SetGraphicsRootDescriptorTable(i, t);" << "root-index";
        QTest::newRow("in C") << "ID3D12GraphicsCommandList_SetGraphicsRootSignature(list, signature); "
                                 "ID3D12GraphicsCommandList_SetGraphicsRoot32BitConstant(list, 0, 1, 4);"
                              << "constants-overrun";
        QTest::newRow("past harmless calls") << "use(list); list->RSSetViewports(1, &view); " + wrong << "wrong-setter";
        QTest::newRow("no signature in sight") << wrong << "";
        QTest::newRow("another may be set")
            << "use(list); if (given) list->SetGraphicsRootSignature(other); " + wrong << "";
        QTest::newRow("code not in sight") << "use(list); drawSky(list); " + wrong << "";
        QTest::newRow("a method of the project")
            << "use(list); struct Cache { void SetPipelineState(void*); } cache; cache.SetPipelineState(list); " + wrong
            << "";
        QTest::newRow("another list") << "use(list); bundle->SetGraphicsRootDescriptorTable(0, t);" << "";
        QTest::newRow("assigned elsewhere")
            << "if (given) return; use(list); " + wrong + " } void swap() { signature = other;" << "";
        QTest::newRow("unknown index") << "use(list); list->SetGraphicsRootDescriptorTable(given, t);" << "";
        QTest::newRow("argument before signature")
            << reset + "list->SetGraphicsRoot32BitConstant(0, 1, 0); use(list);" << "call-order";
        QTest::newRow("compute after a reset")
            << reset + "use(list); list->SetComputeRoot32BitConstant(0, 1, 0);" << "call-order";
        QTest::newRow("compute for a dispatch")
            << "use(list); list->SetComputeRoot32BitConstant(0, 1, 0); list->Dispatch(1, 1, 1);" + draw << "";
        QTest::newRow("unset, but not from the start") << "use(list);" + draw << "";
        QTest::newRow("unset") << reset + "use(list); if (given) list->SetGraphicsRoot32BitConstant(0, 1, 0);" + draw
                               << "unset-argument";
    }

    void reportsOnlyWhatIsCertain() {
        QFETCH(QString, statements);
        QTEST(rulesOf(analyseAs("a.cpp", pass(statements.toStdString()))), "rules");
    }

    void wantsHeapsBeforeASignatureThatIndexesThem() {
        const std::string_view flag = "D3D12_ROOT_SIGNATURE_FLAG_SAMPLER_HEAP_DIRECTLY_INDEXED";
        QCOMPARE(
            rulesOf(analyseAs("a.cpp", pass("list->Reset(a, p); use(list); list->SetDescriptorHeaps(1, &h);", flag))),
            "call-order");
        QCOMPARE(
            rulesOf(analyseAs("a.cpp", pass("list->Reset(a, p); list->SetDescriptorHeaps(1, &h); use(list);", flag))),
            "");
    }

    void checksCommandSignatures() {
        const auto problemsOf = [](std::string_view first, std::string_view stride, std::string_view root) {
            return messages(
                analyseAs(
                    "a.cpp",
                    pass(formatted(
                        "D3D12_INDIRECT_ARGUMENT_DESC a[2] = {{{}}}; D3D12_COMMAND_SIGNATURE_DESC d = {{{}, 2, a}};"
                        "device->CreateCommandSignature(&d, {}, IID_PPV_ARGS(&made));",
                        first, stride, root)))
                    .problems());
        };
        const std::string_view constants = "{.Type = D3D12_INDIRECT_ARGUMENT_TYPE_CONSTANT, .Constant = {0, 0, 2}}";
        QCOMPARE(problemsOf(constants, "8 + sizeof(D3D12_DRAW_ARGUMENTS)", "signature.Get()"), "");
        VERIFY_CONTAINS(problemsOf(constants, "16", "signature.Get()"),
                        "the 24 bytes of a command: CONSTANT at 0, DRAW at 8");
        VERIFY_CONTAINS(problemsOf(constants, "24", "nullptr"), "needs their root signature");
        VERIFY_CONTAINS(problemsOf("{D3D12_INDIRECT_ARGUMENT_TYPE_SHADER_RESOURCE_VIEW, {1}}", "24", "signature.Get()"),
                        "cannot set parameter 1");
        VERIFY_CONTAINS(problemsOf("{D3D12_INDIRECT_ARGUMENT_TYPE_DISPATCH}", "32", "nullptr"), "must come last");
    }

    void anIndirectArgumentShowsItsCommandAndFollowsItsParameter() {
        const Analysis analysis = analyseAs(
            "a.cpp",
            pass("D3D12_INDIRECT_ARGUMENT_DESC a[2] = {};\na[0].Type = D3D12_INDIRECT_ARGUMENT_TYPE_CONSTANT;\n"
                 "a[0].Constant = {0, 1, 2};\nD3D12_COMMAND_SIGNATURE_DESC d = {32, 2, a};\n"
                 "device->CreateCommandSignature(&d, signature.Get(), IID_PPV_ARGS(&made));"));
        QCOMPARE(qt(analysis.signatures.at(0).calls.at(0).commandLayout),
                 "Each command takes 32 bytes: CONSTANT at 0, DRAW at 8.");
        VERIFY_CONTAINS(editedText(analysis, Gesture{{step::Move{{2}, {1}}}}), "a[0].Constant = {1, 1, 2};");
    }

    void holdsAFilesCallsAgainstAGivenSignature() {
        const Folder folder;
        folder.write("a.rootsig", "CBV(b0), DescriptorTable(SRV(t0))");
        folder.write("draw.cpp", "void draw() {\n    list->SetGraphicsRootDescriptorTable(1, t);\n    "
                                 "list->SetComputeRootShaderResourceView(0, a);\n}\n");
        const Run run = runRootsig({"check", "a.rootsig", "--calls", "draw.cpp"}, folder);
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(
            run.out,
            "draw.cpp:3:44: error: SetComputeRootShaderResourceView cannot set parameter 0, which is the root CBV b0");
        VERIFY_CONTAINS(runRootsig({"check", "a.rootsig", "--calls", "absent.cpp"}, folder).out,
                        "there is no such file");
    }

    void leadsFromAMessageToItsRuleAndVariable() {
        const Folder folder;
        folder.write("a.hlsl", "Texture2D sky : register(t4);\n[RootSignature(\"DescriptorTable(SRV(t0))\")]\nfloat4 "
                               "main() : SV_Target { return sky[int2(0, 0)]; }");
        const QString said = runRootsig({"explain",
                                         "Shader SRV descriptor range (RegisterSpace=0, NumDescriptors=1, "
                                         "BaseShaderRegister=4) is not fully bound in root signature.",
                                         "a.hlsl"},
                                        folder)
                                 .out;
        VERIFY_CONTAINS(said, "t4 is the variable 'sky'");
        VERIFY_CONTAINS(said, "a.hlsl:1:11: 'sky' (t4) is not bound");
        for (const char* message :
             {"709", "#709", "D3D12_MESSAGE_ID_SET_ROOT_CONSTANT_INVALID", "set_root_constant_invalid"})
            VERIFY_CONTAINS(runRootsig({"explain", message}, folder).out,
                            "#709: SET_ROOT_CONSTANT_INVALID means root-index,");
        VERIFY_CONTAINS(
            runRootsig({"explain", "Root parameter [0] is not set. [ EXECUTION ERROR #991: ]", "a.hlsl"}, folder).out,
            "parameter 0 is the descriptor table");
        QCOMPARE(runRootsig({"explain", "#3"}, folder).status, 2);
    }

    void namesMessagesAsTheHeaderDoes() {
        QFile header("/usr/include/directx/d3d12sdklayers.h");
        QVERIFY(header.open(QIODevice::ReadOnly));
        int known = 0;
        for (const QRegularExpressionMatch& line :
             QRegularExpression("D3D12_MESSAGE_ID_(\\w+)\\s*= (\\d+)").globalMatch(header.readAll()))
            if (const std::optional<ToolMessage> message = readToolMessage(line.captured(2).toStdString());
                message && ++known != 0)
                QCOMPARE(qt(message->title), QString("#%1: %2").arg(line.captured(2), line.captured(1)));
        QCOMPARE(known, 52);
    }

    void keepsLiteralIndicesInStep() {
        const Analysis analysis = analyseAs("a.cpp", pass("use(list);\nlist->SetGraphicsRoot32BitConstant(0, 1, "
                                                          "0);\nlist->SetGraphicsRootDescriptorTable(1, t);"));
        const QString moved = editedText(analysis, Gesture{{step::Move{{2}, {1}}}});
        VERIFY_CONTAINS(moved, "Constant(1, 1, 0);\nlist->SetGraphicsRootDescriptorTable(0, t);");
        const Plan plan = planGesture(analysis, 0, {{step::Remove{{1}}}}).value();
        VERIFY_CONTAINS(qt(plan.editedText()), "SetGraphicsRootDescriptorTable(0, t);");
        VERIFY_CONTAINS(qt(joined(plan.cautions, " ")), "The call at a.cpp:13:36 sets this parameter");
    }

    void callsOfAnHlslSignatureFollowIt() {
        const Folder folder;
        folder.write(
            "rootsig-project.json",
            R"({"version": 1, "calls": [{"signature": "a.hlsli", "name": "RS", "files": ["src/d*.cpp", "src/named.cpp"]}]})");
        folder.write("a.hlsli", "#define OTHER \"SRV(t0)\"\n"
                                "#define RS \"StaticSampler(s0), CBV(b0), RootFlags(0), DescriptorTable(SRV(t0))\"\n");
        folder.write("src/draw.cpp", drawing);
        folder.write("src/named.cpp",
                     "enum { Frame };\nvoid f() { list->SetComputeRootConstantBufferView(Frame, a); }");
        const Analysis analysis = analyseFile(folder.path("a.hlsli")).value();
        QCOMPARE(messages(analysis.problems()), "");
        QCOMPARE(analysis.find("RS")->calls.size(), 3U);
        QCOMPARE(analysis.find("OTHER")->calls.size(), 0U);

        const Gesture move{{step::Move{{3}, {0}}}};
        const Plan plan = planGesture(analysis, 1, move).value();
        VERIFY_CONTAINS(editedFiles(plan), "View(1u, a);\n    list->SetGraphicsRootDescriptorTable(0, t);");
        QCOMPARE(plan.others.size(), 1U);
        VERIFY_CONTAINS(qt(joined(plan.cautions, " ")),
                        "named.cpp:2:51 has no plain number, and is left for you to change from 0 to 1");
        QVERIFY(planGesture(analysis, 1, move, CallIndices::Stay)->others.empty());
        QVERIFY(planGesture(analysis, 1, {{step::Move{{0}, {4}}}})->cautions.empty());

        folder.write("src/named.cpp", "void f() { list->SetComputeRootConstantBufferView(2, a); }");
        const Run run = runRootsig({"check", "."}, folder);
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.out, "named.cpp:1:51: error: SetComputeRootConstantBufferView sets root parameter 2");
        QCOMPARE(runRootsig({"export", "a.hlsli", "-E", "RS", "--to", "json"}, folder).status, 0);
    }

    void anyGestureLeavesTheCallsOnTheirParameters() {
        const Folder folder;
        forSeeds(25, [&](Dice& dice) {
            Options options;
            options.calls = {folder.write("draw.cpp", "void draw() {\n"
                                                      "list->SetGraphicsRootConstantBufferView(0, a);\n"
                                                      "list->SetGraphicsRootDescriptorTable(1, t);\n"
                                                      "list->SetGraphicsRootShaderResourceView(2, a);\n}")};
            const Analysis analysis =
                analyseAs("a.rootsig", "CBV(b0), StaticSampler(s0), DescriptorTable(UAV(u0)), SRV(t0)", options);
            const Result<Plan> plan = randomGesture(dice, analysis.signatures[0]).and_then([&](const Gesture& gesture) {
                return planGesture(analysis, 0, gesture);
            });
            if (plan && plan->after && plan->after->signatures[0].wellFormed &&
                !qt(joined(plan->cautions, " ")).contains("to remove"))
                QCOMPARE(plan->after->signatures[0].calls.size(), 3U);
        });
    }

    void followsCallsIntoTheFilesThatComeWithIt() {
        const Folder folder;
        folder.write("pass.h", "struct Pass { ComPtr<ID3D12RootSignature> signature; void create(); void draw(); };");
        folder.write("a.cpp", "#include \"pass.h\"\nvoid Pass::create() {\n    CD3DX12_ROOT_PARAMETER p[2];\n"
                              "    p[0].InitAsConstantBufferView(0);\n    p[1].InitAsShaderResourceView(0);\n"
                              "    CreateSignature(CD3DX12_ROOT_SIGNATURE_DESC(2, p), &signature);\n}\n");
        const std::string draw = "#include \"pass.h\"\nvoid Pass::draw() {\n"
                                 "    list->SetGraphicsRootSignature(signature.Get());\n"
                                 "    list->SetGraphicsRootConstantBufferView(0, a);\n"
                                 "    list->SetGraphicsRootConstantBufferView(1, a);\n}\n";
        Options options;
        options.with = {folder.write("b.cpp", draw)};
        const Analysis analysis = folder.analyse("a.cpp", options);
        QCOMPARE(verdicts(analysis.problems()), "error wrong-setter 5:45");
        // The call that was wrong is left, since the move may be what mends it.
        VERIFY_CONTAINS(editedFiles(planGesture(analysis, 0, {{step::Move{{2}, {1}}}}).value()),
                        "View(1, a);\n    list->SetGraphicsRootConstantBufferView(1, a);");

        folder.write("b.cpp", draw + "void reload(Pass& pass) { Load(&pass.signature); }");
        QCOMPARE(messages(folder.analyse("a.cpp", options).problems()), "");
    }

    void aNumberThatServesTwoSignaturesStays() {
        const std::string build = "CD3DX12_ROOT_PARAMETER p[2];\np[0].InitAsConstantBufferView(0);\n"
                                  "p[1].InitAsShaderResourceView(0);\nlist->SetGraphicsRootSignature("
                                  "CreateSignature(CD3DX12_ROOT_SIGNATURE_DESC(2, p)));\nbindFrame();\n}\n";
        const Analysis analysis =
            analyseAs("a.cpp", "void bindFrame() { list->SetGraphicsRootConstantBufferView(0, a); }\nvoid one() {\n" +
                                   build + "void two() {\n" + build);
        const Plan plan = planGesture(analysis, 0, {{step::Move{{2}, {1}}}}).value();
        VERIFY_CONTAINS(qt(plan.editedText()), "SetGraphicsRootConstantBufferView(0, a)");
        VERIFY_CONTAINS(qt(joined(plan.cautions, " ")), "serves another signature too");
    }
};

QTEST_APPLESS_MAIN(CallsTest)
#include "calls_test.moc"
