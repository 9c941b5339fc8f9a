#include "core/base/format.h"
#include "core/edit/gestures.h"
#include "core/edit/new_signature.h"
#include "core/fix/call_changes.h"
#include "core/fix/update_signature.h"
#include "core/ide/actions.h"
#include "core/model/layout.h"
#include "tests/core/edited_text.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

namespace {

Options readingSource() {
    Options options;
    options.sourceReading = SourceReading::Always;
    return options;
}

Analysis shaderOf(const std::string& text) {
    return analyseAs("a.hlsl", text, readingSource());
}

Result<Plan> planOf(const Analysis& analysis, const Result<Action>& action) {
    return action.and_then([&](const Action& made) { return planCodeEdits(analysis, made.gesture); });
}

QString generated(const std::string& text) {
    const Analysis analysis = shaderOf(text);
    const Result<Plan> plan = planOf(analysis, generateInSource(analysis));
    return qt(plan ? plan->editedText() : "refused: " + plan.error());
}

/// What it says, then the text.
QString updated(const std::string& text) {
    const Analysis analysis = shaderOf(text);
    const Result<Action> action = updateSignature(analysis, analysis.signatures.front());
    return action ? qt(joined(action->consequences, "\n") + '\n') + editedText(analysis, action->gesture)
                  : qt("refused: " + action.error());
}

bool hasMisfit(const Analysis& analysis) {
    return std::ranges::any_of(analysis.problems(), [](const Diagnostic& problem) {
        return specOf(problem.rule).severity == Severity::Error;
    });
}

/// Declares and uses random resources, in a random style. Each entry point starts with `attribute`.
std::string randomShader(Dice& dice, const std::string& attribute) {
    const std::string gaps[]{"\n", "\n\n", " ", " // note;\n", "\n/* a {\n\n b */ ", "\n// above\n", "\n\t"};
    std::string text;
    std::vector<std::string> uses{"0"};
    for (size_t number = 0; number < 8; ++number) {
        const std::string place = formatted("{}, space{}", number, dice.below(2));
        const std::pair<std::string, std::string> kinds[]{
            {formatted("Buffer<float> v{} : register(t{});", number, place), "[0]"},
            {formatted("RWStructuredBuffer<float> v{} : register(u{});", number, place), "[0]"},
            {formatted("cbuffer C{0} : register(b{1}) {{ float4 v{0}; }}", number, place), ".x"},
            {formatted("Buffer<float> v{0}[] : register(t0, space1{0});", number), "[1][0]"}};
        const auto& [declaration, access] = dice.pick(kinds);
        text += declaration + dice.pick(gaps);
        uses.push_back(formatted("v{}{}", number, access));
    }
    for (size_t entry = 1 + dice.below(3); entry > 0; --entry) {
        const bool isConditional = dice.oneIn(3);
        const bool isPixel = dice.oneIn(2);
        text += formatted("{}{}{}float4 Main{}(float4 p : P) : {} {{{}return p + {} + {} + {}; }}{}{}",
                          isConditional ? "\n#if 0\nvoid old() {\n#else\n" : "", attribute,
                          isPixel && dice.oneIn(2) ? "[earlydepthstencil]" + dice.pick(gaps) : "", entry,
                          isPixel ? "SV_Target" : "SV_Position", dice.pick(gaps), dice.pick(uses), dice.pick(uses),
                          dice.pick(uses), isConditional ? "\n#endif\n" : "", dice.pick(gaps));
    }
    return dice.oneIn(2) ? qt(text).replace("\n", "\r\n").toStdString() : text;
}

const std::string texture = "Buffer<float> t : register(t3);\n";
const std::string body = "float4 main() : SV_Target { return t[0]; }\n";
const std::string macro = "#define a_RS \\\n    \"RootFlags(0)\"\n\n";

} // namespace

