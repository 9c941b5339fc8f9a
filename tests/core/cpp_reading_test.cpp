#include "core/analysis/branches.h"
#include "core/base/format.h"
#include "core/binary/rts0.h"
#include "core/output/export.h"
#include "tests/support/checks.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

namespace {

std::string building(std::string_view statements, std::string_view before = {}) {
    return formatted("{}\nvoid build(ID3D12Device* device, UINT given) {{\nCD3DX12_ROOT_PARAMETER p[1];\n{}\n"
                     "CD3DX12_ROOT_SIGNATURE_DESC desc(1, p);\nD3D12SerializeRootSignature(&desc, "
                     "D3D_ROOT_SIGNATURE_VERSION_1, &blob, nullptr);\n}}\n",
                     before, statements);
}

/// What `n` is after the statements: a number, or "unknown".
QString valueAfter(std::string_view statements, std::string_view before = {}) {
    const Analysis analysis = analyseAs(
        "a.cpp", building(formatted("UINT n = 1;\n{}\np[0].InitAsConstantBufferView(n);", statements), before));
    if (analysis.signatures.size() != 1)
        return QString("%1 signatures").arg(analysis.signatures.size());
    const Element& element = analysis.signatures.front().model().elements.at(1);
    return element.isUnknown(Field::Register) ? "unknown" : QString::number(element.get(Field::Register));
}

QString namesIn(const Analysis& analysis) {
    QStringList names;
    for (const FoundSignature& found : analysis.signatures)
        names << qt(found.name());
    return names.join(' ');
}

} // namespace

