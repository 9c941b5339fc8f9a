#include "core/binary/rts0.h"
#include "tests/support/generators.h"
#include "tests/window/support/studio.h"
#include "widgets/document/document_files.h"
#include "widgets/panels/hex_view.h"

#include <QtWidgets>

using namespace rootsig;
using namespace rootsig::test;

class FilesTest : public QObject {
    Q_OBJECT

    static QStringList recoveryFiles() {
        return QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery")
            .entryList({"*.json"});
    }

    static std::string randomFile(Dice& dice) {
        const char* const breaks[]{"\n", "\r\n", "\r"};
        const char* const comments[]{
            "plain", "caf\xe9", "\x83J\x83\x81\x95\\", "\u00a0\u2028\u2029\ufdd0\ufeff", "🎥", "\xed\xa0\x80",
            "\t",    "\xf0\x9f"};
        const bool utf16 = dice.oneIn(3);
        std::string text;
        for (int line = 0; line < 6; ++line)
            text += std::string("CBV(b") + std::to_string(line) + "), /* " +
                    (utf16 ? comments[3 + dice.below(2)] : dice.pick(comments)) + " */" +
                    (line < 5 || dice.oneIn(2) ? dice.pick(breaks) : "");
        return *encodeText(text, static_cast<Encoding>(dice.below(2) + (utf16 ? 2 : 0)));
    }

private slots:
    void startsOnAnExample() {
        Studio studio;
        studio.window.start({});
        QCOMPARE(studio.window.workspace().documents().size(), 1);
        studio.window.workspace().activate(studio.window.workspace().documents().front());
        studio.settle();
        QCOMPARE(studio.find<QLabel>("problem count")->text(), "No problems");
        QVERIFY(studio.tree().model()->rowCount() > 3);
    }

    void savingChangesOnlyWhatWasEdited() {
        Studio studio;
        int number = 0;
        forSeeds(40, [&](Dice& dice) {
            const std::string name = std::to_string(++number) + ".rootsig";
            const std::string bytes = randomFile(dice);
            studio.open(name, bytes);
            studio.press(QKeySequence::Save);
            QCOMPARE(studio.folder.read(name), bytes);
            studio.clickRow({4});
            studio.find<QWidget>("register")->setFocus();
            studio.press(Qt::Key_PageUp);
            studio.press(QKeySequence::Save);
            DecodedText expected = *decodeText(bytes);
            expected.text.replace(expected.text.find("b4"), 2, "b14");
            QCOMPARE(studio.folder.read(name), *encodeText(expected.text, expected.encoding));
            studio.press(Qt::CTRL | Qt::Key_W);
        });
    }

    void reloadingGivesExactlyTheNewBytes() {
        forSeeds(200, [](Dice& dice) {
            const auto lines = [&] {
                std::string text;
                for (size_t count = dice.below(9); count > 0; --count)
                    text += dice.pick(std::array{"a", "é", "\r", "\n", "\r\n"});
                return text;
            };
            const std::string before = lines(), after = lines();
            ui::Document document("a.rootsig", before);
            document.buffer().replaceAll(after);
            QCOMPARE(document.buffer().exactText(), after);
            document.buffer().undo();
            QCOMPARE(document.buffer().exactText(), before);
        });
    }

    void savingKeepsLinksAndPermissions() {
        Studio studio;
        const QString real = qt(studio.folder.write("real.rootsig", "CBV(b0)"));
        const QString link = qt(studio.folder.path("link.rootsig"));
        QVERIFY(QFile::link(real, link) &&
                QFile::setPermissions(real, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeGroup));
        const QFile::Permissions permissions = QFile::permissions(real);
        studio.window.files().open(link);
        studio.append(",");
        studio.press(QKeySequence::Save);
        QVERIFY(QFileInfo(link).isSymLink());
        QCOMPARE(studio.folder.read("real.rootsig"), "CBV(b0),");
        QCOMPARE(QFile::permissions(real), permissions);
    }

