#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/binary/rts0.h"
#include "core/fix/fix_all.h"
#include "core/text/printer.h"
#include "tests/support/checks.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

namespace {

QString afterFixing(const std::string& name, const std::string& text, std::string_view entry = {}) {
    return qt(applyCertainFixes(analyseAs(name, text), entry).analysis.input.file->content());
}

void row(const char* what, const char* name, const char* before, const char* after = nullptr) {
    QTest::newRow(what) << name << before << (after ? after : before);
}

std::vector<std::string> tokensOf(const std::string& text) {
    std::vector<std::string> words;
    for (const Token& token : tokenize(text, Host::Bare).tokens)
        if (token.kind != TokenKind::End)
            words.emplace_back(token.span().of(text));
    return words;
}

std::string misspelt(Dice& dice, std::string word) {
    const size_t at = dice.below(word.size());
    const char letter = dice.pick(std::string_view("ABCELNSTUVWabinstux_1"));
    switch (dice.below(5)) {
    case 0: return word.erase(at, 1);
    case 1: return word.insert(at, 1, letter);
    case 2: return word.replace(at, 1, 1, letter);
    case 3: return word.substr(at);
    default: return word.erase(at, 1 + dice.below(8));
    }
}

/// Sparse fields make ranges that could as well be root descriptors.
Signature sparseSignature(Dice& dice) {
    Signature signature = randomSignature(dice);
    Signature sparse = signature;
    forEachNode(sparse.elements, [&](Element& element, const ElementPath&) {
        for (const Field field : {Field::DescriptorCount, Field::Offset, Field::RangeFlags, Field::Visibility})
            if (element.isWritten(field) && !dice.oneIn(4))
                element.set(field, std::nullopt);
    });
    return analyseText(printText(sparse)).problems().hasErrors() ? signature : sparse;
}

/// Counts the texts that fixing restores, and fails if it passes one with another meaning.
void fixAndCompare(const std::vector<std::string>& tokens, const Signature& meant, bool inHlsl, size_t& restored) {
    const std::string text = joined(tokens, " ");
    Options options;
    options.dialect = {meant.dialect.version, meant.dialect.compiler};
    const Analysis broken =
        inHlsl ? analyseAs("a.hlsl", formatted("#define RS \"{}\"\n[RootSignature(RS)] void f() {{}}", text), options)
               : analyseText(text, options);
    if (!broken.problems().hasErrors())
        return;
    const Analysis fixed = applyCertainFixes(broken).analysis;
    if (fixed.problems().hasErrors())
        return;
    QVERIFY2(writeRts0(fixed.signatures.at(0).model()) == writeRts0(meant), text.c_str());
    ++restored;
}

} // namespace

class FixSafetyTest : public QObject {
    Q_OBJECT

    static void readingRows() {
        row("nearest spelling", "a.rootsig", "StaticSampler(s0, comparisonFunc = COMPARISON_LEQUAL)");
        row("a typo beside a slip", "a.rootsig", "CBV(b0, spce = 1) SRV(t0)", "CBV(b0, spce = 1), SRV(t0)");
        row("two places to close", "a.rootsig", "DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_ALL, CBV(b0)");
        row("a repeat that a lost bracket makes", "a.rootsig",
            "DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_ALL, CBV(b0, visibility = SHADER_VISIBILITY_ALL)");
        row("a repeat with a comment", "a.rootsig", "CBV(b0, space = 1, /* why */ space = 1)");
        row("a repeat meant for another axis", "a.rootsig",
            "StaticSampler(s0, addressU = TEXTURE_ADDRESS_CLAMP, addressU = TEXTURE_ADDRESS_CLAMP)");
        row("a number that the compilers read differently", "a.rootsig", "CBV(b010)");
    }