class CppReadingTest : public QObject {
    Q_OBJECT

private slots:
    void followsTheCode_data() {
        QTest::addColumn<QString>("statements");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("value");
        const auto row = [](const char* name, const char* value, const char* statements, const char* before = "") {
            QTest::newRow(name) << statements << before << value;
        };
        row("narrowing", "44", "n = uint8_t(300);");
        row("unsigned comparison", "2", "n = -1 < 1u ? 1 : 2;");
        row("floats", "3", "n = UINT(7 / 2.0f);");
        row("digit separators", "1000", "n = 1'000; // it's");
        row("raw string", "2", "const char* s = R\"x(\n#define n m\n\")\" })x\"; n = 2;");
        row("switch", "5", "switch (2) { case 1: n = 9; case 2: n = 2; case 3: n += 3; break; default: n = 0; }");
        row("do and continue", "4", "int i = 0; do { if (i == 1) continue; ++n; } while (++i < 4);");
        row("if with a declaration", "7", "if (int k = 7; k > 2) n = k;");
        row("recursion", "120", "n = f(5);", "constexpr UINT f(UINT k) { return k ? k * f(k - 1) : 1; }");
        row("overloads", "2", "n = f(1.0f);", "UINT f(int) { return 1; } UINT f(float) { return 2; }");
        row("template", "12", "n = Table<float, 3>::bytes;",
            "template <class T, int N> struct Table { static const UINT bytes = sizeof(T[N]); };");
        row("virtual", "2", "B b; A& a = b; n = a.f();",
            "struct A { virtual UINT f() { return 1; } }; struct B : A { UINT f() override { return 2; } };");
        row("copied vector", "2", "std::vector<int> a{1, 2}; auto b = a; b.push_back(3); n = a.size();");
        row("unique_ptr", "6", "auto a = std::make_unique<UINT[]>(3); a[2] = 6; n = a[2] + a[0];");
        row("std::function", "8", "std::function<UINT(UINT)> f = [=](UINT k) { return k + n; }; n = 5; n = f(7);");
        row("math types", "96", "n = sizeof(S);", "struct S { float a; XMMATRIX m; DirectX::XMFLOAT3 v; };");
        row("bit fields", "8", "n = sizeof(S);", "struct S { UINT a : 20, b : 12, c : 1; };");
        row("count of unknown things", "2", "Thing things[2]; n = _countof(things);");
        row("annotations and macros", "3", "n = f(3);",
            "ENGINE_API _Check_return_ inline UINT WINAPI f(_In_ UINT k) noexcept { return k; }");
        row("list of items", "3", "std::vector<int> v{1}; v.insert(v.end(), {1, 2}); n = v.size();");
        row("tag behind a variable", "12", "struct S { UINT a[3]; }* S; n = sizeof(struct S);");
        row("long loop that only reads it", "1", "for (UINT i = 0; i < 100000 * n; ++i) fill(i + n);");
        row("deduced array", "3", "std::array a{1, 2, 3}; n = a.size();");
        row("free operator", "5", "S s{2}; s << 3; n = s.v;",
            "struct S { UINT v; }; S& operator<<(S& s, UINT k) { s.v += k; return s; }");
        row("destructor", "2", "{ G g(n); }", "struct G { UINT& r; G(UINT& x) : r(x) {} ~G() { r = 2; } };");
        row("branches agree", "2", "if (given) n = 2; else n = 2;");
        row("branch that leaves", "1", "if (given) { n = 2; return; }");
        row("loop that leaves it alone", "1", "for (UINT i = 0; i < given; ++i) log(i);");
        row("constant reference", "1", "look(n);", "void look(const UINT&);");
        row("untouched static", "4", "n = g;", "static UINT g = 4;");
        row("filled global", "4", "n = g.a;", "struct { UINT a; } g; void init() { g.a = 4; }");
        row("half-typed line", "1", "other.Foo(1,");

        row("argument", "unknown", "n = given;");
        row("branches differ", "unknown", "if (given) n = 2;");
        row("early return", "unknown", "f(n, given);", "void f(UINT& k, UINT stop) { if (stop) return; k = 2; }");
        row("break", "unknown", "for (int i = 0; i < 3; ++i) { if (given == i) break; ++n; }");
        row("unknown switch", "unknown", "switch (given) { case 1: n = 2; }");
        row("unknown loop", "unknown", "UINT a = 1, b = 1; while (given--) { n = a; a = b; b = 2; }");
        row("goto", "unknown", "if (given) goto on; n = 2; on:");
        row("short circuit", "unknown", "given && ++n;");
        row("unknown index", "unknown", "UINT a[2] = {1, 1}; a[given] = 2; n = a[0];");
        row("either pointer", "unknown", "UINT m; *(given ? &n : &m) = 2;");
        row("reference", "unknown", "change(n);", "void change(UINT&);");
        row("pointer", "unknown", "query(&n);");
        row("pointer in a struct", "unknown", "S s{&n}; query(&s);", "struct S { UINT* to; };");
        row("undeclared beside a missing header", "unknown", "change(n);", "#include \"absent.h\"");
        row("lambda handed away", "unknown", "later([&] { n = 2; });");
        row("stream", "unknown", "std::cin >> n;");
        row("method elsewhere", "unknown", "S s{1}; s.change(); n = s.a;", "struct S { UINT a; void change(); };");
        row("unreadable statement", "unknown", "FOR_EACH(item in n) @;");
        row("changed global", "unknown", "n = g;", "static UINT g = 4; void set() { g = 5; }");
        row("counting global", "unknown", "n = g;", "static UINT g; void step() { ++g; }");
        row("global that others see", "unknown", "g = 1; update(); n = g;", "UINT g; void update();");
        row("long loop", "unknown", "for (UINT i = 0; i < 100000; ++i) n += 1;");
        row("global that two functions fill", "unknown", "n = g.a; fill(g);",
            "struct S { UINT a; } g; void fill(S&); void init() { fill(g); }");
        row("global that it fills itself too", "unknown", "n = first();",
            "struct S { UINT a; } g; void fill(S&); UINT first() { UINT k = g.a; fill(g); return k; } void init() { "
            "fill(g); }");
        row("extern", "unknown", "n = g;", "extern const UINT g;");
        row("static local", "unknown", "static UINT calls = 0; n = calls++;");
        row("unknown type", "unknown", "Byte b = 300; n = b;");
        row("size of an unknown member", "unknown", "n = sizeof(S);", "struct S { float4 a; };");
        row("packed", "unknown", "n = sizeof(S);", "#pragma pack(1)\nstruct S { char a; int b; };");
        row("specialized", "unknown", "n = S<int>::k;",
            "template <class T> struct S { enum { k = 1 }; }; template <> struct S<int> { enum { k = 2 }; };");
        row("default after a missing header", "unknown", "n = K;",
            "#include \"config.h\"\n#ifndef K\n#define K 2\n#endif");
        row("size of a string", "unknown", "n = sizeof(\"abc\");");
        row("division by zero", "unknown", "n = 1 / (n - 1);");
    }

