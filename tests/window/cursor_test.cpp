#include "tests/window/support/studio.h"

#include <QtWidgets>

using namespace rootsig;
using namespace rootsig::test;

/// Keys, fixes and marks belong to the place where the user is.
class CursorTest : public QObject {
    Q_OBJECT

    static QStringList menuOnCtrlPeriod(Studio& studio) {
        studio.press(Qt::CTRL | Qt::Key_Period);
        QStringList titles;
        for (const QAction* action : QApplication::activePopupWidget()->actions())
            titles << action->text();
        studio.press(Qt::Key_Escape);
        return titles;
    }

    /// What the list's own menu offers first for a row.
    static QString firstFixOf(Studio& studio, QTreeWidget& list, int row) {
        QString title;
        studio.answerAnything = [&](QWidget& menu) {
            title = menu.actions().front()->text();
            menu.close();
        };
        const QPoint at = list.visualItemRect(list.topLevelItem(row)).center();
        QContextMenuEvent event(QContextMenuEvent::Mouse, at, list.viewport()->mapToGlobal(at));
        QApplication::sendEvent(list.viewport(), &event);
        studio.answerAnything = {};
        studio.settle();
        return title;
    }

    static QStringList markedTexts(Studio& studio) {
        studio.editor().viewport()->repaint();
        QStringList texts;
        for (const QTextEdit::ExtraSelection& selection : studio.editor().extraSelections())
            texts << selection.cursor.selectedText().trimmed();
        return texts;
    }

    static bool isColouredAsComment(const QTextBlock& block, const QTextBlock& comment) {
        return block.layout()->formats().front().format == comment.layout()->formats().front().format;
    }

private slots:
    void keysLeaveAnElementThatTheCursorHasLeft() {
        Studio studio;
        const std::pair<const char*, const char*> files[]{
            {"a.hlsl", "#define RS \"CBV(b0), CBV(b1)\"\n\nvoid Main() {}\n"},
            {"a.rootsig", "CBV(b0),\nCBV(b1)\n\n// The end.\n"}};
        for (const auto& [name, text] : files) {
            studio.open(name, text);
            studio.putCursorAfter("CBV(b0");
            studio.press(Qt::CTRL | Qt::Key_End);
            studio.press(Qt::ALT | Qt::Key_Down);
            studio.press(Qt::CTRL | Qt::Key_D);
            QCOMPARE(studio.text(), text);
            QVERIFY(!studio.document().selection());
        }
    }

    void keysActOnTheElementOfTheCursorsLine() {
        Studio studio;
        studio.open("a.hlsl", "#define RS \\\n  \"CBV(b0), \" \\\n  \"CBV(b1), \" \\\n  \"CBV(b2)\"\n");
        studio.putCursorAfter("CBV(b0");
        studio.press(Qt::Key_Down);
        studio.press(Qt::Key_Home);
        studio.press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(studio.rows(), "0 CBV b0 all 2\n1 CBV b2 all 2\n2 CBV b1 all 2");
    }

    void keysInTheTextLeaveAnElementOfAnInclude() {
        Studio studio;
        studio.folder.write("a.h", "#define RS \"CBV(b0), CBV(b1)\"\n");
        studio.open("a.hlsl", "#include \"a.h\"\n[RootSignature(RS)] void Main() {}\n");
        studio.clickRow({0});
        studio.press(Qt::CTRL | Qt::Key_0);
        studio.press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(studio.rows(), "0 CBV b0 all 2\n1 CBV b1 all 2");
        QVERIFY(!studio.document().selection());
    }

