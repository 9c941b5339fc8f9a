#include "core/base/format.h"
#include "core/binary/container.h"
#include "core/binary/rts0.h"
#include "tests/support/checks.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace rootsig;
using namespace rootsig::test;

/// What a build or a code review asks of whole folders.
class ReviewTest : public QObject {
    Q_OBJECT

    static Run run(const Folder& folder, const QString& words) { return runRootsig(words.split(' '), folder); }

    static QJsonArray problemsIn(const Folder& folder, const QString& operands) {
        return QJsonDocument::fromJson(run(folder, "check --format json " + operands).out)["diagnostics"].toArray();
    }

    /// As another tool would: by lines and characters alone.
    static void applyFix(const Folder& folder, const QJsonValue& fix) {
        const QJsonArray edits = fix["edits"].toArray();
        for (qsizetype index = edits.size() - 1; index >= 0; --index) {
            const QJsonValue edit = edits[index];
            const std::string name = edit["file"].toString().toStdString();
            std::u32string text = qt(folder.read(name)).toStdU32String();
            const auto offsetOf = [&](const char* line, const char* column) {
                size_t start = 0;
                for (int count = 1; count < edit[line].toInt(); ++count)
                    start = text.find('\n', start) + 1;
                return start + static_cast<size_t>(edit[column].toInt() - 1);
            };
            const size_t begin = offsetOf("line", "column");
            text.replace(begin, offsetOf("endLine", "endColumn") - begin, edit["text"].toString().toStdU32String());
            folder.write(name, QString::fromStdU32String(text).toStdString());
        }
    }

    /// "changed a.hlsl:A>a.hlsl:A", for all that are not the same.
    static QString pairsOf(const Run& diff) {
        QStringList lines;
        const auto side = [](const QJsonValue& of) {
            return of.isNull() ? QString()
                               : of["file"].toString().section('/', 1) + ':' + of["name"].toString() +
                                     (of["branch"].isNull() ? "" : '+' + of["branch"].toString());
        };
        for (const QJsonValue pair : QJsonDocument::fromJson(diff.out)["signatures"].toArray())
            if (pair["change"] != "same")
                lines << pair["change"].toString() + ' ' + side(pair["before"]) + '>' + side(pair["after"]);
        return lines.join("; ");
    }

private slots:
    void warningsFailOnlyWhenAsked() {
        const Folder folder;
        folder.write("clean.rootsig", "CBV(b0)");
        folder.write("warned.rootsig", "DescriptorTable(SRV(t0), UAV(u0, offset = 0))");
        const Run usual = run(folder, "check warned.rootsig");
        VERIFY_CONTAINS(usual.out, "warning");
        QCOMPARE(usual.status, 0);
        const Run strict = run(folder, "check -Werror warned.rootsig");
        QCOMPARE(strict.status, 1);
        QCOMPARE(strict.out, usual.out);
        VERIFY_CONTAINS(strict.err, "1 warning (-Werror)");
        QCOMPARE(run(folder, "check clean.rootsig -Werror").status, 0);
        QCOMPARE(run(folder, "check clean.rootsig -Wall").status, 2);
    }

