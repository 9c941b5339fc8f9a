#include "tests/support/checks.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

namespace {

const QByteArray idleFlag = " | D3D12_DESCRIPTOR_RANGE_FLAG_DATA_STATIC";
const QByteArray bothFlags = "D3D12_DESCRIPTOR_RANGE_FLAG_DESCRIPTORS_VOLATILE" + idleFlag;
const QByteArray samplerTable = "void build() {\n    CD3DX12_DESCRIPTOR_RANGE1 range;\n"
                                "    range.Init(D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER, 1, 0, 0, " +
                                bothFlags +
                                ");\n    CD3DX12_ROOT_PARAMETER1 table;\n    table.InitAsDescriptorTable(1, &range);\n"
                                "    CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC desc(1, &table);\n}\n";

} // namespace

class RewritingTest : public QObject {
    Q_OBJECT

private slots:
    void formatRefusesToDropSwallowedLines() {
        const Folder folder;
        const std::string text = "#define RS \"cbv(b0), \" // camera \\\n    \"SRV(t0)\"\n";
        folder.write("a.hlsl", text);
        const Run run = runRootsig({"format", "-i", "a.hlsl"}, folder);
        VERIFY_CONTAINS(run.err, "the // comment at a.hlsl:1:24");
        QCOMPARE(run.status, 1);
        QCOMPARE(folder.read("a.hlsl"), text);
    }

    void formatTakesJustTheNamedSignature() {
        const Folder folder;
        const std::string others = "#define B \"srv(t0)\"\n#define BROKEN \"CBV(\"\n#define BOTH B \", UAV(u0)\"\n";
        folder.write("a.hlsl", "#define A \"cbv(b0)\"\n" + others);
        QCOMPARE(qt(runRootsig({"format", "a.hlsl", "-E", "A"}, folder).out.toStdString()),
                 qt("#define A \\\n    \"CBV(b0)\"\n" + others));
        for (const auto& [name, message] :
             {std::pair{"Nothing", "no signature is named 'Nothing'"}, std::pair{"BOTH", "string literals alone"}}) {
            const Run run = runRootsig({"format", "--check", "a.hlsl", "-E", name}, folder);
            VERIFY_CONTAINS(run.err, message);
            QCOMPARE(run.status, 1);
        }
    }

    void fixFitsOnlyTheShadersThatAreNamed() {
        const Folder folder;
        const std::string code = "float4 main(float4 p : POSITION) : SV_Position { return p; }\n";
        const std::string text = "[RootSignature(\"RootFlags(0)\")]\n" + code;
        folder.write("a.hlsl", text);
        folder.write("b.hlsl", code);
        QCOMPARE(runRootsig({"check", "--fix", "a.hlsl"}, folder).status, 1);
        QCOMPARE(folder.read("a.hlsl"), text);
        QCOMPARE(runRootsig({"check", "--fix", "a.hlsl", "--shader", "b.hlsl"}, folder).status, 0);
        VERIFY_CONTAINS(qt(folder.read("a.hlsl")), "ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT");
    }

    void fixMendsCpp_data() {
        QTest::addColumn<QByteArray>("code");
        QTest::addColumn<bool>("isMended");
        QTest::newRow("plain") << samplerTable << true;
        QTest::newRow("CRLF, tabs and a byte order mark")
            << "\xef\xbb\xbf" + QByteArray(samplerTable).replace("\n", "\r\n").replace("    ", "\t") << true;
        QTest::newRow("a comment in Latin-1, and no last line end") << samplerTable + "// caf\xe9" << true;
        QTest::newRow("beside code that cannot be read") << "int x = @ 3 );\n" + samplerTable + "void f() { g(" << true;
        QTest::newRow("with a branch that is left out")
            << samplerTable + "#ifdef OLD\n" + QByteArray(samplerTable).replace("DATA_STATIC", "DATA_VOLATILE") +
                   "#endif\n"
            << true;
        QTest::newRow("an unknown branch")
            << "#include \"absent.h\"\n" +
                   QByteArray(samplerTable)
                       .replace("    CD3DX12_ROOT_P", "#if MORE\n    more(range);\n#endif\n    CD3DX12_ROOT_P")
            << false;
        QTest::newRow("a shared constant")
            << "const auto kFlags = " + bothFlags + ";\nvoid other() { use(kFlags); }\n" +
                   QByteArray(samplerTable).replace(bothFlags, "kFlags")
            << false;
        QTest::newRow("in a comment that is never closed") << "/*\n" + samplerTable << false;
    }

