#include "core/calls/draw.h"
#include "core/edit/plan.h"
#include "core/fix/fixes.h"
#include "core/lessons/lesson.h"
#include "core/lessons/lesson_ids.h"
#include "core/output/export.h"
#include "tests/support/checks.h"
#include "tests/support/generators.h"

#include <QDir>
#include <QRegularExpression>

using namespace rootsig;
using namespace rootsig::test;

class LessonsTest : public QObject {
    Q_OBJECT

    static QStringList lessonFiles() { return QDir(ROOTSIG_SOURCE_DIR "/resources/lessons").entryList(QDir::Files); }
    static std::string bytesOf(const QString& name) {
        return repositoryFile("resources/lessons/" + name.toStdString());
    }
    static bool passes(const Lesson& lesson, const Attempt& attempt) {
        return judgeLesson(lesson, attempt).isComplete();
    }

    static void verifyNoOneFixSolves(const Lesson& lesson) {
        const Analysis start = analyseText(lesson.start.signature, optionsFor(lesson));
        const FoundSignature& found = start.signatures.front();
        for (const Diagnostic& problem : found.diagnostics)
            for (const Action& fix : fixesFor(found, problem))
                if (const Result<Plan> plan = planGesture(start, 0, fix.gesture))
                    QVERIFY2(!passes(lesson, {plan->editedText(), lesson.start.calls}), fix.title.c_str());
    }

    static void verifyFitsThePanel(const std::string& code) {
        for (const QString& line : qt(code).split('\n'))
            QVERIFY2(line.size() <= 54, qPrintable(line));
    }

    static QString smallLesson() {
        return "rootsig-lesson 1\n[title] T\n[text]\nWords.\n[task]\nDo.\n[start]\nCBV(b0)\n[goal] G\nbinds b1\n";
    }

private slots:
    void courseHasAtLeastTwelveLessons() { QVERIFY(lessonFiles().size() >= 12); }

