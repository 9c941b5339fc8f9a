#include "core/base/format.h"
#include "core/binary/rts0.h"
#include "core/edit/gestures.h"
#include "core/output/export.h"
#include "core/rules/validate.h"
#include "tests/core/edited_text.h"
#include "tests/support/compiled_cpp.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

namespace {

/// The samples hand their description to this.
constexpr std::string_view prototype = "void print(const D3D12_VERSIONED_ROOT_SIGNATURE_DESC&);\n";

std::string sample(std::string_view name) {
    return formatted("{}{}", prototype, repositoryFile(formatted("tests/data/cpp/{}.cpp", name)));
}

std::string inFunction(std::string_view body, std::string_view before = {}) {
    return formatted("{}{}void build() {{\n{}\n    print(CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC(_countof(p), p));\n}}\n",
                     prototype, before, body);
}

/// The lines that go and come, and the cautions; or the refusal.
QString changeBy(const std::string& code, const std::function<Result<Gesture>(const Signature&)>& gestureFor) {
    const Analysis analysis = analyseAs("a.cpp", code);
    const Result<Plan> plan = gestureFor(analysis.signatures.at(0).model()).and_then([&](const Gesture& gesture) {
        return planGesture(analysis, 0, gesture);
    });
    if (!plan || !plan->file)
        return plan ? "nothing" : "refused: " + qt(plan.error());
    QStringList removed = qt(code).split('\n');
    QStringList added;
    for (const QString& line : qt(plan->editedText()).split('\n'))
        if (!removed.removeOne(line))
            added << "+ " + line.trimmed();
    for (QString& line : removed)
        line = "- " + line.trimmed();
    for (const std::string& caution : plan->cautions)
        added << "! " + qt(caution);
    return (removed + added).join('\n');
}

QString changeBy(const std::string& code, const Gesture& gesture) {
    return changeBy(code, [&](const Signature&) { return gesture; });
}

QString adding(const std::string& code, const gesture::Selection& selection, ElementKind kind) {
    return changeBy(code, [&](const Signature& signature) { return gesture::add(signature, selection, kind); });
}

Gesture removal(const ElementPath& path) {
    return {{step::Remove{path}}};
}

std::string generated(Dice& dice) {
    Signature signature = randomSignature(dice);
    while (signature.dialect.version == Version::V1_2)
        signature = randomSignature(dice);
    return exportFormNamed(dice.oneIn(2) ? "cpp" : "cpp-d3dx12")->write({signature, "s"}).value();
}

} // namespace

class CppEditingTest : public QObject {
    Q_OBJECT

private slots:
    void changesAnArgumentInPlace() {
        QCOMPARE(changeBy(sample("helpers"), gesture::setField({2, 0}, Field::DescriptorCount, 5)),
                 "- ranges[0].Init(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 2, 0);\n+ "
                 "ranges[0].Init(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 5, 0);");
        VERIFY_CONTAINS(changeBy(inFunction("CD3DX12_ROOT_PARAMETER p[1];\np[0].InitAsConstants(0x4u, 0);"),
                                 gesture::setField({1}, Field::ConstantCount, 16)),
                        "+ p[0].InitAsConstants(0x10u, 0);");
        VERIFY_CONTAINS(changeBy(sample("helpers"), Gesture{{step::ChangeKind{{4}, ElementKind::RootUav}}}),
                        "+ parameters[3].InitAsUnorderedAccessView(1);");
    }

    void addsDefaultedArgumentsOnlyAsFarAsNeeded() {
        VERIFY_CONTAINS(changeBy(sample("helpers"), gesture::setField({4}, Field::Space, 2)),
                        "+ parameters[3].InitAsConstantBufferView(1, 2);");
        VERIFY_CONTAINS(changeBy(sample("helpers"), gesture::setField({4}, Field::Visibility, visibility::vertex)),
                        "(1, 0, D3D12_ROOT_DESCRIPTOR_FLAG_NONE, D3D12_SHADER_VISIBILITY_VERTEX);");
        VERIFY_CONTAINS(changeBy(sample("designated"), gesture::setField({1, 1}, Field::Space, 3)),
                        ".NumDescriptors = 1, .RegisterSpace = 3, .Offset");
    }

