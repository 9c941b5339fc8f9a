#include "core/base/format.h"
#include "core/binary/c_array.h"
#include "core/formats/hlsl/signature_string.h"
#include "tests/support/shader_blobs.h"
#include "tests/window/support/studio.h"
#include "widgets/project/project_model.h"

#include <QAbstractItemModelTester>
#include <QtWidgets>

using namespace rootsig;
using namespace rootsig::test;

namespace {

/// The window with a project open.
class ProjectStudio : public Studio {
public:
    void openProject(const std::string& name = {}) {
        window.files().open(qt(folder.path(name)));
        QVERIFY(QTest::qWaitFor([this] { return model().project() != nullptr; }, 60'000));
        settle();
    }

    QTreeView& list() { return *window.findChild<QTreeView*>("project"); }
    ui::ProjectModel& model() { return *static_cast<ui::ProjectModel*>(list().model()); }
    QString listed() { return rows(&list()); }
    QString summary() { return find<QLabel>("project summary")->text(); }
    QString current() { return list().currentIndex().siblingAtColumn(0).data().toString(); }

    QString variables() {
        QStringList names;
        for (const Variable& variable : document().variables())
            names << qt(variable.name);
        return names.join(' ');
    }

    QString tabs() {
        QStringList titles;
        for (const ui::Document* document : window.workspace().documents())
            titles << document->title();
        return titles.join(' ');
    }

    void clickListed(const QString& start) {
        const QModelIndex row =
            model()
                .match(model().index(0, 0), Qt::DisplayRole, start, 1, Qt::MatchStartsWith | Qt::MatchRecursive)
                .value(0);
        QVERIFY2(row.isValid(), qPrintable(listed()));
        list().scrollTo(row);
        list().setFocus();
        QTest::mouseClick(list().viewport(), Qt::LeftButton, {}, list().visualRect(row).center());
        settle();
    }

    void writeSources() {
        folder.write("rs.hlsli",
                     "#define Other \"UAV(u0)\"\n#define RS \"DescriptorTable(SRV(t0, numDescriptors = 2))\"\n");
        for (const int number : {0, 1})
            folder.write(formatted("{}.hlsl", number),
                         formatted("#include \"rs.hlsli\"\nBuffer<float> map{0} : register(t{0});\n"
                                   "[RootSignature(RS)]\nfloat main() : SV_Target {{ return map{0}[0]; }}\n",
                                   number));
    }

private:
    QAbstractItemModelTester tester_{&model()};
};

} // namespace

class ProjectViewTest : public QObject {
    Q_OBJECT

private slots:
    void aFileFromElsewhereGivesWayToTheProject() {
        ProjectStudio studio;
        studio.folder.write("game/lit.rootsig", "CBV(b0)");
        studio.open("game.rootsig", "UAV(u0)");
        studio.openProject("game");
        QCOMPARE(studio.document().title(), "lit.rootsig");
        QCOMPARE(studio.tabs(), "game.rootsig lit.rootsig");
    }

    void aSignatureComesIntoSightWithItsShadersVerdicts() {
        ProjectStudio studio;
        studio.folder.write(
            "a.hlsl", std::string(30, '\n') +
                          "#define RS \"DescriptorTable(SRV(t0)), StaticSampler(s0)\"\n"
                          "Texture2D<float> depth : register(t0);\nSamplerComparisonState shadow : register(s0);\n"
                          "[RootSignature(RS)] float main() : SV_Target { return depth.SampleCmp(shadow, 0, 0); }\n");
        studio.openProject();
        QVERIFY(studio.editor().viewport()->rect().intersects(studio.editor().cursorRect()));
        studio.showPanel("Shaders");
        const QAbstractItemModel& matrix = *studio.window.docks().dock("shaders").findChild<QTableView*>()->model();
        QCOMPARE(matrix.index(0, 1).data().toString(), "does not compare");
    }