    static void macroRows() {
        row("a log message", "a.hlsli", "#define M \"SRV (shader resource view) creation failed; see log\"");
        row("a message that starts well", "a.hlsl", "#define M \"CBV(b0, space exhausted) SRV(t0)\"");
        row("a string of C++", "log.h", "#define M \"CBV(b0); SRV(t0)\"");
        row("left open", "a.hlsl", "#define OPEN \"DescriptorTable(SRV(t0, numDescriptors = 4)\"");
        row("left open after a comma", "a.hlsl", "#define OPEN \"DescriptorTable(Sampler(s0), \"");
        row("made to be appended", "a.hlsl", "#define MORE \", SRV(t0)\"");
        row("open though used whole", "a.hlsl", "#define RS \"CBV(b0\"\n[RootSignature(RS)] void f() {}",
            "#define RS \"CBV(b0)\"\n[RootSignature(RS)] void f() {}");
        row("used whole, and gone on with", "a.hlsl",
            "#define RS \"CBV(b0\"\n[RootSignature(RS)] void f() {}\n[RootSignature(RS \")\")] void g() {}");
        row("a comma after a shared macro", "a.hlsl", "#define A \"CBV(b0)\"\n#define RS A \"UAV(u0)\"",
            "#define A \"CBV(b0)\"\n#define RS A \", UAV(u0)\"");
        row("a comma between shared macros", "a.hlsl", "#define A \"CBV(b0)\"\n#define B \"UAV(u0)\"\n#define RS A B");
        row("another compiler's keyword in a header", "a.hlsli",
            "#define RS \"StaticSampler(s0, addressU = TEXTURE_ADDRESS_MIRRORONCE)\"");
        row("a slip within a header's macro", "a.hlsli", "#define RS \"CBV(b0) UAV(u0)\"",
            "#define RS \"CBV(b0), UAV(u0)\"");
        row("lined-up backslashes", "a.hlsl",
            "#define RS                    \\\n    \"CBV(b0) SRV(t0) UAV(u0)\" \\\n    \"CBV(b1)\"                 "
            "\\\n    \"\"",
            "#define RS                    \\\n    \"CBV(b0), SRV(t0), UAV(u0),\" \\\n    \"CBV(b1)\"                 "
            "\\\n    \"\"");
    }