    void closingAsksAboutUnsavedWork() {
        Studio studio;
        studio.trigger("Compute");
        studio.append("//x");
        studio.willAnswer("Cancel");
        QVERIFY(!studio.window.close());
        studio.willAnswer("Save");
        studio.willAnswer(qt(studio.folder.path("mine")));
        QVERIFY(studio.window.close());
        QVERIFY(studio.folder.read("mine.rootsig").ends_with("//x"));
        QCOMPARE(QSettings().value("recentFiles").toStringList(), QStringList{qt(studio.folder.path("mine.rootsig"))});
    }

    void exportsWhatTheOutputPanelShows() {
        Studio studio;
        studio.open("a.rootsig", "StaticSampler(s0), CBV(b7)");
        const std::string container = writeSignatureContainer(modelOf("StaticSampler(s0), CBV(b7)"));
        studio.willAnswer(qt(studio.folder.path("a.bin")));
        studio.press(Qt::CTRL | Qt::Key_E);
        QCOMPARE(studio.folder.read("a.bin"), container);

        studio.showPanel("Output");
        studio.click(studio.find<QWidget>("copy output"));
        QCOMPARE(QByteArray::fromHex(QApplication::clipboard()->text().toLatin1()).toStdString(), container);
        auto* bytes = studio.find<ui::HexView>();
        bytes->showOffset(80);
        QTest::mouseClick(bytes->viewport(), Qt::LeftButton, {}, bytes->rectOf(80).center());
        QCOMPARE(bytes->currentField()->value, "7");
        QCOMPARE(studio.document().selection(), ElementPath{1});
        studio.choose("output form", "LLVM");
        VERIFY_CONTAINS(studio.find<QPlainTextEdit>("output")->toPlainText(), "!\"RootCBV\", i32 0, i32 7");

        studio.append(")");
        studio.willAnswer("OK");
        studio.press(Qt::CTRL | Qt::Key_E);
        VERIFY_CONTAINS(studio.asked, "closes nothing");
    }

    void blobOpensAsTextAndIsNeverOverwritten() {
        Studio studio;
        const std::string blob = writeSignatureContainer(modelOf("// rootsig: version=1.0\nCBV(b1)"));
        studio.open("a.bin", blob);
        QCOMPARE(studio.text(), "// rootsig: version=1.0\nCBV(b1)\n");
        studio.append(",");
        studio.willAnswer(qt(studio.folder.path("a.bin")));
        studio.willAnswer("OK");
        studio.press(QKeySequence::Save);
        VERIFY_CONTAINS(studio.asked, "compiled file");
        QCOMPARE(studio.folder.read("a.bin"), blob);

        studio.open("cut.bin", blob.substr(0, blob.size() - 2));
        VERIFY_CONTAINS(studio.notices(), "has errors");
        studio.willAnswer("OK");
        studio.open("a.spv", std::string("\x03\x02\x23\x07\0\0\1\0", 8));
        VERIFY_CONTAINS(studio.asked, "SPIR-V");
    }

    void opensDroppedFilesOnce() {
        Studio studio;
        QMimeData content;
        content.setUrls({QUrl::fromLocalFile(qt(studio.folder.write("a&b.rootsig", "CBV(b0)")))});
        for (int time = 0; time < 2; ++time) {
            QDragEnterEvent enter(QPoint(600, 300), Qt::CopyAction, &content, Qt::LeftButton, {});
            QDropEvent drop({600, 300}, Qt::CopyAction, &content, Qt::LeftButton, {});
            QApplication::sendEvent(&studio.window, &enter);
            QApplication::sendEvent(&studio.window, &drop);
            studio.settle();
        }
        QCOMPARE(studio.window.tabs().count(), 1);
        QCOMPARE(studio.window.tabs().tabText(0), "a&&b.rootsig");
    }

    void keysTurnThroughTheTabs() {
        Studio studio;
        for (const char* name : {"a.rootsig", "b.rootsig", "c.rootsig"})
            studio.open(name, "");
        // As a keyboard sends Ctrl+Shift+Tab.
        studio.press(Qt::CTRL | Qt::SHIFT | Qt::Key_Backtab);
        QCOMPARE(studio.document().title(), "b.rootsig");
        studio.press(Qt::CTRL | Qt::Key_Tab);
        QCOMPARE(studio.document().title(), "c.rootsig");
    }

