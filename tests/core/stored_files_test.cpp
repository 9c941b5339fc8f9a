#include "core/binary/container.h"
#include "core/binary/rts0.h"
#include "core/lessons/lesson.h"
#include "tests/support/checks.h"

using namespace rootsig;
using namespace rootsig::test;

/// Users keep such files, so these must always open. Never make them again with a later version.
class StoredFilesTest : public QObject {
    Q_OBJECT

    static std::string stored(const std::string& name) { return repositoryFile("tests/data/stored-by-0.2.1/" + name); }

private slots:
    void theJsonFormGivesTheSameBytesAndRemarks() {
        const Analysis analysis = analyseAs("scene.json", stored("scene.json"));
        QVERIFY2(!analysis.problems().hasErrors(), qPrintable(messages(analysis.problems())));
        QCOMPARE(writeSignatureContainer(analysis.signatures.at(0).model()), stored("scene.bin"));
        QCOMPARE(analysis.signatures.at(0).remarks().at({2}), "camera");
    }

    void everyProjectSettingApplies() {
        const Folder folder;
        folder.write("rootsig-project.json", stored("rootsig-project.json"));
        folder.write("common/parts.hlsli",
                     "#if BINDLESS && QUALITY == 2 && !defined(MOBILE)\n#define PARTS \"CBV(b0)\"\n#endif\n");
        const std::string path = folder.write("a.hlsl", "#include \"parts.hlsli\"\n#define RS \"SRV(t0), \" PARTS\n");
        const Analysis analysis = analyseFile(path).value();
        QCOMPARE(messages(analysis.problems()), "");
        QCOMPARE(analysis.find("RS")->model().elements.size(), 2U);
        QCOMPARE(analysis.find("RS")->model().dialect.compiler, Compiler::Clang);
        QCOMPARE(analysis.options.environment.profile, "ps_6_6");
        QCOMPARE(analysis.options.tier, 2U);
        QVERIFY(analysis.options.vendor.has_value());
        QVERIFY(analysis.options.switchedOff[static_cast<size_t>(*findRule("newer-deny-flags"))]);
    }

    void aLessonCanStillBePassed() {
        const Result<Lesson> lesson = readLesson("05-offsets.lesson", stored("05-offsets.lesson"));
        QVERIFY2(lesson, lesson ? "" : lesson.error().c_str());
        QCOMPARE(lesson->title, "Table offsets");
        QVERIFY(!judgeLesson(*lesson, lesson->start).isComplete());
        QVERIFY(judgeLesson(*lesson, lesson->answers.at(0)).isComplete());
    }
};

QTEST_GUILESS_MAIN(StoredFilesTest)
#include "stored_files_test.moc"
