#include "core/analysis/blob_fields.h"
#include "core/binary/container.h"
#include "tests/support/generators.h"
#include "tests/support/shader_blobs.h"
#include "tests/window/support/studio.h"
#include "widgets/common/background_job.h"
#include "widgets/panels/hex_view.h"
#include "widgets/shaders/shaders_panel.h"

#include <QAbstractItemModelTester>
#include <QtWidgets>

using namespace rootsig;
using namespace rootsig::test;

class ShadersTest : public QObject {
    Q_OBJECT

    static QString rowsOf(Studio& studio, const QString& name) {
        return studio.rows(studio.find<QAbstractItemView>(name));
    }

    static QString matrix(Studio& studio) { return rowsOf(studio, "matrix"); }
    static QString attached(Studio& studio) {
        studio.click(studio.find<QWidget>("list toggle"));
        const QString rows = rowsOf(studio, "attached shaders");
        studio.click(studio.find<QWidget>("list toggle"));
        return rows;
    }

    static QString problems(Studio& studio) { return messages(studio.document().snapshot()->problems); }

    static void clickCell(Studio& studio, const QString& name, int row, int column = 0) {
        auto* view = studio.find<QAbstractItemView>(name);
        const QModelIndex index = view->model()->index(row, column);
        view->scrollTo(index);
        view->setFocus();
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
        studio.settle();
    }

    /// Where there is room, all of them are in sight already.
    static void showPage(Studio& studio, const QString& title) {
        const QTabWidget* tabs = studio.window.tabs().currentWidget()->findChild<QTabWidget*>("blob pages");
        for (int page = 0; page < tabs->count(); ++page)
            if (tabs->tabText(page).startsWith(title))
                QTest::mouseClick(tabs->tabBar(), Qt::LeftButton, {}, tabs->tabBar()->tabRect(page).center());
        studio.settle();
    }

    static void chooseFromBlobMenu(Studio& studio, const QString& title) {
        for (QAction* action : studio.find<QToolButton>("blob menu")->menu()->actions())
            if (action->text().remove('&').startsWith(title))
                action->trigger();
        studio.settle();
    }

