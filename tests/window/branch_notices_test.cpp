#include "core/formats/hlsl/signature_string.h"
#include "tests/window/support/studio.h"

#include <QtWidgets>

#include <unistd.h>

using namespace rootsig;
using namespace rootsig::test;

/// Signatures in the #if branches that the window does not show.
class BranchNoticesTest : public QObject {
    Q_OBJECT

    static constexpr const char* counterparts =
        "#define SHARED \"UAV(u0), \"\n#ifdef XBOX\n#define RS SHARED \"CBV(b1)\"\n"
        "#else\n#define RS SHARED \"CBV(b2)\"\n#endif\n#define LONE \"SRV(t0)\"\n";

    static QString behind(const std::string& before, const std::string& after, Environment environment = {}) {
        Options options;
        options.environment = std::move(environment);
        QStringList found;
        for (const Counterpart& counterpart :
             counterpartsLeftBehind(makeSource("a.hlsl", before), analyseAs("a.hlsl", after, options)))
            found << qt(counterpart.name + ' ' + describe(counterpart.selection));
        return found.join("; ");
    }

    static std::string edited(const QString& from, const QString& to) {
        return QString(counterparts).replace(from, to).toStdString();
    }

    static QTreeWidget& scanned(Studio& studio) {
        studio.window.files().open(qt(studio.folder.path()));
        auto* list = studio.find<QTreeWidget>("project");
        if (!QTest::qWaitFor([list] { return list->topLevelItemCount() > 0; }))
            qFatal("the scan listed nothing");
        return *list;
    }

    static QString summaryOf(const QTreeWidget& list) { return list.parentWidget()->findChild<QLabel*>()->text(); }

    static void clickItem(Studio& studio, QTreeWidget& list, const QString& text) {
        const QTreeWidgetItem* item = list.findItems(text, Qt::MatchExactly).value(0);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(item).center());
        studio.settle();
    }

private slots:
    void onlyACounterpartThatTheEditMissedIsBehind() {
        QCOMPARE(behind(counterparts, edited("b2", "b3")), "RS XBOX");
        QCOMPARE(behind(counterparts, edited("b1", "b3"), {{"XBOX"}, {}, {}, {}}), "RS !XBOX");
        QCOMPARE(behind(counterparts, edited("u0", "u1")), "");
        QCOMPARE(behind(counterparts, edited("t0", "t1")), "");
        QCOMPARE(behind(counterparts, edited("b2", " b2 ")), "");
        QCOMPARE(behind(counterparts, edited("CBV(b", "CBV(b1")), "");
        const QString attributes = "#if LEVEL == 2\n[RootSignature(\"CBV(b1)\")]\n#else\n[RootSignature(\"CBV(b2)\")]\n"
                                   "#endif\nvoid Main() {}\n";
        QCOMPARE(behind(attributes.toStdString(), QString(attributes).replace("b2", "b3").toStdString()),
                 "Main LEVEL=2");
    }

    void typingNamesTheCounterpartAndLeadsToIt() {
        Studio studio;
        studio.open("a.hlsl", counterparts);
        studio.putCursorAfter("CBV(b2");
        studio.type("0");
        studio.press(QKeySequence::Save);
        QTRY_VERIFY(studio.notices().contains("RS with XBOX"));
        studio.clickButton("Show It");
        QCOMPARE(studio.rows(), "0 UAV u0 all 2\n1 CBV b1 all 2");
        QCOMPARE(studio.editor().textCursor().blockNumber(), 2);
    }

    void gestureNamesTheCounterpartUntilItIsUndone() {
        Studio studio;
        studio.open("a.hlsl", counterparts);
        studio.choose("signature", "RS");
        studio.clickRow({1});
        studio.choose("visibility", "Pixel");
        QTRY_VERIFY(studio.notices().contains("RS with XBOX"));
        studio.press(QKeySequence::Undo);
        QTRY_COMPARE(studio.notices(), "");
    }

    void dismissedCounterpartIsNotNamedAgain() {
        Studio studio;
        studio.open("a.hlsl", edited("#define LONE",
                                     "#if PS\n#define TWO \"SRV(t1)\"\n#else\n#define TWO \"SRV(t2)\"\n#endif\n//"));
        studio.putCursorAfter("CBV(b2");
        studio.type("0");
        QTRY_VERIFY(studio.notices().contains("RS with XBOX"));
        studio.clickButton("Close");
        studio.type("0");
        studio.putCursorAfter("SRV(t2");
        studio.type("0");
        QTRY_VERIFY(studio.notices().contains("TWO with PS"));
        QVERIFY(!studio.notices().contains("XBOX"));
    }

    void folderOpensEachBranchWithItsDefines() {
        Studio studio;
        studio.folder.write("a.hlsl", counterparts);
        QTreeWidget& list = scanned(studio);
        QCOMPARE(list.topLevelItemCount(), 3);
        clickItem(studio, list, "RS with XBOX");
        VERIFY_CONTAINS(qt(stringOf(*studio.document().signature()).text), "CBV(b1)");
        clickItem(studio, list, "RS");
        VERIFY_CONTAINS(qt(stringOf(*studio.document().signature()).text), "CBV(b2)");
    }

    void folderCountsAndListsWhatCheckReports() {
        Studio studio;
        studio.folder.write("a.hlsl", edited("CBV(b1)", "CBV(b1), CBV(b1)"));
        studio.folder.write("b.hlsl", "#ifdef XBOX\n#define RS \"RootFlags(XBOX_ONLY)\"\n#endif\n");
        studio.folder.write("plain.h", "#include <vector>\n#endif\n");
        studio.folder.write("sub/rootsig-project.json", "{");
        studio.folder.write("sub/plain.hlsl", "float a;\n");
        // What the user has set for one file is no part of the project.
        studio.window.files().open(qt(studio.folder.path("a.hlsl")));
        studio.window.workspace().setEnvironment({{}, {"XBOX"}, {}, {}});
        const QTreeWidget& list = scanned(studio);
        const QString report = runRootsig({"check", "."}, studio.folder).out;
        QCOMPARE(report.count(": error: "), 2);
        QCOMPARE(report.count(": warning: "), 1);
        VERIFY_CONTAINS(summaryOf(list), "2 errors, 1 warning");
        for (const char* problem : {"overlaps", "XBOX_ONLY", "not valid JSON"})
            VERIFY_CONTAINS(studio.rows(&list), problem);
    }

    void folderReportsAnUnreadableSubfolderAndGoesOn() {
        namespace fs = std::filesystem;
        Studio studio;
        studio.folder.write("locked/a.rootsig", "CBV(b0)");
        studio.folder.write("open/b.rootsig", "CBV(b0)");
        fs::permissions(studio.folder.path(), fs::perms::all);
        fs::permissions(studio.folder.path("locked"), fs::perms::none);
        // Root may read any folder.
        constexpr uid_t nobody = 65534;
        const uid_t usual = geteuid();
        const auto restore = qScopeGuard([&] {
            QVERIFY(seteuid(usual) == 0);
            fs::permissions(studio.folder.path("locked"), fs::perms::owner_all);
        });
        QVERIFY(usual != 0 || seteuid(nobody) == 0);
        const QTreeWidget& list = scanned(studio);
        QCOMPARE(studio.rows(&list), "Cannot be read: Permission denied locked\nb b.rootsig");
        VERIFY_CONTAINS(summaryOf(list), "1 unreadable");
    }
};

QTEST_MAIN(BranchNoticesTest)
#include "branch_notices_test.moc"