    void firstFixIsTheSelectedProblems() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0),\nCBV(b0, flags = DATA_STATIC | DATA_VOLATILE)SRV(u0),\n"
                                 "StaticSampler(s0, maxAnisotropy = 99, mipLODBias = 99)\n");
        auto* list = studio.find<QTreeWidget>("problems");
        QVERIFY(list->topLevelItemCount() >= 5);
        QSet<QString> distinct;
        for (int row = 0; row < list->topLevelItemCount(); ++row) {
            studio.press(Qt::Key_F8);
            list->scrollToItem(list->currentItem());
            const QString own = firstFixOf(studio, *list, row);
            QCOMPARE(menuOnCtrlPeriod(studio).front(), own);
            distinct << own;
        }
        QVERIFY(distinct.size() >= 4);
        // Picked with the keyboard, without going there.
        list->setFocus();
        studio.press(Qt::Key_Home);
        QCOMPARE(menuOnCtrlPeriod(studio).front(), firstFixOf(studio, *list, 0));
    }

    void firstFixIsForTheProblemUnderTheCursor() {
        Studio studio;
        studio.open("a.rootsig", "StaticSampler(s0, maxAnisotropy = 99, mipLODBias = 99)\n");
        studio.putCursorAfter("mipLODBias = 9");
        studio.press(Qt::CTRL | Qt::Key_Period);
        studio.press(Qt::Key_Return);
        VERIFY_CONTAINS(studio.text(), "maxAnisotropy = 99");
        QVERIFY(!studio.text().contains("mipLODBias = 99"));
    }

    void onlyMarksInSightAreHandedToQt() {
        Studio studio;
        std::string text;
        for (int number = 0; number < 300; ++number)
            text += "#ifdef A\nint a" + std::to_string(number) + ";\n#endif\n";
        studio.open("a.hlsl", text);
        QVERIFY(markedTexts(studio).contains("int a0;") && markedTexts(studio).size() < 50);
        studio.append("");
        QVERIFY(markedTexts(studio).contains("int a299;") && markedTexts(studio).size() < 50);
        // Before the analysis has caught up.
        studio.putCursorAfter("a297;\n#endif");
        QTest::keyClicks(&studio.editor(), "   ");
        QVERIFY(markedTexts(studio).contains("int a299;"));
    }

    void longLineHasItsMarksButColoursOnlyAtTheStart() {
        Studio studio;
        std::string text = "DescriptorTable(";
        for (int number = 0; number < 600; ++number)
            text += "SRV(t" + std::to_string(number) + "), ";
        studio.open("a.rootsig", text + "SRV(t7)) /*\nstill a comment */\n/* another */");
        const QTextBlock line = studio.editor().document()->begin();
        QVERIFY(line.layout()->formats().back().start < ui::Highlighter::colouredColumns);
        QVERIFY(isColouredAsComment(line.next(), line.next().next()));
        QVERIFY(!markedTexts(studio).contains("t7"));
        studio.editor().setFocus();
        studio.press(Qt::Key_End);
        QVERIFY(markedTexts(studio).contains("t7"));
    }

    void commentRecoloursTheTextInOnePass() {
        Studio studio;
        studio.open("a.hlsl", "\n// A comment.\nfloat a;\nfloat b;\nfloat c;");
        const QTextDocument& text = *studio.editor().document();
        studio.putCursorAfter("");
        QTest::keyClicks(&studio.editor(), "/*");
        QVERIFY(isColouredAsComment(text.lastBlock(), text.begin().next()));
        QTest::keyClick(&studio.editor(), Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!isColouredAsComment(text.lastBlock(), text.begin().next()));
    }

    void goesToALine() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0),\n/* 🎥 */ SRV(t0), UAV(u0),\nCBV(b1)");
        const auto goTo = [&](const QString& typed, Qt::Key last = Qt::Key_Return) {
            studio.press(Qt::CTRL | Qt::Key_G);
            studio.type(typed);
            studio.press(last);
            return studio.editor().hasFocus() ? studio.editor().lineAndColumn() : std::pair(0, 0);
        };
        QCOMPARE(goTo("2:18"), std::pair(2, 18));
        QCOMPARE(studio.document().selection(), ElementPath{2});
        QCOMPARE(goTo("1", Qt::Key_Escape), std::pair(2, 18));
        QCOMPARE(goTo("x"), std::pair(2, 18));
        QCOMPARE(goTo("999:999"), std::pair(3, 8));
        QCOMPARE(goTo("0"), std::pair(1, 1));
    }

    void togglesACommentInOneUndoStep() {
        Studio studio;
        const std::string text =
            "#define RS \\\r\n\t\"CBV(b0), \" \\\r\n\t\"SRV(t0), \" /* \xe9 */ \\\n\t\"UAV(u0)\"\r\n";
        studio.open("a.hlsl", text);
        studio.putCursorAfter("CBV");
        studio.press(Qt::SHIFT | Qt::Key_Down);
        studio.press(Qt::CTRL | Qt::Key_Slash);
        QCOMPARE(studio.rows(), "0 UAV u0 all 2");
        studio.press(Qt::CTRL | Qt::Key_Slash);
        QCOMPARE(studio.document().buffer().exactText(), text);
        studio.press(QKeySequence::Undo);
        QCOMPARE(studio.rows(), "0 UAV u0 all 2");
        studio.press(QKeySequence::Undo);
        QVERIFY(!studio.document().isModified());
    }

    void zoomHoldsForAllTabsAndIsRemembered() {
        qreal usual = 0;
        const auto sizeIn = [](Studio& studio) { return studio.editor().document()->defaultFont().pointSizeF(); };
        {
            Studio studio;
            studio.open("a.rootsig", "CBV(b0)");
            usual = sizeIn(studio);
            studio.open("b.rootsig", "CBV(b0)");
            for (int step = 0; step < 3; ++step)
                studio.press(Qt::CTRL | Qt::Key_Equal);
            studio.press(Qt::CTRL | Qt::Key_Minus);
            QWheelEvent wheel({9, 9}, {9, 9}, {}, {0, 120}, Qt::NoButton, Qt::ControlModifier, Qt::NoScrollPhase,
                              false);
            QApplication::sendEvent(studio.editor().viewport(), &wheel);
            studio.press(Qt::CTRL | Qt::Key_Tab);
            QCOMPARE(sizeIn(studio), usual * 1.5);
            QVERIFY(!studio.document().isModified());
        }
        Studio later(true);
        later.open("a.rootsig", "CBV(b0)");
        QCOMPARE(sizeIn(later), usual * 1.5);
        later.trigger("Normal");
        QCOMPARE(sizeIn(later), usual);
    }
};

QTEST_MAIN(CursorTest)
#include "cursor_test.moc"
