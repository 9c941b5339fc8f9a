#include "core/base/format.h"
#include "core/model/describe.h"
#include "core/shader/shader.h"
#include "tests/support/checks.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

/// What reading HLSL says that compiling it would give.
class ShaderSourceTest : public QObject {
    Q_OBJECT

    static std::vector<ShaderPtr> read(const std::string& code, const std::string& profile = {}) {
        Options options;
        options.sourceReading = SourceReading::AsCompiled;
        options.environment.profile = profile;
        return analyse({makeSource("a.hlsl", code), InputKind::Source}, options).entryPoints;
    }

    /// "a t0", with a question mark where that is not certain.
    static QString bindingsOf(const Shader& shader) {
        QStringList all;
        for (const Resource& each : shader.resources)
            all << qt(formatted("{} {}{}", each.name, each.isAllocated() ? describeRegisters(each.binding()) : "-",
                                each.certain ? "" : "?"));
        return all.join("; ");
    }

private slots:
    void uses_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& before, const QString& body, const char* expected) {
            QTest::newRow(name) << "Buffer<float4> a : register(t0), b : register(t1);\n" + before +
                                       "\nfloat4 main(uint i : I) : SV_Target {\n" + body + "\n}"
                                << expected;
        };
        row("value that nothing reads", "", "float4 x = a[0]; x = b[0]; return x;", "b t1");
        row("component", "", "float4 x = float4(a[0].xyz, b[0].x); return x.zyxx;", "a t0");
        row("field", "struct S { float4 p, q; };", "S s = {a[0], b[0]}; return s.q;", "b t1");
        row("array element", "", "float4 v[2] = {a[0], b[0]}; return v[1];", "b t1");
        row("any array element", "", "float4 v[2] = {a[0], b[0]}; return v[i];", "a t0; b t1");
        row("times zero", "static const float k = 1 - 1;", "return lerp(a[0], b[0], k);", "a t0");
        row("constant argument", "float4 f(bool x) { if (x) return a[0]; return b[0]; }", "return f(2 > 1);", "a t0");
        row("early return", "", "if (a[0].x > 0) return 0; return 1;", "a t0");
        row("branch that changes nothing", "", "float x = 0; if (a[0].x > 0) x = 0; return x;", "");
        row("carried by a loop", "",
            "float4 x = 0, y = 0, z = 0; while (i-- > 0) { z = y; y = x; x = a[0]; } return z;", "a t0");
        row("constant until the second turn", "",
            "float4 x = 0; for (int n = 0; n < i; ++n) if (n == 1) x = b[0]; return x;", "b t1");
        row("break", "", "float x = 0; do { if (a[x].x > 0) break; ++x; } while (x < 9); return x;", "a t0");
        row("fall through", "",
            "float4 x = 0; switch (1) { case 0: x = a[0]; case 1: x += 1; default: x += b[0]; } return x;", "b t1");
        row("output", "void f(out float4 p, out float4 q) { p = a[0]; q = b[0]; }", "float4 x, y; f(x, y); return y;",
            "b t1");
        row("overload", "float4 f(int x) { return a[0]; } float4 f(uint x) { return b[0]; }", "return f(i);", "b t1");
        row("overload for a ray query's result",
            "float4 f(float2 x) { return a[0]; } float4 f(float3 x) { return b[0]; }",
            "RayQuery<0> q; return f(q.CandidateTriangleBarycentrics());", "a t0");
        row("overload for a ray query's ray", "float4 f(float2 x) { return a[0]; } float4 f(float3 x) { return b[0]; }",
            "RayQuery<0> q; return f(q.CommittedObjectRayOrigin());", "b t1");
        row("inherited method", "struct P { float4 v; void set() { v = a[0]; } }; struct Q : P {};",
            "Q q; q.set(); return q.v;", "a t0");
        row("operator", "struct S { float4 operator[](uint n) { return b[n]; } };", "S s; return s[i];", "b t1");
        row("specialization",
            "template <typename T> struct S { float4 f() { return a[0]; } }; template <> struct S<int> { float4 f() { "
            "return b[0]; } };",
            "S<float> s; return s.f();", "a t0");
        row("function specialization",
            "template <typename T> float4 f() { return a[0]; } template <> float4 f<int>() { return b[0]; }",
            "return f<int>();", "b t1");
        row("namespace", "namespace n { namespace m { float4 f() { return a[0]; } } } using namespace n;",
            "return m::f();", "a t0");
        row("static variable", "static float4 s; void f() { s = b[0]; }", "f(); return s;", "b t1");
        row("unknown function", "", "return unknown(a[0]) + b[0];", "a t0?; b t1");
        row("constant that is not followed", "", "if (asuint(1.5) > 7) return a[0]; return 0;", "a t0?");
        row("unknown target", "#if __SHADER_TARGET_MINOR < 6\n#define B b[0]\n#endif", "return a[0] + B;",
            "a t0; b t1?");
        row("half-typed line", "", "float4 x = a[0];\nb.\nreturn x;", "a t0; b t1?");
        row("missing semicolon", "Buffer<float4> c : register(t2)\nBuffer<float4> d : register(t3);",
            "float4 x = c[0]\nreturn x + d[0];", "c t2; d t3");
        row("unclosed function", "void f() {\nif (1) {\n}\nvoid g() {\n", "return a[0];", "a t0");
        row("first gap", "Buffer<float4> c[2], d, e : register(t2);", "return a[0] + c[i][0] + d[0] + e[0];",
            "a t0; c t3-t4; d t1; e t2");
        row("register after one that may go", "Buffer<float4> c;", "return unknown(a[0]) + c[0];", "a t0?; c t1?");
        row("structure of resources", "struct L { Buffer<float4> p, q; }; L l : register(t4, space2);",
            "return l.q[0];", "l.q t5, space2");
        row("loose global", "float4 tint; cbuffer C { float4 c; };", "return tint * c;", "$Globals b0; C b1");
    }

    void uses() {
        QFETCH(const QString, code);
        const std::vector<ShaderPtr> shaders = read(code.toStdString());
        QCOMPARE(shaders.size(), 1);
        QTEST(bindingsOf(*shaders.front()), "expected");
    }

    void laysOutConstantBuffers() {
        const Resource buffer =
            read("struct S { float3 p; }; cbuffer C { float a; float3 b; float2 c; float3 d; float e[2]; float f; S g; "
                 "float2x3 h; row_major float2x3 j; double k; float4 l : packoffset(c20); };"
                 "float4 main() : SV_Target { return d.y; }")
                .at(0)
                ->resources.at(0);
        QStringList members;
        for (const BufferMember& member : buffer.members)
            members << qt(formatted("{} {}+{}", member.name, member.offset, member.bytes));
        QCOMPARE(members.join(", "),
                 "a 0+4, b 4+12, c 16+8, d 32+12, e 48+20, f 68+4, g 80+12, h 96+40, j 144+28, k 176+8, l 320+16");
        QCOMPARE(buffer.bytes, 336);
        QCOMPARE(buffer.usage->dwordsRead, 10);
    }

    void notesHowResourcesAreUsed() {
        const ShaderPtr shader =
            read("cbuffer C { float4 v[4]; }; RWStructuredBuffer<uint> u; StructuredBuffer<uint> s;\n"
                 "float4 main(uint i : I, uint n : SV_VertexID) : SV_Position { uint a, b; s.GetDimensions(a, b);"
                 "Texture2D t = ResourceDescriptorHeap[a]; SamplerState unused = SamplerDescriptorHeap[0];"
                 "return v[i] + t[u.IncrementCounter()]; }")
                .at(0);
        QVERIFY(shader->resources.at(0).usage->dynamicallyIndexed);
        QVERIFY(shader->resources.at(1).usage->dimensionsQueried);
        QVERIFY(shader->resources.at(2).hasCounter);
        QCOMPARE(shader->features, feature::resourceHeap);
        QCOMPARE(shader->vertexInputs, std::vector<std::string>{"I"});
    }

    void findsEntryPointsAndStages() {
        QStringList found;
        for (const ShaderPtr& shader :
             read("struct V { float4 p : SV_Position; }; V helper(V v) { return v; }\n"
                  "V vs(V v) { return helper(v); } float4 ps(V v) : SV_Target { return 0; }\n"
                  "[numthreads(1, 1, 1)] void cs() {} [numthreads(1, 1, 1)] void as() { DispatchMesh(1, 1, 1, 0); }\n"
                  "[maxvertexcount(1)] void gs(point V v[1], inout PointStream<V> s) {}\n"
                  "[shader(\"miss\")] void miss(inout V v) {} float plain(float x) { return x; }"))
            found << qt(shader->entry) + ' ' + qt(nameOf(shader->stage));
        QCOMPARE(found.join(", "), "vs vertex, ps pixel, cs compute, as amplification, gs geometry,  library");
    }

    void readsLibrariesExportByExport() {
        const ShaderPtr library =
            read("RWBuffer<uint> a : register(u0), b; LocalRootSignature L = {\"UAV(u0)\"};\n"
                 "[shader(\"raygeneration\")] void one() { a[0] = 1; } export void two() { b[0] = 1; }",
                 "lib_6_3")
                .at(0);
        QCOMPARE(bindingsOf(*library), "a u0; b -");
        QCOMPARE(library->exports.at(0).resources, std::vector<size_t>{0});
        QCOMPARE(library->exports.at(1).resources, std::vector<size_t>{1});
        QCOMPARE(library->exports.at(0).localSignature, 0);
    }

    void runawayCallsMeetTheLimit() {
        std::string code = "float f0(float x) { return x + 1; }\n";
        for (int level = 1; level < 40; ++level)
            code += formatted("float f{0}(float x) {{ return f{1}(x) + f{1}(x); }}\n", level, level - 1);
        QVERIFY(read(code + "float main(float x : X) : SV_Target { return f39(x); }").at(0)->incomplete);
    }

    void deepNestingCostsOnlyItsStatement() {
        for (const QString piece : {"(", "{", "-", "1+", "a[", "if (1) ", "(float)", "A<"}) {
            const QString code = "Buffer<float4> b; float4 main() : SV_Target { return b[0]; }\nvoid f() { " +
                                 piece.repeated(20'000) +
                                 " }\n"
                                 "[numthreads(1, 1, 1)] void g() { f(); }";
            QCOMPARE(bindingsOf(*read(code.toStdString()).at(0)), "b t0");
        }
    }

    void aSlipInOneFunctionChangesNoOther() {
        const std::string code = repositoryFile("tests/data/sources/scene.hlsl");
        QCOMPARE(bindingsOf(*read(code).at(1)), "Frame b0; smooth s0; layers t0-t1; lights t2; hits u0");
        const size_t pixel = code.find("float4 colour");
        forSeeds(300, [&](Dice& dice) {
            const std::vector<ShaderPtr> shaders = read(code.substr(0, pixel) + garbled(dice, code.substr(pixel)));
            QCOMPARE(bindingsOf(*shaders.at(0)).remove('?'), "Frame b0");
        });
    }
};

QTEST_APPLESS_MAIN(ShaderSourceTest)
#include "shader_source_test.moc"
