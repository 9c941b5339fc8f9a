#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/binary/c_array.h"
#include "core/binary/rts0.h"
#include "tests/support/checks.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace rootsig;
using namespace rootsig::test;

class CommandsTest : public QObject {
    Q_OBJECT

    static QByteArray containerOf(const std::string& text) {
        return QByteArray::fromStdString(writeSignatureContainer(modelOf(text)));
    }

private slots:
    void checkShowsTheLineAndACaret() {
        const Folder folder;
        folder.write("a.rootsig", "CBV(b0),\r\n\t/* é */ SRV(u0)\r\n");
        const Run run = runRootsig({"check", "a.rootsig"}, folder);
        QCOMPARE(run.status, 1);
        QCOMPARE(run.out, "a.rootsig:2:14: error: SRV binds a 't' register, not 'u0'; did you mean 't0'? "
                          "[register-letter]\n    \t/* é */ SRV(u0)\n    \t            ^~\n");
    }

    void checkTestsATeachersLessons() {
        const Folder folder;
        const std::string lesson = "rootsig-lesson 2\n[title] T\n[text]\nA.\n[task]\nB.\n[start]\n[goal] G\nbinds b1\n";
        folder.write("good.lesson", lesson + "[answer]\nCBV(b1)\n");
        folder.write("bad.lesson", lesson + "[answer]\nCBV(b2)\n");
        const Run good = runRootsig({"check", "good.lesson"}, folder);
        QCOMPARE(good.status, 0);
        QCOMPARE(good.out + good.err, "");
        for (const char* operand : {"bad.lesson", "."}) {
            const Run bad = runRootsig({"check", operand}, folder);
            QCOMPARE(bad.status, 1);
            QCOMPARE(bad.err, "");
            VERIFY_CONTAINS(bad.out, "bad.lesson:10:1: error: this answer fails the goal 'G': nothing binds b1 "
                                     "[broken-lesson]\n");
        }
        for (const char* format : {"json", "sarif"}) {
            const Run bad = runRootsig({"check", "bad.lesson", "--format", format}, folder);
            QCOMPARE(bad.status, 1);
            QCOMPARE(bad.err, "");
            VERIFY_CONTAINS(bad.out, "broken-lesson");
            VERIFY_CONTAINS(bad.out, "this answer fails the goal 'G'");
        }
        QCOMPARE(runRootsig({"check", "absent.lesson"}, folder).status, 2);
    }

    void exitStatusTellsTroubleFromErrors() {
        const Folder folder;
        folder.write("a.rootsig", "CBV(b0)");
        QFile huge(qt(folder.write("huge.hlsl", "")));
        QVERIFY(huge.resize(limits::fileBytes + 1));
        const std::pair<const char*, const char*> troubles[]{
            {"", "a command is missing"},
            {"frob", "is no command"},
            {"check", "FILE is required"},
            {"check gone.rootsig", "cannot read gone.rootsig"},
            {"check a.rootsig --rs-version 2", "1.0|1.1|1.2"},
            {"check a.rootsig --frob", "'--frob' is no option"},
            {"check a.rootsig -Zi", "'-Z' is no option"},
            {"check a.rootsig --to text", "'--to' is no option"},
            {"check a.rootsig -E", "-E needs a value"},
            {"check a.rootsig --fix=no", "--fix takes no value"},
            {"check a.rootsig -E A -E B", "-E is given twice"},
            {"check a.rootsig --tier 4", "not one of 1|2|3"},
            {"format a.rootsig -i -o b", "--in-place excludes -o"},
            {"format a.rootsig -i --check", "--in-place excludes --check"},
            {"check a.rootsig -T px", "is no profile"},
            {"export a.rootsig --to pdf", "--to"},
            {"export a.rootsig -o no/such/a.bin", "cannot write"},
            {"export a.rootsig -o ./a.rootsig", "is the input"},
            {"explain register-overlapp", "did you mean 'register-overlap'"},
            {"check huge.hlsl", "limit of 64 MiB"}};
        for (const auto& [arguments, message] : troubles) {
            const Run run = runRootsig(QString(arguments).split(' ', Qt::SkipEmptyParts), folder);
            VERIFY_CONTAINS(run.err, message);
            QCOMPARE(run.status, 2);
        }
        QCOMPARE(runRootsig({"--version"}, folder).out, "rootsig " ROOTSIG_VERSION "\n");
        VERIFY_CONTAINS(runRootsig({"export", "--help"}, folder).out, "--convert-to");
        VERIFY_CONTAINS(runRootsig({"--man-page"}, folder).out, R"(.B \-\-convert\-to 1.0|1.1|1.2)");
        VERIFY_CONTAINS(runRootsig({"explain", "root-size"}, folder).out, "Mended:");
    }