    static void finishJobs(Studio& studio) {
        QVERIFY(QTest::qWaitFor(
            [&] {
                return std::ranges::none_of(studio.window.findChildren<ui::BackgroundJob*>(),
                                            &ui::BackgroundJob::isRunning);
            },
            60'000));
        studio.settle();
    }

    static void attach(Studio& studio, const std::string& name, const std::string& blob) {
        studio.willAnswer(qt(studio.folder.write(name, blob)));
        studio.press(Qt::CTRL | Qt::SHIFT | Qt::Key_A);
        finishJobs(studio);
    }

    static std::string headerOf(const std::map<std::string, std::string>& arrays) {
        std::string text;
        for (const auto& [name, blob] : arrays) {
            text += "const BYTE " + name + "[] = {";
            for (const char byte : blob)
                text += std::to_string(static_cast<uint8_t>(byte)) + ',';
            text += "};\n";
        }
        return text;
    }

private slots:
    void attachedNodesTakeTheIdentifierOutOfTheRecord() {
        Studio studio;
        studio.open("node.rootsig",
                    "RootFlags(LOCAL_ROOT_SIGNATURE), UAV(u0), RootConstants(num32BitConstants = 1021, b0)");
        VERIFY_CONTAINS(problems(studio), "a shader record has room for 4064");
        attach(studio, "graph.cso", dxcBlob("libraries/work-graph"));
        QCOMPARE(problems(studio), "");
        QCOMPARE(shaderRecordOf(studio.document().signature()->model()).offsets.front(), 0U);
    }

    void showsWhatAShaderHolds() {
        Studio studio;
        studio.open("scene.cso", dxcBlob("scene"));
        VERIFY_CONTAINS(studio.find<QLabel>("blob headline")->text(), "Pixel 6.0 (DXIL), digest valid");
        VERIFY_CONTAINS(rowsOf(studio, "blob contents"), "Signature scene global, version 1.1, 7 DWORDs");
        VERIFY_CONTAINS(rowsOf(studio, "blob contents"), "Part RTS0 root signature, 168 bytes");
        QCOMPARE(problems(studio), "");
        studio.press(Qt::CTRL | Qt::Key_B);
        QVERIFY(studio.find<QWidget>("bindings")->hasFocus());
        VERIFY_CONTAINS(rowsOf(studio, "bindings"), "Draw b1 cbuffer 24 bytes, reads 1 DWORD\n  direction offset 0");
        VERIFY_CONTAINS(studio.find<QLabel>("blob identity")->text(), "Shader hash 05ea8986");
        clickCell(studio, "bindings", 3);
        QCOMPARE(studio.document().selection(), (ElementPath{3, 0}));
        studio.showPanel("Shaders");
        VERIFY_CONTAINS(matrix(studio), "maps t0-t2 #2 table, slots 0-2");
        QCOMPARE(studio.document().variables().size(), 4);
    }

    void bytesShareTheSelectionWhileTheTextMeansTheSame() {
        Studio studio;
        const std::string blob = dxcBlob("scene");
        studio.open("scene.cso", blob);
        showPage(studio, "Bytes");
        auto* bytes = studio.find<ui::HexView>("blob bytes");
        const ByteFields fields = fieldsOf(blob);
        const auto offsetOf = [&](size_t element) {
            return std::ranges::find(fields, std::optional(ElementPath{element}), &ByteField::element)->span.begin;
        };
        const auto clickBytesOf = [&](size_t element) {
            bytes->showOffset(offsetOf(element));
            QTest::mouseClick(bytes->viewport(), Qt::LeftButton, {}, bytes->rectOf(offsetOf(element)).center());
        };
        studio.clickRow({4});
        QVERIFY(bytes->viewport()->rect().contains(bytes->rectOf(offsetOf(4))));
        studio.putCursorAfter("CBV(b0)");
        studio.type(" /* camera */");
        clickBytesOf(2);
        QCOMPARE(studio.document().selection(), ElementPath{2});

        studio.putCursorAfter("CBV(b0");
        studio.type(", space = 1");
        clickBytesOf(2);
        QCOMPARE(studio.document().selection(), ElementPath{1});
    }

    void opensEachSignatureOfALibrary() {
        Studio studio;
        studio.open("library.cso", dxcBlob("library"));
        VERIFY_CONTAINS(rowsOf(studio, "blob contents"), "HitLink SubobjectToExportsAssociation of HitArgs for Hit");
        VERIFY_CONTAINS(rowsOf(studio, "blob contents"), "Export Hit closesthit, under HitArgs");
        clickCell(studio, "blob contents", 1);
        studio.press(Qt::Key_Return);
        QCOMPARE(studio.document().title(), "HitArgs.rootsig");
        studio.showPanel("Shaders");
        QCOMPARE(matrix(studio), "Material b0, space1 #0 root constants");
    }

    void showsEachArrayOfAHeader() {
        Studio studio;
        studio.open("both.h",
                    headerOf({{"a", dxcBlob("vertex-0")}, {"b", FxcShader().texture("lost", 3, 2).blob(false)}}));
        VERIFY_CONTAINS(studio.find<QLabel>("blob headline")->text(), "Vertex 6.0");
        studio.choose("array", "b");
        VERIFY_CONTAINS(studio.find<QLabel>("blob headline")->text(), "Pixel 5.1 (FXC)");
        showPage(studio, "Bindings");
        QCOMPARE(rowsOf(studio, "bindings"), "(stripped) t3, space2 Texture2D");
    }

    void leadsToTheDamage() {
        Studio studio;
        std::string blob = dxcBlob("scene");
        Container container;
        readContainer(blob, container);
        const size_t version = container.find(rootSignaturePart)->data.begin;
        blob[version] = 9;
        studio.open("bad.cso", blob);
        VERIFY_CONTAINS(studio.find<QLabel>("blob headline")->text(), "digest invalid");
        QVERIFY(rowsOf(studio, "blob contents").startsWith(QString("Damage at 0x%1").arg(version, 0, 16)));
        clickCell(studio, "blob contents", 0);
        studio.press(Qt::Key_Return);
        QCOMPARE(studio.find<ui::HexView>("blob bytes")->currentField()->span.begin, version);
        studio.showPanel("Problems");
        clickCell(studio, "problems", 0);
        QVERIFY(studio.find<ui::HexView>("blob bytes")->hasFocus());

        for (const size_t size : {4, 40, 700}) {
            studio.open(std::to_string(size) + ".cso", dxcBlob("scene").substr(0, size));
            VERIFY_CONTAINS(studio.notices(), "has errors");
            clickCell(studio, "blob contents", 0);
            studio.press(Qt::Key_Return);
            QVERIFY(studio.find<ui::HexView>("blob bytes")->hasFocus());
        }
    }

    void showsCorruptedBlobs() {
        Studio studio;
        studio.showPanel("Shaders");
        forSeeds(30, [&](Dice& dice) {
            std::string blob = dxcBlob(dice.oneIn(2) ? "library" : "scene");
            // The tables and signatures come before the bitcode.
            for (int count = 0; count < 4; ++count) {
                char& byte = blob[digestSpan.end + dice.below(880)];
                byte = static_cast<char>(static_cast<uint8_t>(byte) ^ (1 + dice.below(255)));
            }
            studio.open("bad.cso", blob);
            QVERIFY(rowsOf(studio, "blob contents").startsWith("Damage"));
            if (studio.window.tabs().currentWidget()->findChild<QWidget*>("bindings")->isVisible())
                clickCell(studio, "bindings", 0);
            showPage(studio, "Bytes");
            QVERIFY(studio.find<ui::HexView>("blob bytes")->currentField());
            studio.press(Qt::CTRL | Qt::Key_W);
        });
    }

    void aBlobsViewsBecomeTabsInASmallWindow() {
        Studio studio;
        studio.open("scene.cso", dxcBlob("scene"));
        const auto* bytes = studio.find<ui::HexView>("blob bytes");
        studio.window.resize(960, 500);
        QTRY_VERIFY(!bytes->isVisible());
        showPage(studio, "Contents");
        clickCell(studio, "blob contents", 0);
        studio.press(Qt::Key_Return);
        QVERIFY(bytes->isVisible() && bytes->hasFocus());
        studio.window.resize(1366, 740);
        QTRY_VERIFY(!studio.window.findChild<QWidget*>("blob pages")->isVisible());
        QVERIFY(bytes->isVisible() && bytes->hasFocus());
    }

    void aContainerOfAPackIsOpenedSavedPatchedAndAttached() {
        Studio studio;
        const std::string pack = "index..." + dxcBlob("scene") + dxcBlob("two-textures");
        const QString path = qt(studio.folder.write("pack.bin", pack));
        studio.window.files().open(path + "(0x8)");
        studio.settle();
        QCOMPARE(studio.document().title(), "pack-0x8.rootsig");
        studio.willAnswer(qt(studio.folder.path("one.cso")));
        chooseFromBlobMenu(studio, "Save");
        QVERIFY(studio.folder.read("one.cso") == dxcBlob("scene"));

        studio.putCursorAfter("num32BitConstants = 4");
        studio.type("0");
        studio.willAnswer(qt(studio.folder.path("patched.bin")));
        chooseFromBlobMenu(studio, "Embed");
        QCOMPARE(dwordCost(studio.folder.analyse("patched.bin").signatures.at(0).model()), 43);
        QVERIFY(studio.folder.read("patched.bin").ends_with(dxcBlob("two-textures")));
        studio.append(", UAV(u0)");
        studio.willAnswer("OK");
        chooseFromBlobMenu(studio, "Embed");
        VERIFY_CONTAINS(studio.asked, "would grow by 24 bytes");

        studio.open("a.rootsig", "CBV(b0)");
        attach(studio, "pack.bin", pack);
        QCOMPARE(studio.document().fit()->shaders.size(), 2);
        VERIFY_CONTAINS(problems(studio), "pack.bin(0x8)");
    }

    void copiedBytesPasteBack() {
        Studio studio;
        studio.open("a.rootsig", "UAV(u7)");
        studio.showPanel("Output");
        studio.click(studio.find<QWidget>("copy output"));
        const QString copied = QApplication::clipboard()->text();
        studio.putCursorAfter("u7)");
        studio.press(QKeySequence::Paste);
        QVERIFY(studio.document().origin());
        QCOMPARE(studio.text(), "UAV(u7)\n");
        QCOMPARE(studio.window.workspace().documents().front()->buffer().text(), "UAV(u7)");

        studio.open("a.hlsl", "// ");
        studio.putCursorAfter("// ");
        studio.press(QKeySequence::Paste);
        QCOMPARE(studio.text(), "// " + copied);

        QApplication::clipboard()->setText(QByteArray::fromStdString(dxcBlob("scene")).toBase64());
        studio.press(Qt::CTRL | Qt::SHIFT | Qt::Key_V);
        VERIFY_CONTAINS(studio.find<QLabel>("blob headline")->text(), "Pixel 6.0");
        QApplication::clipboard()->setText(copied + " zz");
        studio.willAnswer("OK");
        studio.press(QKeySequence::Paste);
        VERIFY_CONTAINS(studio.asked, "line 1 has 'zz'");
    }

    void listsTheSignaturesThatFitAShaderWithNone() {
        Studio studio;
        studio.folder.write("beside.hlsli", "#define No \"CBV(b0)\"\n#define Yes \"CBV(b1)\"\n");
        studio.open("elsewhere/open.rootsig", "DescriptorTable(CBV(b1))");
        studio.open("six.cso", dxcBlob("reads-six-constants"));
        finishJobs(studio);
        QCOMPARE(rowsOf(studio, "fitting signatures"),
                 "open.rootsig 1 DWORD DescriptorTable(CBV(b1))\nbeside.hlsli (Yes) 2 DWORDs CBV(b1)");
        clickCell(studio, "fitting signatures", 1);
        studio.press(Qt::Key_Return);
        QCOMPARE(studio.document().signature()->name(), "Yes");
    }

    void generatesForAShaderWithNoSignature() {
        Studio studio;
        studio.open("compute.cso", dxcBlob("compute-2"));
        QVERIFY(!studio.document().snapshot()->problems.hasErrors());
        studio.clickButton("Generate One");
        QCOMPARE(studio.document().title(), "generated.rootsig");
        QCOMPARE(studio.document().fit()->rows.size(), 7);
        QVERIFY(!studio.document().snapshot()->problems.hasErrors());
        VERIFY_CONTAINS(rowsOf(studio, "reasons"), "bounds checks");
        clickCell(studio, "reasons", 1);
        QCOMPARE(studio.document().selection(), ElementPath{1});

        studio.willAnswer(qt(studio.folder.write("a.spv", std::string("\x03\x02\x23\x07\0\0\1\0", 8))));
        studio.willAnswer("OK");
        studio.trigger("Generate from Shader Files");
        VERIFY_CONTAINS(studio.asked, "SPIR-V");
    }

    void checksAsTheUserTypesAndOffersFixes() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0), DescriptorTable(SRV(t3))");
        attach(studio, "vs.cso", FxcShader(Stage::Vertex).constants("Camera", 0, 64).blob());
        const QAbstractItemModelTester tester(studio.find<QTableView>("matrix")->model());
        attach(studio, "ps.cso", FxcShader().texture("<b>shadow", 3, 1).blob());
        QCOMPARE(matrix(studio), "<b>shadow t3, space1 – not bound\nCamera b0 #0 root CBV –");
        VERIFY_CONTAINS(problems(studio), "'<b>shadow' (t3, space1) is not bound");
        QVERIFY(studio.window.workspace().signature()->diagnostics.hasErrors());
        clickCell(studio, "matrix", 0, 2);
        QCOMPARE(studio.document().selection(), (ElementPath{1, 0}));
        VERIFY_CONTAINS(studio.find<QLabel>("feed note")->text(), "binds t3 in space0");

        studio.willAnswer(qt(studio.folder.path("a.bin")));
        studio.press(Qt::CTRL | Qt::Key_E);
        QVERIFY(studio.folder.read("a.bin").starts_with("DXBC"));

        studio.putCursorAfter("SRV(t3");
        studio.press(Qt::CTRL | Qt::Key_Period);
        studio.press(Qt::Key_Return);
        VERIFY_CONTAINS(matrix(studio), "t3, space1 – #2 table");
        studio.putCursorAfter("CBV(b0");
        studio.type("1");
        VERIFY_CONTAINS(matrix(studio), "Camera b0 not bound");
    }

