#include "core/analysis/analysis.h"
#include "core/binary/c_array.h"
#include "tests/support/shader_blobs.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QStandardPaths>

using namespace rootsig;
using namespace rootsig::test;

class ShaderCommandsTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view litSource =
        "#define RS \"CBV(b0), DescriptorTable(SRV(t0))\"\n"
        "cbuffer Draw : register(b0) { float4 tint; float gain; };\nTexture2D albedo : register(t0);\n"
        "[RootSignature(RS)] float4 Main() : SV_Target { return gain * albedo[tint.xy]; }\n";

    Folder folder_;

    Run run(const QString& line, const QByteArray& input = {}) const {
        return runRootsig(line.split(' '), folder_, input);
    }

private slots:
    void initTestCase() {
        folder_.write("set/scene.cso", dxcBlob("scene"));
        folder_.write("set/deep/no-extension", dxcBlob("scene-debug"));
        folder_.write("set/scene.h", repositoryFile("tests/data/shaders/scene-header.h"));
        folder_.write("set/six.cso", dxcBlob("reads-six-constants"));
        folder_.write("set/notes.txt", "no shader");
        folder_.write("two.h", writeCArray(dxcBlob("scene"), "scene") + writeCArray(dxcBlob("ray-query"), "query"));
        folder_.write("five.rootsig", "RootConstants(num32BitConstants = 5, b1)");
        folder_.write("two.hlsli", "#define A \"CBV(b0)\"\n#define B \"CBV(b1)\"\n");
    }

    void inspectGroupsAFolderBySignature() {
        const Run result = run("inspect set");
        QCOMPARE(result.status, 0);
        VERIFY_CONTAINS(result.out, "set/six.cso: pixel 6.0 (DXIL), digest valid, 1 binding, no signature\n");
        VERIFY_CONTAINS(result.out, "Signature 1, in 3 blobs: set/deep/no-extension, set/scene.cso, set/scene.h(");
        VERIFY_CONTAINS(result.out, "No signature, in 1 blob: set/six.cso");
    }

    void inspectDescribesSource() {
        folder_.write("source/lit.hlsl", litSource);
        const Run result = run("inspect source/lit.hlsl");
        QCOMPARE(result.status, 0);
        const QString text = QString(result.out).simplified();
        VERIFY_CONTAINS(text, "source/lit.hlsl(Main): pixel (HLSL) Bindings: b0 Draw cbuffer");
        VERIFY_CONTAINS(text, "offset 16 gain 4 bytes t0 albedo Texture2D");
        VERIFY_CONTAINS(text, "Root signature 'RS', version 1.1, 3 DWORDs");
    }

    void aFolderGivesItsSourcesOnlyIfItHasNoBlobs() {
        folder_.write("mixed/lit.hlsl", litSource);
        folder_.write("mixed/helpers.hlsl", "float Half(float x) { return x / 2; }");
        VERIFY_CONTAINS(run("inspect mixed").out, "Signature 1, in 1 shader: mixed/lit.hlsl(Main)");
        VERIFY_CONTAINS(run("check five.rootsig --shader mixed").out, "'albedo' (t0) is not bound");
        folder_.write("mixed/six.cso", dxcBlob("reads-six-constants"));
        QVERIFY(!run("check five.rootsig --shader mixed").out.contains("albedo"));
    }

    void diffNamesAFilesOwnVariablesAndExportDoesNot() {
        folder_.write("lit.hlsl", litSource);
        VERIFY_CONTAINS(run("diff five.rootsig lit.hlsl").out, "SRV range t0: albedo\n");
        QVERIFY(!run("export lit.hlsl --to cpp").out.contains("Albedo"));
        VERIFY_CONTAINS(run("export lit.hlsl --to cpp --shader lit.hlsl").out, "Albedo");
    }

    void inspectPrintsAJsonLineForEachBlob() {
        const QList<QByteArray> lines = run("inspect two.h --format json").out.trimmed().split('\n');
        QCOMPARE(lines.size(), 2);
        const QJsonDocument scene = QJsonDocument::fromJson(lines[0]);
        QCOMPARE(scene["array"].toString(), "g_scene");
        QCOMPARE(scene["signatures"][0]["dwords"].toInt(), 7);
        VERIFY_CONTAINS(lines[0], "{\"name\":\"maps\",\"class\":\"SRV\",\"kind\":\"Texture2D\",\"space\":0,"
                                  "\"register\":0,\"count\":3,\"certain\":true}");
    }

    void inspectSaysWhatOtherFilesAre() {
        const Run spirv = run("inspect -", QByteArray::fromHex("030223070000010000000000"));
        QCOMPARE(spirv.status, 1);
        VERIFY_CONTAINS(spirv.err, "SPIR-V");
        VERIFY_CONTAINS(run("inspect five.rootsig").err, "no compiled shader");
        QCOMPARE(run("inspect missing.cso").status, 2);
        const Run cut = run("inspect -", QByteArray::fromStdString(dxcBlob("scene").substr(0, 3000)));
        QCOMPARE(cut.status, 1);
        VERIFY_CONTAINS(cut.out, "linearWrap");
    }

    void checkPointsAtTheValueToChange() {
        const Run result = run("check five.rootsig --shader set/six.cso");
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.out, "five.rootsig:1:35: error: 'Draw' (b1) is read to a length of 6 DWORDs");
    }

    void checkNeverPassesWithoutChecking() {
        VERIFY_CONTAINS(run("check two.hlsli --shader set/six.cso").out, "choose from A and B (-E");
        QCOMPARE(run("check two.hlsli --shader set/six.cso").status, 1);
        QCOMPARE(run("check two.hlsli -E B --shader set/six.cso").status, 0);
        QCOMPARE(run("check five.rootsig --shader five.rootsig").status, 1);
        QCOMPARE(run("check set/notes.txt --shader set/six.cso").status, 1);
        QCOMPARE(run("check five.rootsig --shader missing.cso").status, 2);
    }

    void reportsForProgramsNameEveryShader() {
        for (const char letter : std::string("abcdefg"))
            folder_.write(std::string("many/") + letter + "/pass.cso", dxcBlob("two-textures"));
        folder_.write("short.rootsig", "DescriptorTable(SRV(t0), UAV(u0))");
        VERIFY_CONTAINS(run("check short.rootsig --shader many").out, "pass.cso and 4 more)");
        const QJsonDocument json = QJsonDocument::fromJson(run("check short.rootsig --shader many --format json").out);
        QCOMPARE(json["diagnostics"][0]["related"].toArray().size(), 7);
        VERIFY_CONTAINS(run("check short.rootsig --shader many --format sarif").out, "many/g/pass.cso");
    }

    void sarifPathsHaveForwardSlashes() {
        folder_.write("deep/bad.rootsig", "CBV(");
        const QString path = isRootsigForWindows() ? "deep\\bad.rootsig" : "deep/bad.rootsig";
        VERIFY_CONTAINS(run("check --format sarif " + path).out, "\"deep/bad.rootsig\"");
    }

    void globalAndLocalFilesAreCheckedTogether() {
        folder_.write("rays.cso", dxcBlob("libraries/no-subobjects"));
        folder_.write("rays/global.rootsig", "SRV(t0)");
        folder_.write("rays/miss.rootsig", "RootFlags(LOCAL_ROOT_SIGNATURE), CBV(b1)");
        folder_.write("rays/hit.rootsig", "RootFlags(LOCAL_ROOT_SIGNATURE), CBV(b2)");
        folder_.write("wrong.rootsig", "UAV(u0)");
        QCOMPARE(run("check rays --global rays/global.rootsig --shader rays.cso").out, "");
        VERIFY_CONTAINS(run("check rays/hit.rootsig --global rays/global.rootsig --shader rays.cso").out,
                        "'Material' (b1) is not bound");
        const Run wrong = run("check rays/miss.rootsig --global wrong.rootsig --shader rays.cso");
        QCOMPARE(wrong.status, 1);
        VERIFY_CONTAINS(wrong.out, "wrong.rootsig:1:5: error: 'scene' (t0) is not bound");
    }

    void hitGroupsOfALibraryAreChecked() {
        folder_.write("group.cso", dxcBlob("libraries/split-hit-group"));
        VERIFY_CONTAINS(run("check group.cso --shader group.cso").out, "[hit-group-signatures]");
    }

    void nodesHaveNoIdentifierAndNoSizeLimit() {
        folder_.write("graph.cso", dxcBlob("libraries/work-graph"));
        VERIFY_CONTAINS(run("trace graph.cso u0").out, "memcpy(record + 0, &bufferAddress, 8);");
        QVERIFY(!run("export graph.cso --to svg").out.contains("identifier"));
        folder_.write("node.rootsig",
                      "RootFlags(LOCAL_ROOT_SIGNATURE), UAV(u0), RootConstants(num32BitConstants = 1021, b0)");
        QCOMPARE(run("check node.rootsig").status, 1);
        QCOMPARE(run("check node.rootsig --shader graph.cso").out, "");
        const QByteArray header = run("export node.rootsig --shader graph.cso --to cpp").out;
        VERIFY_CONTAINS(header, "offsetof(ShaderRecord, Step) == 8");
        VERIFY_CONTAINS(header, "sizeof(ShaderRecord) == 4096");
    }

    void traceTakesItsStageFromTheProfile() {
        folder_.write("pixel.rootsig", "CBV(b0, visibility = SHADER_VISIBILITY_PIXEL), CBV(b1)");
        VERIFY_CONTAINS(run("trace pixel.rootsig b0 -T ps_6_0").out, "b0 reaches the pixel shader");
        VERIFY_CONTAINS(run("trace pixel.rootsig -T vs_6_0").out, "b1 reaches the vertex shader");
        QCOMPARE(run("trace pixel.rootsig b0 -T ps_6_0 --stage vertex").status, 1);
        QCOMPARE(run("trace pixel.rootsig b0").status, 1);
    }

    void generatedTextPassesCheck() {
        const Run result = run("generate set --to hlsl --name Made -o made.hlsli");
        VERIFY_CONTAINS(result.err, "parameter 0, root constants b1: 6 DWORDs");
        VERIFY_CONTAINS(qt(folder_.read("made.hlsli")), "/* linearWrap */");
        QCOMPARE(run("check made.hlsli -E Made --shader set").status, 0);
        VERIFY_CONTAINS(run("generate two.h(g_query)").out, "SRV(t0), // scene");
    }

    void patchingOverwritesOnlyWhenAsked() {
        folder_.write("copy.cso", dxcBlob("scene"));
        QCOMPARE(run("strip copy.cso -o copy.cso").status, 2);
        QCOMPARE(run("strip -i two.h").status, 1);
        QCOMPARE(run("embed five.rootsig copy.cso -i").status, 1);
        QVERIFY(folder_.read("copy.cso") == dxcBlob("scene"));
        QCOMPARE(run("strip -i copy.cso").status, 0);
        QVERIFY(partOf(folder_.read("copy.cso"), "RTS0").empty());
        QCOMPARE(run("embed set/scene.cso copy.cso -i").status, 0);
        QVERIFY(folder_.read("copy.cso") == dxcBlob("scene"));
    }

    void aContainerOfAPackIsNamedByItsOffset() {
        const std::string pack = "DXBC index......" + dxcBlob("scene") + dxcBlob("reads-six-constants");
        const QString second = QString("pack.bin(%1)").arg(16 + dxcBlob("scene").size());
        folder_.write("pack.bin", pack);
        const QList<QByteArray> lines = run("inspect pack.bin --format json").out.trimmed().split('\n');
        QCOMPARE(lines.size(), 2);
        VERIFY_CONTAINS(lines[0], R"("file":"pack.bin","array":null,"offset":16)");
        VERIFY_CONTAINS(run("inspect pack.bin(0x10)").out, "Shader hash: 05ea89866fa42b5cf9328ec9df2b2a96");
        VERIFY_CONTAINS(run("list pack.bin").out, "0x10");
        QCOMPARE(run("diff pack.bin(0x10) set/scene.cso").status, 0);
        QCOMPARE(run("export pack.bin -E 0x10").out, run("export set/scene.cso").out);
        VERIFY_CONTAINS(run("trace pack.bin(0x10) b0").out, "b0 reaches");
        VERIFY_CONTAINS(run("check five.rootsig --shader " + second).out, "read to a length of 6 DWORDs");
        VERIFY_CONTAINS(run("generate " + second).out, "num32BitConstants = 6");
        VERIFY_CONTAINS(run("inspect - -E 0x10", QByteArray::fromStdString(pack).toBase64()).out, "viewProjection");
        VERIFY_CONTAINS(run("inspect pack.bin(0x11)").err, "no container starts at 0x11");
        for (const QString command : {"export", "extract", "strip", "inspect"})
            QCOMPARE(run(command + " pack.bin(0x10) -o pack.bin").status, 2);
        QVERIFY(folder_.read("pack.bin") == pack);

        QCOMPARE(run("strip pack.bin(0x10) -i").status, 0);
        QCOMPARE(run("list pack.bin").out, "");
        QCOMPARE(run("embed set/scene.cso pack.bin(0x10) -i").status, 0);
        QVERIFY(folder_.read("pack.bin") == pack);
    }

    void extractSavesContainersOut() {
        folder_.write("one.bin", "pad" + dxcBlob("scene"));
        folder_.write("out/notes.txt", "");
        QVERIFY(run("extract one.bin").out.toStdString() == dxcBlob("scene"));
        VERIFY_CONTAINS(run("extract two.h").err, "name one");
        QCOMPARE(run("extract one.bin -o out").status + run("extract two.h -o out").status, 0);
        QVERIFY(folder_.read("out/one-0x3.cso") == dxcBlob("scene"));
        QVERIFY(folder_.read("out/g_query.cso") == dxcBlob("ray-query"));
    }

    void inspectNamesTheSignaturesThatFit() {
        VERIFY_CONTAINS(run("inspect set").out, "set/six.cso: none fits");
        VERIFY_CONTAINS(run("inspect set/six.cso --signatures two.hlsli").out, "set/six.cso: two.hlsli (B)\n");
        VERIFY_CONTAINS(run("inspect set/six.cso --signatures two.hlsli --format json").out,
                        R"("fits":[{"file":"two.hlsli","name":"B")");
    }

    void llvmReadsPatchedShaders() {
        const QString reader = QStandardPaths::findExecutable("obj2yaml-22");
        if (reader.isEmpty())
            QSKIP("obj2yaml-22 is not installed");
        QCOMPARE(run("embed - set/six.cso -o patched.cso", "RootConstants(num32BitConstants = 9, b1)").status, 0);
        VERIFY_CONTAINS(runProgram(reader, {"patched.cso"}, folder_.path()).out.simplified(), "Num32BitValues: 9");
    }
};

QTEST_GUILESS_MAIN(ShaderCommandsTest)
#include "shader_commands_test.moc"
