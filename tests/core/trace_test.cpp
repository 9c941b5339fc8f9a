#include "core/base/format.h"
#include "core/explain/explanation.h"
#include "core/explain/trace.h"
#include "core/model/describe.h"
#include "tests/support/checks.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

class TraceTest : public QObject {
    Q_OBJECT

    /// One heap slot, as a driver would fill in its table.
    struct Filled {
        Binding wanted;
        size_t parameter = 0;
        uint64_t slot = 0;
    };

    /// Walks the tables one descriptor at a time, with none of the product's layout code.
    static std::vector<Filled> fillTables(const Signature& signature) {
        std::vector<Filled> filled;
        size_t parameter = 0;
        for (const Element& element : signature.elements) {
            uint64_t slot = 0;
            for (const Element& range : element.ranges) {
                if (range.get(Field::Offset) != 0xffffffff)
                    slot = range.get(Field::Offset);
                uint64_t number = range.get(Field::Register);
                for (uint32_t left = std::min(range.get(Field::DescriptorCount), 20U); left > 0 && number <= 0xffffffff;
                     --left, ++number)
                    filled.push_back({{{},
                                       *specOf(range.kind).registerClass,
                                       range.get(Field::Space),
                                       element.get(Field::Visibility),
                                       number,
                                       number + 1},
                                      parameter,
                                      slot++});
            }
            if (element.kind != ElementKind::RootFlags && element.kind != ElementKind::StaticSampler)
                ++parameter;
        }
        return filled;
    }

    static QString flattened(const Explanation& explanation) {
        std::string text = explanation.title;
        for (const ExplanationSection& section : explanation.sections)
            text += formatted("\n{}:\n{}", section.heading, joined(section.items, "\n"));
        return qt(text);
    }

private slots:
    void readsRegisters() {
        const auto read = [](std::string_view text) {
            return parseWantedRegisters(text).map(describeRegisters).value_or("refused");
        };
        QCOMPARE(read("t3"), "t3");
        QCOMPARE(read("t3,space1"), "t3, space1");
        QCOMPARE(read(" register( U4294967295 , space2 ) "), "u4294967295, space2");
        QCOMPARE(read("s1-s4 space7"), "s1-s4, space7");
        QCOMPARE(read("b2+"), "b2 and up");
        for (const char* bad :
             {"", "t", "3", "x3", "t-1", "t4294967296", "t3,", "t3,1", "t3-u4", "t3-t2", "t3,space1x", "register()"})
            QCOMPARE(read(bad), "refused");
        QCOMPARE(*parseWantedStage("Pixel"), visibility::pixel);
        QCOMPARE(*parseWantedStage("compute"), visibility::all);
        VERIFY_CONTAINS(qt(parseWantedStage("ps").error()), "choose from compute, vertex");
    }

    void slotAgreesWithFillingTheHeap() {
        size_t compared = 0;
        forSeeds(600, [&](Dice& dice) {
            const Signature signature = randomSignature(dice);
            for (const Filled& filled : fillTables(signature)) {
                const RegisterTrace trace = traceVariable(RegisterFinder(signature), {"", filled.wanted});
                QCOMPARE(!trace.route, (signature.rootFlags() & rootFlag::denying(filled.wanted.visibility)) != 0);
                if (!trace.route)
                    continue;
                QCOMPARE(trace.route->slot, filled.slot);
                QCOMPARE(trace.route->parameter, filled.parameter);
                ++compared;
            }
        });
        QVERIFY(compared > 1000);
    }

    void text_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("query");
        QTest::addColumn<QStringList>("parts");
        const auto row = [](const char* text, const char* query, const QStringList& parts) {
            QTest::addRow("%s: %s", query, text) << text << query << parts;
        };
        row("RootFlags(0), StaticSampler(s0), RootConstants(num32BitConstants = 3, b1)", "vertex b1",
            {"SetGraphicsRoot32BitConstants(0, 3, &values, 0)", "no indirection"});
        row("CBV(b0), UAV(u2)", "compute u2", {"SetComputeRootUnorderedAccessView(1, ", "1 indirection."});
        row("CBV(b0), DescriptorTable(CBV(b1), SRV(t2, numDescriptors = 4))", "pixel t4",
            {"SetGraphicsRootDescriptorTable(1, ", "Heap slot +3", "2 indirections"});
        row("DescriptorTable(Sampler(s0))", "pixel s0", {"sampler heap", "1 indirection."});
        row("StaticSampler(s0)", "pixel s0", {"no call binds it"});
        row("RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants = 3, b0), CBV(b1)", "raytracing b1",
            {"Shader record, byte 48", "memcpy(record + 48, &bufferAddress, 8)"});
        row("DescriptorTable(SRV(t0, numDescriptors = unbounded))", "pixel t5+", {"Heap slot +5"});