    void fixMendsCpp() {
        const QFETCH(QByteArray, code);
        const QFETCH(bool, isMended);
        const Folder folder;
        folder.write("a.cpp", code.toStdString());
        const Run run = runRootsig({"check", "--fix", "a.cpp"}, folder);
        QCOMPARE(run.err.contains("[flag-conflict]"), isMended);
        QCOMPARE(QByteArray::fromStdString(folder.read("a.cpp")),
                 isMended ? QByteArray(code).replace(idleFlag, "") : code);
    }

    void fixTakesOnlyTheFlagFromDamagedCpp() {
        const Folder folder;
        forSeeds(12, [&](Dice& dice) {
            const QByteArray code = QByteArray::fromStdString(garbled(dice, samplerTable.toStdString()));
            folder.write("a.cpp", code.toStdString());
            const int status = runRootsig({"check", "--fix", "a.cpp"}, folder).status;
            const QByteArray after = QByteArray::fromStdString(folder.read("a.cpp"));
            QVERIFY2((status == 0 || status == 1) && (after == code || after == QByteArray(code).replace(idleFlag, "")),
                     code + after);
        });
    }

    void fixLeavesASharedHeaderToItsOtherUsers() {
        const Folder folder;
        const std::string common = "#ifndef GUARD\n#define GUARD\n#define COMMON \"CBV(b0)\"\n#endif\n";
        folder.write("common.hlsli", common);
        folder.write("slip.hlsl", "#include \"common.hlsli\"\n#define RS COMMON \"UAV(u0)\"\n");
        QCOMPARE(runRootsig({"check", "--fix", "slip.hlsl"}, folder).status, 0);
        QCOMPARE(folder.read("common.hlsli"), common);
        VERIFY_CONTAINS(qt(folder.read("slip.hlsl")), "COMMON \", UAV(u0)\"");
    }

    void fixTakesAnIncludedShaderForAHeader() {
        const Folder folder;
        const std::string base = "#define RS \"CBV(b0\"\n[RootSignature(RS)] void f() {}\n";
        folder.write("base.hlsl", base);
        folder.write("user.hlsl", "#if MORE\n#include \"BASE.hlsl\"\n[RootSignature(RS \")\")] void g() {}\n#endif\n");
        for (const char* operand : {"base.hlsl", "."}) {
            QCOMPARE(runRootsig({"check", "--fix", operand}, folder).status, 1);
            QCOMPARE(folder.read("base.hlsl"), base);
        }
    }

    void fixWithANameLeavesTheRestOfAFolder() {
        const Folder folder;
        folder.write("a.hlsl", "#define A \"CBV(b0) CBV(b1) CBV(b2)\"\n");
        folder.write("b.rootsig", "UAV(u0) UAV(u1)");
        const Run run = runRootsig({"check", "--fix", ".", "-E", "A"}, folder);
        VERIFY_CONTAINS(run.err, "a.hlsl:1:18: fixed");
        VERIFY_CONTAINS(run.err, "a.hlsl:1:26: fixed");
        QCOMPARE(folder.read("b.rootsig"), "UAV(u0) UAV(u1)");
    }

    void aShaderChangesNoHeader() {
        const Folder folder;
        const std::string common = "#define RS \"CBV(b0)\"\n";
        folder.write("common.hlsli", common);
        folder.write("a.hlsl", "#include \"common.hlsli\"\n[RootSignature(RS)] void f() {}\n");
        const char* shader = ROOTSIG_SOURCE_DIR "/tests/data/shaders/heap-indexing.cso";
        QCOMPARE(runRootsig({"check", "--fix", "a.hlsl", "--shader", shader}, folder).status, 1);
        QCOMPARE(folder.read("common.hlsli"), common);
    }
};

QTEST_APPLESS_MAIN(RewritingTest)
#include "rewriting_test.moc"
