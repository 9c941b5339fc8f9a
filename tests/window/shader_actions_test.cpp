#include "tests/window/support/studio.h"

#include <QtWidgets>

using namespace rootsig;
using namespace rootsig::test;

namespace {

const std::string variable = "Buffer<float> t : register(t2);\n";
const std::string body = "float4 main() : SV_Target { return t[0]; }\n";
const std::string table = "DescriptorTable(SRV(t0, numDescriptors = 2))";
const std::string macro = "#define RS \"" + table + "\"\n";
const std::string entry = "[RootSignature(RS)]\n" + body;

std::string withCrLf(const std::string& text) {
    return qt(text).replace("\n", "\r\n").toStdString();
}

/// Picks from the menu of fixes with the keyboard.
void chooseFix(Studio& studio, const QString& title) {
    studio.press(Qt::CTRL | Qt::Key_Period);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu && menu->activeAction());
    for (qsizetype left = menu->actions().size(); left > 0 && !menu->activeAction()->text().contains(title); --left)
        studio.press(Qt::Key_Down);
    VERIFY_CONTAINS(menu->activeAction()->text(), title);
    studio.press(Qt::Key_Return);
}

size_t errorsOf(Studio& studio) {
    return studio.document().snapshot()->problems.count(Severity::Error);
}

} // namespace

class ShaderActionsTest : public QObject {
    Q_OBJECT

private slots:
    void fixesAnUnboundVariable_data() {
        QTest::addColumn<QString>("layout");
        QTest::addColumn<QString>("fix");
        QTest::addColumn<QString>("result");
        for (const char* layout :
             {"one file", "signature included", "variable included", "paired macro", "paired text"})
            for (const auto& [fix, result] : {std::pair{"Extend the range", "numDescriptors = 3"},
                                              {"Add a table", "SRV(t2)"},
                                              {"Move 't'", "register(t0)"}})
                QTest::addRow("%s, %s", layout, fix) << layout << fix << result;
    }

    void fixesAnUnboundVariable() {
        QFETCH(QString, layout);
        QFETCH(QString, fix);
        QFETCH(QString, result);
        Studio studio;
        const std::string comment = "// One\n// Two\n";
        studio.folder.write("rs.hlsli", withCrLf(comment + macro));
        studio.folder.write("rs.rootsig", withCrLf(comment + table));
        studio.folder.write("variable.hlsli", withCrLf(comment + variable));
        if (layout.startsWith("paired"))
            studio.folder.write(
                "rootsig-project.json",
                std::string(R"({"version": 1, "shaders": [{"files": ["*.hlsl"], "signature": )") +
                    (layout == "paired macro" ? R"("rs.hlsli", "name": "RS"}]})" : R"("rs.rootsig"}]})"));
        const std::map<QString, std::string> texts{
            {"one file", macro + variable + entry},
            {"signature included", "#include \"rs.hlsli\"\n" + variable + entry},
            {"variable included", "#include \"variable.hlsli\"\n" + macro + entry},
            {"paired macro", variable + body},
            {"paired text", variable + body}};
        studio.open("a.hlsl", withCrLf(texts.at(layout)));
        ui::Document* shader = &studio.document();
        QCOMPARE(errorsOf(studio), 1U);
        studio.willAnswer("Change It");
        if (layout == "variable included") {
            studio.showPanel("Problems");
            auto* problems = studio.find<QTreeView>("problems");
            problems->setFocus();
            problems->setCurrentIndex(problems->model()->index(0, 0));
        } else {
            studio.putCursorAfter("Buffer<float> ");
        }
        chooseFix(studio, fix);
        QCOMPARE(studio.notices(), "");
        VERIFY_CONTAINS(studio.text(), result);
        ui::Document* edited = &studio.document();
        studio.window.workspace().activate(shader);
        QCOMPARE(errorsOf(studio), 0U);
        studio.window.workspace().activate(edited);
        studio.press(QKeySequence::Undo);
        QVERIFY(!edited->isModified() && !shader->isModified());
    }

    void generatesASignatureInOneStep() {
        Studio studio;
        studio.open("a.hlsl", withCrLf(variable + body));
        studio.clickButton("Generate Signature");
        VERIFY_CONTAINS(studio.rows(), "SRV t2");
        VERIFY_CONTAINS(qt(*studio.document().encoded()), "\r\n\r\n[RootSignature(a_RS)]\r\nfloat4 main");
        QCOMPARE(errorsOf(studio), 0U);
        studio.press(QKeySequence::Undo);
        QCOMPARE(studio.text(), qt(variable + body));
        studio.putCursorAfter("main");
        chooseFix(studio, "Generate a signature");
        VERIFY_CONTAINS(studio.text(), "[RootSignature(a_RS)]");
    }

