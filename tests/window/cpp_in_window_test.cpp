#include "tests/window/support/studio.h"

#include <QtWidgets>

using namespace rootsig;
using namespace rootsig::test;

namespace {

const QString quad = R"(#include "d3dx12.h"

void Quad::LoadAssets()
{
    CD3DX12_DESCRIPTOR_RANGE1 ranges[1];
    ranges[0].Init(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 1, 0, 0, D3D12_DESCRIPTOR_RANGE_FLAG_DATA_STATIC);

    CD3DX12_ROOT_PARAMETER1 slots[1];
    slots[0].InitAsDescriptorTable(1, &ranges[0], D3D12_SHADER_VISIBILITY_PIXEL);

    D3D12_STATIC_SAMPLER_DESC nearest = {};
    nearest.Filter = D3D12_FILTER_MIN_MAG_MIP_POINT;
    nearest.AddressU = nearest.AddressV = nearest.AddressW = D3D12_TEXTURE_ADDRESS_MODE_CLAMP;
    nearest.ComparisonFunc = D3D12_COMPARISON_FUNC_NEVER;
    nearest.ShaderVisibility = D3D12_SHADER_VISIBILITY_PIXEL;

    CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC desc;
    desc.Init_1_1(_countof(slots), slots, 1, &nearest, D3D12_ROOT_SIGNATURE_FLAG_NONE);
    ID3DBlob* blob;
    D3D12SerializeVersionedRootSignature(&desc, &blob, nullptr);
    m_device->CreateRootSignature(0, blob->GetBufferPointer(), blob->GetBufferSize(), IID_PPV_ARGS(&m_signature));
    Compile(L"shaders.hlsl", "PSMain");
}
)";

const std::string shader = "Texture2D colour : register(t0);\nSamplerState nearest : register(s0);\n"
                           "float4 PSMain(float2 uv : UV) : SV_Target { return colour.Sample(nearest, uv); }\n";

const std::string twoPasses = R"(const UINT kTextures = 3;
void Upload(View* views) { Copy(views, kTextures); }
void BuildShadow() {
    CD3DX12_DESCRIPTOR_RANGE textures(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, kTextures, 0);
    CD3DX12_ROOT_PARAMETER slot;
    slot.InitAsDescriptorTable(1, &textures);
    CD3DX12_ROOT_SIGNATURE_DESC desc(1, &slot);
}
void BuildBlur(UINT taps, UINT weights, D3D12_ROOT_SIGNATURE_FLAGS flags, UINT samplerCount) {
    const D3D12_DESCRIPTOR_RANGE ranges[] = {
        {D3D12_DESCRIPTOR_RANGE_TYPE_SRV, taps, 0, 0, 0},
        {D3D12_DESCRIPTOR_RANGE_TYPE_UAV, 1, 0, 0, D3D12_DESCRIPTOR_RANGE_OFFSET_APPEND},
    };
    CD3DX12_ROOT_PARAMETER slots[2];
    slots[0].InitAsDescriptorTable(2, ranges);
    slots[1].InitAsConstants(weights, 0);
    CD3DX12_STATIC_SAMPLER_DESC samplers[1] = {CD3DX12_STATIC_SAMPLER_DESC(0)};
    CD3DX12_ROOT_SIGNATURE_DESC desc(2, slots, samplerCount, samplers, flags);
}
)";

const QString drawing = "void draw() {\n    list->SetGraphicsRootConstantBufferView(0, a);\n"
                        "    list->SetGraphicsRootDescriptorTable(1, t);\n}\n";
const QString drawingSwapped = QString(drawing).replace("(0, a", "(1, a").replace("(1, t", "(0, t");
const QString twoParameters = "#define RS \"CBV(b0), DescriptorTable(SRV(t0))\"\n";

QString textOf(Studio& studio, const std::string& name) {
    const ui::Document* document = studio.window.workspace().find(qt(studio.folder.path(name)));
    return document ? qt(document->buffer().text()) : "not open";
}

QString withCrLf(QString text) {
    return text.replace("\n", "\r\n");
}

QString problemsOf(Studio& studio) {
    return messages(studio.document().snapshot()->problems);
}

void takeFirstFix(Studio& studio, const QString& title) {
    studio.press(Qt::CTRL | Qt::Key_Period);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu && menu->activeAction());
    VERIFY_CONTAINS(menu->activeAction()->text(), title);
    studio.press(Qt::Key_Return);
}