class SourceActionsTest : public QObject {
    Q_OBJECT

private slots:
    void extendingARangeSaysWhatMoves() {
        const auto titleFor = [](const std::string& ranges, const std::string& variable) {
            const Analysis analysis = shaderOf(formatted("Buffer<float> {};\n[RootSignature(\"DescriptorTable({})\")] "
                                                         "float main() : SV_Target {{ return t[0][0]; }}",
                                                         variable, ranges));
            return qt(analysis.signatures.at(0).diagnostics.all().at(0).fixes.at(0).title);
        };
        QCOMPARE(titleFor("SRV(t0), UAV(u0, offset = 9)", "t[2] : register(t0)"), "Extend the range to t0-t1");
        QCOMPARE(titleFor("SRV(t0), UAV(u0), CBV(b0)", "t[2] : register(t0)"),
                 "Extend the range to t0-t1, moving 2 later ranges in the table");
        QCOMPARE(titleFor("SRV(t1), UAV(u0)", "t[2] : register(t0)"),
                 "Extend the range to t0-t1, moving its descriptors and 1 later range in the table");
    }

    void generatesInTheStyleOfTheFile() {
        QCOMPARE(generated("RWTexture2D<float> o : register(u1); // a_RS\r\n\r\n// Clears.\r\n[numthreads(1, 1, 1)]\r\n"
                           "void main()\r\n{\r\n\to[uint2(0, 0)] = 0;\r\n}"),
                 "RWTexture2D<float> o : register(u1); // a_RS\r\n\r\n#define a_RS2 \\\r\n"
                 "\t\"DescriptorTable(\" \\\r\n\t\t\"UAV(u1)\" /* o */ \\\r\n\t\")\"\r\n\r\n// "
                 "Clears.\r\n[RootSignature(a_RS2)]\r\n"
                 "[numthreads(1, 1, 1)]\r\nvoid main()\r\n{\r\n\to[uint2(0, 0)] = 0;\r\n}");
    }

    void placesTheMacroAndTheAttribute_data() {
        QTest::addColumn<QString>("marked");
        // @ is the macro, and $ the attribute. What stands in « » is new too.
        for (const char* marked :
             {"// Licence\n«\n»@$«\n»void main() {}", "int x; «\n»@$« »void main() {}",
              "#ifndef G\n#define G\n#define N 1\n\n@$«\n»void main() {}\n#endif\n",
              "int x;\n\n@#if 0\nvoid main() {\n#else\n  $«\n  »void main() {\n#endif\n}",
              "@#if 1\n[numthreads(1, 1, 1)]\n#endif\n$«\n»void main() {}",
              "#if 1\nint x;\n#endif\n\n@/* a\n\n*/ $« »static\nvector<float, 4>\nmain() : SV_Target { return 0; }",
              "#define D(x) int x;\n\n@D(y)\n$«\n»void main() {}", "int x; // a \\\n b\n«\n»@$«\n»void main() {}",
              "@namespace n { int x;\n$«\n»void main() {} }", "@$«\n»void main() { int x = ; if ( }"})
            QTest::newRow(qPrintable(QString(marked).simplified())) << marked;
    }

    void placesTheMacroAndTheAttribute() {
        QFETCH(QString, marked);
        const QString before = QString(marked).remove(QRegularExpression("«[^»]*»|[@$]"));
        QCOMPARE(generated(before.toStdString()),
                 marked.remove("«").remove("»").replace('@', qt(macro)).replace('$', "[RootSignature(a_RS)]"));
    }

    void givesALibraryASubobject() {
        const std::string code = "[shader(\"raygeneration\")] void Rays() {}\n";
        QCOMPARE(generated(code), qt(macro + "GlobalRootSignature GlobalSignature = { a_RS };\n\n" + code));
    }