    void remembersOpenedFiles() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0)");
        QTRY_COMPARE(QSettings().value("recentFiles").toStringList(), QStringList{studio.document().path()});
    }

    void remembersAFileOpenedJustBeforeQuitting() {
        QString path;
        {
            Studio studio;
            studio.folder.write("a.rootsig", "CBV(b0)");
            path = qt(studio.folder.path("a.rootsig"));
            studio.window.files().open(path);
        }
        QCOMPARE(QSettings().value("recentFiles").toStringList(), QStringList{path});
    }

    void remembersLayoutAndTheme() {
        {
            Studio studio;
            studio.showPanel("Project");
            studio.trigger("Dark");
            QVERIFY(studio.window.close());
        }
        QApplication::setPalette({});
        ui::setUpApplication();
        const Studio later(true);
        QVERIFY(later.window.findChild<QDockWidget*>("folder dock")->isVisible());
        QVERIFY(later.window.palette().color(QPalette::Base).lightness() < 64);
    }

    void followsOtherEditors() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0)");
        studio.folder.write("a.rootsig", "CBV(b1)");
        QTRY_COMPARE(studio.rows(), "0 CBV b1 all 2");
        QVERIFY(!studio.document().isModified());

        studio.append(",");
        studio.folder.write("a.rootsig", "CBV(b2)");
        QTRY_VERIFY(studio.notices().contains("Another program"));
        studio.willAnswer("Cancel");
        studio.press(QKeySequence::Save);
        QCOMPARE(studio.folder.read("a.rootsig"), "CBV(b2)");
        studio.clickButton("Reload");
        QCOMPARE(studio.text(), "CBV(b2)");
        studio.press(QKeySequence::Undo);
        QCOMPARE(studio.text(), "CBV(b1),");

        studio.press(QKeySequence::Save);
        QFile::remove(studio.document().path());
        QTRY_VERIFY(studio.notices().contains("no longer on disk"));
        QVERIFY(studio.document().isModified());
    }

    void unsavedWorkSurvivesAKill() {
        const Folder folder;
        const std::string path = folder.write("a.rootsig", "// \xe9\r\nCBV(b0)");
        {
            Studio killed;
            killed.window.files().open(qt(path));
            killed.append(", SRV(t0)");
            killed.press(QKeySequence::New);
            killed.type("UAV(u0)");
            QTRY_COMPARE(recoveryFiles().size(), 2);
            QTest::qWait(600);
            // The recovery files of a run that is still going are its own.
            Studio beside(true);
            beside.window.start({qt(path)});
            QCOMPARE(beside.asked, "");
        }
        Studio later(true);
        later.willAnswer("Restore");
        later.window.start({});
        QCOMPARE(later.window.workspace().documents().size(), 2);
        later.window.files().open(qt(path));
        later.settle();
        later.press(QKeySequence::Save);
        QCOMPARE(folder.read("a.rootsig"), "// \xe9\r\nCBV(b0), SRV(t0)");
        later.willAnswer("Discard");
        QVERIFY(later.window.close());
        QCOMPARE(recoveryFiles(), QStringList());
    }

    void restoresARecoveryFileOfAnEarlierRelease() {
        Studio studio;
        const QString folder = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery/";
        QDir().mkpath(folder);
        QVERIFY(ui::saveBytes(folder + "old.0.json", repositoryFile("tests/data/stored-by-0.2.1/recovery.json")));
        studio.willAnswer("Restore");
        studio.window.start({});
        QCOMPARE(studio.document().title(), "untitled");
        QCOMPARE(studio.text(), "CBV(b0), // unsaved");
    }

    void readsVersionOneRecoveryFiles() {
        Studio studio;
        const QString folder = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery/";
        QDir().mkpath(folder);
        QVERIFY(ui::saveBytes(
            folder + "old.0.json",
            R"({"version": 1, "title": "gone.rootsig", "path": "/no/such/gone.rootsig", "diskHash": "", "text": "Q0JWKGIwKQ=="})"));
        QVERIFY(ui::saveBytes(folder + "new.0.json", R"({"version": 2})"));
        studio.willAnswer("Restore");
        studio.window.start({});
        QCOMPARE(studio.text(), "CBV(b0)");
        QVERIFY(recoveryFiles().contains("new.0.json") && !recoveryFiles().contains("old.0.json"));
    }
};

QTEST_MAIN(FilesTest)
#include "files_test.moc"