void typeInto(Studio& studio, const QString& field, const QString& value) {
    studio.find<QWidget>(field)->setFocus();
    studio.press(QKeySequence::SelectAll);
    studio.type(value);
    studio.press(Qt::Key_Return);
}

QString markedElement(Studio& studio) {
    return studio.lastMark(ui::CodeEditor::Layer::Element).selectedText();
}

} // namespace

class CppInWindowTest : public QObject {
    Q_OBJECT

private slots:
    void textureAddedToTheShaderChangesOneToken() {
        Studio studio;
        const QString shaderPath = qt(studio.folder.write("Shaders/Shaders.hlsl", shader));
        studio.open("src/Quad.cpp", withCrLf(quad).toStdString());
        ui::Document& cpp = studio.document();
        VERIFY_CONTAINS(studio.rows(), "0 Table pixel 1\n  +0 SRV t0");
        VERIFY_CONTAINS(studio.notices(), "uses Shaders.hlsl");
        studio.clickButton("Attach It");
        QTRY_VERIFY(cpp.fit());
        QCOMPARE(studio.notices() + problemsOf(studio), "");

        studio.window.files().open(shaderPath);
        studio.putCursorAfter("register(t0);");
        studio.type(" Texture2D detail : register(t1);");
        studio.putCursorAfter("(nearest, uv)");
        studio.type(" * detail.Sample(nearest, uv)");
        studio.press(Qt::CTRL | Qt::Key_Tab);
        QCOMPARE(&studio.document(), &cpp);
        QTRY_VERIFY(problemsOf(studio).contains("'detail' (t1) is not bound"));

        studio.putCursorAfter("TYPE_SRV, 1");
        takeFirstFix(studio, "Extend the range to t0-t1");
        QCOMPARE(problemsOf(studio), "");
        studio.press(QKeySequence::Save);
        QCOMPARE(qt(studio.folder.read("src/Quad.cpp")), withCrLf(quad).replace("TYPE_SRV, 1", "TYPE_SRV, 2"));
    }

    void cursorAndTreeFollowEachOther() {
        Studio studio;
        studio.open("Quad.cpp", quad.toStdString());
        studio.putCursorAfter("    ranges[");
        QCOMPARE(studio.document().selection(), (ElementPath{1, 0}));
        studio.putCursorAfter("nearest.Compar");
        QCOMPARE(studio.document().selection(), ElementPath{2});
        studio.putCursorAfter("ID3DBlob");
        QVERIFY(!studio.document().selection());
        studio.clickRow({1, 0});
        QVERIFY(markedElement(studio).startsWith("ranges[0].Init(") && markedElement(studio).endsWith("STATIC);"));
        VERIFY_CONTAINS(studio.editor().helpAt(static_cast<int>(quad.indexOf("1, 0, 0"))), "Descriptors: 1");

        studio.open("Passes.cpp", twoPasses);
        studio.putCursorAfter("TYPE_UAV, 1");
        QCOMPARE(qt(studio.document().signature()->name()), "BuildBlur");
        QCOMPARE(studio.document().selection(), (ElementPath{1, 1}));
        QVERIFY(!markedElement(studio).contains("taps"));
        studio.putCursorAfter("CD3DX12_ROOT_PARAMETER slot;");
        QCOMPARE(qt(studio.document().signature()->name()), "BuildShadow");
    }

    void formAndKeysEditTheCpp() {
        Studio studio;
        studio.open("Quad.cpp", quad.toStdString());
        QVERIFY(!studio.find<QComboBox>("version")->isEnabled());
        studio.clickRow({1, 0});
        typeInto(studio, "space", "2");
        QCOMPARE(studio.text(), QString(quad).replace("SRV, 1, 0, 0,", "SRV, 1, 0, 2,"));
        studio.clickRow({1});
        studio.press(Qt::ALT | Qt::Key_2);
        VERIFY_CONTAINS(studio.text(), "slots[2];");
        VERIFY_CONTAINS(studio.text(), "slots[1].InitAsConstantBufferView(0");
        QCOMPARE(studio.document().selection(), ElementPath{2});
        studio.press(QKeySequence::Undo);
        studio.press(QKeySequence::Undo);
        QCOMPARE(studio.text(), quad);
    }

