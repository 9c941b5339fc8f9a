#include "tests/support/shader_blobs.h"
#include "tests/window/support/studio.h"
#include "widgets/panels/output_panel.h"

#include <QtWidgets>

using namespace rootsig;
using namespace rootsig::test;
using Layer = ui::CodeEditor::Layer;

namespace {

const std::string macro = "#define RS \"CBV(b0), \" \\\n    \"DescriptorTable(SRV(t0, numDescriptors = 2))\"\n";
const std::string variables = "cbuffer Draw : register(b0) { float4 tint; };\nTexture2D albedo : register(t1);\n";
const std::string unbound = "Texture2D albedo : register(t7);\nstatic float4 tint = 1;\n";
const std::string code = "float4 Main() : SV_Target { return albedo[tint.xy]; }\n";
const std::string entryPoint = "[RootSignature(RS)]\n" + code;

QString problems(Studio& studio) {
    return messages(studio.document().snapshot()->problems);
}

QString marked(Studio& studio, Layer layer) {
    QStringList texts;
    for (const ui::CodeEditor::Mark& mark : studio.editor().marks(layer))
        texts << studio.editor().cursorOver(mark.begin, mark.end).selectedText();
    return texts.join('|');
}

QString labels(Studio& studio) {
    QStringList texts;
    for (const QLabel* label : studio.window.findChildren<QLabel*>())
        if (label->isVisible())
            texts << label->text();
    return texts.join('\n');
}

/// Clicks the first problem, or one of its related places. Returns the file and the text that this leads to.
QString follow(Studio& studio, ui::Document& from, std::optional<int> related = {}) {
    studio.window.workspace().activate(&from);
    studio.settle();
    auto* list = studio.find<QTreeWidget>("problems");
    const QTreeWidgetItem* item = related ? list->topLevelItem(0)->child(*related) : list->topLevelItem(0);
    list->scrollToItem(item);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(item).topLeft() + QPoint(60, 5));
    studio.settle();
    return studio.document().title() + ": " + studio.editor().textCursor().selectedText();
}

void attach(Studio& studio, const std::string& path) {
    studio.willAnswer(qt(path));
    studio.press(Qt::CTRL | Qt::SHIFT | Qt::Key_A);
}

} // namespace

class VariablesInWindowTest : public QObject {
    Q_OBJECT

private slots:
    void typingAnotherRegisterMarksTheDeclaration() {
        Studio studio;
        studio.open("a.hlsl", macro + variables + entryPoint);
        studio.showPanel("Shaders");
        VERIFY_CONTAINS(labels(studio), "Fits 1 shader");
        studio.putCursorAfter("register(t1");
        studio.type("0");
        QCOMPARE(marked(studio, Layer::Problems), "albedo");
        VERIFY_CONTAINS(labels(studio), "Does not fit: 1 error");
        VERIFY_CONTAINS(studio.rows(studio.find<QAbstractItemView>("matrix")), "albedo t10 not bound");
    }

    void anUncertainUseIsSaidInWords() {
        Studio studio;
        studio.open("a.hlsl", macro + "#include \"absent.hlsli\"\nTexture2D albedo : register(t7);\n"
                                      "RWTexture2D<float4> other;\n[RootSignature(RS)]\n"
                                      "float4 Main() : SV_Target { return other[int2(0, 0)]; }\n");
        studio.showPanel("Shaders");
        VERIFY_CONTAINS(studio.rows(studio.find<QAbstractItemView>("matrix")), "other u0 (not certain) not bound");
        VERIFY_CONTAINS(labels(studio), "May not fit: 1 warning");
    }

    void aStaleBlobDoesNotJustFit() {
        Studio studio;
        studio.folder.write("six.hlsl", variables + "[numthreads(1, 1, 1)] void Compute() {}\n" + code);
        studio.open("a.rootsig", "CBV(b1)");
        attach(studio, studio.folder.write("six.cso", dxcBlob("reads-six-constants")));
        QTRY_VERIFY2(labels(studio).contains("Stale: 1 shader"), qPrintable(labels(studio)));
        QVERIFY(!labels(studio).contains("Fits"));
    }

