#include "core/base/format.h"
#include "core/calls/draw.h"
#include "core/lessons/lesson.h"
#include "core/model/layout.h"
#include "core/output/rule_pages.h"
#include "core/rules/advice.h"
#include "core/rules/requirements.h"
#include "tests/support/checks.h"

using namespace rootsig;
using namespace rootsig::test;

class RulesTest : public QObject {
    Q_OBJECT

    static Diagnostics judgeExample(const RuleSpec& rule, std::string_view example) {
        if (constexpr std::string_view opening = "// In the Draw panel, for "; example.starts_with(opening))
            return runDraw(modelOf(std::string(example.substr(0, example.find('\n')).substr(opening.size()))), {},
                           makeSource("calls", std::string(example)))
                .problems;
        if (rule.form == ExampleForm::Lesson)
            return problemsOfLesson("a.lesson", std::string(example));
        Options options;
        options.tier = rule.options == "--tier 1" ? 1 : 0;
        if (rule.options.starts_with("--vendor "))
            options.vendor = vendorNamed(rule.options.substr(9));
        const Folder folder;
        const char* const names[]{"a.rootsig", "a.hlsl", "a.cpp", "a.ll", "a.bin", "rootsig-project.json"};
        const std::string name = names[static_cast<size_t>(rule.form)];
        folder.write(name, rule.form == ExampleForm::HexBytes
                               ? QByteArray::fromHex(qt(example).toLatin1()).toStdString()
                               : std::string(example));
        const Analysis analysis = rule.form == ExampleForm::Settings
                                      ? analyseInProject({makeSource(folder.path("a.rootsig"), "")})
                                      : folder.analyse(name, options);
        Diagnostics problems = analysis.problems();
        if (analysis.signatures.empty() && analysis.blobs.empty())
            problems.add(Rule::NoSignature, {analysis.input.file, {}}, "none");
        return problems;
    }

private slots:
    void examplesBehaveAsTheirPagesSay() {
        for (const RuleSpec* rule : allRules()) {
            // shader_fit_test has the compiled shaders that the others need.
            if (rule->failing.empty() || !rule->shader.empty())
                continue;
            const QString verdict = qt(formatted("{} {} ", nameOf(rule->severity), rule->id));
            VERIFY_CONTAINS(verdicts(judgeExample(*rule, rule->failing)), verdict);
            const Diagnostics mended = judgeExample(*rule, rule->mended);
            QVERIFY2(!mended.hasErrors() && mended.count(Severity::Warning) == 0 && !verdicts(mended).contains(verdict),
                     qPrintable(qt(rule->id) + verdicts(mended)));
        }
    }

    void manualIsCurrent() { QCOMPARE(qt(repositoryFile("docs/rules.md")), qt(ruleManual())); }

