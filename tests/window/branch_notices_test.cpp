#include "tests/window/support/studio.h"

#include <QtWidgets>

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
};

QTEST_MAIN(BranchNoticesTest)
#include "branch_notices_test.moc"
