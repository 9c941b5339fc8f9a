#include "tests/window/support/studio.h"

#include <QtWidgets>

using namespace rootsig;
using namespace rootsig::test;

class SourcesTest : public QObject {
    Q_OBJECT

private slots:
    void pickerFollowsTheCursor() {
        Studio studio;
        studio.open("a.hlsl", "#define A \"CBV(b0)\"\n[RootSignature(\"SRV(t1)\")] void Main() {}\n");
        auto* picker = studio.find<QComboBox>("signature");
        QCOMPARE(studio.editor().textCursor().position(), 8);
        studio.putCursorAfter("SRV");
        QCOMPARE(picker->currentText(), "Main");
        QCOMPARE(studio.rows(), "0 SRV t1 all 2");
        studio.choose("signature", "A");
        QCOMPARE(studio.editor().textCursor().blockNumber(), 0);
        QCOMPARE(studio.rows(), "0 CBV b0 all 2");
    }

    void enterKeepsAMacroGoing() {
        Studio studio;
        studio.open("a.hlsl", "#define RS \\\n  \"CBV(b0), \" \\\n  \"SRV(t0)\"\n");
        studio.putCursorAfter("\" \\");
        studio.press(Qt::Key_Return);
        studio.type("\"UAV(u0), \"");
        studio.putCursorAfter("UAV(u0), \"");
        studio.press(Qt::Key_Return);
        QCOMPARE(studio.text(), "#define RS \\\n  \"CBV(b0), \" \\\n  \"UAV(u0), \" \\\n   \\\n  \"SRV(t0)\"\n");
        QCOMPARE(studio.tree().model()->rowCount(), 3);
    }

    void deletingKeepsTheCommaThatAnInactiveBranchNeeds() {
        Studio studio;
        studio.open("a.hlsl",
                    "[RootSignature(\n\"CBV(b0), \"\n#if SKIN\n\"SRV(t5)\"\n#endif\n\"UAV(u0)\"\n)] void Main();");
        studio.clickRow({1});
        studio.press(Qt::Key_Delete);
        QCOMPARE(studio.text(), "[RootSignature(\n\"CBV(b0), \"\n#if SKIN\n\"SRV(t5)\"\n#endif\n)] void Main();");
    }

    void newDocumentTakesAPastedMacro() {
        Studio studio;
        studio.press(QKeySequence::New);
        QApplication::clipboard()->setText("#define RS \\\r\n    \"CBV(b0)\"\r\n");
        studio.press(QKeySequence::Paste);
        QCOMPARE(studio.rows(), "0 CBV b0 all 2");
        studio.willAnswer(qt(studio.folder.path("mine")));
        studio.press(QKeySequence::Save);
        QCOMPARE(studio.folder.read("mine.hlsli"), "#define RS \\\n    \"CBV(b0)\"\n");
    }

    void macroStaysOnShowWhileItIsRetyped() {
        Studio studio;
        studio.open("a.hlsl", "#define A \"CBV(b0)\"\n");
        studio.clickRow({0});
        studio.press(Qt::Key_Delete);
        QCOMPARE(studio.text(), "#define A \"\"\n");
        studio.putCursorAfter("A \"");
        studio.type("ua");
        studio.press(Qt::Key_Return);
        studio.press(Qt::Key_Return);
        QCOMPARE(studio.text(), "#define A \"UAV(u0)\"\n");
        VERIFY_CONTAINS(studio.editor().helpAt(12), "Root UAV u0, root parameter 0");
    }

    void switchesAndProfileChooseTheBranch() {
        const Folder folder;
        folder.write("inc/extra.hlsli", "#define EXTRA \"SRV(t0)\"\n");
        const QString path =
            qt(folder.write("a.hlsl", "#include \"extra.hlsli\"\n#if defined(BINDLESS) && __SHADER_TARGET_MINOR >= "
                                      "6\n#define RS \"CBV(b1),\" EXTRA\n#else\n#define RS \"CBV(b0)\"\n#endif\n"));
        {
            Studio studio;
            studio.window.files().open(path);
            studio.showPanel("Preprocessor");
            VERIFY_CONTAINS(studio.lastMark(ui::CodeEditor::Layer::Inactive).selectedText(), "CBV(b1)");
            auto* switches = studio.find<QListWidget>("switches");
            QCOMPARE(studio.rows(switches), "BINDLESS");
            switches->setFocus();
            switches->setCurrentRow(0);
            studio.press(Qt::Key_Space);
            studio.choose("profile", "ps_6_6");
            studio.find<QWidget>("include folders")->setFocus();
            studio.type("inc");
            studio.press(Qt::Key_Return);
            QCOMPARE(studio.rows(), "0 CBV b1 all 2\n1 SRV t0 all 2");
        }
        Studio later(true);
        later.window.files().open(path);
        later.settle();
        QCOMPARE(later.rows(), "0 CBV b1 all 2\n1 SRV t0 all 2");
    }