    void showsTheFirstSignatureWithItsShaders() {
        ProjectStudio studio;
        studio.writeSources();
        studio.openProject();
        QCOMPARE(studio.listed(), "RS 1 DWORD 2 rs.hlsli\n  0.hlsl pixel 0.hlsl\n  1.hlsl pixel 1.hlsl\n"
                                  "Other 2 DWORDs rs.hlsli");
        QCOMPARE(studio.summary(), "2 signatures, 2 shaders, no errors");
        QCOMPARE(qt(studio.document().signature()->name()), "RS");
        QCOMPARE(studio.rows(), "0 Table all 1\n  +0 SRV t0-t1");
        QCOMPARE(studio.variables(), "map0 map1");
        QCOMPARE(studio.document().fit()->shaders.size(), 2U);
        QVERIFY(studio.list().hasFocus());

        studio.clickButton("Close Project");
        QVERIFY(studio.document().attachments().empty());
        QVERIFY(!studio.list().isVisible());
    }

    void takesAwayNoPageThatWasChosenMeanwhile() {
        ProjectStudio studio;
        studio.writeSources();
        studio.window.files().open(qt(studio.folder.path()));
        studio.trigger("Welcome Page");
        QTRY_VERIFY(studio.model().project());
        QCOMPARE(studio.tabs(), "");
    }

    void arrowKeysPreviewAndEnterKeeps() {
        ProjectStudio studio;
        studio.writeSources();
        studio.openProject();
        studio.press(Qt::Key_Down);
        QTRY_COMPARE(studio.tabs(), "0.hlsl");
        QCOMPARE(studio.editor().textCursor().blockNumber(), 3);
        studio.press(Qt::Key_Down);
        QTRY_COMPARE(studio.tabs(), "1.hlsl");
        studio.press(Qt::Key_Return);
        QVERIFY(studio.editor().hasFocus());
        studio.clickListed("Other");
        QCOMPARE(studio.tabs(), "1.hlsl rs.hlsli");
        QVERIFY(!studio.document().fit());
        studio.append("// kept");
        studio.clickListed("0.hlsl");
        QCOMPARE(studio.tabs(), "1.hlsl rs.hlsli 0.hlsl");
    }

    void searchesAndSortsFromTheKeyboard() {
        ProjectStudio studio;
        studio.writeSources();
        studio.openProject();
        studio.type("t");
        studio.type("1");
        QCOMPARE(studio.listed(), "RS 1 DWORD 2 rs.hlsli\n  1.hlsl pixel 1.hlsl");
        QCOMPARE(studio.summary(), "Found 1 signature and 1 shader");
        studio.press(Qt::Key_Down);
        QTRY_COMPARE(studio.tabs(), "1.hlsl");
        studio.press(Qt::Key_Escape);
        QCOMPARE(studio.current(), "1.hlsl");
        studio.press(QKeySequence::Find);
        QVERIFY(studio.find<QLineEdit>("project search")->hasFocus());

        QHeaderView* header = studio.list().header();
        const auto clickHeader = [&] { QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {20, 5}); };
        clickHeader();
        QVERIFY(studio.listed().startsWith("Other"));
        clickHeader();
        VERIFY_CONTAINS(studio.listed(), "rs.hlsli\n  1.hlsl");
        clickHeader();
        VERIFY_CONTAINS(studio.listed(), "rs.hlsli\n  0.hlsl");
        QCOMPARE(studio.current(), "1.hlsl");
    }

    void followsUnsavedEditsAndLeadsToTheirProblems() {
        ProjectStudio studio;
        studio.writeSources();
        studio.openProject();
        studio.putCursorAfter("= 2");
        studio.press(Qt::Key_Backspace);
        studio.type("1");
        QTRY_COMPARE(studio.summary(), "2 signatures, 2 shaders, 1 error");
        QCOMPARE(studio.current(), "RS");
        QVERIFY(studio.editor().hasFocus());
        studio.press(QKeySequence::Save);
        studio.clickListed("1.hlsl:2: 'map1' (t1) is not bound");
        QCOMPARE(studio.document().title(), "1.hlsl");
        QCOMPARE(studio.editor().textCursor().selectedText(), "map1");
        QCOMPARE(studio.document().snapshot()->problems.count(Severity::Error), 1U);
    }

