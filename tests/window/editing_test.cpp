#include "tests/support/generators.h"
#include "tests/window/support/studio.h"
#include "widgets/structure/structure_model.h"

#include <QAbstractItemModelTester>
#include <QtWidgets>

using namespace rootsig;
using namespace rootsig::test;

class EditingTest : public QObject {
    Q_OBJECT

    static constexpr const char* scene = "CBV(b0), // camera\n"
                                         "DescriptorTable(\n"
                                         "    SRV(t0, numDescriptors = 3),\n"
                                         "    UAV(u0)\n"
                                         "),\n"
                                         "DescriptorTable(SRV(t5)),\n"
                                         "StaticSampler(s0)\n";

    static QString sceneWith(const QString& before, const QString& after) {
        return QString(scene).replace(before, after);
    }

    static void enter(Studio& studio, const QString& field, const QString& value) {
        studio.find<QWidget>(field)->setFocus();
        studio.press(QKeySequence::SelectAll);
        studio.type(value);
        studio.press(Qt::Key_Return);
    }

    /// Qt Test cannot run a platform drag, so this sends the events that one would.
    static void drag(Studio& studio, const ElementPath& from, const ElementPath& onto) {
        auto* model = static_cast<ui::StructureModel*>(studio.tree().model());
        const QModelIndexList selected = studio.tree().selectionModel()->selectedIndexes();
        const std::unique_ptr<QMimeData> content(model->mimeData(
            selected.contains(model->indexOf(from)) ? selected : QModelIndexList{model->indexOf(from)}));
        const QModelIndex target = model->indexOf(onto);
        QVERIFY(model->canDropMimeData(content.get(), Qt::MoveAction, target.row(), 0, target.parent()));
        QVERIFY(model->dropMimeData(content.get(), Qt::MoveAction, target.row(), 0, target.parent()));
        studio.settle();
    }

    static void selectRows(Studio& studio, const Group& paths) {
        for (const ElementPath& path : paths)
            studio.clickRow(path, path == paths.front() ? Qt::NoModifier : Qt::ControlModifier);
    }

    static QStringList offered() {
        const auto* popup = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget());
        QStringList labels;
        for (int row = 0; popup && row < popup->model()->rowCount(); ++row)
            labels << popup->model()->index(row, 0).data().toString();
        return labels;
    }

    static void actAtRandom(Studio& studio, Dice& dice) {
        const FoundSignature* found = studio.document().signature();
        const QKeySequence onElements[]{
            Qt::CTRL | Qt::Key_D, Qt::Key_Delete,       Qt::ALT | Qt::Key_Up, Qt::ALT | Qt::Key_Down,
            Qt::CTRL | Qt::Key_X, Qt::CTRL | Qt::Key_C, Qt::CTRL | Qt::Key_V, Qt::CTRL | Qt::SHIFT | Qt::Key_F};
        const QString fragments[]{",", ")", "(", " ", "1", "x", "UAV(u7), ", "space = 2", "/*", "\""};
        switch (dice.below(8)) {
        case 0: studio.press(QKeyCombination(Qt::ALT, static_cast<Qt::Key>(Qt::Key_0 + dice.below(10)))); break;
        case 1: studio.press(dice.oneIn(3) ? Qt::CTRL | Qt::Key_Y : Qt::CTRL | Qt::Key_Z); break;
        case 2:
            studio.editor().setFocus();
            studio.editor().setTextCursor(studio.editor().cursorOver(0, 0));
            for (size_t moves = dice.below(12); moves > 0; --moves)
                studio.press(dice.pick(std::array{Qt::Key_Down, Qt::Key_End, Qt::Key_Left, Qt::Key_Right}));
            if (dice.oneIn(3))
                studio.press(dice.oneIn(2) ? Qt::Key_Backspace : Qt::Key_Return);
            else
                studio.type(dice.pick(fragments));
            if (QApplication::activePopupWidget())
                studio.press(dice.oneIn(2) ? Qt::Key_Escape : Qt::Key_Tab);
            if (QApplication::activePopupWidget())
                studio.press(Qt::Key_Escape);
            break;
        default:
            if (!found || found->model().elements.empty())
                break;
            studio.clickRow(randomPath(dice, found->model()));
            studio.press(dice.pick(onElements));
        }
    }

