#include "tests/support/checks.h"

using namespace rootsig::test;

/// `check` on shaders that are only source, and the commands on C++.
class SourceCheckTest : public QObject {
    Q_OBJECT

    static std::string shader(const std::string& attribute, const std::string& use = "a[0] + b[0]") {
        return "Buffer<float4> a : register(t0);\nBuffer<float4> b : register(t1);\n" + attribute +
               "\nfloat4 main() : SV_Target { return " + use + "; }\n";
    }

    /// A function that builds a 1.0 signature of two parameters, `slots`, into the variable `passes[1]`.
    static std::string builder(const std::string& statements, const std::string& name = "Build") {
        return "void " + name + "(UINT count) {\nCD3DX12_ROOT_PARAMETER slots[2];\n" + statements +
               "\nCD3DX12_ROOT_SIGNATURE_DESC desc(2, slots);\nID3DBlob* blob;\n"
               "D3D12SerializeRootSignature(&desc, D3D_ROOT_SIGNATURE_VERSION_1, &blob, nullptr);\n"
               "device->CreateRootSignature(0, blob->GetBufferPointer(), 0, IID_PPV_ARGS(&passes[1]));\n}\n";
    }

    static std::string parameters(const std::string& textures, const std::string& constants = "4") {
        return "CD3DX12_DESCRIPTOR_RANGE range(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, " + textures +
               ", 0);\nslots[0].InitAsDescriptorTable(1, &range);\nslots[1].InitAsConstants(" + constants + ", 0);";
    }

    const std::string tooShort_ = "[RootSignature(\"DescriptorTable(SRV(t0))\")]";

private slots:
    void problemStandsAtTheDeclaration() {
        const Folder folder;
        folder.write("a.hlsl", shader(tooShort_));
        const Run run = runRootsig({"check", "a.hlsl"}, folder);
        VERIFY_CONTAINS(run.out, "a.hlsl:2:16: error: 'b' (t1) is not bound");
        VERIFY_CONTAINS(run.out, "a.hlsl:3:33: note: the SRV range t0 is here");
        VERIFY_CONTAINS(run.out, "a.hlsl:4:43: note: it is first used here");
        QCOMPARE(run.status, 1);
        QCOMPARE(runRootsig({"export", "a.hlsl"}, folder).status, 0);
    }

    void useThatMayGoIsAWarning() {
        const Folder folder;
        folder.write("a.hlsl", shader(tooShort_, "a[0] + unknown(b[0])"));
        const Run run = runRootsig({"check", "a.hlsl"}, folder);
        VERIFY_CONTAINS(run.out, "warning: 'b' (t1) is not bound");
        QCOMPARE(run.status, 0);
    }

    void entryPointHasOnlyItsOwnSignature() {
        const Folder folder;
        folder.write("a.hlsl", shader(tooShort_, "a[0]") + "float4 other() : SV_Target { return b[0]; }");
        folder.write("b.rootsig", "DescriptorTable(SRV(t1))");
        QCOMPARE(runRootsig({"check", "a.hlsl"}, folder).out, "");
        QCOMPARE(runRootsig({"check", "b.rootsig", "--shader", "a.hlsl(other)"}, folder).status, 0);
        QCOMPARE(runRootsig({"check", "b.rootsig", "--shader", "a.hlsl"}, folder).status, 1);
        VERIFY_CONTAINS(runRootsig({"generate", "a.hlsl", "-E", "other"}, folder).out, "SRV(t1");
    }

    void settingsPairFilesWithASignature() {
        const Folder folder;
        folder.write("rootsig-project.json",
                     "{\"version\": 1, \"shaders\": [{\"signature\": \"common.hlsli\", \"name\": \"RS\", \"files\": "
                     "[\"**/*PS.hlsl\"]}, {\"signature\": \"wide.rootsig\", \"files\": [\"wide\\\\*.hlsl\"]}]}");
        folder.write("common.hlsli", "#define RS \"DescriptorTable(SRV(t0))\"");
        folder.write("wide.rootsig", "DescriptorTable(SRV(t0, numDescriptors = 2))");
        folder.write("includingPS.hlsl", "#include \"common.hlsli\"\n" + shader(""));
        for (const char* name : {"deep/er/apartps.hlsl", "wide/aPS.hlsl", "unpaired.hlsl"})
            folder.write(name, shader(""));
        folder.write("ownPS.hlsl", shader("[RootSignature(\"DescriptorTable(SRV(t0), SRV(t1))\")]"));
        const Run run = runRootsig({"check", "."}, folder);
        QCOMPARE(run.out.count(": error: "), 2);
        VERIFY_CONTAINS(run.out, "includingPS.hlsl:3:16: error");
        VERIFY_CONTAINS(run.out, "apartps.hlsl:2:16: error");
        folder.write("wide.rootsig", "DescriptorTable(SRV(t0))");
        QCOMPARE(runRootsig({"check", "wide"}, folder).status, 1);
    }

