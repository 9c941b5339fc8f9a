#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/binary/byte_reader.h"
#include "core/binary/c_array.h"
#include "core/binary/container.h"
#include "core/binary/rts0.h"
#include "tests/support/checks.h"

using namespace rootsig;
using namespace rootsig::test;

using Maker = std::function<std::string()>;
Q_DECLARE_METATYPE(Maker)

/// Each limit of docs/limits.md refuses with its own message, under a cap on memory and processor time.
class LimitsTest : public QObject {
    Q_OBJECT

    static Run checkUnderCaps(const Folder& folder, const QString& name) {
        // The sanitizers reserve terabytes of addresses, and take twenty times as long.
        const QStringList caps = qEnvironmentVariableIsSet("ROOTSIG_UNDER_TEST")
                                     ? QStringList{"--cpu=5", "--as=1000000000"}
                                     : QStringList{"--cpu=100", "env", "ASAN_OPTIONS=hard_rss_limit_mb=3000"};
        return runProgram("prlimit", caps + QStringList{rootsigProgram(), "check", name}, folder.path());
    }

    static std::string times(size_t count, std::string_view piece) {
        std::string text;
        for (size_t index = 0; index < count; ++index)
            text += piece;
        return text;
    }

    /// Each "{0}" is the piece's number.
    static std::string numbered(size_t count, fmt::format_string<const size_t&> piece) {
        std::string text;
        for (size_t index = 0; index < count; ++index)
            text += formatted(piece, index);
        return text;
    }

    static std::string doubling(const std::string& seed) {
        std::string text = "#define M0 " + seed + '\n';
        for (int level = 1; level < 40; ++level)
            text += formatted("#define M{0} M{1} M{1}\n", level, level - 1);
        return text;
    }

    /// A small blob whose tables all point at the same ranges.
    static std::string sharedRanges(uint32_t tables, uint32_t ranges) {
        const uint32_t table = 24 + 12 * tables;
        std::vector<uint32_t> words{1, tables, 24, 0, 0, 0};
        for (uint32_t index = 0; index < tables; ++index)
            words.insert(words.end(), {0, 0, table});
        words.insert(words.end(), {ranges, table + 8});
        for (uint32_t index = 0; index < ranges; ++index)
            words.insert(words.end(), {0, 1, index, 0, index});
        std::string part;
        for (const uint32_t word : words)
            appendU32(part, word);
        return writeContainer(std::array{PartContent{rootSignaturePart, part}});
    }