private slots:
    void treeShowsIndicesRegistersAndCosts() {
        Studio studio;
        studio.open("a.rootsig", scene);
        QCOMPARE(studio.rows(), "0 CBV b0 all 2\n1 Table all 1\n  +0 SRV t0-t2\n  +3 UAV u0\n2 Table all 1\n  +0 SRV "
                                "t5\nSampler s0 all");
        QCOMPARE(studio.find<QLabel>("size")->text(), "4 of 64 DWORDs");
    }

    void typingUpdatesTreeAndProblems() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0)");
        studio.putCursorAfter(")");
        studio.type(" CBV(b0)");
        QCOMPARE(studio.rows(), "0 CBV b0 all 2\n1 CBV b0 all 2");
        QCOMPARE(studio.find<QLabel>("problem count")->text(), "2 errors");
        QCOMPARE(studio.lastMark(ui::CodeEditor::Layer::Problems).selectedText(), "b0");

        auto* problems = studio.find<QTreeWidget>("problems");
        QTest::mouseClick(problems->viewport(), Qt::LeftButton, {},
                          problems->visualItemRect(problems->topLevelItem(1)).center());
        studio.settle();
        QCOMPARE(studio.editor().textCursor().position(), 12);
        QVERIFY(studio.editor().hasFocus());
    }

    void selectionAndCursorFollowEachOther() {
        Studio studio;
        studio.open("a.rootsig", "// é🎥\n" + std::string(scene));
        studio.clickRow({1, 1});
        QCOMPARE(studio.editor().textCursor().block().text().sliced(studio.editor().textCursor().positionInBlock()),
                 "UAV(u0)");
        studio.putCursorAfter("SRV(t5");
        QCOMPARE(ui::StructureModel::pathOf(studio.tree().currentIndex()), (ElementPath{2, 0}));
    }

    void collapsedTablesSurviveHalfTypedText() {
        Studio studio;
        studio.open("a.rootsig", scene);
        const QPersistentModelIndex table = studio.tree().model()->index(2, 0);
        studio.tree().collapse(table);
        studio.putCursorAfter("camera");
        studio.press(Qt::Key_Return);
        for (const QChar key : QString("RootConstants(b"))
            studio.type(key);
        QCOMPARE(table.row(), 3);
        QVERIFY(!studio.tree().isExpanded(table));
        QVERIFY(studio.tree().isExpanded(table.sibling(2, 0)));
    }

    void formChangesOneTokenAndShowsDefaults() {
        Studio studio;
        studio.open("a.rootsig", scene);
        studio.clickRow({0});
        QVERIFY(!studio.window.findChild<QWidget*>("reset space")->isVisible());
        enter(studio, "space", "2");
        QCOMPARE(studio.text(), sceneWith("CBV(b0)", "CBV(b0, space = 2)"));
        studio.choose("visibility", "Pixel");
        studio.click(studio.find<QWidget>("DATA_VOLATILE"));
        studio.click(studio.find<QWidget>("DATA_STATIC"));
        studio.click(studio.find<QWidget>("reset space"));
        enter(studio, "name", "view");
        QCOMPARE(studio.text(),
                 sceneWith("CBV(b0), // camera",
                           "CBV(b0, visibility = SHADER_VISIBILITY_PIXEL, flags = DATA_STATIC), // view"));
        studio.press(QKeySequence::Undo);
        VERIFY_CONTAINS(studio.text(), "// camera");
    }

    void savingTakesWhatIsStillBeingTyped() {
        Studio studio;
        studio.open("a.rootsig", "StaticSampler(s0)");
        studio.clickRow({0});
        studio.find<QWidget>("maxAnisotropy")->setFocus();
        studio.press(QKeySequence::SelectAll);
        studio.type("99");
        studio.window.workspace().refreshIncludes();
        studio.press(QKeySequence::Save);
        QCOMPARE(studio.folder.read("a.rootsig"), "StaticSampler(s0, maxAnisotropy = 99)");
        QCOMPARE(studio.find<QLabel>("problem count")->text(), "1 error");
    }

    void movingKeepsLineEndsAndLinedUpComments() {
        Studio studio;
        studio.open("a.rootsig", "SRV(t0),\r\nCBV(b0),    // camera\nUAV(u0),\r\nUAV(u1)\r\n");
        studio.clickRow({1});
        studio.press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(studio.document().buffer().exactText(),
                 "SRV(t0),\r\nUAV(u0),\r\nCBV(b0),    // camera\r\nUAV(u1)\r\n");
    }

    void formHasUnboundedAppendAndFloats() {
        Studio studio;
        studio.open("a.rootsig", scene);
        studio.clickRow({1, 1});
        studio.clickButton("Unbounded");
        studio.clickButton("Append");
        studio.choose("type", "CBV range");
        QCOMPARE(studio.text(), sceneWith("UAV(u0)", "CBV(b1, numDescriptors = unbounded, offset = 3)"));
        studio.clickRow({3});
        enter(studio, "mipLODBias", "0,5");
        VERIFY_CONTAINS(studio.notices(), "'0,5' is not a float");
        enter(studio, "mipLODBias", "-.5");
        VERIFY_CONTAINS(studio.text(), "StaticSampler(s0, mipLODBias = -0.5)");
    }

    void newElementsTakeTheNextFreeRegister() {
        Studio studio;
        studio.open("a.rootsig", scene);
        studio.clickRow({0});
        studio.click(studio.find<QWidget>("add Constants"));
        studio.press(Qt::CTRL | Qt::Key_D);
        studio.trigger("Root SRV");
        QCOMPARE(studio.text(), sceneWith("camera\n", "camera\nRootConstants(num32BitConstants = 4, "
                                                      "b1),\nRootConstants(num32BitConstants = 4, b2),\nSRV(t3),\n"));
    }

    void cutCopyPasteAndDelete() {
        Studio studio;
        studio.open("a.rootsig", scene);
        studio.clickRow({1, 1});
        studio.press(QKeySequence::Cut);
        studio.clickRow({2});
        studio.press(QKeySequence::Paste);
        studio.clickRow({0});
        studio.press(QKeySequence::Copy);
        studio.press(QKeySequence::Paste);
        studio.clickRow({4});
        studio.press(Qt::Key_Delete);
        QCOMPARE(studio.text(), "CBV(b0), // camera\nCBV(b1), // camera\nDescriptorTable(\n    SRV(t0, numDescriptors "
                                "= 3)\n),\nDescriptorTable(SRV(t5), UAV(u0))\n");
    }

    void reordersByKeyboardAndByDrop() {
        Studio studio;
        studio.open("a.rootsig", scene);
        studio.clickRow({1, 1});
        studio.press(Qt::ALT | Qt::Key_Down);
        VERIFY_CONTAINS(studio.text(), "DescriptorTable(UAV(u0), SRV(t5))");
        QCOMPARE(studio.document().selection(), (ElementPath{2, 0}));
        drag(studio, {2, 1}, {1, 0});
        drag(studio, {0}, {3});
        QCOMPARE(studio.text(), "DescriptorTable(\n    SRV(t5),\n    SRV(t0, numDescriptors = "
                                "3)\n),\nDescriptorTable(UAV(u0)),\nCBV(b0), // camera\nStaticSampler(s0)\n");
    }

    void typingAndGesturesAreSeparateUndoSteps() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0)");
        studio.clickRow({0});
        studio.press(Qt::CTRL | Qt::Key_D);
        const QString duplicated = studio.text();
        studio.putCursorAfter("CBV(b1)");
        studio.type(",");
        studio.press(QKeySequence::Undo);
        QCOMPARE(studio.text(), duplicated);
        studio.tree().setFocus();
        studio.press(QKeySequence::Undo);
        QCOMPARE(studio.text(), "CBV(b0)");
        QVERIFY(!studio.document().isModified());
    }

    void changingVersionKeepsTheMeaningOrAsks() {
        Studio studio;
        studio.open("a.rootsig",
                    "// rootsig: version=1.0\nCBV(b0),\nStaticSampler(s0, addressU = TEXTURE_ADDRESS_MIRROR_ONCE)\n");
        studio.choose("version", "Version 1.2");
        const QString raised = "// rootsig: version=1.2\nCBV(b0, flags = DATA_VOLATILE),\nStaticSampler(s0, addressU = "
                               "TEXTURE_ADDRESS_MIRRORONCE)\n";
        QCOMPARE(studio.text(), raised);
        studio.clickRow({0});
        studio.click(studio.find<QWidget>("DATA_STATIC"));
        studio.willAnswer("Cancel");
        studio.choose("version", "Version 1.0");
        VERIFY_CONTAINS(studio.asked, "Root CBV b0 loses DATA_STATIC");
        QCOMPARE(studio.find<QComboBox>("version")->currentText(), "Version 1.2");
        studio.willAnswer("Change Anyway");
        studio.choose("version", "Version 1.0");
        QCOMPARE(studio.text(), qt(studio.folder.read("a.rootsig")));
        studio.choose("compiler", "clang");
        VERIFY_CONTAINS(studio.text(), "version=1.0 compiler=clang");
    }

    void completionOffersOnlyWhatIsLegal() {
        Studio studio;
        studio.open("a.rootsig", "SRV(t0),\n");
        studio.press(Qt::CTRL | Qt::Key_End);
        studio.type("desc");
        QCOMPARE(offered(), QStringList{"DescriptorTable"});
        studio.press(Qt::Key_Return);
        QCOMPARE(offered(), (QStringList{"CBV", "SRV", "UAV", "Sampler", "visibility"}));
        studio.type("sr");
        studio.press(Qt::Key_Tab);
        QCOMPARE(offered(), (QStringList{"t1", "numDescriptors", "space", "offset", "flags"}));
        studio.press(Qt::Key_Return);
        studio.type(", flags = DESCRIPTORS_VOLATILE | ");
        QCOMPARE(offered().mid(0, 2), (QStringList{"DATA_VOLATILE", "DATA_STATIC_WHILE_SET_AT_EXECUTE"}));
        QVERIFY(!offered().contains("DATA_STATIC"));
        studio.type("vol");
        studio.press(Qt::Key_Return);
        studio.type("))");
        QCOMPARE(studio.text(), "SRV(t0),\nDescriptorTable(SRV(t1, flags = DESCRIPTORS_VOLATILE | DATA_VOLATILE))");
    }

    void hoverExplainsAndKeepsTextAsText() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0, space = 1) <b>");
        QTextCursor cursor(studio.editor().document());
        cursor.setPosition(10);
        const QPoint point = studio.editor().cursorRect(cursor).center();
        QHelpEvent hover(QEvent::ToolTip, point, studio.editor().viewport()->mapToGlobal(point));
        QApplication::sendEvent(studio.editor().viewport(), &hover);
        VERIFY_CONTAINS(QToolTip::text(), "The register space.");
        VERIFY_CONTAINS(studio.editor().helpAt(19), "found '&lt;'");
    }

    void fixesAreOneUndoStep() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0)\nCBV(b0)");
        studio.press(Qt::Key_F8);
        studio.press(Qt::CTRL | Qt::Key_Period);
        studio.press(Qt::Key_Return);
        QCOMPARE(studio.text(), "CBV(b0),\nCBV(b0)");

        auto* problems = studio.find<QTreeWidget>("problems");
        // The list's menu runs its own event loop.
        QTimer chooser;
        connect(&chooser, &QTimer::timeout, [] {
            if (QWidget* menu = QApplication::activePopupWidget())
                for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Return})
                    QTest::keyClick(menu, key);
        });
        chooser.start(5);
        QTest::mouseClick(problems->viewport(), Qt::LeftButton, {},
                          problems->visualRect(problems->model()->index(0, 3)).center());
        QTRY_COMPARE(studio.text(), "CBV(b0),\nCBV(b1)");
        studio.settle();
        studio.press(QKeySequence::Undo);
        QCOMPARE(studio.text(), "CBV(b0),\nCBV(b0)");
    }

    void refactoringShowsItsCostAndTheDiffWhatBreaks() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0) // camera\n");
        studio.clickRow({0});
        studio.willAnswer("Apply");
        studio.press(Qt::CTRL | Qt::Key_Period);
        studio.press(Qt::Key_Return);
        VERIFY_CONTAINS(studio.asked, "2 → 1 DWORD");
        VERIFY_CONTAINS(studio.asked, "SetGraphicsRootDescriptorTable");
        QCOMPARE(studio.text(), "DescriptorTable(CBV(b0)) // camera\n");
        studio.trigger("Compare with Saved");
        VERIFY_CONTAINS(studio.rows(studio.find<QTreeWidget>("diff")), "Breaks callers");
        studio.press(Qt::Key_Down);
        studio.press(Qt::Key_Return);
        QVERIFY(studio.document().selection());
    }

    void keysReachEveryPanelAndNoneIsAmbiguous() {
        Studio studio;
        studio.open("a.rootsig", scene);
        studio.press(Qt::CTRL | Qt::Key_1);
        studio.press(Qt::Key_Down);
        studio.press(Qt::Key_Return);
        QVERIFY(studio.find<QWidget>("name")->hasFocus());
        studio.press(Qt::CTRL | Qt::Key_0);
        QVERIFY(studio.editor().hasFocus());
        QList<QKeySequence> taken;
        for (const QAction* action : studio.window.findChildren<QAction*>()) {
            for (const QKeySequence& keys :
                 action->shortcutContext() == Qt::WindowShortcut ? action->shortcuts() : QList<QKeySequence>()) {
                QVERIFY2(!taken.contains(keys), qPrintable(keys.toString()));
                taken << keys;
            }
        }
    }

    void findsAndReplaces() {
        Studio studio;
        studio.open("a.rootsig", scene);
        studio.press(Qt::CTRL | Qt::Key_H);
        studio.type("srv(t");
        studio.press(Qt::Key_Return);
        QCOMPARE(studio.editor().textCursor().blockNumber(), 5);
        studio.press(Qt::Key_Tab);
        studio.type("SRV(t1");
        studio.clickButton("Replace All");
        QCOMPARE(studio.text(), sceneWith("SRV(t", "SRV(t1"));
        studio.press(Qt::Key_Escape);
        studio.press(QKeySequence::Undo);
        QCOMPARE(studio.text(), scene);
    }

    void matchesBracketsAndIndents() {
        Studio studio;
        studio.open("a.rootsig", scene);
        studio.putCursorAfter("UAV(u0)\n");
        QCOMPARE(studio.lastMark(ui::CodeEditor::Layer::Brackets).blockNumber(), 1);
        studio.putCursorAfter("= 3),");
        studio.press(Qt::SHIFT | Qt::Key_Return);
        QCOMPARE(studio.text(), sceneWith("= 3),", "= 3),\n    "));
    }

    void lineNumbersArePaintedOnlyWhenTheyMove() {
        struct PaintCounter : QObject {
            int count = 0;
            bool eventFilter(QObject* /*watched*/, QEvent* event) override {
                count += event->type() == QEvent::Paint ? 1 : 0;
                return false;
            }
        } paints;
        Studio studio;
        studio.open("a.rootsig", "CBV(b1, space = 1)" + std::string(200, '\n'));
        studio.putCursorAfter("b1");
        studio.editor().findChild<QWidget*>("gutter")->installEventFilter(&paints);
        const auto repaints = [&](const QKeySequence& keys) {
            QApplication::processEvents();
            paints.count = 0;
            studio.press(keys);
            QApplication::processEvents();
            return paints.count > 0;
        };
        QVERIFY(!repaints(Qt::Key_7));
        QVERIFY(repaints(Qt::Key_Return));
        QVERIFY(repaints(Qt::CTRL | Qt::Key_End));
    }

    void highlightsEveryKeywordOfTheSchema() {
        QStringList words;
        for (const std::span<const ElementSpec> specs : {rootLevelSpecs(), rangeSpecs()}) {
            for (const ElementSpec& spec : specs) {
                words << qt(spec.keyword);
                for (const Field field : spec.fields) {
                    words << qt(specOf(field).keyword);
                    for (const Keyword& keyword : specOf(field).keywords)
                        words << qt(keyword.name);
                }
            }
        }
        words.removeAll("");
        Studio studio;
        for (const auto& [name, quote] : {std::pair("a.rootsig", ""), {"a.hlsl", "\""}}) {
            studio.open(
                name,
                (quote + (QStringList{"plain"} + words).join(QString("%1\n%1").arg(quote)) + quote).toStdString());
            const auto formatOf = [middle = 2](const QTextBlock& block) {
                for (const QTextLayout::FormatRange& range : block.layout()->formats())
                    if (range.start <= middle && middle < range.start + range.length)
                        return range.format;
                return QTextCharFormat();
            };
            const QTextBlock first = studio.editor().document()->begin();
            for (QTextBlock block = first.next(); block.isValid(); block = block.next())
                QVERIFY2(formatOf(block) != formatOf(first), qPrintable(block.text()));
        }
    }

    void treeEqualsAFreshParseAndUndoRestoresTheBytes() {
        const std::pair<const char*, std::string> files[]{
            {"a.rootsig", "// caf\xe9\r\nCBV(b0), // "
                          "camera\nDescriptorTable(\r\n\tSRV(t0),\r\n\tUAV(u0)\r\n),\r\nStaticSampler(s0)"},
            {"a.hlsl", "#define RS \\\r\n  \"CBV(b0), \" /* camera */ \\\r\n  \"DescriptorTable(SRV(t0), "
                       "UAV(u0))\"\r\nfloat x;\n"}};
        forSeeds(6, [&](Dice& dice) {
            const auto& [name, bytes] = dice.pick(files);
            Studio studio;
            studio.open(name, bytes);
            const QAbstractItemModelTester tester(studio.tree().model());
            for (int action = 0; action < 40; ++action) {
                actAtRandom(studio, dice);
                Options options;
                options.wantedMacro = "RS";
                const Analysis fresh = analyse(
                    {makeSource(name, studio.text().toStdString()), studio.document().snapshot()->analysis.input.kind},
                    options);
                ui::StructureModel model;
                model.setSignature(studio.document().signature() ? fresh.find(studio.document().signature()->name())
                                                                 : nullptr);
                QTreeView view;
                view.setModel(&model);
                QCOMPARE(studio.rows(), studio.rows(&view));
            }
            while (studio.document().buffer().isUndoAvailable())
                studio.editor().undo();
            QCOMPARE(studio.document().buffer().exactText(), bytes);
        });
    }

    void severalElementsMoveAndGoAsOne() {
        Studio studio;
        const QString text = "CBV(b0),\nSRV(t0), // scene\nUAV(u0),\nCBV(b1)\n";
        studio.open("a.rootsig", text.toStdString());
        selectRows(studio, {{1}, {3}});
        QCOMPARE(studio.editor().marks(ui::CodeEditor::Layer::Element).size(), 2);
        studio.press(Qt::ALT | Qt::Key_Up);
        QCOMPARE(studio.text(), "SRV(t0), // scene\nCBV(b0),\nCBV(b1),\nUAV(u0)\n");
        QCOMPARE(studio.document().selected(), (Group{{0}, {2}}));
        studio.press(Qt::ALT | Qt::Key_Up);
        VERIFY_CONTAINS(studio.notices(), "already first");
        drag(studio, {0}, {3});
        QCOMPARE(studio.text(), "CBV(b0),\nSRV(t0), // scene\nCBV(b1),\nUAV(u0)\n");
        QCOMPARE(studio.tree().selectionModel()->selectedRows().size(), 2);
        studio.press(QKeySequence::Cut);
        QCOMPARE(studio.text(), "CBV(b0),\nUAV(u0)\n");
        QCOMPARE(QApplication::clipboard()->text(), "SRV(t0), // scene\nCBV(b1)\n");
        studio.press(QKeySequence::SelectAll);
        studio.press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(studio.text(), "CBV(b0),\nCBV(b1),\nUAV(u0),\nUAV(u1)\n");
        for (int step = 0; step < 4; ++step)
            studio.press(QKeySequence::Undo);
        QCOMPARE(studio.text(), text);

        studio.putCursorAfter("SRV");
        QCOMPARE(studio.document().selected(), (Group{{1}}));
        studio.clickRow({3}, Qt::ShiftModifier);
        studio.press(Qt::Key_Delete);
        QCOMPARE(studio.text(), "CBV(b0)\n");
    }

    void theFormShowsWhatIsMixedAndChangesAll() {
        Studio studio;
        const QString text =
            "CBV(b0, space = 1, flags = DATA_STATIC),\nSRV(t0, visibility = SHADER_VISIBILITY_PIXEL),\n"
            "DescriptorTable(UAV(u0), UAV(u5, numDescriptors = 2))";
        studio.open("a.rootsig", text.toStdString());
        selectRows(studio, {{0}, {1}});
        QCOMPARE(studio.find<QWidget>("space")->findChild<QAbstractSpinBox*>()->text(), "mixed");
        QCOMPARE(studio.find<QWidget>("visibility")->findChild<QComboBox*>()->currentIndex(), -1);
        QCOMPARE(studio.find<QCheckBox>("DATA_STATIC")->checkState(), Qt::PartiallyChecked);
        // Passing through a mixed field changes nothing.
        studio.find<QWidget>("space")->setFocus();
        studio.press(Qt::Key_Return);
        studio.press(Qt::Key_Tab);
        QCOMPARE(studio.text(), text);

        enter(studio, "space", "0");
        studio.choose("visibility", "Vertex");
        studio.click(studio.find<QCheckBox>("DATA_STATIC"));
        QCOMPARE(studio.find<QCheckBox>("DATA_STATIC")->checkState(), Qt::Checked);
        studio.choose("type", "Root UAV");
        QCOMPARE(studio.rows().section('\n', 0, 1), "0 UAV u1 vertex 2\n1 UAV u2 vertex 2");
        QCOMPARE(studio.text().count("DATA_STATIC"), 2);
        QCOMPARE(studio.document().selected(), (Group{{0}, {1}}));
        for (int step = 0; step < 4; ++step)
            studio.press(QKeySequence::Undo);
        QCOMPARE(studio.text(), text);

        selectRows(studio, {{2, 0}, {2, 1}});
        enter(studio, "numDescriptors", "3");
        VERIFY_CONTAINS(studio.text(), "UAV(u0, numDescriptors = 3), UAV(u5, numDescriptors = 3)");
        studio.tree().setFocus();
        studio.press(QKeySequence::SelectAll);
        studio.choose("visibility", "Hull");
        QCOMPARE(studio.text().count("SHADER_VISIBILITY_HULL"), 3);
    }

    void severalElementsOfCppChangeTogether() {
        Studio studio;
        studio.open("a.cpp",
                    "void Build() {\n    CD3DX12_ROOT_PARAMETER1 p[3];\n    p[0].InitAsConstantBufferView(0);\n"
                    "    p[1].InitAsShaderResourceView(0);\n    p[2].InitAsUnorderedAccessView(0);\n"
                    "    CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC desc(3, p);\n}\n");
        selectRows(studio, {{1}, {2}});
        studio.press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(studio.document().selected(), (Group{{2}, {3}}));
        enter(studio, "space", "4");
        QCOMPARE(studio.rows().section('\n', 1), "0 UAV u0 all 2\n1 CBV b0, space4 all 2\n2 SRV t0, space4 all 2");
    }

    void aNewMacroIsCompletedFromItsFirstWord() {
        Studio studio;
        studio.open("a.hlsl", "#define A \"CBV(b0)\"\n#define B \"\"\n");
        studio.putCursorAfter("B \"");
        studio.type("desc");
        QCOMPARE(offered(), QStringList{"DescriptorTable"});
        studio.press(Qt::Key_Return);
        VERIFY_CONTAINS(studio.text(), "#define B \"DescriptorTable()\"");
        QCOMPARE(studio.document().signature()->name(), "B");
        QVERIFY(offered().contains("SRV"));
        studio.press(Qt::Key_Escape);
    }
};

QTEST_MAIN(EditingTest)
#include "editing_test.moc"