    void projectSettingsApplyAndThePickerOverrulesThem() {
        Studio studio;
        studio.folder.write("rootsig-project.json",
                            R"({"version": 1, "defines": ["WIDE"], "compiler": "clang", "tier": 1})");
        studio.open("s/a.hlsl", "#ifdef WIDE\n#define RS \"DescriptorTable(SRV(t0, numDescriptors = 200))\"\n#endif\n");
        VERIFY_CONTAINS(studio.rows(studio.find<QTreeWidget>("problems")), "tier-limit");
        QCOMPARE(studio.find<QComboBox>("compiler")->currentText(), "clang");
        studio.choose("compiler", "DXC");
        VERIFY_CONTAINS(studio.text(), "// rootsig: compiler=dxc\n#define RS");
        QCOMPARE(studio.find<QComboBox>("compiler")->currentText(), "DXC");
    }

    void includesAreFollowedEditedAndWatched() {
        Studio studio;
        studio.folder.write("frame.hlsli", "// Shared.\r\n#define FRAME \"CBV(b0)\"\r\n");
        studio.open("a.hlsl", "#include \"frame.hlsli\"\n#define RS FRAME \", UAV(u0)\"\n");
        studio.folder.write("frame.hlsli", "// Shared.\r\n\r\n#define FRAME \"CBV(b1)\"\r\n");
        QTRY_COMPARE(studio.rows(), "0 CBV b1 all 2\n1 UAV u0 all 2");

        studio.clickRow({0});
        studio.willAnswer("Change It");
        studio.choose("visibility", "Pixel");
        VERIFY_CONTAINS(studio.asked, "every file that includes it");
        QCOMPARE(studio.document().title(), "frame.hlsli");
        QCOMPARE(studio.document().buffer().exactText(),
                 "// Shared.\r\n\r\n#define FRAME \"CBV(b1, visibility = SHADER_VISIBILITY_PIXEL)\"\r\n");

        studio.press(Qt::CTRL | Qt::Key_Tab);
        QCOMPARE(studio.rows(), "0 CBV b1 pixel 2\n1 UAV u0 all 2");
        studio.clickRow({0});
        studio.clickButton("Go There");
        QCOMPARE(studio.editor().textCursor().selectedText(), "CBV");
        QCOMPARE(studio.document().title(), "frame.hlsli");

        studio.willAnswer("Discard");
        studio.press(Qt::CTRL | Qt::Key_W);
        QCOMPARE(studio.rows(), "0 CBV b1 all 2\n1 UAV u0 all 2");
    }

    void sharedMacroAsksAndMadeTextRefuses() {
        Studio studio;
        const char* text =
            "#define S(x) #x\n#define BASE \"CBV(b0), \"\n#define A BASE S(SRV(t0))\n#define B BASE \"UAV(u0)\"\n";
        studio.open("a.hlsl", text);
        studio.clickRow({0});
        studio.willAnswer("Cancel");
        studio.press(Qt::Key_Delete);
        VERIFY_CONTAINS(studio.asked, "also changes B");
        studio.clickRow({1});
        studio.choose("visibility", "Pixel");
        VERIFY_CONTAINS(studio.notices(), "# or ##");
        QCOMPARE(studio.find<QWidget>("visibility")->findChild<QComboBox*>()->currentText(), "All");
        QCOMPARE(studio.text(), text);
    }

    void largeFileIsAnalysedBehindTheTyping() {
        Studio studio;
        std::string code = "#define RS \"CBV(b0)\"\n";
        for (int line = 0; line < 4000; ++line)
            code += "#define M" + std::to_string(line) + " 1\n";
        studio.open("a.hlsl", code);
        studio.putCursorAfter("(b0)");
        studio.type(", SRV(t1)");
        QCOMPARE(studio.rows(), "0 CBV b0 all 2\n1 SRV t1 all 2");

        // The tab closes while its analysis waits for a thread.
        QThreadPool& pool = *QThreadPool::globalInstance();
        QSemaphore closed;
        for (int thread = 0; thread < pool.maxThreadCount(); ++thread)
            pool.start([&closed] { closed.acquire(); });
        const QPointer<ui::Document> document = &studio.document();
        studio.editor().insertPlainText(" ");
        QTest::qWait(10 * ui::analysisDelayMs);
        studio.window.workspace().remove(document);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        closed.release(pool.maxThreadCount());
        pool.waitForDone();
        QVERIFY(!document);
    }
};

QTEST_MAIN(SourcesTest)
#include "sources_test.moc"
