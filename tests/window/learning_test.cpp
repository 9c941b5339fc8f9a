#include "tests/support/shader_blobs.h"
#include "tests/window/support/studio.h"
#include "widgets/document/shader_files.h"

#include "widgets/learn/course.h"
#include "widgets/pictures/scene_view.h"

#include <QtWidgets>

namespace rootsig::test {
namespace {

constexpr std::string_view sample = "CBV(b0), // camera\n"
                                    "RootConstants(num32BitConstants = 4, b1), // tint\n"
                                    "DescriptorTable(SRV(t0, numDescriptors = 3), UAV(u2),\n"
                                    "    visibility = SHADER_VISIBILITY_PIXEL)\n";

QString wordsOf(const ui::SceneView& view) {
    QStringList words{view.placeholder()};
    for (const picture::Label& label : view.scene().labels)
        words << qt(label.text);
    return words.join(' ');
}

/// Just inside the top left corner of the element's first area.
QPoint pointOf(const ui::SceneView& view, const ElementPath& path) {
    const picture::Rect area = view.scene().areasOf(path).at(0);
    return view.transform().map(QPointF(area.x + 3, area.y + 3)).toPoint();
}

void startDrag(ui::SceneView& view, QPoint from, QPoint to) {
    QTest::mousePress(view.viewport(), Qt::LeftButton, {}, from);
    QTest::mouseMove(view.viewport(), to);
}

void drag(ui::SceneView& view, QPoint from, QPoint to) {
    startDrag(view, from, to);
    QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, to);
}

ui::SceneView& showPicture(Studio& studio, const QString& title) {
    studio.showPanel(title);
    return *studio.find<ui::SceneView>(title.toLower());
}

QString pageText(Studio& studio, const QString& name) {
    return studio.find<QTextBrowser>(name)->toPlainText();
}

QString goalsOf(Studio& studio) {
    return QTextDocumentFragment::fromHtml(studio.find<QLabel>("goals")->text()).toPlainText();
}

void paste(Studio& studio, std::string_view text) {
    QApplication::clipboard()->setText(qt(text));
    studio.press(QKeySequence::SelectAll);
    studio.press(QKeySequence::Paste);
}

/// Into the editor that a lesson gives the focus.
void pasteAttempt(Studio& studio, const Lesson& lesson, const Attempt& attempt) {
    paste(studio, lesson.hasCalls() ? attempt.calls : attempt.signature);
}

bool isShown(Studio& studio, const QString& dock) {
    return studio.window.findChild<QDockWidget*>(dock + " dock")->isVisible();
}

} // namespace