    void verdict_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* text, const char* expected) { QTest::newRow(text) << text << expected; };
        row("CBV(b0, visibility = SHADER_VISIBILITY_VERTEX), CBV(b0, visibility = SHADER_VISIBILITY_PIXEL)", "");
        row("SRV(t1), SRV(t1), DescriptorTable(SRV(t0, numDescriptors = 100))",
            "error register-overlap 1:14\nerror register-overlap 1:39");
        row("DescriptorTable(SRV(t0, numDescriptors = 9)), SRV(t4), SRV(t8), SRV(t9)",
            "error register-overlap 1:51\nerror register-overlap 1:60");
        row("RootConstants(num32BitConstants = 62, b0), CBV(b1)", "");
        row("RootConstants(num32BitConstants = 63, b0), CBV(b1), CBV(b2)", "error root-size 1:44");
        row("RootConstants(num32BitConstants = 4294967295, b0), CBV(b1)", "error root-size 1:1");
        row("RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants = 1016, b0)", "");
        row("RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants = 1015, b0), CBV(b1)",
            "error local-size 1:1");
        row("DescriptorTable(SRV(t0, offset = 4294967294), UAV(u0))", "");
        row("DescriptorTable(SRV(t0, offset = 4294967294), UAV(u0), CBV(b0), CBV(b1))", "error offset-overflow 1:56");
        row("DescriptorTable(SRV(t0, numDescriptors = unbounded), UAV(u0, numDescriptors = unbounded, offset = 0))",
            "note unbounded-static 1:42\nnote unbounded-static 1:79");
        row("StaticSampler(s0, mipLODBias = 15.99)", "");
        row("StaticSampler(s0, mipLODBias = 15.991)", "error value-range 1:32");
        row("StaticSampler(s0, minLOD = raw(0x7fc00000))", "warning raw-value 1:28\nerror value-range 1:28");
        row("CBV(b0, space = raw(0xfffffff0))", "warning raw-value 1:17\nwarning reserved-space 1:17");
    }

    void verdict() {
        QFETCH(const QString, text);
        QTEST(verdicts(analyseText(text.toStdString()).problems()), "expected");
    }

    void overlapNamesBothSides() {
        const Diagnostics problems = analyseText("DescriptorTable(SRV(t0, numDescriptors = 4, space = 1)),\nSRV(t2, "
                                                 "space = 1, visibility = SHADER_VISIBILITY_PIXEL)")
                                         .problems();
        QCOMPARE(messages(problems),
                 "root SRV t2, space1 overlaps SRV range t0-t3, space1 (parameter 0) in the pixel stage; use "
                 "another register, space or visibility");
        QCOMPARE(qt(describe(problems.all().front().related.front().place)), "text:1:21");
    }

    void staticSamplersCountOnlyIfDistinct() {
        std::string same, distinct;
        for (int index = 0; index < 2033; ++index) {
            same += formatted("StaticSampler(s{}),\n", index);
            distinct += formatted("StaticSampler(s{0}, maxLOD = {0}),\n", index);
        }
        QCOMPARE(verdicts(analyseText(same).problems()), "");
        QCOMPARE(verdicts(analyseText(distinct).problems()), "error static-sampler-limit 2033:1");
    }

    void adviceIsQuietUnlessAsked() {
        const std::string large = "RootConstants(num32BitConstants = 40, b0), RootConstants(num32BitConstants = 1, b1)";
        Options options;
        QCOMPARE(verdicts(analyseText(large, options).problems()), "");
        options.vendor = Vendor::Nvidia;
        QCOMPARE(verdicts(analyseText(large, options).problems()), "");
        options.vendor = Vendor::Amd;
        QCOMPARE(verdicts(analyseText(large, options).problems()), "note vendor-size 1:1");
        QCOMPARE(verdicts(analyseText("// rootsig: version=1.0\nDescriptorTable(SRV(t0, numDescriptors = unbounded))")
                              .problems()),
                 "");
    }

    void localSignaturesAreHeldAgainstTheGlobalOne() {
        const Diagnostics problems =
            analyseAs("a.hlsl",
                      "GlobalRootSignature G = { \"SRV(t1)\" };\nLocalRootSignature A = { \"DescriptorTable(SRV(t0, "
                      "numDescriptors = 2))\" };\nLocalRootSignature B = { \"SRV(t0)\" };")
                .problems();
        QCOMPARE(verdicts(problems), "error local-overlap 2:47");
        QCOMPARE(qt(describe(problems.all().front().related.at(0).place)), "a.hlsl:1:32");
    }

    void tiersCountTablesForEachStage() {
        const auto tier = [](const char* text) { return requirementsOf(modelOf(text)).tier.level; };
        QCOMPARE(tier("DescriptorTable(SRV(t0, numDescriptors = 128)), SRV(t128)"), 1U);
        QCOMPARE(tier("DescriptorTable(SRV(t0, numDescriptors = 100), visibility = SHADER_VISIBILITY_PIXEL), "
                      "DescriptorTable(SRV(t0, numDescriptors = 100), visibility = SHADER_VISIBILITY_VERTEX)"),
                 1U);
        QCOMPARE(tier("DescriptorTable(SRV(t0, numDescriptors = 129))"), 2U);
        QCOMPARE(tier("DescriptorTable(Sampler(s0, numDescriptors = unbounded))"), 2U);
        QCOMPARE(tier("DescriptorTable(CBV(b0, numDescriptors = 15))"), 3U);
        QCOMPARE(tier("RootFlags(SAMPLER_HEAP_DIRECTLY_INDEXED)"), 3U);
    }

    void onlyWrittenPromisesNeedVersion11() {
        const auto version = [](const char* text) { return describeRequirements(modelOf(text))[2].level; };
        QCOMPARE(version("CBV(b0), DescriptorTable(SRV(t0)), DescriptorTable(Sampler(s0))"), "1.0");
        QCOMPARE(version("CBV(b0, flags = DATA_STATIC)"), "1.1");
        QCOMPARE(version("DescriptorTable(UAV(u0, flags = DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS))"), "1.1");
    }

    void integerBordersNeedModel67AndNoFlag() {
        const std::string text = "StaticSampler(s0, borderColor = STATIC_BORDER_COLOR_OPAQUE_BLACK_UINT)";
        QCOMPARE(verdicts(analyseText(text).problems()), "");
        QCOMPARE(requirementsOf(modelOf(text)).shaderModel.level, 67U);
        QCOMPARE(requirementsOf(modelOf("StaticSampler(s0)")).shaderModel.level, 51U);
        const Folder folder;
        folder.write("rootsig-project.json", R"({"version": 1, "switchOff": ["border-color-flag"]})");
        QCOMPARE(messages(analyseInProject({makeSource(folder.path("a.rootsig"), text)}).problems()), "");
    }

    void nodeRecordHasNoIdentifier() {
        const ShaderRecord mixed = shaderRecordOf(modelOf("UAV(u0), RootConstants(num32BitConstants = 1, b0)"), true);
        QCOMPARE(mixed.offsets, (std::vector<uint64_t>{0, 8}));
        QCOMPARE(mixed.stride, 16U);
        QCOMPARE(shaderRecordOf(modelOf("RootConstants(num32BitConstants = 3, b0)"), true).stride, 12U);
    }

    void shaderRecordAlignsDescriptors() {
        const ShaderRecord record =
            shaderRecordOf(modelOf("RootConstants(num32BitConstants = 3, b0), CBV(b1), DescriptorTable(SRV(t0))"));
        QCOMPARE(record.offsets, (std::vector<uint64_t>{32, 48, 56}));
        QCOMPARE(record.stride, 64U);
    }
};

QTEST_APPLESS_MAIN(RulesTest)
#include "rules_test.moc"