    void followsTheCode() {
        QFETCH(QString, statements);
        QFETCH(QString, before);
        QTEST(valueAfter(statements.toStdString(), before.toStdString()), "value");
    }

    void saysWhatIsUnknownAndChecksTheRest() {
        const Analysis analysis = analyseAs("a.cpp", R"(void build(UINT space, bool more) {
CD3DX12_ROOT_PARAMETER p[5];
UINT count = 3;
p[0].InitAsConstantBufferView(0, space + 1);
p[1].InitAsConstantBufferView(0);
p[2].InitAsConstants(1, 0);
if (more) p[count++].InitAsShaderResourceView(0);
Create(CD3DX12_ROOT_SIGNATURE_DESC(count, p));
})");
        QCOMPARE(verdicts(analysis.problems()),
                 "note run-time-value 4:34\nerror register-overlap 6:25\nnote run-time-value 8:36");
        VERIFY_CONTAINS(messages(analysis.problems()),
                        "RegisterSpace of parameter 0 is unknown ('space + 1'): 'space' is known only at run time");
        const std::vector<Element>& elements = analysis.signatures.at(0).model().elements;
        QCOMPARE(elements.size(), 5U);
        QVERIFY(elements.back().isKindUnknown);
    }

    void refusesToExportTheUnknown() {
        const Analysis analysis = analyseAs("a.cpp", building("p[0].InitAsConstants(given, 0);"));
        QVERIFY(!analysis.problems().hasErrors());
        QVERIFY(exportProblems(analysis, analysis.signatures.at(0)).hasErrors());
    }

    void reportsWhatIsReadBeforeItIsSet() {
        const auto problemsOf = [](std::string_view statements) {
            return messages(analyseAs("a.cpp", building(statements)).problems());
        };
        VERIFY_CONTAINS(problemsOf(""), "ParameterType of parameter 0 is read before being set");
        VERIFY_CONTAINS(problemsOf("CD3DX12_DESCRIPTOR_RANGE r(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 1, 0); "
                                   "p[0].InitAsDescriptorTable(2, &r);"),
                        "is 2, which is more than the array holds");
        QVERIFY(!problemsOf("if (given) p[0].InitAsConstants(1, 0);").contains("before being set"));
    }

    void namesSignaturesAndTheirParameters() {
        const Analysis analysis = analyseAs("a.cpp", R"(enum { Tint, Count };
struct Pass { ComPtr<ID3D12RootSignature> draw, both[2]; void init(); };
static void create(const D3D12_ROOT_SIGNATURE_DESC& desc, ID3D12RootSignature** made) {
    ID3DBlob* blob;
    D3D12SerializeRootSignature(&desc, D3D_ROOT_SIGNATURE_VERSION_1, &blob, nullptr);
    device->CreateRootSignature(0, blob->GetBufferPointer(), blob->GetBufferSize(), IID_PPV_ARGS(made));
}
void Pass::init() {
    CD3DX12_ROOT_PARAMETER p[2];
    p[Tint].InitAsConstants(4, 0);
    p[1].InitAsConstantBufferView(1); // Camera
    create(CD3DX12_ROOT_SIGNATURE_DESC(2, p), draw.GetAddressOf());
    create(CD3DX12_ROOT_SIGNATURE_DESC(1, p), &both[1]);
    create(CD3DX12_ROOT_SIGNATURE_DESC(0, p), &both[1]);
}
D3D12_ROOT_SIGNATURE_DESC empty() { return {}; })");
        QCOMPARE(namesIn(analysis), "draw both[1] both[1].2 empty");
        QCOMPARE(analysis.signatures.at(0).remarks(), (Remarks{{{1}, "Tint"}, {{2}, "Camera"}}));
    }

    void readsCAndNoHlslMacros() {
        const Analysis analysis = analyseAs("a.c", R"(#include <windows.h>
#include <absent/system.h>
#if defined(__cplusplus) || defined(__hlsl_dx_compiler)
#error
#endif
void build(void) {
    const struct D3D12_ROOT_PARAMETER p[] = {[0] = {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_UAV, .Descriptor.ShaderRegister = 3}};
    create_root_signature(device, &(D3D12_ROOT_SIGNATURE_DESC){1, p}, &root);
})");
        QCOMPARE(verdicts(analysis.problems()), "");
        QCOMPARE(namesIn(analysis), "root");
        QCOMPARE(analysis.signatures.at(0).model().elements.at(1).get(Field::Register), 3U);
    }

    void usesOtherFilesButNotWhatTheyKeepToThemselves() {
        const Folder folder;
        folder.write("slots.h", "#pragma once\nUINT slot();\n");
        folder.write("a.cpp", building("p[0].InitAsConstantBufferView(slot(), own);",
                                       "#include \"slots.h\"\nstatic const UINT own = 1;"));
        Options options;
        options.with = {
            folder.write("b.cpp", "#include \"slots.h\"\nstatic const UINT own = 7;\nUINT slot() { return own; }\n")};
        QVERIFY(folder.analyse("a.cpp").signatures.at(0).model().hasUnknowns());
        const Analysis analysis = folder.analyse("a.cpp", options);
        QCOMPARE(analysis.signatures.at(0).model().elements.at(1).get(Field::Register), 7U);
        QCOMPARE(analysis.signatures.at(0).model().elements.at(1).get(Field::Space), 1U);
        QCOMPARE(analysis.filesRead().size(), 3U);
        options.with = {folder.path("absent.cpp")};
        VERIFY_CONTAINS(messages(folder.analyse("a.cpp", options).problems()), "there is no such file");
    }

    void takesAnyFunctionForTheSerializerOnlyIfThereIsNoOther() {
        const std::string code = "void build() { CD3DX12_ROOT_PARAMETER p; p.InitAsConstants(1, 0); "
                                 "CD3DX12_ROOT_SIGNATURE_DESC d(1, &p); finish(d);";
        QVERIFY(!analyseAs("a.cpp", code + "}").signatures.at(0).model().hasUnknowns());
        const Analysis changed =
            analyseAs("a.cpp", code + "d.NumStaticSamplers = 0; D3D12SerializeRootSignature(&d); }");
        QCOMPARE(changed.signatures.size(), 1U);
        QVERIFY(changed.signatures.front().model().hasUnknowns());
    }

    void stillFindsSignatureTextInCpp() {
        QCOMPARE(namesIn(analyseAs("a.cpp", building("p[0].InitAsConstants(1, 0);", "#define RS \"CBV(b0)\""))),
                 "RS build");
    }

    void endsRunawayCodeQuickly() {
        for (const char* statements : {"for (;;) p[0].InitAsConstants(1, 0);", "f(30);"}) {
            const Analysis analysis = analyseAs("a.cpp", building(statements, "void f(int k) { f(k); f(k); }"));
            QCOMPARE(verdicts(analysis.problems()), "warning input-limit 2:6");
        }
    }

    void endsSearchesThroughTangledBases() {
        std::string classes = "struct S0 { UINT a; };";
        for (int level = 0; level < 40; ++level)
            classes += formatted("struct A{0} : S{0} {{}}; struct B{0} : S{0} {{}}; struct S{1} : A{0}, B{0} {{}};",
                                 level, level + 1);
        QCOMPARE(valueAfter("S40 s; n = s.absent;", classes), "unknown");
    }

    void triesOnlyTheBranchesThatMayBuildOne() {
        Options options;
        options.findReversals = true;
        const std::string others = "#ifdef XBOX\n#include \"xbox.h\"\n#endif\n#ifdef LOG\n#define OUT 1\n#endif\n";
        const Analysis analysis =
            analyseAs("a.cpp", others + "#ifdef DX12\n#include \"dx12.h\"" + building("") + "#endif\n", options);
        QCOMPARE(analysis.reversals.size(), 1);
        QCOMPARE(analysis.reversals.front().defines, std::vector<std::string>{"DX12"});
        const std::string later =
            "void draw() {\n#ifdef _DEBUG\nlist->SetGraphicsRootSignature(rootSignature);\n#endif\n}";
        QCOMPARE(analyseAs("a.cpp", others + building("") + later, options).reversals.size(), 0);
    }

    void findsTheSignaturesOfOtherBranches_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("statements");
        QTest::addColumn<QString>("expected");
        const QString withN = "p[0].InitAsConstants(N, 0);";
        QTest::newRow("statement") << ""
                                   << "p[0].InitAsConstants(1, 0);\n#ifdef BIG\np[0].InitAsConstants(8, 0);\n#endif"
                                   << "1; 8 BIG";
        QTest::newRow("no else") << "" << "int n = 2;\n#ifndef SMALL\nn = 4;\n#endif\np[0].InitAsConstants(n, 0);"
                                 << "4; 2 SMALL";
        QTest::newRow("macro") << "#if A\n#define N 1\n#elif B\n#define N 2\n#else\n#define N 3\n#endif" << withN
                               << "3; 1 A; 2 B";
        QTest::newRow("constant in a header") << "#include \"n.h\"" << "p[0].InitAsConstants(N + 1, 0);" << "3; 7 XBOX";
        for (const char* macro : {"_DEBUG", "NDEBUG"})
            QTest::newRow(macro) << QString("#ifdef %1\n#define N 2\n#else\n#define N 1\n#endif").arg(macro) << withN
                                 << QString("1; 2 ") + macro;
        QTest::newRow("no difference") << "const int N = 1;" << "#ifdef LOG\nlog();\n#endif\n" + withN << "1";
        QTest::newRow("broken") << "#ifdef BIG\n#define N 65\n#else\n#define N 1\n#endif" << withN << "1; 65 BIG error";
        QTest::newRow("stand-in value") << ""
                                        << "p[0].InitAsConstants(1, 0);\n#if M\np[0].InitAsConstants(M - 2, 0);\n#endif"
                                        << "1";
        QTest::newRow("stopped") << "const int N = 1;"
                                 << withN + "\n#ifdef OLD\n#error no\np[0].InitAsConstants(65, 0);\n#endif" << "1";
        QTest::newRow("defines that go together")
            << "const int N = 1;" << "#ifndef NEW\n" + withN + "\n#endif\n#ifdef NEWER\n" + withN + "\n#endif"
            << "1; 0 NEW";
    }

    void findsTheSignaturesOfOtherBranches() {
        const QFETCH(QString, before);
        const QFETCH(QString, statements);
        const Folder folder;
        folder.write("n.h", "#ifdef XBOX\nconstexpr int N = 6;\n#else\nconstexpr int N = 2;\n#endif\n");
        folder.write("a.cpp", QString("%1\nvoid build() {\nCD3DX12_ROOT_PARAMETER p[1];\n%2\n"
                                      "CD3DX12_ROOT_SIGNATURE_DESC desc(1, p);\n}\n")
                                  .arg(before, statements)
                                  .toStdString());
        Analysis analysis = folder.analyse("a.cpp");
        addOtherBranches(analysis);
        QStringList found;
        for (const FoundSignature& each : analysis.signatures)
            found << qt(formatted("{} {}{}", dwordCost(each.model()), describe(each.selection),
                                  each.diagnostics.hasErrors() ? " error" : ""))
                         .trimmed();
        QTEST(found.join("; "), "expected");
    }

    void generatedCodeReadsBackToTheSameBytes() {
        forSeeds(40, [](Dice& dice) {
            const Signature signature = randomSignature(dice, true);
            const std::string code =
                exportFormNamed(dice.oneIn(2) ? "cpp" : "cpp-d3dx12")->write({signature, "s"}).value();
            const Analysis analysis = analyseAs("s.h", code);
            QVERIFY2(analysis.signatures.size() == 1 && !exportProblems(analysis, analysis.signatures[0]).hasErrors(),
                     qPrintable(messages(analysis.problems()) + qt(code)));
            QVERIFY2(writeRts0(analysis.signatures[0].model()) == writeRts0(signature), code.c_str());
        });
    }
};

QTEST_APPLESS_MAIN(CppReadingTest)
#include "cpp_reading_test.moc"