    void enumerationInAHeaderFollows() {
        Studio studio;
        studio.folder.write("slots.h", "enum {\r\n    Frame,\r\n    Count\r\n};\r\n");
        studio.open("Pass.cpp",
                    "#include \"slots.h\"\nvoid build() {\n    CD3DX12_ROOT_PARAMETER p[Count];\n"
                    "    p[Frame].InitAsConstantBufferView(0);\n    CD3DX12_ROOT_SIGNATURE_DESC desc(Count, p);\n}\n");
        studio.clickRow({1});
        studio.willAnswer("Change It");
        studio.clickButton("+ Constants");
        VERIFY_CONTAINS(studio.asked, "slots.h");
        VERIFY_CONTAINS(studio.text(), "p[ConstantsB1].InitAsConstants(");
        QTRY_COMPARE(studio.document().signature()->model().elements.size(), 3U);
        VERIFY_CONTAINS(qt(studio.window.workspace().open(qt(studio.folder.path("slots.h"))).value()->buffer().text()),
                        "Frame,\n    ConstantsB1,\n    Count");
    }

    void callsAndMessagesLeadToTheParameter() {
        Studio studio;
        studio.open("Pass.cpp",
                    "void draw() {\n    CD3DX12_ROOT_PARAMETER p;\n    p.InitAsConstants(2, 0);\n"
                    "    list->SetGraphicsRootSignature(CreateSignature(CD3DX12_ROOT_SIGNATURE_DESC(1, &p)));\n"
                    "    list->SetGraphicsRoot32BitConstants(0, 8, values, 0);\n}\n");
        studio.clickRow({1});
        studio.showPanel("Explain");
        VERIFY_CONTAINS(studio.find<QTextBrowser>("explanation")->toPlainText(),
                        "SetGraphicsRoot32BitConstants, at Pass.cpp:5");
        studio.showPanel("Rules");
        studio.click(studio.find<QLineEdit>("rule search"));
        studio.type("#709");
        VERIFY_CONTAINS(studio.find<QTextBrowser>("rule page")->toPlainText(),
                        "sets 8 constants, but parameter 0 holds 2");
    }

    void callsInAnotherFileFollowAndAreUndoneWithTheMove() {
        Studio studio;
        studio.folder.write("rootsig-project.json",
                            R"({"version": 1, "calls": [{"signature": "a.hlsli", "files": ["draw.cpp"]}]})");
        studio.folder.write("draw.cpp", withCrLf(drawing).toStdString());
        studio.open("a.hlsli", twoParameters.toStdString());
        studio.clickRow({1});
        studio.showPanel("Explain");
        VERIFY_CONTAINS(studio.find<QTextBrowser>("explanation")->toPlainText(),
                        "SetGraphicsRootDescriptorTable, at draw.cpp:3");

        studio.clickRow({1});
        studio.willAnswer("Leave the Calls");
        studio.press(Qt::ALT | Qt::Key_Up);
        VERIFY_CONTAINS(studio.asked, "It changes draw.cpp too");
        VERIFY_CONTAINS(problemsOf(studio), "cannot set parameter 0");
        QCOMPARE(textOf(studio, "draw.cpp"), "not open");
        studio.press(QKeySequence::Undo);

        studio.clickRow({1});
        studio.willAnswer("Change It");
        studio.press(Qt::ALT | Qt::Key_Up);
        const QString moved = studio.text();
        VERIFY_CONTAINS(moved, "\"DescriptorTable(SRV(t0)), CBV(b0)\"");
        QCOMPARE(studio.document().selection(), ElementPath{0});
        QCOMPARE(textOf(studio, "draw.cpp"), drawingSwapped);
        QCOMPARE(problemsOf(studio), "");
        QCOMPARE(qt(studio.folder.read("draw.cpp")), withCrLf(drawing));

        studio.press(QKeySequence::Undo);
        QCOMPARE(studio.text() + textOf(studio, "draw.cpp"), twoParameters + drawing);
        QTRY_COMPARE(problemsOf(studio), "");
        studio.window.files().open(qt(studio.folder.path("draw.cpp")));
        QVERIFY(!studio.document().isModified());
        studio.editor().setFocus();
        studio.press(Qt::CTRL | Qt::Key_Y);
        QCOMPARE(textOf(studio, "a.hlsli") + studio.text(), moved + drawingSwapped);
        studio.press(QKeySequence::Save);
        QCOMPARE(qt(studio.folder.read("draw.cpp")), withCrLf(drawingSwapped));

        // What is typed afterwards is never undone from another file.
        studio.append("// x");
        studio.window.files().open(qt(studio.folder.path("a.hlsli")));
        studio.editor().setFocus();
        studio.press(QKeySequence::Undo);
        QCOMPARE(studio.text() + textOf(studio, "draw.cpp"), twoParameters + drawingSwapped + "// x");
        QTRY_VERIFY(studio.notices().contains("not undone in draw.cpp"));
    }

