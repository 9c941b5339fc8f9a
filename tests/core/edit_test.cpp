#include "core/edit/gestures.h"
#include "core/edit/group_gestures.h"
#include "core/text/printer.h"
#include "tests/core/edited_text.h"
#include "tests/support/generators.h"

#include <set>

using namespace rootsig;
using namespace rootsig::test;

namespace {

using MakeGesture = std::function<Result<Gesture>(const FoundSignature&)>;

MakeGesture set(ElementPath path, Field field, std::optional<uint32_t> value) {
    return [=](const FoundSignature&) { return gesture::setField(path, field, value); };
}
MakeGesture add(gesture::Selection selection, ElementKind kind) {
    return [=](const FoundSignature& found) { return gesture::add(found.model(), selection, kind); };
}
MakeGesture drop(ElementPath path) {
    return [=](const FoundSignature& found) { return gesture::remove(found.model(), path); };
}
MakeGesture shift(ElementPath path, bool down) {
    return [=](const FoundSignature& found) { return gesture::shift(found.model(), path, down); };
}
MakeGesture paste(gesture::Selection selection, const std::string& text) {
    return [=](const FoundSignature& found) { return gesture::paste(found.model(), selection, text); };
}
MakeGesture dialect(Version version, Compiler compiler) {
    return [=](const FoundSignature& found) { return gesture::changeDialect(found, {version, compiler}).gesture; };
}
MakeGesture only(const Step& step) {
    return [=](const FoundSignature&) { return Gesture{{step}}; };
}

void row(const char* name, const char* before, const MakeGesture& action, const char* after) {
    QTest::newRow(name) << before << action << after;
}

} // namespace

Q_DECLARE_METATYPE(MakeGesture)

class EditTest : public QObject {
    Q_OBJECT

    static void bareRows() {
        row("one token", "cbv( b0 ,space=007 ) // x\n", set({0}, Field::Register, 3), "cbv( b3 ,space=007 ) // x\n");
        row("new field", "CBV(b0,visibility=SHADER_VISIBILITY_PIXEL)", set({0}, Field::Space, 2),
            "CBV(b0,space=2,visibility=SHADER_VISIBILITY_PIXEL)");
        row("unset field", "CBV(b0, space = 1)", set({0}, Field::Space, {}), "CBV(b0)");
        row("add a flag", "RootFlags(allow_stream_output)", set({0}, Field::RootFlags, 0x41),
            "RootFlags(allow_stream_output | ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)");
        row("first element", "", add({}, ElementKind::RootCbv), "CBV(b0)\n");
        row("add on a line", "CBV(b0), CBV(b1)", add({}, ElementKind::RootCbv), "CBV(b0), CBV(b1), CBV(b2)");
        row("add a line", "  CBV(b0) // a\r\n", add({}, ElementKind::RootSrv), "  CBV(b0), // a\r\n  SRV(t0)\r\n");
        row("add after a comment", "CBV(b0), CBV(b1) // b", add({}, ElementKind::RootSrv),
            "CBV(b0), CBV(b1), /* b */ SRV(t0)");
        row("add a range", "DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_PIXEL)",
            add(ElementPath{0}, ElementKind::SrvRange),
            "DescriptorTable(SRV(t0), SRV(t1), visibility = SHADER_VISIBILITY_PIXEL)");
        row("delete", "CBV(b0),\n// above\nCBV(b1), // beside\nCBV(b2)\n", drop({1}), "CBV(b0),\n// above\nCBV(b2)\n");
        row("delete the last", "CBV(b0), // a\nCBV(b1) // b\n", drop({1}), "CBV(b0) // a\n");
        row("move", "CBV(b0), // a\n// above\nCBV(b1) // b\n", shift({1}, false),
            "// above\nCBV(b1), // b\nCBV(b0) // a\n");
        row("move between tables", "DescriptorTable(SRV(t0), UAV(u0)), DescriptorTable(CBV(b0))", shift({0, 1}, true),
            "DescriptorTable(SRV(t0)), DescriptorTable(UAV(u0), CBV(b0))");
        row("name", "CBV(b0),\nCBV(b1)\n", only(step::SetRemark{{0}, "camera"}), "CBV(b0), // camera\nCBV(b1)\n");
        row("paste", "CBV(b0)\n", paste({}, "CBV(b0), // copy\nSRV(t4)"), "CBV(b0),\nCBV(b1), // copy\nSRV(t4)\n");
        row("paste into a table", "DescriptorTable(SRV(t0))", paste(ElementPath{0}, "SRV(t0, numDescriptors = 2)"),
            "DescriptorTable(SRV(t0), SRV(t1, numDescriptors = 2))");
        row("paste as the neighbours are written", "DescriptorTable(SRV(t0), UAV(u0))\n",
            paste({}, "DescriptorTable(SRV(t0), UAV(u0))"),
            "DescriptorTable(SRV(t0), UAV(u0)),\nDescriptorTable(SRV(t1), UAV(u1))\n");
        row("paste prose", "CBV(b0)", paste({}, "hello"),
            "refused: the clipboard does not hold root signature elements");
        row("raise the version", "// rootsig: version=1.0\nCBV(b0)\n", dialect(Version::V1_1, Compiler::Dxc),
            "CBV(b0, flags = DATA_VOLATILE)\n");
        row("change the compiler", "StaticSampler(s010, addressU = TEXTURE_ADDRESS_MIRROR_ONCE)",
            dialect(Version::V1_1, Compiler::Clang),
            "// rootsig: compiler=clang\nStaticSampler(s10, addressU = TEXTURE_ADDRESS_MIRRORONCE)");
        row("tidy", "cbv(b0,space=1),/* a */ srv( t0 ) // b", only(step::Tidy{}),
            "CBV(b0, space = 1), /* a */\nSRV(t0) // b\n");
    }