    static void branchRows() {
        row("a piece that another branch ends in a comma", "a.hlsl",
            "#ifdef X\n#define A \"CBV(b0),\"\n#else\n#define A \"CBV(b0)\"\n#endif\n#define RS A \"UAV(u0)\"");
        row("a separator that is empty in this branch", "a.hlsl",
            "#ifdef X\n#define SEP \",\"\n#else\n#define SEP\n#endif\n#define RS \"CBV(b0)\" SEP \"UAV(u0)\"");
        row("a branch within an attribute", "a.hlsl",
            "[RootSignature(\"CBV(b0)\"\n#ifdef X\n\",\"\n#endif\n\"UAV(u0)\")] void f() {}");
        row("gone on with in another branch", "a.hlsl",
            "#define RS \"CBV(b0\"\n[RootSignature(RS)] void f() {}\n#if X\n[RootSignature(RS \")\")] void g() "
            "{}\n#endif");
        row("a piece that another compiler ends in a comma", "a.hlsl",
            "#ifdef __hlsl_dx_compiler\n#define A \"CBV(b0)\"\n#else\n#define A \"CBV(b0),\"\n#endif\n#define RS A "
            "\"UAV(u0)\"");
        row("a bracket that another compiler adds", "a.hlsl",
            "#define RS \"CBV(b0\"\n[RootSignature(RS\n#ifndef __hlsl_dx_compiler\n\")\"\n#endif\n)] void f() {}");
        row("a counterpart in another branch", "a.hlsl",
            "#if X\n#define RS \"\"\n#else\n#define RS \"CBV(b0\"\n#endif\n[RootSignature(RS)] void f() {}",
            "#if X\n#define RS \"\"\n#else\n#define RS \"CBV(b0)\"\n#endif\n[RootSignature(RS)] void f() {}");
        row("a slip within one branch", "a.hlsl", "#ifndef X\n#define RS \"CBV(b0) UAV(u0)\"\n#endif",
            "#ifndef X\n#define RS \"CBV(b0), UAV(u0)\"\n#endif");
    }

private slots:
    void fixesOnlyWhatIsSafe_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        readingRows();
        macroRows();
        branchRows();
    }

    void fixesOnlyWhatIsSafe() {
        QFETCH(const QString, name);
        QFETCH(const QString, before);
        QFETCH(const QString, after);
        QCOMPARE(afterFixing(name.toStdString(), before.toStdString()), after);
    }

    void anEntryLimitsTheFixes() {
        const std::string text = "#define A \"CBV(b0) CBV(b1)\"\n#define B \"UAV(u0) UAV(u1)\"";
        QCOMPARE(afterFixing("a.hlsl", text, "B"), "#define A \"CBV(b0) CBV(b1)\"\n#define B \"UAV(u0), UAV(u1)\"");
        QCOMPARE(afterFixing("a.hlsl", text, "Nothing"), qt(text));
    }

    void aLostTokenIsRestoredOrLeftAnError() {
        size_t restored = 0;
        forSeeds(60, [&](Dice& dice) {
            const Signature signature = sparseSignature(dice);
            const std::vector<std::string> tokens = tokensOf(printText(signature));
            const bool inHlsl = dice.oneIn(2);
            for (size_t index = 0; index < tokens.size(); ++index) {
                std::vector<std::string> fewer = tokens;
                fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(index));
                fixAndCompare(fewer, signature, inHlsl, restored);
            }
        });
        QVERIFY(restored > 500);
    }

    void aMisspeltKeywordIsRestoredOrLeftAnError() {
        size_t tried = 0;
        size_t restored = 0;
        forSeeds(60, [&](Dice& dice) {
            const Signature signature = sparseSignature(dice);
            const std::vector<std::string> tokens = tokensOf(printText(signature));
            for (size_t index = 0; index < tokens.size(); ++index) {
                if (tokens[index].size() < 3 || !isLetter(tokens[index][1]))
                    continue;
                std::vector<std::string> changed = tokens;
                changed[index] = misspelt(dice, tokens[index]);
                fixAndCompare(changed, signature, dice.oneIn(2), restored);
                ++tried;
            }
        });
        QVERIFY(tried > 500);
    }

    /// Cuts one text into macros, some chosen by an #if, and loses a token from one user's own part.
    void noOtherUserOrBranchChanges() {
        size_t edited = 0;
        forSeeds(400, [&](Dice& dice) {
            const Signature signature = sparseSignature(dice);
            std::vector<std::string> head = tokensOf(printText(signature));
            if (head.size() < 2)
                return;
            const auto cut = static_cast<ptrdiff_t>(1 + dice.below(head.size() - 1));
            const std::vector<std::string> tail(head.begin() + cut, head.end());
            head.erase(head.begin() + cut, head.end());
            std::vector<std::string> slip = tail;
            slip.erase(slip.begin() + static_cast<ptrdiff_t>(dice.oneIn(2) ? 0 : dice.below(slip.size())));
            const std::string text = formatted(
                fmt::runtime(dice.oneIn(2)
                                 ? "#define HEAD \"{}\"\n#define GOOD HEAD \" {}\"\n#define SLIP HEAD \" {}\"\n"
                                 : "#define HEAD \"{}\"\n#ifdef X\n#define GOOD HEAD \" {}\"\n#else\n"
                                   "#define SLIP HEAD \" {}\"\n#endif\n"),
                joined(head, " "), joined(tail, " "), joined(slip, " "));
            Options options;
            options.dialect = {signature.dialect.version, signature.dialect.compiler};
            const std::string fixed(
                applyCertainFixes(analyseAs("a.hlsl", text, options)).analysis.input.file->content());
            edited += fixed != text ? 1U : 0U;
            options.environment.defines = {"X"};
            options.wantedMacro = "GOOD";
            const Analysis other = analyseAs("a.hlsl", fixed, options);
            QVERIFY2(!other.find("GOOD")->diagnostics.hasErrors(), fixed.c_str());
            QVERIFY2(writeRts0(other.find("GOOD")->model()) == writeRts0(signature), fixed.c_str());
        });
        QVERIFY(edited > 30);
    }
};

QTEST_APPLESS_MAIN(FixSafetyTest)
#include "fix_safety_test.moc"