    void optionsGoAnywhereInEitherSpelling() {
        const Folder folder;
        folder.write("-a.hlsl", "#if N == 2\n#define RS \"CBV(b2)\"\n#endif\n");
        for (const char* arguments : {"export -DN=2 --to=text -- -a.hlsl", "export ./-a.hlsl --to text -D N=2 -ERS",
                                      "export --output=- -DM ./-a.hlsl -DN=2 --to text"})
            QCOMPARE(runRootsig(QString(arguments).split(' '), folder).out, "CBV(b2)\n");
    }

    void everyFormReadsBackThroughAPipe() {
        const Folder folder;
        const std::string text =
            "// rootsig: version=1.0\nCBV(b0), DescriptorTable(SRV(t0, numDescriptors = 10)), StaticSampler(s0)";
        for (const char* form : {"text", "hlsl", "container", "rts0", "metadata", "header", "json"}) {
            const Run exported = runRootsig({"export", "-", "--to", form}, folder, QByteArray::fromStdString(text));
            QCOMPARE(runRootsig({"export", "-"}, folder, exported.out).out, containerOf(text));
        }
    }

    void errorsWriteNothing() {
        const Folder folder;
        folder.write("out", "old");
        QCOMPARE(runRootsig({"export", "-", "-o", "out"}, folder, "CBV(b0), CBV(b0)").status, 1);
        const Run raw =
            runRootsig({"export", "-", "--to", "hlsl", "-o", "out"}, folder, "StaticSampler(s0, filter = raw(0x54))");
        VERIFY_CONTAINS(raw.err, "DXC has no spelling for its filter, FILTER_MIN_MAG_ANISOTROPIC_MIP_POINT");
        QCOMPARE(raw.status, 1);
        QCOMPARE(folder.read("out"), "old");
    }

    void convertingDownNeedsConsent() {
        const Folder folder;
        QCOMPARE(
            runRootsig({"export", "-", "--rs-version", "1.0", "--convert-to", "1.1", "--to", "text"}, folder, "CBV(b0)")
                .out,
            "CBV(b0, flags = DATA_VOLATILE)\n");
        const Run refused =
            runRootsig({"export", "-", "--rs-version", "1.0"}, folder, containerOf("CBV(b0, flags = DATA_STATIC)"));
        VERIFY_CONTAINS(refused.err, "root CBV b0 loses DATA_STATIC");
        QVERIFY(refused.status == 1 && refused.out.isEmpty());
        QCOMPARE(runRootsig({"export", "-", "--convert-to", "1.0", "--allow-loss"}, folder, "CBV(b0)").out,
                 containerOf("// rootsig: version=1.0\nCBV(b0)"));
    }

    void exportNeverGuesses() {
        const Folder folder;
        folder.write("a.hlsl", "#include \"options.h\"\n#define A \"UAV(u0)\"\n#if WIDE && __SHADER_TARGET_MINOR >= "
                               "6\n#define B \"CBV(b1)\"\n#else\n#define B \"CBV(b0)\"\n#endif\n");
        folder.write("inc/options.h", "#define WIDE 1\n");
        const auto run = [&](const QString& options) {
            return runRootsig(("export a.hlsl " + options).split(' ', Qt::SkipEmptyParts), folder);
        };
        VERIFY_CONTAINS(run("").err, "choose from A and B (-E)");
        VERIFY_CONTAINS(run("-E C").err, "no signature is named 'C'");
        QCOMPARE(run("-E A").out, containerOf("UAV(u0)"));
        VERIFY_CONTAINS(run("-E B -T ps_6_6").err, "error: the signature depends on this line");
        VERIFY_CONTAINS(run("-E B -Iinc").err, "give the target profile (-T");
        QCOMPARE(run("-E B -I inc -T ps_6_6").out, containerOf("CBV(b1)"));
        QCOMPARE(run("-E B -DWIDE=0").out, containerOf("CBV(b0)"));
        QCOMPARE(run("-E B -U WIDE").out, containerOf("CBV(b0)"));
        QCOMPARE(run("-E A -I inc -o inc/options.h").status, 2);
        QCOMPARE(folder.read("inc/options.h"), "#define WIDE 1\n");
    }