    void assignsAFieldThatNothingGivesAlone() {
        QCOMPARE(changeBy(sample("fields"), gesture::setField({1}, Field::Space, 1)),
                 "+ parameters[0].Constants.RegisterSpace = 1;");
        QCOMPARE(changeBy(sample("fields"), gesture::setField({3}, Field::AddressW, addressMode::wrap)),
                 "+ sampler.AddressW = D3D12_TEXTURE_ADDRESS_MODE_WRAP;");
    }

    void addsAndRemovesSingleFlags() {
        QCOMPARE(changeBy(sample("enumeration"), gesture::setField({0}, Field::RootFlags, 0x15)),
                 "- D3D12_ROOT_SIGNATURE_FLAG_DENY_HULL_SHADER_ROOT_ACCESS;\n+ "
                 "D3D12_ROOT_SIGNATURE_FLAG_DENY_HULL_SHADER_ROOT_ACCESS |\n"
                 "+ D3D12_ROOT_SIGNATURE_FLAG_DENY_GEOMETRY_SHADER_ROOT_ACCESS;");
        VERIFY_CONTAINS(changeBy(sample("enumeration"), gesture::setField({0}, Field::RootFlags, 4)),
                        "+ D3D12_ROOT_SIGNATURE_FLAGS flags = D3D12_ROOT_SIGNATURE_FLAG_DENY_HULL_SHADER_ROOT_ACCESS;");
    }

    void keepsSizesIndicesAndCountsInStep() {
        QCOMPARE(
            changeBy(sample("helpers"), removal({2})),
            "- CD3DX12_DESCRIPTOR_RANGE1 ranges[3];\n- ranges[0].Init(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 2, 0);\n"
            "- ranges[1].Init(D3D12_DESCRIPTOR_RANGE_TYPE_UAV, 1, 0);\n- "
            "ranges[2].Init(D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER, 1, 1);\n"
            "- CD3DX12_ROOT_PARAMETER1 parameters[4];\n- parameters[1].InitAsDescriptorTable(2, &ranges[0], "
            "D3D12_SHADER_VISIBILITY_PIXEL);\n"
            "- parameters[2].InitAsDescriptorTable(1, ranges + 2);\n- parameters[3].InitAsConstantBufferView(1);\n"
            "+ CD3DX12_DESCRIPTOR_RANGE1 ranges[1];\n+ ranges[0].Init(D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER, 1, 1);\n"
            "+ CD3DX12_ROOT_PARAMETER1 parameters[3];\n+ parameters[1].InitAsDescriptorTable(1, ranges + 0);\n+ "
            "parameters[2].InitAsConstantBufferView(1);");
        QCOMPARE(adding(sample("counters"), ElementPath{1}, ElementKind::RootUav),
                 "+ parameters[count++].InitAsUnorderedAccessView(0);");
        VERIFY_CONTAINS(
            adding(sample("helpers"), ElementPath{5}, ElementKind::StaticSampler),
            "+ CD3DX12_STATIC_SAMPLER_DESC sampler[] = {CD3DX12_STATIC_SAMPLER_DESC(0, "
            "D3D12_FILTER_MIN_MAG_MIP_LINEAR), "
            "CD3DX12_STATIC_SAMPLER_DESC(2)};\n+ desc.Init_1_1(_countof(parameters), parameters, 2, sampler);");
    }

    void keepsAnIndexEnumerationInStep() {
        QCOMPARE(adding(sample("enumeration"), ElementPath{1}, ElementKind::RootUav),
                 "+ UavU0,\n+ parameters[static_cast<int>(Slot::UavU0)].InitAsUnorderedAccessView(0);");
        QCOMPARE(changeBy(sample("enumeration"), Gesture{{step::Move{{3}, {1}}}}),
                 "- Frame = 0, // Once a frame\n- Bones,     // Skinning\n+ Bones = 0,     // Skinning\n+ Frame, // "
                 "Once a frame");
        VERIFY_CONTAINS(changeBy(sample("enumeration") + "int use() { return int(Slot::Bones); }", removal({3})),
                        "! 'Bones' goes too");
    }