    static void hlslRows() {
        const char* aligned = "#define RS       \\\n"
                              "    \"CBV(b9), \"  \\\n"
                              "    \"SRV(t0)\"\n";
        row("keep backslashes aligned", aligned, set({0}, Field::Register, 10),
            "#define RS       \\\n"
            "    \"CBV(b10), \" \\\n"
            "    \"SRV(t0)\"\n");
        row("add an aligned line", aligned, add({}, ElementKind::RootUav),
            "#define RS       \\\n"
            "    \"CBV(b9), \"  \\\n"
            "    \"SRV(t0), \"  \\\n"
            "    \"UAV(u0)\"\n");
        row("delete the last line", aligned, drop({1}), "#define RS       \\\n    \"CBV(b9)\"\n");
        row("move in a macro", "#define RS \\\n\t\"CBV(b0),\" /* a */ \\\n\t\"CBV(b1)\" // b\n", shift({0}, true),
            "#define RS \\\n\t\"CBV(b1),\" /* b */ \\\n\t\"CBV(b0)\" /* a */\n");
        row("first literal beside the name", "#define RS \"CBV(b0), \" \\\n           \"CBV(b1)\"\n",
            add(ElementPath{0}, ElementKind::RootSrv),
            "#define RS \"CBV(b0), \" \\\n           \"SRV(t0), \" \\\n           \"CBV(b1)\"\n");
        row("follow the majority", "#define RS \"CBV(b0), \" \\\n \"CBV(b1),\" \\\n \"CBV(b2),\" \\\n \"CBV(b3)\"",
            add({}, ElementKind::RootSrv),
            "#define RS \"CBV(b0), \" \\\n \"CBV(b1),\" \\\n \"CBV(b2),\" \\\n \"CBV(b3),\" \\\n \"SRV(t0)\"");
        row("continued literal", "#define RS \"CBV(b0), \\\n    CBV(b1)\"\n", add({}, ElementKind::RootSrv),
            "#define RS \"CBV(b0), \\\n    CBV(b1), \\\n    SRV(t0)\"\n");
        row("attribute", "[RootSignature(\"CBV(b0)\")] void f() {}", add({}, ElementKind::RootSrv),
            "[RootSignature(\"CBV(b0), SRV(t0)\")] void f() {}");
        row("paste on a line", "[RootSignature(\"CBV(b0)\")] void f() {}", paste({}, "SRV(t0) // lights"),
            "[RootSignature(\"CBV(b0), SRV(t0)\" /* lights */)] void f() {}");
        row("empty the attribute", "[RootSignature(\"CBV(b0)\")] void f() {}", drop({0}),
            "[RootSignature(\"\")] void f() {}");
        row("subobject", "LocalRootSignature L = {\n  \"CBV(b0)\" // a\n};", add({}, ElementKind::RootSrv),
            "LocalRootSignature L = {\n  \"CBV(b0), \" // a\n  \"SRV(t0)\"\n};");
        row("flag on a line of its own",
            "#define RS \\\n\"RootFlags ( ALLOW_STREAM_OUTPUT |\" \\\n\"            DENY_HULL_SHADER_ROOT_ACCESS ),\" "
            "\\\n\"CBV(b0)\"",
            set({0}, Field::RootFlags, 0x4c),
            "#define RS \\\n\"RootFlags ( ALLOW_STREAM_OUTPUT |\" \\\n\"            DENY_HULL_SHADER_ROOT_ACCESS |\" "
            "\\\n\"            DENY_DOMAIN_SHADER_ROOT_ACCESS ),\" \\\n\"CBV(b0)\"");
        row("tidy a macro", "#define RS \"cbv(b0),\" /* a */ \"srv(t0)\" // b\n", only(step::Tidy{}),
            "#define RS \\\n    \"CBV(b0), \" /* a */ \\\n    \"SRV(t0)\" /* b */\n");
        row("replace", "#define RS \\\n \"DescriptorTable(\" \\\n  \"CBV(b0)\" /* a */ \\\n \"), \" \\\n \"SRV(t0)\"",
            only(step::Replace{{0}, Element(ElementKind::RootCbv).set(Field::Register, 0)}),
            "#define RS \\\n \"CBV(b0), \" /* a */ \\\n \"SRV(t0)\"");
        row("unspellable", "#define RS \"StaticSampler(s0)\"", set({0}, Field::Filter, 0x54),
            "refused: DXC cannot spell that value, and HLSL has no raw(...); choose another value or compiler");
    }

private slots:
    void text_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<MakeGesture>("action");
        QTest::addColumn<QString>("after");
        bareRows();
        hlslRows();
    }

    void text() {
        QFETCH(const QString, before);
        QFETCH(const MakeGesture, action);
        const Analysis analysis = analyseSnippet(before.toStdString());
        QTEST(editedText(analysis, action(analysis.signatures.front())), "after");
    }

    void stringizedTextIsRefusedButItsNeighboursAreNot() {
        const Analysis analysis = analyseSnippet("#define S(x) #x\n#define RS \"CBV(b\" S(1) \", space = 1)\"\n");
        VERIFY_CONTAINS(editedText(analysis, gesture::setField({0}, Field::Register, 2)), "with # or ##");
        VERIFY_CONTAINS(editedText(analysis, gesture::setField({0}, Field::Space, 2)), "S(1) \", space = 2)\"");
    }

    void sharedMacroListsTheOtherSignatures() {
        const Analysis analysis = analyseSnippet("#define COMMON \"CBV(b0), \"\n#define A COMMON \"SRV(t0)\"\n"
                                                 "#define B COMMON \"UAV(u0)\"\n#define C \"CBV(b0)\"\n");
        const auto alsoChanges = [&](const ElementPath& path) {
            const auto index = analysis.indexOf(*analysis.find("A"));
            return planGesture(analysis, index, gesture::setField(path, Field::Register, 5)).value().alsoChanges;
        };
        QCOMPARE(alsoChanges({0}), std::vector<std::string>{"B"});
        QVERIFY(alsoChanges({1}).empty());
    }

    void macroThatServesTwoElementsChangesBothOrNeither() {
        const Analysis analysis =
            analyseSnippet("#define IN_ONE \", space = 1)\"\n#define RS \"CBV(b0\" IN_ONE \", SRV(t0\" IN_ONE\n");
        VERIFY_CONTAINS(editedText(analysis, gesture::setField({0}, Field::Space, 2)), "refused: ");
        const step::SetFields both{{{{0}, Field::Space, 2}, {{1}, Field::Space, 2}}};
        VERIFY_CONTAINS(editedText(analysis, Gesture{{both}}), "IN_ONE \", space = 2)\"");
    }

    void editReachesIntoAnInclude() {
        const Folder folder;
        folder.write("common.hlsli", "#define COMMON \"CBV(b0)\"\n");
        folder.write("a.hlsl", "#include \"common.hlsli\"\n[RootSignature(COMMON \", SRV(t0)\")] void f() {}\n");
        QCOMPARE(editedText(folder.analyse("a.hlsl"), gesture::setField({0}, Field::Register, 2)),
                 "#define COMMON \"CBV(b2)\"\n");
    }

    void aGroupStaysSelectedWhereverItGoes() {
        size_t moves = 0;
        forSeeds(200, [&](Dice& dice) {
            const Analysis analysis = analyseSnippet(printText(randomSignature(dice)));
            const Signature& before = analysis.signatures.front().model();
            const std::set picked{randomPath(dice, before), randomPath(dice, before), randomPath(dice, before)};
            const Group paths = group::outermost({picked.begin(), picked.end()});
            const bool isDrag = dice.oneIn(2);
            const Result<GroupGesture> made = isDrag ? group::move(before, paths, randomPath(dice, before))
                                                     : group::shift(before, paths, dice.oneIn(2));
            if (!made)
                return;
            const Result<Plan> plan = planGesture(analysis, 0, made->gesture);
            QVERIFY2(plan, plan ? "" : plan.error().c_str());
            const Signature& after = plan->after ? plan->after->signatures.front().model() : before;
            std::vector<Element> wanted;
            std::vector<Element> selected;
            for (const ElementPath& path : paths)
                wanted.push_back(before.at(path));
            for (const ElementPath& path : made->selected)
                selected.push_back(after.at(path));
            // A selected range may enter a selected table.
            const auto isAlike = [](const Element& a, const Element& b) {
                return a == b || (a.kind == ElementKind::Table && b.kind == a.kind);
            };
            QVERIFY(std::ranges::is_permutation(wanted, selected, isAlike));
            if (isDrag) {
                QVERIFY(wanted == selected);
                QCOMPARE(made->selected.back().index() - made->selected.front().index() + 1, paths.size());
            }
            moves += paths.size() > 1 && plan->after ? 1 : 0;
        });
        QVERIFY(moves > 20);
    }

    void tooLargeAGroupIsRefused() {
        const Signature many{{}, std::vector(201, Element(ElementKind::StaticSampler))};
        Group all;
        forEachNode(many.elements, [&](const Element&, const ElementPath& path) { all.push_back(path); });
        VERIFY_CONTAINS(qt(group::remove(many, all).error()), "at most 200");
    }
};

QTEST_APPLESS_MAIN(EditTest)
#include "edit_test.moc"
