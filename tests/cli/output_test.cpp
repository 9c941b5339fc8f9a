#include "core/base/paths.h"
#include "core/binary/rts0.h"
#include "tests/support/checks.h"

using namespace rootsig;
using namespace rootsig::test;

/// What a build system relies on: where results go, and what they never touch.
class OutputTest : public QObject {
    Q_OBJECT

    static Run run(const QString& arguments, const Folder& folder, const QByteArray& input = {}) {
        return runRootsig(arguments.split(' '), folder, input);
    }

private slots:
    void noCommandWritesOverANamedInput() {
        const Folder folder;
        folder.write("a.rootsig", "CBV(b0)");
        folder.write("b.rootsig", "CBV(b1)");
        for (const char* arguments :
             {"check a.rootsig", "check b.rootsig --global a.rootsig", "check b.rootsig --shader a.rootsig",
              "list a.rootsig", "diff b.rootsig a.rootsig", "trace a.rootsig b0", "inspect a.rootsig",
              "generate a.rootsig", "embed a.rootsig b.rootsig", "strip a.rootsig"}) {
            const Run refused = run(arguments + QString(" -o ./a.rootsig"), folder);
            VERIFY_CONTAINS(refused.err, "is the input");
            QCOMPARE(refused.status, 2);
            QCOMPARE(folder.read("a.rootsig"), "CBV(b0)");
        }
    }

    void noCommandWritesOverAFileThatItFound() {
        const Folder folder;
        folder.write("s/a.hlsl", "#include \"../a.h\"\n[RootSignature(RS)] void Main() {}\n");
        folder.write("a.h", "#define RS \"CBV(b0)\"\n");
        folder.write("rootsig-project.json", R"({"version": 1})");
        folder.write("blobs/a.cso", repositoryFile("tests/data/shaders/scene.cso"));
        const std::pair<QString, std::string> cases[]{{"check s -o", "s/a.hlsl"},
                                                      {"check s -o", "a.h"},
                                                      {"list s/a.hlsl -o", "a.h"},
                                                      {"export s/a.hlsl -o", "a.h"},
                                                      {"export s/a.hlsl -o", "rootsig-project.json"},
                                                      {"export s/a.hlsl -o out --depfile", "a.h"},
                                                      {"format s/a.hlsl -o", "a.h"},
                                                      {"trace s/a.hlsl -o", "a.h"},
                                                      {"diff s/a.hlsl s/a.hlsl -o", "a.h"},
                                                      {"check s --shader blobs -o", "blobs/a.cso"},
                                                      {"inspect blobs -o", "blobs/a.cso"},
                                                      {"generate blobs -o", "blobs/a.cso"}};
        for (const auto& [arguments, victim] : cases) {
            const std::string before = folder.read(victim);
            const Run refused = run(arguments + ' ' + qt(victim), folder);
            VERIFY_CONTAINS(refused.err, "is the input");
            QCOMPARE(refused.status, 2);
            QCOMPARE(folder.read(victim), before);
        }
        QCOMPARE(QDir(qt(folder.path("blobs"))).entryList(QDir::Files), QStringList{"a.cso"});
    }

    void formatMayWriteOntoItsInput() {
        const Folder folder;
        folder.write("a.rootsig", "cbv( b0 )");
        QCOMPARE(run("format a.rootsig -o ./a.rootsig", folder).status, 0);
        QCOMPARE(folder.read("a.rootsig"), "CBV(b0)\n");
    }

    void unchangedOutputIsLeftUntouched() {
        const Folder folder;
        QCOMPARE(run("export - -o out", folder, "CBV(b0)").status, 0);
        const std::filesystem::path out = toPath(folder.path("out"));
        const auto earlier = last_write_time(out) - std::chrono::hours(1);
        last_write_time(out, earlier);
        QCOMPARE(run("export - -o out", folder, "cbv(b0) // the same").status, 0);
        QVERIFY(last_write_time(out) == earlier);
        QCOMPARE(run("export - -o out", folder, "CBV(b1)").status, 0);
        QCOMPARE(folder.read("out"), writeSignatureContainer(modelOf("CBV(b1)")));
    }