    void keepsAnEnumeratorsSecondNameWithIt() {
        const auto with = [](const char* enumeration) {
            return inFunction("CD3DX12_ROOT_PARAMETER p[2];\np[A].InitAsConstantBufferView(0);\n"
                              "p[B].InitAsShaderResourceView(0);",
                              enumeration);
        };
        const std::string numbered = with("enum { A = 0, APixel = A, B = 1 };\n");
        VERIFY_CONTAINS(changeBy(numbered, Gesture{{step::Move{{2}, {1}}}}), "+ enum { A = 1, APixel = A, B = 0 };");
        VERIFY_CONTAINS(changeBy(numbered, removal({1})), "+ enum { B = 0 };");
        VERIFY_CONTAINS(changeBy(with("enum { A, APixel = A, B = 1 };\n"), Gesture{{step::Move{{2}, {1}}}}),
                        "refused: an enumerator of these indices has a second name");
    }

    void changesAnEnumerationInAHeaderToo() {
        const Folder folder;
        folder.write("slots.h", "enum { Frame, Count };\n");
        folder.write("a.cpp", inFunction("CD3DX12_ROOT_PARAMETER p[Count];\np[Frame].InitAsConstantBufferView(0);",
                                         "#include \"slots.h\"\n"));
        const Analysis analysis = folder.analyse("a.cpp");
        const Plan plan =
            planGesture(analysis, 0,
                        gesture::add(analysis.signatures.at(0).model(), ElementPath{1}, ElementKind::RootSrv))
                .value();
        VERIFY_CONTAINS(qt(plan.editedText()), "p[SrvT0].InitAsShaderResourceView(0);");
        QCOMPARE(applyEdits(plan.others.at(0).file->content(), plan.others.at(0).edits),
                 "enum { Frame, SrvT0, Count };\n");
    }

    void saysSoFirstOfASharedConstant() {
        const std::string body = "CD3DX12_ROOT_PARAMETER p[1];\np[0].InitAsConstants(count, 0);";
        const Gesture five = gesture::setField({1}, Field::ConstantCount, 5);
        QCOMPARE(changeBy(inFunction(body, "const UINT count = 4;\n"), five),
                 "- const UINT count = 4;\n+ const UINT count = 5;");
        VERIFY_CONTAINS(changeBy(inFunction(body, "const UINT count = 4;\nfloat values[count];\n"), five),
                        "'count', at a.cpp:2:20, which is also used in 1 other place");
        VERIFY_CONTAINS(changeBy(inFunction(body, "#define count 4\nfloat values[count];\n"), five),
                        "+ #define count 5\n! The value comes from 'count'");
        VERIFY_CONTAINS(changeBy(inFunction(body, "const UINT count = sizeof(float);\n"), five),
                        "! 'count' is replaced by 5");
    }

    void emptiesAListWithoutTouchingItsConstant() {
        const std::string code =
            formatted("{}const UINT one = 1;\nvoid build() {{\nCD3DX12_ROOT_PARAMETER p;\np.InitAsConstants(2, 0);\n"
                      "Create(CD3DX12_ROOT_SIGNATURE_DESC(one, &p));\n}}\n",
                      prototype);
        const QString change = changeBy(code, removal({1}));
        QVERIFY2(change.contains("DESC(0, nullptr)") && !change.contains("const UINT"), qPrintable(change));
    }

    void callsAWrapperAsTheCodeDoes() {
        const std::string wrapper = "struct Slot : D3D12_ROOT_PARAMETER { void buffer(UINT at, UINT space = 0) { "
                                    "ParameterType = D3D12_ROOT_PARAMETER_TYPE_CBV; "
                                    "Descriptor = {at, space}; ShaderVisibility = D3D12_SHADER_VISIBILITY_ALL; } };\n";
        const std::string code = inFunction("Slot p[2];\np[0].buffer(0);\np[1].buffer(1);", wrapper);
        QCOMPARE(adding(code, ElementPath{2}, ElementKind::RootCbv), "- Slot p[2];\n+ Slot p[3];\n+ p[2].buffer(2);");
        VERIFY_CONTAINS(changeBy(code, gesture::setField({2}, Field::Space, 4)), "+ p[1].buffer(1, 4);");
        VERIFY_CONTAINS(adding(code, ElementPath{2}, ElementKind::Constants),
                        "refused: a class of the project builds these");
    }