    void followsRebuilds() {
        ProjectStudio studio;
        studio.folder.write("a.rootsig", "DescriptorTable(SRV(t0))");
        studio.openProject();
        const auto build = [&](const std::string& variable) {
            studio.folder.write("out/ps.cso",
                                FxcShader().texture(variable, 0).signature("DescriptorTable(SRV(t0))").blob());
        };
        build("first");
        QTRY_COMPARE(studio.variables(), "first");
        VERIFY_CONTAINS(studio.listed(), "a 1 DWORD 1 a.rootsig\n  ps.cso pixel 5.1 out/ps.cso");
        build("second");
        QTRY_COMPARE(studio.variables(), "second");
        QDir(qt(studio.folder.path("out"))).removeRecursively();
        QTRY_COMPARE(studio.summary(), "1 signature, 0 shaders, no errors");
        QVERIFY(studio.document().attachments().empty());

        build("third");
        studio.openProject("out");
        QDir(qt(studio.folder.path("out"))).removeRecursively();
        QTRY_COMPARE(studio.listed(), "");
        build("fourth");
        QTRY_VERIFY(studio.listed().contains("ps.cso"));
    }

    void opensEachBranchWithItsDefines() {
        ProjectStudio studio;
        studio.folder.write("a.hlsl", "#ifdef XBOX\n#define RS \"CBV(b1)\"\n#else\n#define RS \"CBV(b2)\"\n#endif\n");
        studio.openProject();
        studio.clickListed("RS with XBOX");
        VERIFY_CONTAINS(qt(stringOf(*studio.document().signature()).text), "CBV(b1)");
        studio.clickListed("RS");
        VERIFY_CONTAINS(qt(stringOf(*studio.document().signature()).text), "CBV(b2)");
    }

    void showsHeadersThatHoldNoSignature() {
        ProjectStudio studio;
        studio.folder.write("both.h", writeCArray(dxcBlob("vertex-0"), "a") + writeCArray(dxcBlob("pixel-1"), "b"));
        studio.openProject();
        QVERIFY(studio.listed().startsWith("No signature 2\n  g_a vertex 6.0"));
        VERIFY_CONTAINS(studio.find<QLabel>("blob headline")->text(), "Vertex 6.0");
        studio.clickListed("g_b");
        VERIFY_CONTAINS(studio.find<QLabel>("blob headline")->text(), "Pixel 6.2");
    }

    void opensAPackAndCanBeCancelled() {
        ProjectStudio studio;
        std::string pack(16, '\0');
        for (const char* name : {"scene", "scene-debug", "scene", "library"})
            pack += dxcBlob(name);
        studio.window.files().open(qt(studio.folder.write("game.pak", pack)));
        QTest::mouseClick(studio.window.findChild<QWidget*>("folder dock")->findChild<QWidget*>("cancel"),
                          Qt::LeftButton);
        QThreadPool::globalInstance()->waitForDone();
        studio.settle();
        QCOMPARE(studio.listed(), "");

        studio.clickButton("Scan Again");
        QTRY_VERIFY(studio.listed().contains("7 DWORDs 3 game.pak\n  0x10 pixel 6.0 2"));
        studio.settle();
        QCOMPARE(studio.document().fit()->shaders.size(), 3U);
        studio.clickListed("HitArgs");
        QVERIFY(isLocal(studio.document().signature()->model()));
        QCOMPARE(studio.window.workspace().documents().size(), 1);

        studio.clickListed("0x10");
        studio.answerAnything = [](QWidget& menu) { QTest::keyClick(&menu, Qt::Key_C); };
        QContextMenuEvent click(QContextMenuEvent::Keyboard, {}, {});
        QApplication::sendEvent(&studio.list(), &click);
        QCOMPARE(studio.summary(), "Found 1 signature and 2 shaders");
    }
};

QTEST_MAIN(ProjectViewTest)
#include "project_view_test.moc"