    void matrixNamesFilesAndSlotsWithErrorsFirst() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0), DescriptorTable(UAV(u0), SRV(t2, numDescriptors = unbounded, offset = 4))");
        attach(studio, "vs.cso", FxcShader(Stage::Vertex).constants("Camera", 0, 64).blob());
        attach(studio, "a.cso", FxcShader().texture("maps", 3, 0, 2).texture("rest", 9, 0, unbounded).blob());
        attach(studio, "b.cso", FxcShader().constants("Camera", 0, 64).comparisonSampler("shadow", 0).blob());
        auto* view = studio.find<QTableView>("matrix");
        const QAbstractItemModelTester tester(view->model());
        QCOMPARE(matrix(studio), "shadow s0 – not bound b.cso\n"
                                 "maps t3-t4 – #1 table, slots 5-6 a.cso\n"
                                 "rest t9 and up – #1 table, slots 11 and up a.cso\n"
                                 "Camera b0 #0 root CBV #0 root CBV vs.cso and b.cso");
        QCOMPARE(view->model()->headerData(1, Qt::Horizontal), "Vertex: vs.cso");
        QCOMPARE(view->model()->headerData(2, Qt::Horizontal), "Pixel: 2 shaders");
        clickCell(studio, "matrix", 0, 2);
        VERIFY_CONTAINS(studio.find<QLabel>("feed note")->text(), "Used by b.cso");

        view->setFixedWidth(250);
        QTRY_VERIFY(view->horizontalScrollBar()->maximum() > 0);
        clickCell(studio, "matrix", 3, 3);
        QVERIFY(view->horizontalScrollBar()->value() > 0);
        QHeaderView* names = view->verticalHeader();
        QTest::mouseClick(names->viewport(), Qt::LeftButton, {}, {5, names->sectionViewportPosition(1) + 5});
        QCOMPARE(studio.document().selection(), (ElementPath{1, 1}));
    }

    void attachesOneEntryPoint() {
        Studio studio;
        const auto source = [](const std::string& first) {
            return "Buffer<float> a : register(" + first +
                   "), b : register(t7);\n"
                   "float First() : SV_Target { return a[0]; }\nfloat Second() : SV_Target { return b[0]; }\n";
        };
        studio.open("a.rootsig", "DescriptorTable(SRV(t0, numDescriptors = 2))");
        studio.willAnswer(qt(studio.folder.write("two.hlsl", source("t0"))));
        studio.answerAnything = [&](QWidget& dialog) {
            studio.asked = studio.rowsOf(*dialog.findChild<QComboBox*>()->model());
            QTest::keyClick(&dialog, Qt::Key_Return);
        };
        studio.trigger("Attach an Entry Point");
        QCOMPARE(studio.asked, "First\nSecond");
        QTRY_COMPARE(matrix(studio), "a t0 #0 table, slot 0");
        QCOMPARE(attached(studio), "two.hlsl(First) pixel (HLSL)");
        studio.folder.write("two.hlsl", source(" t1"));
        QTRY_COMPARE(matrix(studio), "a t1 #0 table, slot 1");
        studio.press(Qt::CTRL | Qt::Key_W);
        studio.window.files().open(qt(studio.folder.path("a.rootsig")));
        finishJobs(studio);
        QCOMPARE(matrix(studio), "a t1 #0 table, slot 1");
        studio.clickButton("Files (1)");
        clickCell(studio, "attached shaders", 0);
        studio.press(Qt::Key_Return);
        QCOMPARE(studio.document().title(), "two.hlsl");
    }

    void followsRebuildsAndRemembers() {
        Studio studio;
        studio.open("a.rootsig", "DescriptorTable(SRV(t0))");
        attach(studio, "out/ps.cso", FxcShader().texture("first", 0).blob());
        studio.folder.write("out/ps.cso", FxcShader().texture("second", 1).blob());
        QTRY_COMPARE(matrix(studio), "second t1 not bound");
        QDir(qt(studio.folder.path("out"))).removeRecursively();
        QTRY_VERIFY(attached(studio).startsWith("ps.cso missing"));
        studio.folder.write("out/ps.cso", FxcShader().texture("third", 0).blob());
        QTRY_COMPARE(matrix(studio), "third t0 #0 table, slot 0");

        const auto reopen = [&] {
            studio.press(Qt::CTRL | Qt::Key_W);
            studio.window.files().open(qt(studio.folder.path("a.rootsig")));
            finishJobs(studio);
        };
        reopen();
        QCOMPARE(matrix(studio), "third t0 #0 table, slot 0");
        studio.clickButton("Files (1)");
        clickCell(studio, "attached shaders", 0);
        studio.press(Qt::Key_Delete);
        QCOMPARE(matrix(studio), "");
        QVERIFY(studio.document().variables().empty());
        reopen();
        QVERIFY(studio.document().attachments().empty());
    }

    void attachesADroppedFolderToOneSignatureOfSeveral() {
        Studio studio;
        studio.open("a.hlsli", "#define First \"CBV(b5)\"\n#define Second \"DescriptorTable(SRV(t0))\"\n");
        studio.putCursorAfter("SRV(t0");
        studio.showPanel("Shaders");
        studio.folder.write("out/a.cso", FxcShader().texture("albedo", 0).blob());
        QMimeData content;
        content.setUrls({QUrl::fromLocalFile(qt(studio.folder.path("out")))});
        QDragEnterEvent enter(QPoint(50, 50), Qt::CopyAction, &content, Qt::LeftButton, {});
        QDropEvent drop({50, 50}, Qt::CopyAction, &content, Qt::LeftButton, {});
        QApplication::sendEvent(studio.find<ui::ShadersPanel>(), &enter);
        QApplication::sendEvent(studio.find<ui::ShadersPanel>(), &drop);
        QTRY_COMPARE(matrix(studio), "albedo t0 #0 table, slot 0");
        studio.folder.write("out/b.cso", FxcShader(Stage::Vertex).texture("albedo", 0).blob());
        QTRY_COMPARE(attached(studio), "out 2 shaders");
        studio.putCursorAfter("CBV(b5");
        QCOMPARE(attached(studio), "out for Second");
        QCOMPARE(problems(studio), "");
    }

    void stripsAndEmbeds() {
        Studio studio;
        const std::string blob = dxcBlob("scene");
        studio.open("scene.cso", blob);
        const auto patch = [&](const QString& action, const std::string& input, const QStringList& answers) {
            studio.willAnswer(qt(studio.folder.path(input)));
            for (const QString& answer : answers)
                studio.willAnswer(answer.endsWith(".cso") ? qt(studio.folder.path(answer.toStdString())) : answer);
            studio.trigger(action);
        };
        patch("Strip Signature from a Shader", "scene.cso", {"scene.cso", "Cancel"});
        QCOMPARE(studio.folder.read("scene.cso"), blob);
        patch("Strip Signature from a Shader", "scene.cso", {"bare.cso"});
        QVERIFY(studio.folder.analyse("bare.cso").signatures.empty());
        patch("Embed Signature in a Shader", "bare.cso", {"bare.cso", "Rewrite"});
        QCOMPARE(studio.folder.read("bare.cso"), blob);

        studio.putCursorAfter("CBV(b0");
        studio.type("7");
        patch("Embed Signature in a Shader", "bare.cso", {"OK"});
        VERIFY_CONTAINS(studio.asked, "does not fit: 'Camera'");
        studio.folder.write("scene.cso", dxcBlob("pixel-1"));
        QTRY_VERIFY(studio.notices().contains("has changed on disk"));
    }
};

QTEST_MAIN(ShadersTest)
#include "shaders_test.moc"