    void givesEachIncluderOfAnEntryPointItsOwnSignature() {
        const Folder folder;
        folder.write("body.hlsli", "Buffer<float> t : register(REGISTER);\r\n  " + body);
        const auto generateFor = [&](const std::string& name) {
            const Analysis analysis = folder.analyse(name, readingSource());
            const Result<Plan> plan = planOf(analysis, generateInSource(analysis));
            QVERIFY2(plan, plan ? "" : plan.error().c_str());
            folder.write(name, plan->editedText());
            for (const FileEdits& other : plan->others)
                folder.write("body.hlsli", applyEdits(other.file->content(), other.edits));
        };
        for (const char* number : {"1", "2"})
            folder.write(formatted("{}.hlsl", number),
                         formatted("#define REGISTER t{}\n#include \"body.hlsli\"\n", number));
        generateFor("1.hlsl");
        const std::string hooked = "Buffer<float> t : register(REGISTER);\r\n#ifdef body_RS\r\n"
                                   "  [RootSignature(body_RS)]\r\n#endif\r\n  " +
                                   body;
        QCOMPARE(qt(folder.read("body.hlsli")), qt(hooked));
        QVERIFY(folder.analyse("2.hlsl").signatures.empty());
        generateFor("2.hlsl");
        QCOMPARE(qt(folder.read("body.hlsli")), qt(hooked));
        for (const uint32_t number : {1, 2})
            QCOMPARE(bindingsOf(folder.analyse(formatted("{}.hlsl", number)).signatures.at(0).model()).at(0).first,
                     number);
        const Run check = runRootsig({"check", "."}, folder);
        QCOMPARE(check.out, "");

        folder.write("rays.hlsli", "[shader(\"raygeneration\")] void Rays() {}\n");
        folder.write("a.hlsl", "#include \"rays.hlsli\"\n");
        generateFor("a.hlsl");
        QCOMPARE(qt(folder.read("a.hlsl")),
                 qt(macro + "GlobalRootSignature GlobalSignature = { a_RS };\n\n#include \"rays.hlsli\"\n"));
    }