        row("SRV(t0, visibility = SHADER_VISIBILITY_PIXEL)", "compute t0",
            {"does not reach", "only to the pixel stage"});
        row("SRV(t0, space = 1)", "pixel t0", {"in space1, not space0"});
        row("DescriptorTable(SRV(t0, numDescriptors = 3))", "pixel t3", {"ends one register before it"});
        row("UAV(u3)", "pixel t3", {"u and t registers are unrelated"});
        row("RootFlags(DENY_HULL_SHADER_ROOT_ACCESS), CBV(b0)", "hull b0", {"DENY_HULL_SHADER_ROOT_ACCESS"});
        row("DescriptorTable(SRV(t0), SRV(t1))", "pixel t0-t1", {"within one range"});
        row("DescriptorTable(SRV(t0, numDescriptors = unbounded), CBV(b0))", "pixel b0", {"no heap slot"});
    }

    void text() {
        QFETCH(QString, text);
        QFETCH(QString, query);
        QFETCH(QStringList, parts);
        const Binding wanted = *parseWantedRegisters(query.section(' ', 1).toStdString(),
                                                     *parseWantedStage(query.section(' ', 0, 0).toStdString()));
        const RegisterTrace trace =
            traceVariable(RegisterFinder(analyseText(text.toStdString()).signatures.front().model()), {"", wanted});
        for (const QString& part : parts)
            VERIFY_CONTAINS(qt(traceText(trace)), part);
        QCOMPARE(std::ranges::count(trace.steps, true, &TraceStep::indirect),
                 trace.route ? trace.route->indirections : 0);
    }

    void explainsARange() {
        const Signature signature = modelOf("CBV(b0), DescriptorTable(CBV(b1), SRV(t2, numDescriptors = 3, space = 1), "
                                            "visibility = SHADER_VISIBILITY_PIXEL)");
        const QString text = flattened(explainElement(signature, {1, 1}, {{{1, 1}, "shadow maps"}}));
        for (const char* part : {"slots +1 to +3 of the table at root parameter #1", "the whole table takes 1 DWORD",
                                 "DATA_STATIC_WHILE_SET_AT_EXECUTE (implied)", "Static descriptors",
                                 "Texture2D<float4> shadow_maps[3] : register(t2, space1);",
                                 "SetGraphicsRootDescriptorTable(1, tableStart);"})
            VERIFY_CONTAINS(text, part);
        QVERIFY(!text.contains("SetCompute"));
    }

    void explainsOtherElements() {
        const auto explained = [](const std::string& text) { return flattened(explainElement(modelOf(text), {0})); };
        VERIFY_CONTAINS(explained("RootConstants(num32BitConstants = 6, b0)"), "{ uint4 v0; uint2 v1; }");
        VERIFY_CONTAINS(explained("UAV(u1, flags = DATA_STATIC)"), "DATA_STATIC: ");
        VERIFY_CONTAINS(explained("UAV(u1, flags = DATA_STATIC)"), "breaks the promise");
        VERIFY_CONTAINS(explained("UAV(u1)"), "on the GPU may write it while it is bound");
        VERIFY_CONTAINS(explained("UAV(u1)"), "It has no counter");
        VERIFY_CONTAINS(explained("// rootsig: version=1.0\nCBV(b0)"), "DATA_VOLATILE (implied)");
        VERIFY_CONTAINS(explained("StaticSampler(s0, filter = FILTER_COMPARISON_ANISOTROPIC)"),
                        "SamplerComparisonState");
        VERIFY_CONTAINS(explained("RootFlags(ALLOW_STREAM_OUTPUT)"), "may use stream output");
        VERIFY_CONTAINS(explained("SRV(t0), RootFlags(LOCAL_ROOT_SIGNATURE)"),
                        "8 bytes of the shader record, from byte 32");
        VERIFY_CONTAINS(flattened(explainSignature(modelOf("CBV(b0), SRV(t0)"))), "uses 4 of its 64 DWORDs");
    }

    void explainsWhateverIsTyped() {
        forSeeds(300, [](Dice& dice) {
            const Analysis analysis = analyseText(garbled(dice, printText(randomSignature(dice, true))));
            const Signature& signature = analysis.signatures.front().model();
            forEachNode(signature.elements, [&](const Element&, const ElementPath& path) {
                const QString text = flattened(explainElement(signature, path));
                VERIFY_CONTAINS(text, "Cost:");
                if (bindingAt(signature, path))
                    VERIFY_CONTAINS(text, " : register(");
            });
        });
    }
};

QTEST_APPLESS_MAIN(TraceTest)
#include "trace_test.moc"