    void lesson_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name : lessonFiles())
            QTest::newRow(qPrintable(name)) << name;
    }

    void lesson() {
        QFETCH(QString, name);
        const Result<Lesson> lesson = readLesson(name.toStdString(), bytesOf(name));
        QVERIFY2(lesson, lesson ? "" : lesson.error().c_str());
        QVERIFY2(!lesson->failedTest, lesson->failedTest ? lesson->failedTest->message.c_str() : "");
        QVERIFY(!lesson->hints.empty() && !lesson->mistakes.empty() && !lesson->answers.empty());
        QVERIFY(!passes(*lesson, lesson->start));
        QVERIFY(!passes(*lesson, {}));
        QCOMPARE(judgeLesson(*lesson, lesson->start).explanation, "");
        verifyNoOneFixSolves(*lesson);
        verifyFitsThePanel(lesson->shaderSource + lesson->answers.front().signature + lesson->answers.front().calls);
        for (const Attempt& answer : lesson->answers) {
            QVERIFY(passes(*lesson, answer));
            QCOMPARE(verdicts(analyseText(answer.signature, optionsFor(*lesson)).problems()), "");
        }
        for (const auto& [attempt, explanation, outcome] : lesson->mistakes) {
            QVERIFY2(analyseText(attempt.signature).signatures.front().wellFormed,
                     "a typing slip is no plausible answer");
            QVERIFY(!explanation.empty());
            QCOMPARE(judgeLesson(*lesson, attempt).explanation, explanation);
        }
    }

    void elseSpeaksForOneCheck() {
        const QString text = smallLesson().replace("lesson 1", "lesson 2") + "binds b2\nelse Think again\n";
        const Lesson lesson = *readLesson("a.lesson", text.toStdString());
        QCOMPARE(judgeLesson(lesson, lesson.start).goals.front().shortfall, "nothing binds b1");
        QCOMPARE(judgeLesson(lesson, Attempt{"CBV(b1)"}).goals.front().shortfall, "Think again");
    }

    void idsSortByNumberAndOutliveIt() {
        std::vector<std::string> ids{"10-a", "b2", "2-z", "B10", "03-c", "2-B"};
        std::ranges::sort(ids, comesEarlierInCourse);
        QCOMPARE(ids, (std::vector<std::string>{"2-B", "2-z", "03-c", "10-a", "b2", "B10"}));
        QCOMPARE(withoutLessonNumber("03-tables-2"), "tables-2");
        QCOMPARE(withoutLessonNumber("12"), "");
    }

    void onlyFormat2CountsWarningsAndExplainsMistakes() {
        const QString text = smallLesson() + "[mistake] CBV(b7)\nCBV(b2)\n";
        const Attempt aliased{"CBV(b1), DescriptorTable(SRV(t0), UAV(u0, offset = 0))"};
        const Lesson first = *readLesson("a.lesson", text.toStdString());
        QVERIFY(passes(first, aliased));
        QCOMPARE(first.mistakes.front().attempt.signature, "CBV(b7)\nCBV(b2)\n");
        const Lesson second = *readLesson("a.lesson", QString(text).replace("lesson 1", "lesson 2").toStdString());
        QVERIFY(!passes(second, aliased));
        QCOMPARE(judgeLesson(second, Attempt{"cbv(b2, space = 0)"}).explanation, "CBV(b7)");
        QCOMPARE(judgeLesson(second, Attempt{"CBV(b3)"}).explanation, "");
    }

    void blobLessonShowsTheBytesOfItsAnswers() {
        const Lesson lesson = *readLesson("blob.lesson", bytesOf("21-reading-a-blob.lesson"));
        QByteArray shown;
        for (const QRegularExpressionMatch& line :
             QRegularExpression(R"((\d+):([ \d]+)\n)").globalMatch(qt(lesson.task))) {
            QCOMPARE(line.captured(1).toInt(), shown.size());
            for (const QString& number : line.captured(2).split(' ', Qt::SkipEmptyParts))
                for (const int shift : {0, 8, 16, 24})
                    shown += static_cast<char>(number.toUInt() >> shift);
        }
        for (const Attempt& answer : lesson.answers)
            QCOMPARE(QByteArray::fromStdString(*exportFormNamed("rts0")->write({modelOf(answer.signature), ""})),
                     shown);
    }

    void guideHasAWorkingExampleAndEveryCondition() {
        const QString guide = qt(repositoryFile("docs/lessons.md"));
        const Result<Lesson> lesson = readLesson("folder/two.lesson", guide.section("```\n", 1, 1).toStdString());
        QVERIFY2(lesson, lesson ? "" : lesson.error().c_str());
        QCOMPARE(lesson->id, "two");
        QCOMPARE(lesson->title, "Two textures");
        QCOMPARE(lesson->start.signature, "CBV(b0) // camera\n");
        for (const GoalMeasure& measure : goalMeasures())
            VERIFY_CONTAINS(guide, "`" + qt(measure.name) + "`");
    }

    void check_data() {
        QTest::addColumn<QString>("check");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("shortfall");
        const auto row = [](const char* check, const char* text, const char* shortfall) {
            QTest::addRow("%s: %s", check, text) << check << text << shortfall;
        };
        row("binds t0-t2 slot=1", "DescriptorTable(CBV(b0), SRV(t0), SRV(t1, numDescriptors = 9))", "");
        row("binds t0-t1 slot=0", "DescriptorTable(SRV(t0), SRV(t1, offset = 5))", "t1 lands at +5 of its table");
        row("binds t0-t2", "SRV(t0), SRV(t2)", "nothing binds t1");
        row("binds t0 slot=0", "SRV(t0)", "t0 has no slot in a table");
        row("binds t0+", "DescriptorTable(SRV(t0, numDescriptors = 9))", "the SRV range t0-t8 comes to an end");
        row("binds t0 via=table", "SRV(t0, visibility = SHADER_VISIBILITY_MESH)",
            "at the moment t0 is a root descriptor");
        row("binds b0 stage=pixel", "RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), CBV(b0)",
            "nothing binds b0 for the pixel shader");
        row("binds u0 promise=DATA_VOLATILE", "UAV(u0)", "");
        row("binds t0 byte=40", "RootFlags(LOCAL_ROOT_SIGNATURE), CBV(b0), SRV(t0)", "");
        row("binds s0 comparisonFunc=COMPARISON_LESS", "StaticSampler(s0)", "s0 compares with COMPARISON_LESS_EQUAL");
        row("hides t0+", "SRV(t7, visibility = SHADER_VISIBILITY_HULL)", "t7 is still bound");
        row("hides t7 stage=pixel", "SRV(t7, visibility = SHADER_VISIBILITY_HULL)", "");
        row("together t0 u0", "DescriptorTable(SRV(t0)), DescriptorTable(UAV(u0))",
            "u0 is in a different root parameter from the rest");
        row("signature cost>=2 cost!=3|4 flag!=ALLOW_STREAM_OUTPUT version<=1.1", "CBV(b0)", "");
        row("signature parameters=2", "CBV(b0), StaticSampler(s0)", "the root parameters come to 1");
        row("signature aliases=0", "DescriptorTable(SRV(t0, numDescriptors = 3), SRV(t3, offset = 2))",
            "ranges that lie on the slots of another come to 1");
        row("signature flag=ALLOW_STREAM_OUTPUT", "CBV(b0)", "the root flags say nothing");
    }

    void check() {
        QFETCH(QString, check);
        QFETCH(QString, text);
        QFETCH(QString, shortfall);
        const Result<GoalCheck> parsed = parseGoalCheck(check.toStdString());
        QVERIFY2(parsed, parsed ? "" : parsed.error().c_str());
        const Result<void> outcome = applyGoalCheck(*parsed, modelOf(text.toStdString()));
        QCOMPARE(outcome ? "" : qt(outcome.error()), shortfall);
    }

    void drawCheck_data() {
        QTest::addColumn<QString>("check");
        QTest::addColumn<QString>("shortfall");
        const auto row = [](const char* check, const char* shortfall) { QTest::newRow(check) << check << shortfall; };
        row("draw 2 b0=camera+256 signature=rootSignature", "");
        row("draw 2 b0=cam*", "");
        row("draw 2 b0=camera", "at draw 2, b0 gets camera + 256");
        row("draw 1 b0=camera", "at draw 1, what b0 gets is undefined");
        row("draw 1 albedo=brick", "at draw 1, nothing reaches albedo");
        row("draw 1 signature=other", "at draw 1, rootSignature is set");
        row("draw 3 b0=camera", "there is no draw 3");
        row("calls DrawInstanced>=2 Dispatch=0", "");
        row("calls DrawInstanced<=1", "DrawInstanced is called 2 times");
        row("calls SetDescriptorHeaps!=0", "nothing calls SetDescriptorHeaps");
    }

    void drawCheck() {
        QFETCH(QString, check);
        QFETCH(QString, shortfall);
        const Draw draw =
            runDraw(modelOf("CBV(b0)"), {},
                    makeSource("calls.cpp",
                               "list->SetGraphicsRootSignature(rootSignature);\n"
                               "list->DrawInstanced(3, 1, 0, 0);\n"
                               "list->SetGraphicsRootConstantBufferView(0, camera->GetGPUVirtualAddress() + 256);\n"
                               "list->DrawInstanced(3, 1, 0, 0);\n"));
        const Result<DrawCheck> parsed = parseDrawCheck(check.toStdString());
        QVERIFY2(parsed, parsed ? "" : parsed.error().c_str());
        const Result<void> outcome = applyDrawCheck(*parsed, draw);
        QCOMPARE(outcome ? "" : qt(outcome.error()), shortfall);
    }

    void goalsTickOffWhileTheTextIsHalfTyped() {
        const Lesson lesson = *readLesson("a.lesson", smallLesson().replace("\n", "\r\n").toStdString());
        const LessonProgress progress = judgeLesson(lesson, analyseText("CBV(b1), SRV("));
        QVERIFY(progress.goals.front().met && !progress.goals.back().met && !progress.isComplete());
    }

    void badFile_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* from, const char* to, const char* expected) {
            QTest::addRow("%s", expected) << smallLesson().replace(from, to) << expected;
        };
        row("rootsig-lesson 1", "{", "1: a lesson starts with the line 'rootsig-lesson 2'");
        row("lesson 1", "lesson 3", "1: the lesson is in format 3");
        row("[task]", "[shader]", "5: [shader] needs 'rootsig-lesson 2'");
        row("lesson 1", "lesson 2\n[shader]\nfloat x;", "2: the shader has no entry point");
        row("lesson 1", "lesson 2\n[goal] H\nelse no", "3: put else");
        row("[goal] G", "[calls]\nf();\n[goal] G", "9: [calls] needs 'rootsig-lesson 2'");
        row("lesson 1", "lesson 2\n[calls]\nf();", "2: put [calls] straight after");
        row("lesson 1", "lesson 2\n[answer]\n[calls]\nf();", "2: this answer has [calls], so the start");
        row("binds b1", "draw 0 a=b", "10: write the draw's number");
        row("binds b1", "calls Dispatch=few", "10: write a call's name and a number");
        row("[title] T", "T", "2: this text belongs to no section");
        row("[task]", "[tusk]", "5: 'tusk' is not a section");
        row("[task]", "[text]", "5: a lesson has only one [text]");
        row("[task]\n", "", "1: the lesson has no [task]");
        row("Do.", "", "5: [task] is empty");
        row("[goal] G", "[goal]", "9: say what the goal is");
        row("binds b1", "# later", "9: the goal has no check");
        row("binds b1", "bind b1", "10: 'bind' is not a check");
        row("b1", "x1", "10: 'x1' is not a register");
        row("b1", "via=table", "10: binds needs a register");
        row("b1", "b1 cost=1", "10: this check has no condition 'cost'; it takes stage, via");
        row("b1", "b1 via=root", "10: 'root' is no value of via; write constants, descriptor");
        row("b1", "b1 slot = 1", "10: 'slot' is not a register");
        row("b1", "b1 slot<1", "10: 'slot<1' is not a condition");
        row("b1", "b1 slot=", "10: 'slot=' needs a value");
        row("b1", "b1 stage=fragment", "10: 'fragment' is not a stage");
        row("b1", "b0", "7: this start meets every goal");
        row("b1", "b1\n[answer]\nCBV(b2)", "11: this answer fails the goal 'G': nothing binds b1");
        row("b1", "b1\n[mistake]\nCBV(b1)", "11: this mistake meets every goal");
    }

    void badFile() {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const Result<Lesson> lesson = readLesson("a.lesson", text.toStdString());
        // One that only fails its own test still opens.
        QCOMPARE(lesson.has_value(), expected.contains("every goal") || expected.contains("fails the goal"));
        VERIFY_CONTAINS(qt(lesson ? lesson->failedTest->describe("a.lesson") : lesson.error()), "a.lesson:" + expected);
    }

    void damagedFilesAreReadOrRefusedWithALine() {
        const QStringList names = lessonFiles();
        forSeeds(150, [&](Dice& dice) {
            const Result<Lesson> lesson = readLesson("a.lesson", garbled(dice, bytesOf(dice.pick(names))));
            QVERIFY(lesson ? !lesson->goals.empty()
                           : qt(lesson.error()).contains(QRegularExpression(R"(^a\.lesson:\d+: \S)")));
        });
    }
};

QTEST_APPLESS_MAIN(LessonsTest)
#include "lessons_test.moc"