    void unchangedReportIsLeftUntouched() {
        const Folder folder;
        for (int index = 0; index < 200; ++index)
            folder.write("in/" + std::to_string(index) + ".cso", repositoryFile("tests/data/shaders/scene.cso"));
        const std::filesystem::path out = toPath(folder.path("out"));
        QCOMPARE(run("inspect in --format json -o out", folder).status, 0);
        const std::string report = folder.read("out");
        QVERIFY(report.size() > 100'000);
        const auto earlier = last_write_time(out) - std::chrono::hours(1);
        last_write_time(out, earlier);
        QCOMPARE(run("inspect in --format json -o out", folder).status, 0);
        QVERIFY(last_write_time(out) == earlier);
        QCOMPARE(std::ranges::distance(std::filesystem::directory_iterator(out.parent_path())), 2);

        const std::string shorter = report.substr(0, report.size() - 1);
        for (const std::string& old : {shorter, shorter + '?', report + '?'}) {
            folder.write("out", old);
            QCOMPARE(run("inspect in --format json -o out", folder).status, 0);
            QVERIFY(folder.read("out") == report);
        }
    }

    void depfileNamesEveryFileRead() {
        const Folder folder;
        folder.write("a.hlsl", "#include \"my $et/#1.h\"\n#if 0\n#include \"unused.h\"\n#endif\n");
        folder.write("my $et/#1.h", "#define RS \"CBV(b0)\"\n");
        folder.write("unused.h", "");
        folder.write("b.cso", repositoryFile("tests/data/shaders/scene.cso"));
        const QStringList arguments{"export", "a.hlsl", "--shader", "b.cso", "-o", "a b.bin", "--depfile", "a.d"};
        QCOMPARE(runRootsig(arguments, folder).err, "");
        QCOMPARE(folder.read("a.d"), "a\\ b.bin: \\\n  a.hlsl \\\n  b.cso \\\n  my\\ $$et/\\#1.h\n"
                                     "a.hlsl:\nb.cso:\nmy\\ $$et/\\#1.h:\n");
        folder.write("rootsig-project.json", R"({"version": 1})");
        QCOMPARE(runRootsig(arguments, folder).status, 0);
        VERIFY_CONTAINS(qt(folder.read("a.d")), "/rootsig-project.json \\\n");

        QCOMPARE(run("export - -o bad.bin --depfile bad.d", folder, "CBV(").status, 1);
        QVERIFY(!QFile::exists(qt(folder.path("bad.d"))));
        VERIFY_CONTAINS(run("export a.hlsl --depfile a.d", folder).err, "needs an output file");
        VERIFY_CONTAINS(run("export a.hlsl -o new --depfile ./new", folder).err, "the same file");
    }

    void pathsMayHoldAnyCharacter() {
        const Folder folder;
        folder.write("シェーダー/größe 🎥.hlsl", "#include \"Общий.h\"\n[RootSignature(RS)] void Main() {}\n");
        folder.write("包含/Общий.h", "#define RS \"CBV(b0)\"\n");
        QCOMPARE(runRootsig({"export", "シェーダー/größe 🎥.hlsl", "-I包含", "-o", "包含/出力.bin"}, folder).err, "");
        QCOMPARE(folder.read("包含/出力.bin"), writeSignatureContainer(modelOf("CBV(b0)")));
        folder.write("シェーダー/é.rootsig", "cbv(b0) srv(t0)");
        VERIFY_CONTAINS(run("check シェーダー -I 包含", folder).out, "シェーダー/é.rootsig:1:7: error");
        QCOMPARE(run("check --fix シェーダー/é.rootsig", folder).status, 0);
        QCOMPARE(folder.read("シェーダー/é.rootsig"), "cbv(b0), srv(t0)");
        VERIFY_CONTAINS(run("inspect 包含", folder).out, "包含/出力.bin");
    }

    void devicesAreWrittenDirectly() {
        const Folder folder;
        QCOMPARE(run(isRootsigForWindows() ? "export - -o NUL" : "export - -o /dev/null", folder, "CBV(b0)").err, "");
        QVERIFY(QDir(qt(folder.path())).isEmpty());
        if (!isRootsigForWindows())
            VERIFY_CONTAINS(run("export - -o /dev/full", folder, "CBV(b0)").err, "No space left");
    }

    void windowsSpellingsOfPaths() {
        if (!isRootsigForWindows())
            QSKIP("only rootsig.exe takes these");
        const Folder folder;
        folder.write("s/a.hlsl", "#include \"Sub\\A.H\"\n[RootSignature(RS)] void Main() {}\n");
        folder.write("s/sub/a.h", "#define RS \"CBV(b0)\"\n");
        folder.write("s/b.hlsl", "#define RS \"CBV(b0)\"\n");
        const QString absolute = "Z:" + qt(folder.path("s/a.hlsl")).replace('/', '\\');
        QCOMPARE(runRootsig({"export", absolute, "-o", "s\\a.bin", "--depfile", "a.d"}, folder).err, "");
        VERIFY_CONTAINS(qt(folder.read("a.d")), qt("\n  Z:" + folder.path("s/a.hlsl")));
        VERIFY_CONTAINS(run("export s\\a.hlsl -o S/SUB/A.H", folder).err, "is the input");
        QCOMPARE(run("list s\\*.hlsl", folder).out.count("version 1.1"), 2);

        folder.write("rootsig-project.json", R"({"version": 1, "defines": ["SEVEN"]})");
        folder.write("s/c.hlsl", "#include \"once.h\"\n#include \"ONCE.H\"\n");
        folder.write("s/once.h", "#pragma once\n#if SEVEN\n[RootSignature(\"CBV(b7)\")] void Main() {}\n#endif\n");
        const QString share = qt("//server/share" + folder.path("s/")).replace('/', '\\');
        QCOMPARE(runRootsig({"export", share + "c.hlsl", "-o", share + "a.bin"}, folder).err, "");
        QCOMPARE(folder.read("s/a.bin"), writeSignatureContainer(modelOf("CBV(b7)")));
        QCOMPARE(runRootsig({"list", share}, folder).out.count("once.h:3:2: Main"), 1);
    }

    /// Windows would turn 0x0a into CRLF and end the input at 0x1a.
    void streamsPassEveryByte() {
        const char* text = "CBV(b10), SRV(t2573), UAV(u26)";
        const QByteArray blob = QByteArray::fromStdString(writeSignatureContainer(modelOf(text)));
        QVERIFY(blob.contains("\r\n") && blob.contains('\x1a'));
        QCOMPARE(run("export -", Folder(), text).out, blob);
        QCOMPARE(run("export -", Folder(), blob).out, blob);
    }
};

QTEST_GUILESS_MAIN(OutputTest)
#include "output_test.moc"