    void refusesWhereItCannotWrite() {
        for (const auto& [text, reason] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"#define ENTRY void main() {}\nENTRY", "a macro makes it"},
                 {"#define ENTRY(name) void name() {}\nENTRY(main)", "a macro makes it"},
                 {"#define ENTRY(a) ma##a\nvoid ENTRY(in)() {}", "a macro makes it"},
                 {"#if 1\nvoid\n#endif\nmain() {}", "return type"},
                 {"#if DX\n[RootSignature(\"\")]\n#endif\nvoid main() {}", "a branch that is left out"},
                 {"#if 1\nvoid main() {}", "the compiler would stop"},
                 {"float helper() { return 0; }", "no entry point"},
                 {"[RootSignature(\"\")] void main() {}", "has a signature"}})
            VERIFY_CONTAINS(generated(text), reason);
    }

    void startsWithOneElement() {
        const Analysis analysis = shaderOf(texture + body);
        const Result<Plan> plan = planOf(analysis, startInSource(analysis, ElementKind::SamplerRange));
        QVERIFY(plan);
        QVERIFY(plan->after->signatures[plan->signature].model().elements ==
                modelOf("DescriptorTable(Sampler(s0))").elements);
    }

    void updatingAddsAndWidensOnly() {
        const auto with = [](const std::string& signature) {
            return updated("Buffer<float> a : register(t2), b : register(t3);\n[RootSignature(\"" + signature +
                           "\")]\nfloat4 main(float4 p : P) : SV_Position { return a[0] + b[0]; }");
        };
        const QString widened = with("CBV(b9), DescriptorTable(SRV(t0, numDescriptors = 2))");
        VERIFY_CONTAINS(widened, "Parameter 1, SRV range t0-t1: change");
        VERIFY_CONTAINS(widened, "Add ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT.");
        VERIFY_CONTAINS(widened, "CBV(b9), DescriptorTable(SRV(t0, numDescriptors = 4))");
        // Widening would move the UAV within its table.
        const QString added = with("DescriptorTable(SRV(t0, numDescriptors = 2), UAV(u0))");
        VERIFY_CONTAINS(added, "Add parameter 1, a table with the SRV range t2-t3, for a and b.");
        VERIFY_CONTAINS(added, "DescriptorTable(SRV(t0, numDescriptors = 2), UAV(u0))");
        VERIFY_CONTAINS(with("SRV(t2)"), "Not mended: 'a' (t2)");
        VERIFY_CONTAINS(updated(texture + "[RootSignature(\"SRV(t3)\")]" + body), "refused: adding");
        VERIFY_CONTAINS(updated(texture + "[RootSignature(\"DescriptorTable(SRV(t3))\")]" + body), "already binds");
        VERIFY_CONTAINS(updated(texture + "[RootSignature(\"SRV(\")]" + body), "syntax errors");
    }

    void generatingFitsAndKeepsAllText() {
        forSeeds(150, [](Dice& dice) {
            const Analysis analysis = shaderOf(randomShader(dice, ""));
            const Result<Plan> plan = planOf(analysis, generateInSource(analysis));
            QVERIFY2(plan, plan.error().c_str());
            QVERIFY(std::ranges::all_of(plan->edits, &Span::empty, &TextEdit::span));
            const Analysis after = shaderOf(plan->editedText());
            QVERIFY(after.signatures.size() == 1 && after.signatures.front().fit && !hasMisfit(after));
            QCOMPARE(after.signatures.front().declarations.size(), analysis.entryPoints.size() + 1);
            const QString text = qt(plan->editedText());
            QVERIFY(!text.contains('\r') || text.count('\r') == text.count('\n'));
        });
    }

    void updatingFitsAndKeepsIndicesAndCode() {
        forSeeds(150, [](Dice& dice) {
            const std::string code = randomShader(dice, "[RootSignature(RS)] ");
            const Analysis analysis = shaderOf(
                formatted("#define RS \"CBV(b{}), DescriptorTable(SRV(t{}), UAV(u{})), StaticSampler(s0)\"\n{}",
                          dice.below(8), dice.below(8), dice.below(8), code));
            const FoundSignature& found = analysis.signatures.front();
            const Result<Action> action = updateSignature(analysis, found);
            QCOMPARE(action.has_value(), hasMisfit(analysis));
            if (!action)
                return;
            const Result<Plan> plan = planGesture(analysis, 0, action->gesture);
            QVERIFY2(plan, plan.error().c_str());
            QVERIFY(plan->editedText().ends_with(code));
            QVERIFY2(!hasMisfit(*plan->after), qPrintable(messages(plan->after->problems())));
            for (const std::string& change : describeCallChanges(found.model(), plan->after->signatures[0].model()))
                QVERIFY2(change.ends_with("is new"), change.c_str());
        });
    }

    void saysWhichIndicesMove() {
        const auto movesOf = [](const Gesture& gesture) {
            const Analysis analysis = analyseText("CBV(b0), DescriptorTable(SRV(t0)), CBV(b1)");
            return qt(describeIndexMoves(gesture, analysis.signatures[0].model(),
                                         planGesture(analysis, 0, gesture)->after->signatures[0].model()));
        };
        VERIFY_CONTAINS(movesOf({{step::Remove{{0}}}}),
                        ": table with SRV range t0 from 1 to 0; root CBV b1 from 2 to 1.");
        QCOMPARE(movesOf({{step::Remove{{2}}}}), "");
        QCOMPARE(movesOf(gesture::setField({0}, Field::Register, 1)), "");
    }

    void aCodeEditFollowsItsLineOrIsRefused() {
        const Gesture gesture{{step::EditCode{{makeSource("a.hlsl", "x\r\nt3\r\n"), {3, 5}}, "t0"}}};
        const Result<Gesture> moved = transferGesture(gesture, makeSource("a.hlsl", "x\nt3\n"));
        QVERIFY(moved && std::get<step::EditCode>(moved->steps[0]).place.span == (Span{2, 4}));
        QVERIFY(!transferGesture(gesture, makeSource("a.hlsl", "x\nyy\nt3\n")));
    }
};

QTEST_APPLESS_MAIN(SourceActionsTest)
#include "source_actions_test.moc"