    void nameThatNamesNothingIsAnError() {
        const Folder folder;
        folder.write("a.hlsl", "#define RS \"CBV(b0)\"\n#define OTHER \"CBV(b1), CBV(b1)\"");
        folder.write("b.rootsig", "CBV(b0)");
        folder.write("c.cso", repositoryFile("tests/data/shaders/heap-indexing.cso"));
        for (const QString command : {"check .", "check b.rootsig", "list .", "list a.hlsl", "export b.rootsig",
                                      "trace b.rootsig", "format a.hlsl", "diff b.rootsig b.rootsig", "inspect c.cso",
                                      "generate c.cso", "strip c.cso", "embed b.rootsig c.cso"}) {
            const Run run = runRootsig((command + " -E Nothing").split(' '), folder);
            QVERIFY2(run.status != 0 && (run.out + run.err).contains("'Nothing'"), qPrintable(command));
        }
        QCOMPARE(runRootsig({"check", ".", "-E", "RS"}, folder).status, 0);
        QCOMPARE(runRootsig({"list", ".", "-E", "RS"}, folder).out.count('\n'), 1);
        QCOMPARE(runRootsig({"diff", "a.hlsl", "b.rootsig", "-E", "RS"}, folder).status, 0);
        QCOMPARE(runRootsig({"diff", "b.rootsig", "a.hlsl", "-E", "RS"}, folder).status, 0);
    }