    void attachedCallingCodeIsRememberedAndFollowsAnInclude() {
        Studio studio;
        studio.folder.write("rs.hlsli", twoParameters.toStdString());
        studio.open("a.hlsl", "#include \"rs.hlsli\"\n[RootSignature(RS)] float4 main() : SV_Target { return 0; }\n");
        studio.willAnswer(qt(studio.folder.write("draw.cpp", drawing.toStdString())));
        studio.trigger("Attach Calling Code");
        QCOMPARE(studio.document().signature()->calls.size(), 2U);
        studio.press(QKeySequence::Close);
        studio.window.files().open(qt(studio.folder.path("a.hlsl")));
        studio.settle();
        studio.clickRow({0});
        studio.willAnswer("Change It");
        studio.press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(textOf(studio, "draw.cpp"), drawingSwapped);
        VERIFY_CONTAINS(textOf(studio, "rs.hlsli"), "SRV(t0)), CBV(b0)");
        studio.trigger("Detach Calling Code");
        QCOMPARE(studio.document().signature()->calls.size(), 0U);
    }

    void aWrongCallShowsInItsOwnTabToo() {
        Studio studio;
        studio.open("rs.hlsli", twoParameters.toStdString());
        studio.willAnswer(
            qt(studio.folder.write("draw.cpp", QString(drawing).replace("(1, t)", "(7, t)").toStdString())));
        studio.trigger("Attach Calling Code");
        const QLabel& count = *studio.find<QLabel>("problem count");
        QCOMPARE(count.text(), "1 error");
        studio.press(Qt::Key_F8);
        QCOMPARE(studio.document().title(), "draw.cpp");
        QCOMPARE(count.text(), "1 error");
        QVERIFY(!studio.document().signature());
        studio.putCursorAfter("Table(7");
        studio.press(Qt::Key_Backspace);
        studio.type("1");
        QTRY_COMPARE(count.text(), "No problems");
    }

    void sharedConstantIsAskedAboutFirst() {
        Studio studio;
        studio.open("Passes.cpp", twoPasses);
        studio.clickRow({1, 0});
        studio.willAnswer("Cancel");
        typeInto(studio, "numDescriptors", "4");
        VERIFY_CONTAINS(studio.asked, "kTextures");
        QCOMPARE(studio.text(), qt(twoPasses));
        studio.willAnswer("Change It");
        typeInto(studio, "numDescriptors", "4");
        QCOMPARE(studio.text(), qt(twoPasses).replace("kTextures = 3", "kTextures = 4"));
    }

    void unknownValuesAreNeverShownAsDefaults() {
        Studio studio;
        studio.open("Passes.cpp", twoPasses);
        studio.putCursorAfter("TYPE_SRV, taps");
        VERIFY_CONTAINS(studio.rows(), "  +0 SRV t0-t?\n  +? UAV u0\n1 Constants b0 all ?\nUnknown");
        QCOMPARE(studio.find<QLabel>("size")->text(), "at least 1 of 64 DWORDs");
        VERIFY_CONTAINS(studio.find<QLabel>("unknown numDescriptors")->toolTip(), "is known only at run time");
        VERIFY_CONTAINS(studio.find<QLabel>("unknowns")->text(), "'taps'");
        for (const char* panel : {"Layout", "Registers", "Trace", "Explain"}) {
            studio.showPanel(panel);
            for (const ElementPath path : {ElementPath{0}, {1}, {1, 0}, {1, 1}, {2}, {3}})
                studio.clickRow(path);
        }
        VERIFY_CONTAINS(studio.find<QLabel>("unknowns")->text(), "'samplerCount'");
        studio.clickRow({2});
        studio.press(Qt::CTRL | Qt::Key_D);
        VERIFY_CONTAINS(studio.notices(), "cannot be copied");
        studio.willAnswer("OK");
        studio.press(Qt::CTRL | Qt::Key_E);
        VERIFY_CONTAINS(studio.asked, "cannot be exported");
        QCOMPARE(studio.text(), qt(twoPasses));
    }

