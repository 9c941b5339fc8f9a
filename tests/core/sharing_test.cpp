#include "core/analysis/branches.h"
#include "core/base/format.h"
#include "core/formats/hlsl/finder.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/model/describe.h"
#include "core/preprocessor/passage.h"
#include "core/shader/shader.h"
#include "tests/support/checks.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

/// Files that share an `IncludeCache` share the work on their includes, and no result may show it.
class SharingTest : public QObject {
    Q_OBJECT

    using Cache = std::shared_ptr<IncludeCache>;

    static inline const std::string entry = "\n[RootSignature(\"\")] float4 main() : SV_Target { return f(); }\n";

    static Analysis read(const Folder& folder, const std::string& name, std::string code, const Cache& cache) {
        Options options;
        options.sourceReading = SourceReading::Always;
        options.findReversals = true;
        options.includes = cache;
        return analyse({makeSource(folder.path(name), std::move(code)), InputKind::Source}, options);
    }

    /// "a t0", with a question mark where that is not certain.
    static QString bindingsOf(const Analysis& analysis) {
        QStringList all;
        for (const ShaderPtr& shader : analysis.entryPoints)
            for (const Resource& each : shader->resources)
                all << qt(formatted("{} {}{}", each.name, describeRegisters(each.binding()), each.certain ? "" : "?"));
        return all.join("; ");
    }

    static QString allOf(const Analysis& analysis) {
        QString all = bindingsOf(analysis) + verdicts(analysis.problems()) + messages(analysis.problems());
        for (const ShaderPtr& shader : analysis.entryPoints)
            for (const Resource& each : shader->resources)
                all += qt(formatted("{} {} {}\n", shader->entry, describe(each.firstUse),
                                    each.registerText ? describe(*each.registerText) : "-"));
        for (const FoundSignature& found : analysis.signatures)
            all += qt(formatted("{} {} {} {}\n", found.name(), stringOf(found).text, stringOf(found).macrosUsed.size(),
                                listed(stringOf(found).testedMacros, "and")));
        for (const Reversal& reversal : analysis.reversals)
            all += qt(describe(reversal));
        return all;
    }

    static std::string randomLines(Dice& dice, size_t count, std::span<const char* const> more) {
        static const char* const lines[]{"#define R t1",
                                         "#define R t2",
                                         "#undef R",
                                         "#define a b",
                                         "#undef a",
                                         "#define NOTHING",
                                         "#define ID(x) x",
                                         "#define CAT(x, y) x##y",
                                         "#define RS \"SRV(t0)\"",
                                         "#ifdef R\nBuffer<float4> c : register(R);\n#endif",
                                         "#if __SHADER_TARGET_MINOR < 6\n#define R t3\n#endif",
                                         "#ifdef NOTHING\n[RootSignature(RS)]\n#endif",
                                         "#pragma warning",
                                         "#pragma warning",
                                         "Buffer<float4> a : register(t0), b : register(R);",
                                         "Buffer<float4> c : register(CAT(t, __COUNTER__));",
                                         "Buffer<float4> b : register(\n#pragma warning\nt4);",
                                         "float4 f() { return a[0] + c[0]; }",
                                         "float4 f() {\n#pragma warning\nreturn ID(b)[0];\n#pragma warning\n}",
                                         "float4 f() { return (T) - a[0]; }",
                                         "typedef float4 T;",
                                         "static const float T = 0;",
                                         "struct S { Buffer<float4> a; }",
                                         "s;",
                                         "namespace n {",
                                         "}",
                                         "NOTHING",
                                         "ID",
                                         "(",
                                         "[shader(\"pixel\")]"};
        std::string text;
        while (count-- > 0)
            text.append(!more.empty() && dice.oneIn(3) ? dice.pick(more) : dice.pick(lines)).append("\n");
        return text;
    }

private slots:
    void passesOverWhatOtherFilesHaveRead() {
        const Folder folder;
        folder.write("h.hlsli", "#define T float4\nT f() { return 0; }\n");
        IncludeCache cache;
        std::vector<size_t> passages;
        for (const std::string before : {"", "", "#define OTHER 1\n", "#define f g\n"}) {
            const SourcePtr file =
                makeSource(folder.path("a.hlsl"), formatted("{}#include \"h.hlsli\"{}", before, entry));
            passages.push_back(findInSource(file, {}, cache, {.wanted = "", .keepCode = true}).code->passages.size());
        }
        QCOMPARE(passages, (std::vector<size_t>{0, 1, 1, 0}));
    }