    void blobThatDisagreesWithItsSourceIsStale() {
        const Folder folder;
        folder.write("a.cso", repositoryFile("tests/data/shaders/vertex-0.cso"));
        folder.write("a.rootsig", "DescriptorTable(UAV(u2))");
        const auto checkBeside = [&](const std::string& slot) {
            folder.write("a.hlsl", "RWStructuredBuffer<uint> bones : register(" + slot +
                                       ");\nfloat4 main() : SV_Position { return bones.IncrementCounter(); }");
            return runRootsig({"check", "a.rootsig", "--shader", "a.cso"}, folder).out;
        };
        QVERIFY(!checkBeside("u2").contains("stale"));
        VERIFY_CONTAINS(checkBeside("u3"), "warning: vertex shader a.cso is stale");
    }

    void cppTakesShaders() {
        const Folder folder;
        folder.write("a.hlsl", shader(""));
        folder.write("a.cpp", "ID3D12RootSignature* passes[2]; " + builder(parameters("1")) +
                                  builder(parameters("count"), "Other"));
        const Run run = runRootsig({"check", "a.cpp", "-E", "passes[1]", "--shader", "a.hlsl"}, folder);
        VERIFY_CONTAINS(run.out, "a.hlsl:2:16: error: 'b' (t1) is not bound");
        VERIFY_CONTAINS(run.out, "a.cpp:3:65: note: the SRV range t0 is here");
        const QStringList other{"a.cpp", "-E", "Other.passes[1]", "--shader", "a.hlsl"};
        QCOMPARE(runRootsig(QStringList{"check"} + other, folder).status, 0);
        VERIFY_CONTAINS(runRootsig(QStringList{"trace", "--stage", "pixel"} + other, folder).out,
                        "How t1 reaches the pixel shader is unknown");
        folder.write("a.hlsl", "RWBuffer<float> c : register(u0);\n" + shader("", "a[0] + c[0]"));
        VERIFY_CONTAINS(runRootsig(QStringList{"check"} + other, folder).out, "error: 'c' (u0) is not bound");
    }

    void fixLeavesSharedConstantsAlone() {
        const Folder folder;
        folder.write("a.hlsl", "cbuffer C : register(b0) { float4 x, y; };\nfloat4 main() : SV_Target { return y; }");
        const auto fixed = [&](const std::string& code) {
            folder.write("a.cpp", code);
            runRootsig({"check", "--fix", "a.cpp", "--shader", "a.hlsl"}, folder);
            return qt(folder.read("a.cpp"));
        };
        QCOMPARE(fixed(builder(parameters("1"))), qt(builder(parameters("1", "8"))));
        const std::string shared = "const UINT kSize = 4;\nfloat values[kSize];\n" + builder(parameters("1", "kSize"));
        QCOMPARE(fixed(shared), qt(shared));
        QCOMPARE(runRootsig({"format", "--check", "a.cpp"}, folder).status, 0);
    }

    void unknownValuesAreNoDifference() {
        const Folder folder;
        folder.write("a.cpp", builder(parameters("count", "count")));
        VERIFY_CONTAINS(runRootsig({"list", "a.cpp"}, folder).out, "at least 1 DWORD, partly unknown");
        VERIFY_CONTAINS(runRootsig({"list", "a.cpp", "--format", "json"}, folder).out, "\"dwords\": null");
        const auto diffWith = [&](const std::string& constants) {
            folder.write("b.rootsig", "DescriptorTable(SRV(t0, numDescriptors = 9)), RootConstants(" + constants + ")");
            return runRootsig({"diff", "a.cpp", "b.rootsig", "--rs-version", "1.0"}, folder);
        };
        const Run same = diffWith("num32BitConstants = 7, b0");
        VERIFY_CONTAINS(same.out, "0 changes; 2 marked unknown");
        QCOMPARE(same.status, 2);
        const Run moved = diffWith("num32BitConstants = 7, b1");
        VERIFY_CONTAINS(moved.out, "register b0 -> b1\n1 change; 1 marked unknown");
        QCOMPARE(moved.status, 1);
        for (const char* form : {"container", "hlsl", "cpp", "svg"})
            QCOMPARE(runRootsig({"export", "a.cpp", "--to", form}, folder).status, 1);
    }