    void refusesWhatCannotBeMappedBack() {
        const std::string loop = inFunction(
            "CD3DX12_ROOT_PARAMETER p[2];\nfor (int i = 0; i < 2; ++i) {\n    p[i].InitAsConstants(1, i);\n}");
        for (const Gesture& gesture :
             {gesture::setField({1}, Field::ConstantCount, 2), gesture::setField({2}, Field::Space, 2), removal({1})})
            VERIFY_CONTAINS(changeBy(loop, gesture), "refused: this is set in a loop, at a.cpp:5:5");
        VERIFY_CONTAINS(changeBy(sample("fields"), gesture::setField({2, 0}, Field::RangeFlags, 1)),
                        "refused: this version");
    }

    void keepsLineEndsAndTabs() {
        const QString code = qt(sample("helpers")).replace("\n", "\r\n").replace("    ", "\t");
        const Analysis analysis = analyseAs("a.cpp", code.toStdString());
        const QString edited =
            editedText(analysis, gesture::add(analysis.signatures.at(0).model(), ElementPath{4}, ElementKind::RootSrv));
        VERIFY_CONTAINS(edited, "View(1);\r\n\tparameters[4].InitAsShaderResourceView(2);\r\n\r\n");
    }

    void neverLosesTheRestOfBrokenCode() {
        forSeeds(60, [](Dice& dice) {
            const std::string tail = "\nint untouched() { return 1; } // stays\n";
            const Analysis analysis = analyseAs(
                "a.cpp", garbled(dice, sample(dice.pick(std::array{"helpers", "fields", "enumeration"}))) + tail);
            if (analysis.signatures.empty())
                return;
            const QString edited = editedText(analysis, randomGesture(dice, analysis.signatures.front()));
            QVERIFY2(edited.startsWith("refused") || edited.endsWith(qt(tail)), qPrintable(edited));
        });
    }

    void editedCodeCompilesAndGivesTheTreesSignature() {
        const Folder folder;
        const std::array samples{"helpers", "enumeration", "fields", "designated", "counters"};
        std::string functions;
        std::string calls;
        QByteArrayList expected;
        size_t made = 0;
        QStringList refusals;
        forSeeds(21, [&](Dice& dice) {
            const size_t number = static_cast<size_t>(expected.size());
            const bool isSample = number % 7 < samples.size();
            Analysis analysis = analyseAs("a.cpp", isSample ? sample(samples[number % 7]) : generated(dice));
            for (int turn = 0; turn < 10; ++turn) {
                const Result<Gesture> gesture = randomGesture(dice, analysis.signatures.at(0));
                const Result<Plan> plan = planGesture(analysis, 0, gesture.value_or(Gesture()));
                // An enumerator is renamed in the text, and some elements have no line of their own.
                if (!plan && !std::holds_alternative<step::SetRemark>(gesture->steps.front()))
                    refusals << qt(formatted("{} {}: {}", number, gesture->steps.front().index(), plan.error()));
                else if (plan && plan->after && !plan->after->problems().hasErrors() && ++made != 0)
                    analysis = Analysis(*plan->after);
            }
            const QString code = qt(analysis.input.file->content()).remove(qt(prototype)).remove("#pragma once");
            functions += formatted("namespace n{} {{\n{}}}\n", number, code.toStdString());
            calls += isSample ? formatted("n{}::build();\n", number)
                              : formatted("print(n{}::SBindings::description());\n", number);
            expected << QByteArray::fromStdString(writeSignatureContainer(analysis.signatures.at(0).model())).toHex();
        });
        QVERIFY2(made > 100 && refusals.isEmpty(), qPrintable(QString::number(made) + '\n' + refusals.join('\n')));
        const std::string includes = "#include <wsl/winadapter.h>\n#include <d3dx12.h>\n#include <climits>\n#include "
                                     "<cstring>\n#include <limits>\n#include <vector>\n";
        const QByteArrayList serialized = serializedBy(folder, includes, functions, calls, "-std=c++20");
        QVERIFY2(serialized.size() == expected.size(), serialized.front());
        QCOMPARE(serialized, expected);
    }
};

QTEST_APPLESS_MAIN(CppEditingTest)
#include "cpp_editing_test.moc"