    void twinDriftIsShownAndMended() {
        Studio studio;
        studio.folder.write("rootsig-project.json",
                            R"-({"version": 1, "twins": [["Passes.cpp(BuildShadow)", "a.rootsig"]]})-");
        studio.folder.write("a.rootsig", "DescriptorTable(SRV(t1, numDescriptors = 3))");
        studio.open("Passes.cpp", twoPasses);
        VERIFY_CONTAINS(problemsOf(studio), "register t0 here, but t1 in its twin 'a'");
        studio.putCursorAfter("kTextures, 0");
        takeFirstFix(studio, "Use t1");
        QCOMPARE(studio.text(), qt(twoPasses).replace("kTextures, 0", "kTextures, 1"));
        QVERIFY(!problemsOf(studio).contains("twin"));
        studio.folder.write("a.rootsig", "DescriptorTable(SRV(t1, numDescriptors = 5))");
        QTRY_VERIFY(problemsOf(studio).contains("3 here, but 5"));
    }

    void eachSignatureChoosesItsShaders() {
        Studio studio;
        const std::string code = "Texture2D t : register(t7);\nfloat4 main() : SV_Target { return t[uint2(0, 0)]; }\n";
        studio.folder.write("shadow.hlsl", code);
        studio.folder.write("blur.hlsl", code);
        studio.open("Passes.cpp",
                    twoPasses + R"(const char* files[] = {"out\\shadow_PS.cso", "blur.hlsl", "gone.hlsl"};)");
        VERIFY_CONTAINS(studio.notices(), "shadow.hlsl and 1 more");
        studio.clickButton("Choose");
        studio.press(Qt::Key_Down);
        studio.press(Qt::Key_Return);
        QTRY_VERIFY(problemsOf(studio).contains("'t' (t7) is not bound"));
        studio.putCursorAfter("TYPE_SRV, taps");
        VERIFY_CONTAINS(studio.notices(), "blur.hlsl. Attach it to check it against BuildBlur");
        studio.clickButton("Attach It");
        QTRY_VERIFY(studio.document().fit());
        studio.settle();
        VERIFY_CONTAINS(studio.rows(studio.find<QTableView>("matrix")), "t t7 unknown");
        QVERIFY(!studio.document().signature()->diagnostics.hasErrors());
    }

    void convertsAndComparesBothWays() {
        Studio studio;
        studio.open("Passes.cpp", twoPasses);
        const QString macro = qt(studio.folder.path("shadow.hlsli"));
        studio.willAnswer(macro);
        studio.trigger("HLSL macro");
        studio.willAnswer(macro);
        studio.trigger("Compare with File");
        QCOMPARE(studio.find<QLabel>("diff summary")->text(), "The two mean the same.");
        studio.choose("new signature", "BuildBlur");
        VERIFY_CONTAINS(studio.find<QLabel>("diff summary")->text(), "1 → at least 1 DWORDs");

        studio.window.files().open(macro);
        const QString header = qt(studio.folder.path("shadow.h"));
        studio.willAnswer(header);
        studio.trigger("C++ for d3dx12.h");
        studio.window.files().open(header);
        studio.settle();
        QCOMPARE(studio.document().kind(), InputKind::Cpp);
        VERIFY_CONTAINS(studio.rows(), "+0 SRV t0-t2");
    }

    void cppIsColoured() {
        Studio studio;
        studio.open("a.cpp", "auto s = R\"x(\n)\" /*\n)x\"; constexpr int n = 1'000;\nplain\n");
        const auto formatsOf = [&](int line) {
            return studio.editor().document()->findBlockByNumber(line).layout()->formats();
        };
        QTRY_VERIFY(formatsOf(2).size() >= 4);
        QCOMPARE(formatsOf(1).front().format, formatsOf(2).front().format);
        QVERIFY(formatsOf(3).isEmpty() || formatsOf(3).front().format != formatsOf(1).front().format);
    }
};

QTEST_MAIN(CppInWindowTest)
#include "cpp_in_window_test.moc"
