#include "core/analysis/analysis.h"
#include "core/binary/rts0.h"
#include "core/diff/diff_report.h"
#include "core/model/conversion.h"
#include "core/model/layout.h"
#include "core/text/printer.h"
#include "tests/support/checks.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

namespace {

/// The report without its heading and summary, on one line.
QString changesOf(const Signature& before, const Signature& after) {
    const QStringList lines = qt(diffAsText(diffSignatures(before, after), {"a", before}, {"b", after})).split('\n');
    return lines.mid(2, lines.size() - 4).join(';').simplified();
}

/// For each of the first registers that a parameter binds, the root index and table offset that reach it.
using Routes = std::map<std::tuple<RegisterClass, uint32_t, uint32_t, uint64_t>, std::pair<size_t, uint64_t>>;

Routes routesOf(const Signature& signature) {
    Routes routes;
    for (const Binding& binding : bindingsOf(signature)) {
        const Element& root = signature.at(binding.path.root());
        for (uint64_t at = binding.first; isParameter(root.kind) && at < std::min(binding.end, binding.first + 20);
             ++at)
            routes[{binding.registerClass, binding.space, binding.visibility, at}] = {
                parameterIndices(signature)[binding.path.element],
                binding.path.range ? slotsOf(root)[*binding.path.range].first + at - binding.first : 0};
    }
    return routes;
}

} // namespace