    void macroFromCppKeepsItsMeaning() {
        const Folder folder;
        folder.write("a.cpp", "ID3D12RootSignature* passes[2];\n" + builder(parameters("2")));
        QCOMPARE(runRootsig({"export", "a.cpp", "--to", "hlsl", "-o", "a.hlsli"}, folder).status, 0);
        const QString macro = qt(folder.read("a.hlsli"));
        QVERIFY2(macro.startsWith("// rootsig: version=1.0\n#define passes_1 \\"), qPrintable(macro));
        QCOMPARE(runRootsig({"export", "a.hlsli"}, folder).out, runRootsig({"export", "a.cpp"}, folder).out);
        const QStringList diff{"diff", "a.cpp", "a.hlsli", "-E", "passes[1]", "--new-entry", "passes_1"};
        QCOMPARE(runRootsig(diff, folder).status, 0);
    }

    void twinsMayDifferInIdleSamplerSettings() {
        const Folder folder;
        folder.write("rootsig-project.json", R"({"version": 1, "twins": [["a.rootsig", "b.rootsig"]]})");
        const auto driftsWith = [&](const std::string& filter) {
            folder.write("a.rootsig", "StaticSampler(s0, filter = " + filter + ", comparisonFunc = COMPARISON_LESS)");
            folder.write("b.rootsig", "StaticSampler(s0, filter = " + filter + ", maxAnisotropy = 1)");
            return runRootsig({"check", "a.rootsig"}, folder).out.count("[twin-drift]");
        };
        QCOMPARE(driftsWith("FILTER_MIN_MAG_MIP_POINT"), 0);
        QCOMPARE(driftsWith("FILTER_COMPARISON_ANISOTROPIC"), 2);
    }

    void twinsThatDriftAreErrorsOnBothSides() {
        const Folder folder;
        const auto checkWith = [&](const std::string& settings, const QString& file) {
            folder.write("rootsig-project.json", "{\"version\": 1, " + settings + "}");
            return runRootsig({"check", file}, folder).out;
        };
        const std::string twins = R"-("with": ["lib/**/*.cpp"], "twins": [["A.cpp", "a.hlsli(RS)"]])-";
        folder.write("lib/deep/count.cpp", "UINT Textures() { return 2; }");
        folder.write("a.cpp", "UINT Textures();\n" + builder(parameters("Textures()")));
        const auto writeMacro = [&](const std::string& range, const std::string& rest) {
            folder.write("a.hlsli", "#define OTHER \"UAV(u0)\"\n#define RS \"DescriptorTable(SRV(t0, " + range + "))" +
                                        rest + "\"\n");
        };
        const std::string constants = ", RootConstants(num32BitConstants = 4, b0)";
        writeMacro("numDescriptors = 2", constants);
        QCOMPARE(checkWith(twins, "."), "");
        writeMacro("numDescriptors = 3", constants);
        VERIFY_CONTAINS(checkWith(twins, "a.cpp"), "2 here, but 3 in its twin 'RS' [twin-drift]");
        VERIFY_CONTAINS(checkWith(twins, "a.hlsli"), "a.hlsli:2:54: error: SRV range t0-t2: numDescriptors 3 here");
        QCOMPARE(runRootsig({"export", "a.cpp"}, folder).status, 0);
        QCOMPARE(checkWith(twins + R"(, "switchOff": ["twin-drift"])", "."), "");
        QVERIFY(!checkWith(R"-("twins": [["a.cpp", "a.hlsli(RS)"]])-", ".").contains("twin-drift"));
        writeMacro("numDescriptors = 2, flags = DATA_STATIC", "");
        const QString drift = checkWith(twins, "a.cpp");
        VERIFY_CONTAINS(drift, "but DATA_STATIC in its twin");
        VERIFY_CONTAINS(drift, "its twin 'RS' has no root constants b0");
        VERIFY_CONTAINS(checkWith(R"("twins": [["a.cpp"]])", "a.cpp"), "must be a list of pairs");
        VERIFY_CONTAINS(checkWith(R"("twins": [["a.cpp", "gone.hlsl"]])", "a.cpp"), "cannot be compared: in gone.hlsl");
    }
};

QTEST_GUILESS_MAIN(SourceCheckTest)
#include "source_check_test.moc"
