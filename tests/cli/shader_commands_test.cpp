#include "core/analysis/analysis.h"
#include "core/binary/c_array.h"
#include "tests/support/shader_blobs.h"

#include <QJsonDocument>
#include <QStandardPaths>

using namespace rootsig;
using namespace rootsig::test;

class ShaderCommandsTest : public QObject {
    Q_OBJECT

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

    void inspectPrintsAJsonLineForEachBlob() {
        const QList<QByteArray> lines = run("inspect two.h --format json").out.trimmed().split('\n');
        QCOMPARE(lines.size(), 2);
        const QJsonDocument scene = QJsonDocument::fromJson(lines[0]);
        QCOMPARE(scene["array"].toString(), "g_scene");
        QCOMPARE(scene["signatures"][0]["dwords"].toInt(), 7);
        VERIFY_CONTAINS(
            lines[0],
            "{\"name\":\"maps\",\"class\":\"SRV\",\"kind\":\"Texture2D\",\"space\":0,\"register\":0,\"count\":3}");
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
        VERIFY_CONTAINS(run("check two.hlsli --shader set/six.cso").out, "choose with -E");
        QCOMPARE(run("check two.hlsli --shader set/six.cso").status, 1);
        QCOMPARE(run("check two.hlsli -E B --shader set/six.cso").status, 0);
        QCOMPARE(run("check five.rootsig --shader five.rootsig").status, 1);
        QCOMPARE(run("check set/notes.txt --shader set/six.cso").status, 1);
        QCOMPARE(run("check five.rootsig --shader missing.cso").status, 2);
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
        QCOMPARE(run("strip -i two.h").status, 2);
        QCOMPARE(run("embed five.rootsig copy.cso -i").status, 1);
        QVERIFY(folder_.read("copy.cso") == dxcBlob("scene"));
        QCOMPARE(run("strip -i copy.cso").status, 0);
        QVERIFY(partOf(folder_.read("copy.cso"), "RTS0").empty());
        QCOMPARE(run("embed set/scene.cso copy.cso -i").status, 0);
        QVERIFY(folder_.read("copy.cso") == dxcBlob("scene"));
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