    void eachFileGetsItsOwnResult_data() {
        QTest::addColumn<QString>("header");
        QTest::addColumn<QString>("usual");
        QTest::addColumn<QString>("usualResult");
        QTest::addColumn<QString>("other");
        QTest::addColumn<QString>("otherResult");
        const QString include = "#include \"h.hlsli\"\n";
        const QString slot = "#include \"slot.hlsli\"\n";
        const QString use = "\nfloat4 f() { return a[0]; }\n";
        const auto row = [&](const char* name, const QString& header, const QString& usual, const char* usualResult,
                             const QString& other, const char* otherResult) {
            QTest::newRow(name) << header << usual << usualResult << other << otherResult;
        };
        row("define before it", "Buffer<float4> a : register(t0);" + use, include, "a t0", "#define t0 t7\n" + include,
            "a t7");
        row("define that picks a branch",
            "#ifdef X\n#define R t1\n#else\n#define R t2\n#endif\nBuffer<float4> a : register(R);" + use, include,
            "a t2", "#define X\n" + include, "a t1");
        row("order", "Buffer<float4> a : register(t0);" + use, include + slot, "a t0", slot + include, "a t5");
        row("undefined again", "Buffer<float4> a : register(t0);" + use, slot + include, "a t5",
            slot + "#undef t0\n" + include, "a t0");
        row("pasted name that is pasted again",
            "#define CAT(x, y) x##y\n#define ON(x) CAT(x, 1)\nBuffer<float4> a : register(ON(CAT(t, 0)));" + use,
            include, "a t1", slot + include, "a t51");
        row("counter",
            "#define CAT(x, y) x##y\n#define T(n) CAT(t, n)\nBuffer<float4> a : register(T(__COUNTER__));" + use,
            include, "a t0", "int i = __COUNTER__;\n" + include, "a t1");
        row("unknown condition", "Buffer<float4> a : register(t0);" + use, slot + include, "a t5",
            "#if __SHADER_TARGET_MINOR < 6\n" + slot + "#endif\n" + include, "a t5?");
        row("name that is a type", "Buffer<float4> a : register(t0);\nfloat4 f() { return (T) - 1 ? a[0] : 0; }",
            "typedef int T;\n" + include, "a t0", "static const int T = 1;\n" + include, "");
        row("declaration that goes on", "struct S { Buffer<float4> a; }",
            include + "s : register(t2);\nfloat4 f() { return s.a[0]; }", "s.a t2",
            include + "; S z; float4 f() { return z.a[0]; }", "z.a t0");
    }

    void eachFileGetsItsOwnResult() {
        QFETCH(QString, header);
        QFETCH(QString, usual);
        QFETCH(QString, other);
        const Folder folder;
        folder.write("h.hlsli", header.toStdString());
        folder.write("slot.hlsli", "#define t0 t5\n");
        const Cache cache = std::make_shared<IncludeCache>();
        for (int round = 0; round < 3; ++round)
            QTEST(bindingsOf(read(folder, "a.hlsl", usual.toStdString() + entry, cache)), "usualResult");
        for (int round = 0; round < 2; ++round)
            QTEST(bindingsOf(read(folder, "b.hlsl", other.toStdString() + entry, cache)), "otherResult");
    }

    void eachFolderGivesItsOwnIncludes() {
        const Folder folder;
        folder.write("h.hlsli",
                     "#include \"slot.hlsli\"\nBuffer<float4> a : register(R);\nfloat4 f() { return a[0]; }");
        folder.write("one/slot.hlsli", "#define R t1\n");
        folder.write("two/slot.hlsli", "#define R t2\n");
        const Cache cache = std::make_shared<IncludeCache>();
        for (int round = 0; round < 3; ++round) {
            QCOMPARE(bindingsOf(read(folder, "one/a.hlsl", "#include \"../h.hlsli\"" + entry, cache)), "a t1");
            QCOMPARE(bindingsOf(read(folder, "two/a.hlsl", "#include \"../h.hlsli\"" + entry, cache)), "a t2");
        }
    }

    void anyFileReadsAsItDoesAlone() {
        forSeeds(60, [](Dice& dice) {
            const Folder folder;
            const char* const includes[]{"#include \"g.hlsli\"", "#include \"h.hlsli\""};
            folder.write("g.hlsli", "#pragma once\n" + randomLines(dice, 8, {}));
            folder.write("h.hlsli", "#pragma once\n" + randomLines(dice, 8, std::span(includes).first(1)));
            const Cache cache = std::make_shared<IncludeCache>();
            for (int file = 0; file < 8; ++file) {
                const std::string code = randomLines(dice, 5, includes) + entry;
                QCOMPARE(allOf(read(folder, "a.hlsl", code, cache)), allOf(read(folder, "a.hlsl", code, nullptr)));
            }
        });
    }

    void anotherBranchIsHeldAgainstItsPairedSignature() {
        const Folder folder;
        folder.write("rs.rootsig", "CBV(b0)");
        folder.write("rootsig-project.json",
                     R"({"version": 1, "shaders": [{"files": ["*.hlsl"], "signature": "rs.rootsig"}]})");
        folder.write("a.hlsl",
                     "StructuredBuffer<float> a : register(t0);\n#ifndef X\n[RootSignature(\"SRV(t0)\")]\n#endif\n"
                     "float main() : SV_Target { return a[0]; }");
        Analysis analysis = analyseFile(folder.path("a.hlsl")).value();
        addOtherBranches(analysis);
        QCOMPARE(verdicts(analysis.problems()).trimmed(), "warning unbound-resource 1:25");
    }

    void leavesOutWhatIsIncludedForCpp() {
        const Folder folder;
        const std::string code =
            "#ifdef __cplusplus\n#include <vector>\n#endif\n#ifdef XBOX\n#include \"x.h\"\n#endif\n"
            "[RootSignature(RS)] void main() {}\n";
        const Analysis analysis = read(folder, "a.hlsl", code, nullptr);
        QCOMPARE(analysis.reversals.size(), 1U);
        QCOMPARE(describe(analysis.reversals.front()), "XBOX");
    }
};

QTEST_APPLESS_MAIN(SharingTest)
#include "sharing_test.moc"