    static void row(const char* name, const char* message, const Maker& make) {
        QTest::newRow(name) << QString(name) << QString(message) << make;
    }

private slots:
    void refuses_data() {
        using namespace limits;
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("message");
        QTest::addColumn<Maker>("make");
        row("long.rootsig", "limit of 16 MiB", [] { return std::string(signatureBytes + 1, ' '); });
        row("elements.rootsig", "more than 100000 elements",
            [] { return "DescriptorTable(" + numbered(elements + 9, "SRV(t{0}),"); });
        row("repeats.txt", "limit of 64 MiB", [] { return std::string("0000 44 58 42 43\n*\nfffffff0\n"); });
        row("pack.bin", "only 50000 containers", [] { return times(signaturesInFile + 9, writeContainer({})); });
        row("errors.rootsig", "more than 1000 errors", [] { return times(100'000, "DescriptorTable("); });
        row("directives.hlsl", "500000 directives", [] { return times(30'000'000, "#\n"); });
        row("macro-tokens.hlsl", "limit of 4000000 tokens", [] { return "#define A a" + times(30'000'000, "+ "); });
        row("condition-tokens.hlsl", "limit of 4000000 tokens", [] { return "#if " + times(30'000'000, "1+"); });
        row("half-guarded.hlsl", "500000 directives", [] {
            return "#ifndef G\n#define G\n" + times(20'000, "#include __FILE__\n") + "#endif\n" + times(200'000, "#\n");
        });
        row("parameters.hlsl", "more than 256 parameters",
            [] { return "#define A(" + numbered(9999, "p{0},") + "q)"; });
        row("includes.hlsl", "more than 100000 includes", [] { return times(includes + 9, "#include \"none\"\n"); });
        row("self.hlsl", "nest deeper than 200", [] { return times(2, "#include \"self.hlsl\"\n"); });
        row("included-bytes.hlsl", "includes pass the limit of 256 MiB",
            [] { return "#include __FILE__\n" + std::string(2'000'000, ' '); });
        row("signatures.hlsl", "more than 50000 signatures",
            [] { return times(4 * signaturesInFile, "[RootSignature(\"\")] void f();\n"); });
        row("signatures-in-macro.hlsl", "more than 50000 signatures",
            [] { return "#define M " + times(signaturesInFile, "[RootSignature(\"\")] void f(); ") + "\nM M"; });
        row("macros-in-macro.hlsl", "expanding 'M' passes the limit", [] {
            return numbered(20'000, "#define A{0} [RootSignature(\"\")] void f();\n") + "#define M " +
                   numbered(20'000, "A{0} ") + "\nM";
        });
        row("literals.hlsl", "1000000 literals", [] { return "[RootSignature(" + times(9'000'000, "\"\" "); });
        row("copies.hlsl", "64 MiB in all", [] {
            return "#define RS \"CBV(b0)" + std::string(1'000'000, ' ') + "\"\n" +
                   times(9999, "[RootSignature(RS)] void f();\n");
        });
        row("variants.hlsl", "300000 elements and ranges in all", [] {
            return "#define RS \"DescriptorTable(" + numbered(50'000, "SRV(t{0}),") + "UAV(u0))\"\n" +
                   numbered(40, "#define S{0} RS \",CBV(b{0})\"\n");
        });
        row("expansion.hlsl", "limit of 1000000 tokens", [] { return doubling("") + "#define RS \"CBV(b0)\" M39\n"; });
        row("condition.hlsl", "limit of 1000000 tokens",
            [] { return doubling("1+") + times(99, "#if M39\n#endif\n"); });
        row("include-name.hlsl", "limit of 1000000 tokens", [] { return doubling("a") + "#include M39\n"; });
        row("expansions.hlsl", "8000000 tokens in all",
            [] { return "#define N " + times(99'999, "0 ") + '\n' + numbered(999, "#define A{0} N\n"); });
        row("pasting.hlsl", "limit of 1000000 tokens", [] {
            return "#define C(a) a##a\n#define D(a) C(a)\n[RootSignature(" + times(60, "D(") + 'x' + times(61, ")");
        });
        row("nesting.hlsl", "nest deeper than the limit of 200",
            [] { return "#define F(x) x\n[RootSignature(" + times(300, "F(") + times(301, ")"); });
        row("tokens.cpp", "limit of 2000000 tokens", [] { return times(codeTokens / 2, "int a;"); });
        row("arrays.h", "more than 50000 arrays", [] { return times(2 * signaturesInFile, "a[]={68,88,66,67};\n"); });
        row("shared.bin", "limit of 100000 elements", [] { return sharedRanges(999, 999); });
        row("shared.h", "300000 elements and ranges in all",
            [] { return times(50, writeCArray(sharedRanges(300, 300), "blob")); });
        row("parts.bin", "limit of 1000",
            [] { return writeContainer(std::vector(containerParts + 1, PartContent{"PRIV", "1234"})); });
        row("operands.ll", "more than 100000 operands",
            [] { return "!dx.rootsignatures = !{" + times(9'000'000, "!0,") + "!0}\n"; });
        row("nodes.ll", "more than 100000 nodes", [] {
            return "!dx.rootsignatures = !{" + times(60'000, "!0,") + "!0}\n!0 = !{null, !1, i32 2}\n!1 = !{" +
                   times(60'000, "!2,") + "!2}\n!2 = !{!\"DescriptorTable\", i32 0, " + times(9, "!3,") +
                   "!3}\n!3 = !{!\"SRV\", i32 1, i32 0, i32 0, i32 -1, i32 0}\n";
        });
        row("nesting.json", "more than 16 deep", [] { return times(9'000'000, "["); });
        row("values.json", "1600000 JSON values", [] { return "{\"a\":[" + times(2 * jsonValues, "0,") + "0]}"; });
    }

    void refuses() {
        QFETCH(QString, name);
        QFETCH(QString, message);
        QFETCH(Maker, make);
        const Folder folder;
        folder.write(name.toStdString(), make());
        const Run run = checkUnderCaps(folder, name);
        QVERIFY2(run.status == 1, run.err.left(999).constData());
        QVERIFY2(run.out.contains(message.toUtf8()), run.out.left(999).constData());
    }

    void endlessStreamIsRefused() {
        const Run run = checkUnderCaps(Folder(), "/dev/zero");
        VERIFY_CONTAINS(run.err, "limit of 64 MiB");
        QCOMPARE(run.status, 2);
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "limits_test.moc"