    void eachFixMendsItsProblem_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::newRow("comma") << "a.rootsig" << "CBV(b0),\r\n/* 🎥é */ SRV(t0) UAV(u0)\r\n";
        QTest::newRow("overlap") << "a.rootsig" << "CBV(b0),\nCBV(b0)";
        QTest::newRow("table")
            << "a.hlsl"
            << "#define RS \\\r\n  \"DescriptorTable(SRV(t0), Sampler(s0)), \" \\\r\n  \"CBV(b0)\"\r\n";
        QTest::newRow("include") << "a.hlsl" << "#include \"b.hlsli\"\n[RootSignature(B)] void Main() {}\n";
        QTest::newRow("branch") << "a.hlsl"
                                << "#ifdef X\n#define RS \"CBV(b0), CBV(b0)\"\n#else\n#define RS \"UAV(u0)\"\n#endif\n";
        QTest::newRow("shader") << "a.hlsl"
                                << "RWBuffer<uint> o : register(u0);\n[RootSignature(\"\")]\n"
                                   "[numthreads(1, 1, 1)] void Main() { o[0] = 1; }\n";
        QTest::newRow("c++")
            << "a.cpp"
            << "void Build() {\n  CD3DX12_ROOT_PARAMETER1 p[2];\n  p[0].InitAsConstantBufferView(0);\n"
               "  p[1].InitAsConstantBufferView(0);\n  CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC d(2, p);\n}\n";
    }

    void eachFixMendsItsProblem() {
        QFETCH(QString, name);
        QFETCH(QString, text);
        const Folder folder;
        const auto writeFiles = [&] {
            folder.write(name.toStdString(), text.toStdString());
            folder.write("b.hlsli", "#define B \"SRV(t0), SRV(t0)\"\n");
        };
        writeFiles();
        QCOMPARE(run(folder, "check " + name).status, 1);
        const QJsonArray fixes = problemsIn(folder, name).first()["fixes"].toArray();
        QVERIFY(!fixes.isEmpty());
        for (const QJsonValue fix : fixes) {
            writeFiles();
            applyFix(folder, fix);
            const Run after = run(folder, "check " + name);
            QVERIFY2(after.status == 0, qPrintable(fix["title"].toString() + '\n' + after.out));
        }
    }

    void sarifHasTheSameFixes() {
        const Folder folder;
        folder.write("a b.rootsig", "CBV(b0) SRV(t0)");
        const QJsonValue result = QJsonDocument::fromJson(
            runRootsig({"check", "a b.rootsig", "--format", "sarif"}, folder).out)["runs"][0]["results"][0];
        QCOMPARE(result["fixes"][0]["artifactChanges"],
                 QJsonDocument::fromJson(R"([{"artifactLocation": {"uri": "a%20b.rootsig"}, "replacements": [{
                     "deletedRegion": {"startLine": 1, "startColumn": 8, "endLine": 1, "endColumn": 8},
                     "insertedContent": {"text": ","}}]}])")
                     .array());
        VERIFY_CONTAINS(result["fixes"][0]["description"]["text"].toString(), "comma");
    }

    void noFixIsPlacedAmongBytesThatAreNoUnicode() {
        const Folder folder;
        folder.write("a.rootsig", "/* \xa9 */ CBV(b0) SRV(t0), /* \xa9 */\nUAV(u0) UAV(u1)");
        const QJsonArray problems = problemsIn(folder, "a.rootsig");
        QCOMPARE(problems[0]["fixes"].toArray().size(), 0);
        QCOMPARE(problems[1]["fixes"].toArray().size(), 1);
    }

    void aFloodOfProblemsKeepsTheFixesThatLeaveNoChoice() {
        const Folder folder;
        std::string text = "// " + std::string(size_t{1} << 20, 'x') + '\n';
        for (int sampler = 0; sampler < 300; ++sampler)
            text += formatted("StaticSampler(s{})\n", sampler);
        folder.write("a.rootsig", text);
        const QJsonArray problems = problemsIn(folder, "a.rootsig");
        QCOMPARE(problems.size(), 299);
        for (const QJsonValue problem : problems)
            QCOMPARE(problem["fixes"][0]["edits"][0]["text"], ",");
    }

    void formatTakesFolders() {
        const Folder folder;
        const std::map<std::string, std::string> untouched{
            {"s/tidy.rootsig", "CBV(b0)\n"},
            {"s/plain.hlsl", "float4 tint;\n"},
            {"s/piece.hlsli", "#define PIECE \"descriptortable(\"\n"},
            {"s/user.hlsl", "#include \"piece.hlsli\"\n[RootSignature(PIECE \"SRV(t0))\")] void Main() {}\n"},
            {"s/main.cpp", "const char* name = \"cbv(b0)\";\n"},
            {"s/.hidden/a.rootsig", "cbv(b0)"}};
        for (const auto& [name, text] : untouched)
            folder.write(name, text);
        folder.write("s/a.rootsig", "cbv( b0 )\r\n");
        folder.write("s/deep/b.hlsli", "#define B \"srv(t0)\"\n");
        VERIFY_CONTAINS(run(folder, "format s").err, "--in-place");
        const Run checked = run(folder, "format --check s");
        QCOMPARE(checked.err, "s/a.rootsig: error: the file is not formatted\n"
                              "s/deep/b.hlsli: error: the file is not formatted\n");
        QCOMPARE(checked.status, 1);
        VERIFY_CONTAINS(run(folder, "format -i s -E Nothing").err, "no signature text is named 'Nothing'");

        folder.write("s/broken.rootsig", "cbv(");
        const Run rewritten = run(folder, "format -i s");
        VERIFY_CONTAINS(rewritten.err, "s/broken.rootsig:1:");
        QCOMPARE(rewritten.status, 1);
        QCOMPARE(folder.read("s/broken.rootsig"), "cbv(");
        QCOMPARE(folder.read("s/a.rootsig"), "CBV(b0)\r\n");
        QCOMPARE(folder.read("s/deep/b.hlsli"), "#define B \\\n    \"SRV(t0)\"\n");
        for (const auto& [name, text] : untouched)
            QCOMPARE(folder.read(name), text);
    }

    void diffPairsTheSignaturesOfTwoFilesByName() {
        const Folder folder;
        folder.write("old/a.hlsl", "#define A \"CBV(b0)\"\n#define B \"SRV(t0)\"\n#define C \"UAV(u0)\"\n");
        folder.write("new/a.hlsl", "#define D \"UAV(u1)\"\n#define B \"CBV(b0), SRV(t0)\"\n#define A \"cbv(b0)\"\n");
        const Run diff = run(folder, "diff old/a.hlsl new/a.hlsl");
        QCOMPARE(qt(diff.out.toStdString()), qt(repositoryFile("docs/diff.md")).section("```\n", 7, 7));
        QCOMPARE(diff.status, 1);
        QCOMPARE(run(folder, "diff old new/a.hlsl").out, diff.out);
        QCOMPARE(run(folder, "diff old new -E A").status, 0);
        QCOMPARE(run(folder, "diff old new -E Nothing").status, 2);
        const Run same = run(folder, "diff old old/");
        QCOMPARE(same.out + same.err, "");
        QCOMPARE(same.status, 0);
        folder.write("one.rootsig", "CBV(b0)");
        VERIFY_CONTAINS(run(folder, "diff old/a.hlsl one.rootsig").err, "(-E)");
    }

    void diffSaysWhatACommitChanges() {
        const Folder folder;
        const auto write = [&](const std::string& name, const std::string& before, const std::string& after) {
            for (const auto& [side, text] : {std::pair("old/", before), {"new/", after}})
                if (!text.empty())
                    folder.write(side + name, text);
        };
        const auto user = [](const std::string& macro) {
            return "#include \"common.hlsli\"\n[RootSignature(" + macro + ")] void Main() {}\n";
        };
        const std::string others = "#define OTHER \"UAV(u0)\"\n#define THIRD \"UAV(u1), UAV(u0)\"\n";
        write("common.hlsli", others + "#define SHARED \"CBV(b0)\"\n",
              others + "#define SHARED \"SRV(t0), CBV(b0)\"\n");
        write("user1.hlsl", user("SHARED"), user("SHARED"));
        write("user2.hlsl", user("SHARED"), user("SHARED"));
        write("user3.hlsl", "", user("OTHER"));
        write("switched.hlsl", user("OTHER"), user("THIRD"));
        write("here/moved.rootsig", "CBV(b0)", "");
        write("there/moved.rootsig", "", "CBV(b0, space = 1)");
        write("wide.hlsl", "#define W \"CBV(b0)\"\n",
              "#ifdef WIDE\n#define W \"CBV(b1)\"\n#else\n#define W \"CBV(b0)\"\n#endif\n");
        write("broken.rootsig", "CBV(", "CBV(");
        const std::string unknown = "void Build(UINT n) {\n  CD3DX12_ROOT_PARAMETER1 p;\n  p.InitAsConstants(n, 0);\n"
                                    "  CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC d(1, &p);\n}\n";
        write("run_time.cpp", unknown, unknown);
        const Run diff = run(folder, "diff old new --format json");
        QCOMPARE(pairsOf(diff), "changed common.hlsli:SHARED>common.hlsli:SHARED; "
                                "changed switched.hlsl:OTHER>switched.hlsl:THIRD; "
                                "changed here/moved.rootsig:moved>there/moved.rootsig:moved; "
                                "changed wide.hlsl:W>wide.hlsl:W+WIDE");
        QCOMPARE(QJsonDocument::fromJson(diff.out)["breaksCallers"], true);
        QCOMPARE(diff.err, "");
        QCOMPARE(diff.status, 1);
    }

    void aFolderHasItsBlobsChecked() {
        const Folder folder;
        const std::string blob = repositoryFile("tests/data/shaders/scene.cso");
        folder.write("s/a.CSO", blob);
        folder.write("s/pointer.cso", "version https://example.com/lfs\n");
        folder.write("s/empty.dxil", "");
        const Run list = run(folder, "list s");
        QCOMPARE(list.out.count('\n'), 1);
        VERIFY_CONTAINS(list.out, "a.CSO");
        QCOMPARE(run(folder, "check s").status, 0);
        QCOMPARE(run(folder, "diff s s").status, 0);
        folder.write("other.cso", repositoryFile("tests/data/shaders/compute-2.cso"));
        QVERIFY(!run(folder, "check s --shader other.cso").out.contains("a.CSO"));
        folder.write("s/b.cso", blob.substr(0, 2000));
        VERIFY_CONTAINS(run(folder, "check s").out, "damaged-blob");
    }

    void diffPairsThePartsOfPacksWhereverTheyLie() {
        const Folder folder;
        const auto pack = [&](const std::string& name, std::initializer_list<const char*> signatures) {
            std::string bytes = name;
            for (const char* text : signatures)
                bytes += writeSignatureContainer(modelOf(text));
            folder.write(name, bytes);
        };
        pack("old", {"CBV(b0)", "SRV(t0)", "CBV(b0)"});
        pack("moved", {"SRV(t0)", "CBV(b0)"});
        pack("changed", {"CBV(b0)", "SRV(t0), UAV(u0)", "CBV(b0)"});
        QCOMPARE(run(folder, "diff old moved").status, 0);
        VERIFY_CONTAINS(run(folder, "diff old changed").out, "3 signatures: 1 changed, 2 same");
    }

    void diffCallsNothingRemovedThatItCannotRead() {
        const Folder folder;
        folder.write("old/a.hlsl", "#define A \"CBV(b0)\"\n");
        folder.write("new/a.hlsl", "\xff\xfe#");
        folder.write("old/b.rootsig", "CBV(b0)");
        folder.write("new/b.rootsig", "CBV(b0");
        const Run diff = run(folder, "diff old new --format json");
        QCOMPARE(pairsOf(diff), "unknown b.rootsig:b>b.rootsig:b");
        QVERIFY(QJsonDocument::fromJson(diff.out)["equal"].isNull());
        VERIFY_CONTAINS(diff.err, "new/a.hlsl");
        VERIFY_CONTAINS(diff.err, "new/b.rootsig:1:5");
        QCOMPARE(diff.status, 2);
    }
};

QTEST_GUILESS_MAIN(ReviewTest)
#include "review_test.moc"