    void unreadableSubfolderStopsNothingElse() {
        if (isRootsigForWindows())
            QSKIP("It needs POSIX permissions.");
        const Folder folder;
        for (const char* name : {"a/one.rootsig", "locked/two.rootsig", "z/three.rootsig"})
            folder.write(name, "CBV(b0), CBV(b0)");
        QFile::setPermissions(qt(folder.path("locked")), {});
        QStringList command{rootsigProgram(), "check", "."};
        // Root reads everything until it gives that up.
        if (QFileInfo(qt(folder.path("locked"))).isReadable())
            command = QStringList{"setpriv", "--bounding-set=-dac_override,-dac_read_search"} + command;
        const Run run = runProgram(command.first(), command.mid(1), folder.path());
        QFile::setPermissions(qt(folder.path("locked")), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        VERIFY_CONTAINS(run.err, "cannot read ./locked/");
        QCOMPARE(run.out.count("[register-overlap]"), 2);
        QCOMPARE(run.status, 2);
    }

    void formatKeepsCommentsAndEncoding() {
        const Folder folder;
        folder.write("a.rootsig",
                     *encodeText("// é\r\ncbv( b0 ,SPACE=1 ) , // camera\r\nsrv(t0),", Encoding::Utf16Little));
        QCOMPARE(runRootsig({"format", "--check", "a.rootsig"}, folder).status, 1);
        QCOMPARE(runRootsig({"format", "-i", "a.rootsig"}, folder).status, 0);
        QCOMPARE(folder.read("a.rootsig"),
                 *encodeText("// é\r\nCBV(b0, space = 1), // camera\r\nSRV(t0)\r\n", Encoding::Utf16Little));
        QCOMPARE(runRootsig({"format", "--check", "a.rootsig"}, folder).status, 0);
    }

    void fixRewritesInPlaceAndReportsWhatIsLeft() {
        const Folder folder;
        folder.write("common.hlsli",
                     *encodeText("#define BASE \"CBV(b0) SRV(t0, space1),\" // é\r\n", Encoding::Utf16Big));
        for (const char* name : {"a.hlsl", "b.hlsl"})
            folder.write(name, "#include \"common.hlsli\"\n#define RS BASE \"CBV(b0)\"\n");
        const Run run = runRootsig({"check", "--fix", "a.hlsl", "b.hlsl"}, folder);
        QCOMPARE(folder.read("common.hlsli"),
                 *encodeText("#define BASE \"CBV(b0), SRV(t0, space = 1),\" // é\r\n", Encoding::Utf16Big));
        QCOMPARE(run.err.count("fixed: "), 2);
        QCOMPARE(run.out.count("[register-overlap]"), 2);
        QCOMPARE(run.status, 1);
    }

    void fixAddsWhatAShaderPlainlyNeeds() {
        const Folder folder;
        folder.write("a.rootsig", "CBV(b0, space0)\n");
        const char* shader = ROOTSIG_SOURCE_DIR "/tests/data/shaders/heap-indexing.cso";
        QCOMPARE(runRootsig({"check", "--fix", "a.rootsig", "--shader", shader}, folder).status, 0);
        QCOMPARE(folder.read("a.rootsig"), "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED),\nCBV(b0, space = 0)\n");
    }

    void diffEndsAsDiffDoes() {
        const Folder folder;
        folder.write("old.bin", containerOf("// rootsig: compiler=clang\nCBV(b0), SRV(t0)").toStdString());
        QCOMPARE(runRootsig({"diff", "old.bin", "-"}, folder, "cbv(b0), srv(t0)").status, 0);
        const Run moved = runRootsig({"diff", "old.bin", "-"}, folder, "UAV(u0), CBV(b0), SRV(t0)");
        VERIFY_CONTAINS(moved.out, "root index 1 -> 2");
        QCOMPARE(moved.status, 1);
        QCOMPARE(runRootsig({"diff", "old.bin", "-"}, folder, "CBV(").status, 2);
    }

    void tracesRegistersAndVariables() {
        const Folder folder;
        const QByteArray text =
            "CBV(b0), DescriptorTable(UAV(u0), SRV(t0, numDescriptors = 3), visibility = SHADER_VISIBILITY_PIXEL)";
        const Run found = runRootsig({"trace", "-", "t2", "--stage", "pixel"}, folder, text);
        VERIFY_CONTAINS(found.out, "SetGraphicsRootDescriptorTable(1");
        VERIFY_CONTAINS(found.out, "+3");
        QCOMPARE(found.status, 0);
        QCOMPARE(runRootsig({"trace", "-", "t2", "--stage", "vertex"}, folder, text).status, 1);
        const QString shader = ROOTSIG_SOURCE_DIR "/tests/data/shaders/scene.cso";
        VERIFY_CONTAINS(runRootsig({"trace", "-", "maps", "--shader", shader}, folder, text).out, "+1");
        VERIFY_CONTAINS(runRootsig({"export", "-", "--to", "cpp", "--shader", shader}, folder, text).out, "Camera = 0");
        const Run misfit =
            runRootsig({"trace", "-", "--shader", shader}, folder, "RootConstants(num32BitConstants = 1, b0)");
        VERIFY_CONTAINS(misfit.out, "But 'Camera'");
        VERIFY_CONTAINS(misfit.out, "'maps' (t0-t2) does not reach");
        VERIFY_CONTAINS(runRootsig({"export", "-", "--to", "svg"}, folder, text).out, "</svg>");
    }

    void localIsHeldAgainstAGlobalInAnotherFile() {
        const Folder folder;
        folder.write("global.rootsig", "CBV(b0)");
        const Run run = runRootsig({"check", "-", "--global", "global.rootsig"}, folder,
                                   "RootFlags(LOCAL_ROOT_SIGNATURE), CBV(b0)");
        VERIFY_CONTAINS(run.out, "[local-overlap]");
    }

    void projectSettingsStandBehindTheOptions() {
        const Folder folder;
        folder.write(
            "rootsig-project.json",
            R"({"version": 1, "defines": ["WIDE=1"], "includeFolders": ["inc"], "compiler": "clang", "switchOff": ["unbounded-static"]})");
        folder.write("inc/ranges.h", "#define RANGES \"SRV(t0, numDescriptors = unbounded)\"");
        folder.write("s/t/a.hlsl", "#include <ranges.h>\n#if WIDE\n#define RS \"DescriptorTable(\" RANGES "
                                   "\")\"\n#else\n// rootsig: compiler=dxc\n#define RS \"CBV(b0)\"\n#endif");
        const Run run = runRootsig({"export", "s/t/a.hlsl"}, folder);
        QCOMPARE(run.err, "");
        QCOMPARE(run.out,
                 containerOf("// rootsig: compiler=clang\nDescriptorTable(SRV(t0, numDescriptors = unbounded))"));
        QCOMPARE(runRootsig({"export", "s/t/a.hlsl", "-DWIDE=0"}, folder).out, containerOf("CBV(b0)"));
        const std::pair<const char*, const char*> slips[]{
            {R"({"version": 1, "switchOff": ["missing-comma"]})", "1:16: error: 'switchOff' cannot hold"},
            {R"({"version": 2})", "later rootsig"},
            {R"({"version": 1,)", "1:15: error: this is not valid JSON"},
            {"[]", "must be an object"},
            {R"({"version": 1, "tier": "1"})", "1, 2 or 3"}};
        for (const auto& [settings, message] : slips) {
            folder.write("s/rootsig-project.json", settings);
            VERIFY_CONTAINS(runRootsig({"export", "s/t/a.hlsl"}, folder).err, message);
        }
    }

    void folderWithNoSignatureSaysWhatItHolds() {
        const Folder folder;
        folder.write("shaders/a.h", writeCArray(repositoryFile("tests/data/shaders/pixel-1.cso"), "a"));
        for (const char* command : {"check", "list"}) {
            const Run run = runRootsig({command, "shaders"}, folder);
            QCOMPARE(run.status, 0);
            QCOMPARE(run.out, "");
            VERIFY_CONTAINS(run.err, "no root signature in 1 file, with 1 compiled shader");
        }
    }

    void folderReportsASharedProblemOnce() {
        const Folder folder;
        folder.write("s/common.hlsli", "#define RS \"CBV(b0) SRV(t0)\"\n#define OPEN \"DescriptorTable(\"\n");
        folder.write("s/.hidden/a.hlsl", "#define RS \"CBV(\"");
        folder.write("s/whole.hlsl", "#include \"common.hlsli\"\n#define WHOLE OPEN \"SRV(t0))\"\n");
        // JSON must escape the quote, which Windows allows in no name.
        const std::string awkward = isRootsigForWindows() ? "s/a '" : "s/a \"";
        for (int index = 0; index < 20; ++index)
            folder.write(awkward + std::to_string(index) + "/a.hlsl",
                         "#include \"../common.hlsli\"\n[RootSignature(RS)] void Main() {}\n");
        const Run json = runRootsig({"check", "s", "--format", "json"}, folder);
        const QJsonArray diagnostics = QJsonDocument::fromJson(json.out)["diagnostics"].toArray();
        QVERIFY2(json.status == 1 && diagnostics.size() == 1, json.out.constData());
        QCOMPARE(diagnostics[0]["file"], "s/common.hlsli");
        QCOMPARE(diagnostics[0]["column"], 19);

        const QJsonValue result = QJsonDocument::fromJson(
            runRootsig({"check", "s", "--format", "sarif"}, folder).out)["runs"][0]["results"][0];
        QCOMPARE(result["ruleId"], "missing-comma");
        QCOMPARE(result["locations"][0]["physicalLocation"]["region"]["startLine"], 1);

        QCOMPARE(runRootsig({"list", "s/whole.hlsl"}, folder).out,
                 "s/whole.hlsl:2:9: WHOLE (macro): version 1.1, 1 DWORD\n");
        const QJsonValue listed =
            QJsonDocument::fromJson(runRootsig({"list", "s", "--format", "json"}, folder).out)["signatures"][0];
        QCOMPARE(listed["file"], qt(awkward + "0/a.hlsl"));
        QCOMPARE(listed["declarations"][1]["name"], "Main");
        QCOMPARE(listed["needs"][2]["level"], "1.0");
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