class DiffTest : public QObject {
    Q_OBJECT

private slots:
    void changes_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* before, const char* after, const char* expected) {
            QTest::newRow(name) << before << after << expected;
        };
        row("defaults", "CBV(b0), StaticSampler(s0), StaticSampler(s1)",
            "StaticSampler(s1, minLOD = -0.0), RootFlags(0), CBV(b0, space = 0, flags = "
            "DATA_STATIC_WHILE_SET_AT_EXECUTE), StaticSampler(s0)",
            "");
        row("ranges divided otherwise", "DescriptorTable(SRV(t0, numDescriptors = 2), CBV(b0))",
            "DescriptorTable(CBV(b0, offset = 2), SRV(t0, offset = 0), SRV(t1))", "");
        row("appended", "CBV(b0)", "CBV(b0), SRV(t0)", "added [1] root SRV t0");
        row("inserted", "CBV(b0)", "SRV(t0), CBV(b0)",
            "added [0] root SRV t0;! changed [1] root CBV b0;! root index 0 -> 1");
        row("removed", "CBV(b0), SRV(t0), StaticSampler(s0)", "CBV(b0)",
            "! removed [1] root SRV t0; removed static sampler s0");
        row("other register", "CBV(b0)", "CBV(b1)", "changed [0] root CBV b1; register b0 -> b1");
        row("other call", "CBV(b0)", "RootConstants(num32BitConstants = 1, b0)",
            "! changed [0] root constants b0;! kind root CBV -> root constants");
        row("fewer constants", "RootConstants(num32BitConstants = 2, b0)", "RootConstants(num32BitConstants = 1, b0)",
            "! changed [0] root constants b0;! num32BitConstants 2 -> 1");
        row("range grows", "DescriptorTable(SRV(t0), UAV(u0))", "DescriptorTable(SRV(t0, numDescriptors = 2), UAV(u0))",
            "changed [0] SRV range t0-t1; numDescriptors 1 -> 2;! changed [0] UAV range u0;! offset 1 -> 2");
        row("range grows downwards", "DescriptorTable(SRV(t1))", "DescriptorTable(SRV(t0, numDescriptors = 2))",
            "! changed [0] SRV range t0-t1;! offset of t1 0 -> 1; register t1 -> t0; numDescriptors 1 -> 2");
        row("table split", "DescriptorTable(SRV(t0, numDescriptors = 2))",
            "DescriptorTable(SRV(t0)), DescriptorTable(SRV(t1))",
            "changed [0] SRV range t0; numDescriptors 2 -> 1; added [1] descriptor table;! added [1] SRV range t1;! "
            "root index 0 -> 1;! offset of t1 1 -> 0");
        row("other type", "DescriptorTable(SRV(t0))", "DescriptorTable(UAV(u0))",
            "removed [0] SRV range t0;! added [0] UAV range u0;! type at offset 0 SRV -> UAV");
        row("other type in one slot", "DescriptorTable(SRV(t0, numDescriptors = 2))",
            "DescriptorTable(SRV(t0), CBV(b0))",
            "changed [0] SRV range t0; numDescriptors 2 -> 1;! added [0] CBV range b0;! type at offset 1 SRV -> CBV");
        row("other heap", "DescriptorTable(SRV(t0))", "DescriptorTable(Sampler(s0, offset = 1))",
            "! changed [0] descriptor table;! heap CBV/SRV/UAV heap -> sampler heap; removed [0] SRV range t0; added "
            "[0] sampler range s0");
        row("version raised blindly", "// rootsig: version=1.0\nCBV(b0)", "CBV(b0)",
            "! changed [0] root CBV b0;! flags DATA_VOLATILE -> DATA_STATIC_WHILE_SET_AT_EXECUTE");
        row("flags", "", "RootFlags(ALLOW_STREAM_OUTPUT)", "changed root flags; root flags 0 -> ALLOW_STREAM_OUTPUT");
        row("shader record", "RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants = 2, b0), CBV(b1)",
            "RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants = 3, b0), CBV(b1)",
            "changed [0] root constants b0; num32BitConstants 2 -> 3;! changed [1] root CBV b1;! record offset 40 -> "
            "48");
    }

    void changes() {
        QFETCH(const QString, before);
        QFETCH(const QString, after);
        QTEST(changesOf(modelOf(before.toStdString()), modelOf(after.toStdString())), "expected");
    }

    void knowingTheShadersMovesNoRecordOffset() {
        const Signature text = modelOf("RootFlags(LOCAL_ROOT_SIGNATURE), CBV(b0)");
        Signature inLibrary = text;
        inLibrary.isForNodes = true;
        QCOMPARE(changesOf(text, inLibrary), "");
    }

    void manualShowsBothReports() {
        const QStringList blocks = qt(repositoryFile("docs/diff.md")).split(QRegularExpression("```\\w*\n"));
        const Signature before = modelOf(blocks.at(1).toStdString());
        const Signature after = modelOf(blocks.at(3).toStdString());
        const Diff diff = diffSignatures(before, after);
        QCOMPARE(qt(diffAsText(diff, {"old.rootsig", before}, {"new.rootsig", after})), blocks.at(5));
        const QJsonDocument json = QJsonDocument::fromJson(diffAsJson(diff, {"a", before}, {"b", after}).c_str());
        QVERIFY(json["equal"] == false && json["breaksCallers"] == true);
        QCOMPARE(json["changes"][1].toObject(), QJsonDocument::fromJson(blocks.at(11).toUtf8()).object());
    }

    void blobsAndOtherDialectsAreEqual() {
        forSeeds(150, [](Dice& dice) {
            const Signature signature = randomSignature(dice, true);
            const Signature other = convert(signature, {Version::V1_2, Compiler::Clang}).signature;
            for (const Signature* written : {&signature, &other})
                QCOMPARE(changesOf(signature,
                                   analyseAs("a.bin", writeSignatureContainer(*written)).signatures.at(0).model()),
                         "");
        });
    }

    void everyMovedRegisterIsMarkedAndEveryNodeShownOnce() {
        forSeeds(400, [](Dice& dice) {
            const Signature before = randomSignature(dice);
            Signature after = before;
            const ElementPath path = randomPath(dice, after);
            std::vector<Element>& list = siblingsAt(after.elements, path);
            if (dice.oneIn(4))
                list.erase(list.begin() + static_cast<ptrdiff_t>(path.index()));
            else if (dice.oneIn(3))
                std::swap(list[path.index()], list[dice.below(list.size())]);
            else if (path.range)
                list[path.index()].set(dice.pick(specOf(ElementKind::SrvRange).fields.first(4)), 1 + dice.below(8));
            else
                after = randomSignature(dice);
            const Diff diff = diffSignatures(before, after);

            const Routes old = routesOf(before);
            const Routes now = routesOf(after);
            const QString shown = qt(printText(before) + "\n" + printText(after)) + changesOf(before, after);
            QVERIFY2(old == now || !diff.isEqual(), qPrintable(shown));
            if (!analyseText(printText(after)).problems().hasErrors())
                for (const auto& [key, route] : old)
                    QVERIFY2(!now.contains(key) || now.at(key) == route || diff.breaksCallers(), qPrintable(shown));
            for (const auto& [signature, side] : {std::pair{&before, &DiffRow::before}, {&after, &DiffRow::after}})
                forEachNode(signature->elements, [&, member = side](const Element&, const ElementPath& node) {
                    QCOMPARE(std::ranges::count(diff.rows, std::optional(node), member), 1);
                });
        });
    }

    void largeSignaturesTakeLittleTime() {
        constexpr uint32_t count = 10'000;
        Signature before{{}, {Element(ElementKind::Table)}};
        for (uint32_t index = 0; index < count; ++index)
            before.elements[0].ranges.push_back(Element(ElementKind::SrvRange).set(Field::Register, 2 * index));
        Signature after = before;
        std::ranges::reverse(after.elements[0].ranges);
        QCOMPARE(std::ranges::count(diffSignatures(before, after).rows, true, &DiffRow::breaksCallers), count);
    }

    void hidingValuesMakesNoDifference() {
        for (unsigned seed = 1; seed <= 400; ++seed) {
            Dice dice(seed);
            const Signature whole = randomSignature(dice);
            Signature hidden = whole;
            forEachNode(hidden.elements, [&](Element& element, const ElementPath&) {
                if (element.kind != ElementKind::RootFlags && dice.oneIn(12)) {
                    element = Element(isParameter(element.kind) ? ElementKind::Table : element.kind);
                    element.isKindUnknown = true;
                }
                for (const Field field : specOf(element.kind).fields)
                    if (element.isKindUnknown || dice.oneIn(10))
                        element.setUnknown(field);
            });
            for (const bool isNew : {false, true}) {
                const NamedSignature before{"a", isNew ? whole : hidden};
                const NamedSignature after{"b", isNew ? hidden : whole};
                const Diff diff = diffSignatures(before.signature, after.signature);
                QVERIFY2(!diff.differs() && diff.isEqual() != hidden.hasUnknowns(),
                         qPrintable(QString("seed %1\n").arg(seed) + qt(diffAsText(diff, before, after))));
            }
        }
    }
};

QTEST_APPLESS_MAIN(DiffTest)
#include "diff_test.moc"
