#include "app/studio/file_location.h"
#include "app/studio/single_window.h"
#include "tests/window/support/studio.h"
#include "widgets/document/document_files.h"

#include <QtWidgets>

#include <future>

using namespace rootsig;
using namespace rootsig::test;

class LaunchTest : public QObject {
    Q_OBJECT

    static QString dataPath(const QString& name) {
        return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + '/' + name;
    }

    static QByteArray storedTabs() {
        QFile file(dataPath("tabs.json"));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    /// The one in front is in brackets.
    static QString tabsOf(Studio& studio) {
        QStringList titles;
        const ui::EditorTabs& tabs = studio.window.tabs();
        for (int index = 0; index < tabs.count(); ++index)
            titles << (index == tabs.currentIndex() ? '[' + tabs.tabText(index) + ']' : tabs.tabText(index));
        return titles.join(' ');
    }

    /// On another thread, since it waits for the answer that this one gives.
    static bool startAgain(const Folder& data, const QStringList& arguments) {
        std::future<bool> taken =
            std::async(std::launch::async, [&] { return ui::SingleWindow(qt(data.path())).handOver(arguments); });
        while (taken.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready)
            QApplication::processEvents();
        return taken.get();
    }

    QTemporaryDir sockets_;

private slots:
    void initTestCase() { qputenv("XDG_RUNTIME_DIR", sockets_.path().toUtf8()); }

    void tabsComeBackInTheirOrderWithCursorAndSignature() {
        const Folder folder;
        const QString first = qt(folder.write("a.rootsig", "CBV(b0),\r\n/* 🎥 */ SRV(t0)"));
        const QString second = qt(folder.write("b.hlsl", "#define A \"CBV(b0)\"\n#define B \"UAV(u0)\"\nint x;\n"));
        {
            Studio studio;
            studio.window.start({first, second, ROOTSIG_SOURCE_DIR "/tests/data/shaders/scene.cso"});
            studio.window.tabs().tabBar()->moveTab(0, 1);
            studio.window.files().open(second);
            studio.putCursorAfter("UAV");
            studio.putCursorAfter("int");
            studio.press(QKeySequence::New);
            studio.window.files().open(first);
            studio.putCursorAfter("SR");
            QVERIFY(studio.window.close());
        }
        Studio later(true);
        later.window.start({});
        later.settle();
        QCOMPARE(tabsOf(later), "b.hlsl [a.rootsig] scene.cso");
        later.type("!");
        VERIFY_CONTAINS(later.text(), "SR!V");
        later.window.files().open(second);
        QCOMPARE(later.document().signature()->name(), "B");
        QCOMPARE(later.editor().lineAndColumn(), std::pair(3, 4));
    }

    void afterAKillEachFileHasOneTabWithItsEdits() {
        const Folder folder;
        {
            Studio killed;
            killed.window.start({qt(folder.write("a.rootsig", "CBV(b0)")), qt(folder.write("b.rootsig", "CBV(b1)")),
                                 qt(folder.write("gone.rootsig", "CBV(b2)"))});
            killed.window.files().open(qt(folder.path("a.rootsig")));
            killed.append(", SRV(t0)");
            killed.window.files().open(ROOTSIG_SOURCE_DIR "/tests/data/shaders/scene.cso");
            killed.append("// mine");
            QTRY_COMPARE(QDir(dataPath("recovery")).entryList({"*.json"}).size(), 2);
            QTest::qWait(700);
        }
        QVERIFY(QFile::remove(qt(folder.path("gone.rootsig"))));
        Studio later(true);
        later.willAnswer("Restore");
        later.window.start({qt(folder.path("a.rootsig"))});
        QCOMPARE(tabsOf(later), "[a.rootsig*] b.rootsig scene.rootsig*");
        QCOMPARE(later.text(), "CBV(b0), SRV(t0)");
        VERIFY_CONTAINS(later.window.statusBar()->currentMessage(), "gone.rootsig");
    }

    void theOpenFolderComesBack() {
        const Folder folder;
        folder.write("a.rootsig", "CBV(b0)");
        {
            Studio studio;
            studio.window.start({qt(folder.path())});
            QVERIFY(studio.window.close());
        }
        Studio later(true);
        const QSignalSpy opened(&later.window.files(), &ui::FileCommands::folderOpened);
        later.window.start({});
        QCOMPARE(opened.size(), 1);
        QCOMPARE(QDir(opened.front().front().toString()), QDir(qt(folder.path())));
    }

    void aSecondWindowLeavesTheTabsToTheFirst() {
        Studio studio;
        studio.window.start({qt(studio.folder.write("a.rootsig", "CBV(b0)"))});
        QTRY_VERIFY(storedTabs().contains("a.rootsig"));
        Studio beside(true);
        beside.window.start({qt(studio.folder.write("b.rootsig", "CBV(b0)"))});
        QCOMPARE(tabsOf(beside), "[b.rootsig]");
        QVERIFY(beside.window.close());
        QVERIFY(storedTabs().contains("a.rootsig") && !storedTabs().contains("b.rootsig"));
    }

    void readsVersionOneAndLeavesALaterOneAlone_data() {
        QTest::addColumn<QString>("stored");
        QTest::addColumn<bool>("isRead");
        const QString tabs = R"("tabs": [{"path": "PATH", "line": 99, "column": -4, "current": true}], "folder": ""})";
        QTest::newRow("1") << R"({"version": 1, )" + tabs << true;
        QTest::newRow("2") << R"({"version": 2, )" + tabs << false;
        QTest::newRow("cut short") << R"({"version": 1, "tabs": [)" << false;
        QTest::newRow("odd") << R"({"version": 1, "tabs": [3, {"path": []}], "folder": 7})" << false;
    }

    void readsVersionOneAndLeavesALaterOneAlone() {
        QFETCH(QString, stored);
        QFETCH(bool, isRead);
        Studio studio;
        stored.replace("PATH", qt(studio.folder.write("a.rootsig", "CBV(b0)")));
        QDir().mkpath(dataPath({}));
        QVERIFY(ui::saveBytes(dataPath("tabs.json"), stored.toStdString()));
        studio.window.start({});
        QCOMPARE(tabsOf(studio).contains("[a.rootsig]"), isRead);
        QVERIFY(studio.window.close());
        QCOMPARE(storedTabs() == stored.toUtf8(), stored.contains(R"("version": 2)"));
    }

    void aLineAndAColumnMayFollowThePath() {
        using ui::FileLocation;
        QCOMPARE(ui::locationNamedBy("a.hlsl"), (FileLocation{"a.hlsl"}));
        QCOMPARE(ui::locationNamedBy("a.hlsl:12"), (FileLocation{"a.hlsl", 12}));
        QCOMPARE(ui::locationNamedBy("a.hlsl:12:5:"), (FileLocation{"a.hlsl", 12, 5}));
        QCOMPARE(ui::locationNamedBy(R"(C:\2\a.hlsl)"), (FileLocation{R"(C:\2\a.hlsl)"}));
        QCOMPARE(ui::locationNamedBy(R"(C:\2\a.hlsl:12:5)"), (FileLocation{R"(C:\2\a.hlsl)", 12, 5}));
        QCOMPARE(ui::locationNamedBy("d:/a.hlsl:7"), (FileLocation{"d:/a.hlsl", 7}));
        const Folder folder;
        const QString odd = qt(folder.write("take:2", ""));
        QCOMPARE(ui::locationNamedBy(odd), (FileLocation{odd}));
        QCOMPARE(ui::locationNamedBy(odd + ":3"), (FileLocation{odd, 3}));
    }

    void aLaterStartGoesToTheRunningWindow() {
        Studio studio;
        const Folder data;
        ui::SingleWindow first(qt(data.path()));
        QVERIFY(!first.handOver({}));
        connect(&first, &ui::SingleWindow::received, &studio.window.files(), &ui::FileCommands::openArguments);
        studio.open("é.rootsig", "CBV(b0),\nSRV(t0), UAV(u0)");
        studio.open("b.rootsig", "");

        QVERIFY(startAgain(data, {QDir::current().relativeFilePath(qt(studio.folder.path("é.rootsig"))) + ":2:11"}));
        QTRY_COMPARE(tabsOf(studio), "[é.rootsig] b.rootsig");
        QCOMPARE(studio.editor().lineAndColumn(), std::pair(2, 11));
        QCOMPARE(studio.document().selection(), ElementPath{2});
        QVERIFY(!startAgain(Folder(), {}));
    }

    void filesWaitUntilADialogIsAnswered() {
        const Folder data;
        ui::SingleWindow first(qt(data.path()));
        QVERIFY(!first.handOver({}));
        const QSignalSpy received(&first, &ui::SingleWindow::received);
        QDialog dialog;
        dialog.open();
        QVERIFY(startAgain(data, {"/a"}));
        QTest::qWait(120);
        QCOMPARE(received.size(), 0);
        dialog.accept();
        QTRY_COMPARE(received.size(), 1);
    }

    void theNextStartIsFirstOnceTheWindowHasGone() {
        const Folder data;
        QVERIFY(!ui::SingleWindow(qt(data.path())).handOver({}));
        ui::SingleWindow next(qt(data.path()));
        QVERIFY(!next.handOver({}));
        QVERIFY(startAgain(data, {}));
    }
};

QTEST_MAIN(LaunchTest)
#include "launch_test.moc"