    void aProblemLeadsToIncludeSignatureAndFirstUse() {
        Studio studio;
        studio.folder.write(
            "rootsig-project.json",
            "{\"version\": 1, \"shaders\": [{\"signature\": \"all.rootsig\", \"files\": [\"*.hlsl\"]}]}");
        studio.folder.write("all.rootsig", "DescriptorTable(SRV(t6))");
        studio.folder.write("maps.hlsli", unbound);
        studio.open("a.hlsl", "#include \"maps.hlsli\"\n" + code);
        ui::Document& shader = studio.document();
        QCOMPARE(marked(studio, Layer::Problems), "albedo");
        QCOMPARE(follow(studio, shader), "maps.hlsli: albedo");
        VERIFY_CONTAINS(follow(studio, shader, 0), "all.rootsig: ");
        QCOMPARE(follow(studio, shader, 1), "a.hlsl: albedo");
    }

    void variablesAndElementsSelectEachOther() {
        Studio studio;
        studio.open("a.hlsl", macro + variables + entryPoint);
        studio.clickRow({0});
        QCOMPARE(marked(studio, Layer::Element), "CBV(b0)|Draw|tint|tint");
        studio.putCursorAfter("return");
        QVERIFY(!studio.document().selection());
        studio.press(Qt::Key_Right);
        QCOMPARE(studio.document().selection(), (ElementPath{1, 0}));
        VERIFY_CONTAINS(studio.editor().helpAt(studio.editor().textCursor().position()),
                        "root parameter #1 at table offset +1");
        studio.showPanel("Trace");
        QCOMPARE(studio.find<QLineEdit>("trace register")->text(), "t1");
    }

    void keysInCodeMoveNoRootParameter() {
        Studio studio;
        studio.open("a.hlsl", macro + variables + entryPoint);
        studio.putCursorAfter("float4 ti");
        QCOMPARE(studio.document().selection(), ElementPath{0});
        studio.press(Qt::ALT | Qt::Key_Down);
        QVERIFY(!studio.document().isModified());
        studio.putCursorAfter("CBV(b");
        studio.press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(studio.document().selection(), ElementPath{1});
    }

    void onlyAttachedShadersNameExportedElements() {
        Studio studio;
        studio.open("a.hlsl", macro + variables + entryPoint);
        const auto exported = [&] {
            return qt(ui::exportDocument(studio.window.workspace(), *exportFormNamed("cpp")).value());
        };
        QVERIFY(!exported().contains("Albedo"));
        attach(studio, studio.folder.write("b.hlsl", variables + code));
        QTRY_VERIFY(exported().contains("Albedo"));
    }

    void attachedSourceFollowsIncludesAndTabs() {
        Studio studio;
        studio.folder.write("shared/maps.hlsli", variables);
        studio.open("a.rootsig", "CBV(b0), DescriptorTable(SRV(t1))");
        ui::Document& signature = studio.document();
        attach(studio, studio.folder.write("passes/lit.hlsl", "#include \"../shared/maps.hlsli\"\n" + code));
        QTRY_VERIFY(signature.fit());
        QVERIFY(!signature.snapshot()->problems.hasErrors());

        const std::string include = studio.folder.write("shared/maps.hlsli", unbound);
        QTRY_VERIFY(problems(studio).contains("'albedo' (t7) is not bound"));
        QVERIFY(!studio.editor().marks(Layer::Problems).isEmpty());

        studio.window.files().open(qt(include));
        studio.putCursorAfter("register(t7");
        studio.type("0");
        studio.press(Qt::CTRL | Qt::Key_Tab);
        QCOMPARE(&studio.document(), &signature);
        QTRY_VERIFY(problems(studio).contains("'albedo' (t70) is not bound"));
    }

    void aFolderOfSourcesCanBeAttached() {
        Studio studio;
        studio.folder.write("passes/lit.hlsl", unbound + code);
        studio.open("a.rootsig", "CBV(b0)");
        studio.willAnswer(qt(studio.folder.path("passes")));
        studio.trigger("Attach a Folder of Shaders");
        QTRY_VERIFY(problems(studio).contains("'albedo' (t7) is not bound"));
    }
};

QTEST_MAIN(VariablesInWindowTest)
#include "variables_in_window_test.moc"