    void saysWhyItCannotGenerate() {
        Studio studio;
        studio.open("a.hlsl", "#define ENTRY void main() {}\nENTRY\n");
        studio.clickButton("Generate Signature");
        VERIFY_CONTAINS(studio.notices(), "a macro makes it");
        QVERIFY(!studio.document().isModified());
    }

    void theToolbarStartsASignatureAndUpdatingCompletesIt() {
        Studio studio;
        studio.open("a.hlsl", variable + body);
        studio.click(studio.find<QToolButton>("add Constants"));
        QVERIFY(studio.document().selection() == ElementPath{0});
        QCOMPARE(errorsOf(studio), 1U);
        const QString started = studio.text();
        studio.willAnswer("Cancel");
        chooseFix(studio, "Update the signature");
        VERIFY_CONTAINS(studio.asked, "Add parameter 1, a table with the SRV range t2, for t.");
        QCOMPARE(studio.text(), started);
        studio.willAnswer("Apply");
        chooseFix(studio, "Update the signature");
        QCOMPARE(errorsOf(studio), 0U);
        studio.press(QKeySequence::Undo);
        QCOMPARE(studio.text(), started);
    }

    void saysWhenRootIndicesMove() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0), SRV(t0), UAV(u0)");
        studio.clickRow({0});
        studio.press(Qt::ALT | Qt::Key_Down);
        VERIFY_CONTAINS(studio.notices(), "root CBV b0 from 0 to 1; root SRV t0 from 1 to 0.");
        studio.clickRow({2});
        studio.press(Qt::Key_Delete);
        QCOMPARE(studio.notices(), "");
        QCOMPARE(studio.asked, "");
    }

    void generatesForAnEntryPointInAnInclude() {
        Studio studio;
        studio.folder.write("body.hlsli", withCrLf(variable + body));
        studio.open("a.hlsl", "#include \"body.hlsli\"\n");
        studio.trigger("Generate Signature for This Shader");
        QCOMPARE(studio.document().title(), "a.hlsl");
        QVERIFY(studio.text().startsWith("#define body_RS"));
        QCOMPARE(studio.document().fit()->rows.size(), 1);
        QCOMPARE(errorsOf(studio), 0U);
        VERIFY_CONTAINS(studio.notices(), "An unsaved edit in body.hlsli gives 'main' the signature");
        studio.trigger("Save All");
        QCOMPARE(qt(studio.folder.read("body.hlsli")),
                 qt(withCrLf(variable + "#ifdef body_RS\n[RootSignature(body_RS)]\n#endif\n" + body)));
    }

    void listsTheShadersThatAnUnsavedEditBreaks() {
        Studio studio;
        studio.folder.write("a.hlsl", "#include \"rs.hlsli\"\nBuffer<float> t : register(t1);\n" + entry);
        studio.folder.write("b.hlsl", "#include \"rs.hlsli\"\nBuffer<float> t : register(t0);\n" + entry);
        studio.open("rs.hlsli", macro);
        studio.window.files().open(qt(studio.folder.path()));
        studio.putCursorAfter("= 2");
        studio.press(Qt::Key_Backspace);
        studio.type("1");
        QTRY_COMPARE_WITH_TIMEOUT(studio.notices(), "Unsaved edits break 1 shader.", 60'000);
        studio.showPanel("Structure");
        studio.clickButton("Show Them");
        auto* list = studio.find<QTreeWidget>("breakage");
        VERIFY_CONTAINS(studio.rows(list), "pixel shader a.hlsl(main)\n  't' (t1) is not bound");
        ui::Document* header = &studio.document();
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->topLevelItem(0)).center());
        studio.settle();
        QCOMPARE(studio.document().title(), "a.hlsl");
        QCOMPARE(errorsOf(studio), 1U);
        studio.window.workspace().activate(header);
        while (header->isModified())
            studio.press(QKeySequence::Undo);
        QTRY_VERIFY_WITH_TIMEOUT(!list->isVisible(), 60'000);
        QVERIFY(studio.find<QTreeView>("project")->model()->rowCount() > 0);
    }
};

QTEST_MAIN(ShaderActionsTest)
#include "shader_actions_test.moc"