class LearningTest : public QObject {
    Q_OBJECT

private slots:
    void picturesFollowTypingAndShareTheSelection() {
        Studio studio;
        studio.open("a.rootsig", sample);
        ui::SceneView& view = showPicture(studio, "Layout");
        VERIFY_CONTAINS(wordsOf(view), "7 of 64 DWORDs");
        studio.putCursorAfter("Constants = 4");
        studio.type("0");
        VERIFY_CONTAINS(wordsOf(view), "43 of 64 DWORDs");
        QVERIFY(view.shownElement() == ElementPath{1});

        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, pointOf(view, {2, 1}));
        QVERIFY((studio.document().selection() == ElementPath{2, 1}));
        view.setFocus();
        studio.press(Qt::Key_Up);
        QVERIFY((studio.document().selection() == ElementPath{2, 0}));
        studio.press(Qt::Key_Home);
        QVERIFY(showPicture(studio, "Registers").shownElement() == ElementPath{0});
        studio.press(Qt::Key_Return);
        VERIFY_CONTAINS(pageText(studio, "explanation"), "SetGraphicsRootConstantBufferView(0");
    }

    void draggingAParameterReordersTheText() {
        Studio studio;
        studio.open("a.rootsig", sample);
        ui::SceneView& view = showPicture(studio, "Layout");
        startDrag(view, pointOf(view, {2}), pointOf(view, {0}));
        studio.press(Qt::Key_Escape);
        QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, pointOf(view, {0}));
        QCOMPARE(studio.text(), qt(sample));

        drag(view, pointOf(view, {1}), pointOf(view, {0}));
        QVERIFY2(studio.text().startsWith("RootConstants(num32BitConstants = 4, b1), // tint\nCBV(b0), // camera"),
                 qPrintable(studio.text()));
        studio.press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(studio.text(), qt(sample));
    }

    void picturesZoomPanAndExplainUnderThePointer() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0) // <b>camera</b>");
        ui::SceneView& view = showPicture(studio, "Layout");
        QHelpEvent hover(QEvent::ToolTip, pointOf(view, {0}), view.mapToGlobal(pointOf(view, {0})));
        QApplication::sendEvent(view.viewport(), &hover);
        VERIFY_CONTAINS(QToolTip::text(), "root CBV b0");
        QVERIFY(!QToolTip::text().contains("<b>"));

        const double fitted = view.scene().width;
        studio.type("+++");
        QVERIFY(view.transform().m11() > 1.5);
        drag(view, {200, 2}, {150, 2});
        QCOMPARE(view.horizontalScrollBar()->value(), 50);
        studio.type("0-");
        QVERIFY(view.scene().width > fitted);
        QCOMPARE(view.horizontalScrollBar()->maximum(), 0);
    }

    void picturesExportAsSvgAndPng() {
        Studio studio;
        studio.open("a.rootsig", sample);
        studio.willAnswer(qt(studio.folder.path("out.svg")));
        studio.trigger("Registers Picture (SVG or PNG)");
        VERIFY_CONTAINS(qt(studio.folder.read("out.svg")), ">space0</text>");
        studio.willAnswer(qt(studio.folder.path("out.png")));
        studio.trigger("Layout Picture (SVG or PNG)");
        const QImage image(qt(studio.folder.path("out.png")));
        QCOMPARE(image.width(), 2 * picture::exportWidth);
        QVERIFY(!image.allGray());
        studio.willAnswer(qt(studio.folder.path("a.rootsig")));
        studio.willAnswer("OK");
        studio.trigger("Trace Picture (SVG or PNG)");
        VERIFY_CONTAINS(studio.asked, "must end in .svg or .png");
        QCOMPARE(studio.folder.read("a.rootsig"), sample);
    }

    void registersAndTraceTakeStagesAndVariables() {
        Studio studio;
        studio.open("a.rootsig", sample);
        const QString shader = qt(studio.folder.write("a.cso", FxcShader().texture("albedo", 2).blob()));
        studio.document().setAttachments({{.path = shader, .files = ui::readShaderFiles(shader)}});
        studio.settle();
        const ui::SceneView& registers = showPicture(studio, "Registers");
        VERIFY_CONTAINS(wordsOf(registers), "albedo");
        VERIFY_CONTAINS(wordsOf(registers), "u2");
        studio.choose("registers stage", "Vertex");
        QVERIFY(!wordsOf(registers).contains("u2"));

        const ui::SceneView& trace = showPicture(studio, "Trace");
        studio.clickRow({2, 1});
        QCOMPARE(studio.find<QLineEdit>("trace register")->text(), "u2");
        VERIFY_CONTAINS(wordsOf(trace), "+3");
        studio.choose("trace stage", "Vertex");
        VERIFY_CONTAINS(wordsOf(trace), "no path");
        studio.choose("trace variable", "albedo");
        VERIFY_CONTAINS(wordsOf(trace), "+2");

        studio.showPanel("Trace");
        studio.press(QKeySequence::SelectAll);
        studio.type("x");
        VERIFY_CONTAINS(wordsOf(trace), "is not a register");
        studio.press(Qt::Key_Backspace);
        studio.type("t3");
        VERIFY_CONTAINS(wordsOf(trace), "no path");
        // The question stays while the user mends the text.
        studio.putCursorAfter("numDescriptors = 3");
        studio.type("0");
        VERIFY_CONTAINS(wordsOf(trace), "+3");
    }

    void f1ExplainsProblemsAndElements() {
        Studio studio;
        studio.open("a.rootsig", "SRV(t9), CBV(b0), CBV(b0)");
        studio.putCursorAfter("SRV(");
        studio.press(Qt::Key_F1);
        VERIFY_CONTAINS(pageText(studio, "explanation"), "register(t9");
        studio.press(Qt::Key_F8);
        studio.press(Qt::Key_F1);
        VERIFY_CONTAINS(pageText(studio, "rule page"), "register-overlap");
        VERIFY_CONTAINS(pageText(studio, "rule page"), qt(specOf(Rule::RegisterOverlap).mended));

        studio.press(Qt::SHIFT | Qt::Key_F1);
        studio.type("missing-comma");
        VERIFY_CONTAINS(pageText(studio, "rule page"), "missing-comma");
        studio.showPanel("Problems");
        studio.press(Qt::Key_F1);
        VERIFY_CONTAINS(pageText(studio, "rule page"), "register-overlap");
    }

    void everyLessonCanBePassedAndProgressIsKept() {
        const ui::LessonFolder course = ui::builtInLessons();
        QCOMPARE(course.errors, QStringList());
        {
            Studio studio;
            studio.open("mine.rootsig", sample);
            studio.press(Qt::CTRL | Qt::Key_L);
            for (const Lesson& lesson : course.lessons) {
                QCOMPARE(studio.text(), qt(lesson.start.signature));
                VERIFY_CONTAINS(goalsOf(studio), "○");
                pasteAttempt(studio, lesson, lesson.mistakes.front().attempt);
                VERIFY_CONTAINS(goalsOf(studio), qt(lesson.mistakes.front().explanation));
                pasteAttempt(studio, lesson, lesson.answers.front());
                VERIFY_CONTAINS(goalsOf(studio), "Lesson complete");
                studio.clickButton("Next");
            }
            studio.clickButton("Previous");
            QCOMPARE(studio.window.workspace().documents().size(), 2);
            QCOMPARE(studio.window.workspace().documents().front()->buffer().text(), sample);
            QVERIFY(studio.window.close());
            QCOMPARE(studio.asked, "");
        }
        Studio studio(true);
        QVERIFY(isShown(studio, "properties") && !isShown(studio, "lesson"));
        studio.press(Qt::CTRL | Qt::Key_L);
        QCOMPARE(studio.text(), qt(course.lessons[course.lessons.size() - 2].answers.front().signature));
        QVERIFY(studio.find<QComboBox>("lessons")->itemText(0).endsWith("✓"));
    }

    void aLessonGivesHelpAndLeavesTheUsersWorkAlone() {
        Studio studio;
        studio.open("mine.rootsig", sample);
        studio.press(Qt::CTRL | Qt::Key_L);
        const QString start = studio.text();
        studio.putCursorAfter(", b0");
        studio.press(Qt::Key_Backspace);
        studio.type("2");
        VERIFY_CONTAINS(goalsOf(studio), "1 of 3 met");
        studio.clickButton("Hint");
        VERIFY_CONTAINS(pageText(studio, "lesson text"), "Hint 1 of 2");
        QVERIFY(!pageText(studio, "lesson text").contains("Hint 2"));
        studio.clickButton("Show an Answer");
        VERIFY_CONTAINS(pageText(studio, "lesson text"), "num32BitConstants = 4, b2");
        studio.clickButton("Start Again");
        QCOMPARE(studio.text(), start);
        studio.press(Qt::CTRL | Qt::Key_L);
        studio.press(QKeySequence::Undo);
        VERIFY_CONTAINS(goalsOf(studio), "1 of 3 met");

        // Saved, the lesson's document becomes one of the user's.
        studio.willAnswer(qt(studio.folder.path("kept.rootsig")));
        studio.press(QKeySequence::Save);
        QVERIFY(isShown(studio, "properties") && !isShown(studio, "lesson"));
        studio.putCursorAfter("settings");
        studio.type("!");
        QVERIFY(studio.document().isModified() && !studio.document().fit());
        studio.press(Qt::CTRL | Qt::Key_L);
        QCOMPARE(studio.window.workspace().documents().size(), 3);
    }

    void aLessonWithCallsStepsKeepsThemAndGivesTheRoomBack() {
        Studio studio;
        studio.open("mine.rootsig", sample);
        studio.press(Qt::CTRL | Qt::Key_L);
        studio.choose("lessons", "8. Two materials in one heap");
        QVERIFY(isShown(studio, "lesson calls") && !isShown(studio, "problems"));
        VERIFY_CONTAINS(goalsOf(studio), "at draw 2, base gets brick");
        const auto& calls = *studio.find<QPlainTextEdit>("lesson calls");
        const QString start = calls.toPlainText();
        studio.press(Qt::CTRL | Qt::Key_End);
        studio.press(Qt::Key_Up);
        studio.type("gpu.ptr += 2 * size; list->SetGraphicsRootDescriptorTable(0, gpu);");
        VERIFY_CONTAINS(goalsOf(studio), "Lesson complete");
        studio.clickButton("Show an Answer");
        VERIFY_CONTAINS(pageText(studio, "lesson text"), "gpu.ptr += 2 * size;");

        // The signature counts too.
        studio.putCursorAfter("SRV(t0, ");
        studio.type("offset = 1, ");
        VERIFY_CONTAINS(goalsOf(studio), "at draw 1, base gets moss");

        const QString mine = calls.toPlainText();
        studio.clickButton("Next");
        QVERIFY(!isShown(studio, "lesson calls") && isShown(studio, "problems"));
        studio.choose("lessons", "6. A first texture, from start to draw");
        studio.choose("lessons", "8. Two materials in one heap ✓");
        QCOMPARE(calls.toPlainText(), mine);
        studio.clickButton("Start Again");
        QCOMPARE(calls.toPlainText(), start);
        VERIFY_CONTAINS(goalsOf(studio), "at draw 2, base gets brick");
        studio.press(Qt::CTRL | Qt::Key_W);
        QVERIFY(!isShown(studio, "lesson calls") && isShown(studio, "properties"));
    }

    void aTeachersFolderOpensWithItsErrorsNamed() {
        Studio studio;
        studio.willAnswer(qt(studio.folder.path()));
        studio.willAnswer("OK");
        studio.trigger("Open a Folder of Lessons");
        VERIFY_CONTAINS(studio.asked, "no lessons");

        const QString image = qt(studio.folder.path("x.png"));
        QVERIFY(QPixmap(4, 4).save(image));
        studio.folder.write("a.lesson", "rootsig-lesson 1\n[title] <i>Mine</i>\n[text]\n<h1>Big</h1> ![picture](" +
                                            image.toStdString() +
                                            ") [words](other.html) **bold**\n[task]\nBind b1.\n[start]\nCBV(b0)\n"
                                            "[goal] <u>b1</u>\nbinds b1\n");
        studio.folder.write("b.lesson", "rootsig-lesson 1\n[titel] Oops\n");
        studio.willAnswer(qt(studio.folder.path()));
        studio.willAnswer("OK");
        studio.trigger("Open a Folder of Lessons");
        VERIFY_CONTAINS(studio.asked, "b.lesson:2: 'titel' is not a section");
        VERIFY_CONTAINS(pageText(studio, "lesson text"), "<i>Mine</i>\n<h1>Big</h1>");
        VERIFY_CONTAINS(pageText(studio, "lesson text"), "words bold");
        VERIFY_CONTAINS(goalsOf(studio), "<u>b1</u>");
        const QString html = studio.find<QTextBrowser>("lesson text")->toHtml();
        QVERIFY(!html.contains("<img") && !html.contains("href"));
    }

    void aTeachersCourseStaysCurrentAndSurvivesRenumbering() {
        const Folder course;
        const std::string lesson = "rootsig-lesson 1\n[text]\nA.\n[task]\nB.\n[start]\n[goal] G\nbinds b1\n[title] ";
        course.write("10-late.lesson", lesson + "Late");
        const QString early = qt(course.write("2-early.lesson", lesson + "Early"));
        {
            Studio studio;
            studio.willAnswer(qt(course.path()));
            studio.trigger("Open a Folder of Lessons");
            paste(studio, "CBV(b1)");
            studio.open("mine.rootsig", sample);
            studio.press(Qt::CTRL | Qt::Key_L);
            QCOMPARE(studio.find<QComboBox>("lessons")->currentText(), "1. Early ✓");
            QVERIFY(studio.window.close());
        }
        QVERIFY(QFile::rename(early, qt(course.path("11-early.lesson"))));
        Studio studio(true);
        studio.press(Qt::CTRL | Qt::Key_L);
        QCOMPARE(studio.find<QComboBox>("lessons")->currentText(), "2. Early ✓");
        QCOMPARE(studio.text(), "CBV(b1)");
        studio.trigger("Built-in Course");
        QCOMPARE(studio.find<QComboBox>("lessons")->currentText(), "1. One constant");
    }

    void theWelcomePageShowsWhenNothingElseIsOpened() {
        {
            Studio studio;
            studio.window.start({});
            studio.settle();
            studio.clickButton("Bindless");
            QCOMPARE(studio.document().title(), "bindless.rootsig");
            studio.trigger("Welcome Page");
            studio.willAnswer(qt(studio.folder.write("a.rootsig", sample)));
            studio.clickButton("Open a File");
            QCOMPARE(studio.text(), qt(sample));
            studio.trigger("Welcome Page");
            studio.press(Qt::Key_Return);
            QCOMPARE(studio.document().title(), "Lesson 1.rootsig");
        }
        Studio studio(true);
        studio.window.start({qt(studio.folder.write("a.rootsig", sample))});
        QVERIFY(!studio.window.findChild<QWidget*>("welcome"));
    }
};

} // namespace rootsig::test

QTEST_MAIN(rootsig::test::LearningTest)
#include "learning_test.moc"
