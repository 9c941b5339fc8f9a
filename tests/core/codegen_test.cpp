#include "core/base/format.h"
#include "core/binary/rts0.h"
#include "core/formats/cpp/cpp_header.h"
#include "core/model/free_registers.h"
#include "tests/support/checks.h"
#include "tests/support/compiled_cpp.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

namespace {

QString namesOf(const std::string& text, std::span<const Variable> variables = {}) {
    const Analysis analysis = analyseText(text);
    const FoundSignature& found = analysis.signatures.front();
    QStringList names;
    for (const auto& [path, name] : nameElements(found.model(), found.remarks(), variables))
        names << qt(name.identifier);
    return names.join(' ');
}

std::string headerOf(const std::string& text, std::string_view name, CppStyle style = CppStyle::D3d12) {
    const Analysis analysis = analyseText(text);
    const FoundSignature& found = analysis.signatures.front();
    return writeCppHeader(found.model(), name, nameElements(found.model(), found.remarks()), style);
}

struct Commented {
    Element element;
    std::string remark;
    /// Stays with it wherever it is moved.
    size_t id = 0;
};

/// Each name that calling code can use, with the id and the range of what it stands for.
std::map<std::string, ElementPath> meaningsOf(const std::vector<Commented>& items) {
    Signature signature;
    Remarks remarks;
    for (const Commented& item : items) {
        remarks[{signature.elements.size()}] = item.remark;
        signature.elements.push_back(item.element);
    }
    std::map<std::string, ElementPath> meanings;
    for (const auto& [path, name] : nameElements(signature, remarks))
        for (const std::string& identifier : {name.identifier, name.alias})
            if (!identifier.empty() && signature.at(path).kind != ElementKind::StaticSampler)
                meanings[(path.range ? "offset::" : "parameter::") + identifier] = {items[path.element].id, path.range};
    return meanings;
}

} // namespace

class CodegenTest : public QObject {
    Q_OBJECT

private slots:
    void namesComeFromCommentsThenShadersThenRegisters() {
        const auto variable = [](const char* name, RegisterClass type, uint64_t number, uint32_t stage) {
            return Variable{name, {{}, type, 0, stage, number, number + 1}};
        };
        const Variable variables[]{variable("PerFrame", RegisterClass::Cbv, 0, visibility::vertex),
                                   variable("g_normal_map", RegisterClass::Srv, 1, visibility::pixel),
                                   variable("g_albedo", RegisterClass::Srv, 0, visibility::pixel),
                                   variable("$Globals", RegisterClass::Cbv, 1, visibility::pixel)};
        QCOMPARE(namesOf("RootFlags(0), CBV(b0), // camera: set once a frame\n"
                         "CBV(b1, visibility = SHADER_VISIBILITY_VERTEX), // this one is far too long a name\n"
                         "CBV(b1, visibility = SHADER_VISIBILITY_PIXEL),\n"
                         "DescriptorTable(SRV(t0, numDescriptors = 2), UAV(u3, space = 2)), StaticSampler(s0)",
                         variables),
                 "Camera CbvB1 Globals AlbedoTable Albedo UavU3Space2 SamplerS0");
    }

    void eachVariableOfARangeHasItsOwnSlot() {
        const Variable variables[]{{"depth", {{}, RegisterClass::Srv, 0, visibility::pixel, 5, 6}},
                                   {"source", {{}, RegisterClass::Srv, 0, visibility::pixel, 4, 5}}};
        const auto offsets = [&](const char* text, const Remarks& remarks = {}) {
            const Signature signature = modelOf(text);
            const QString header = qt(writeCppHeader(signature, "A", nameElements(signature, remarks, variables)));
            return header.section("namespace offset", 1, 1)
                .remove(QRegularExpression("constexpr UINT|//.*|[{}]"))
                .simplified();
        };
        QCOMPARE(offsets("DescriptorTable(CBV(b0), SRV(t4, numDescriptors = 2))"), "CbvB0 = 0; Source = 1; Depth = 2;");
        QCOMPARE(offsets("DescriptorTable(SRV(t0, numDescriptors = 8))"), "SrvT0 = 0; Source = 4; Depth = 5;");
        QCOMPARE(offsets("DescriptorTable(SRV(t4, numDescriptors = 2))", {{{0, 0}, "depth, source"}}),
                 "Source = 0; Depth = 1;");
    }

    void namesAreLegalAndUnique() {
        QCOMPARE(
            namesOf(
                "CBV(b0), CBV(b1), // class\nCBV(b2), // ERROR\nCBV(b3), // error\nCBV(b4), // 2nd pass\n"
                "CBV(b5), // カメラ\nCBV(b6), // café */ x\nCBV(b7), // B0\nCBV(b8), // draw text\nCBV(b9) // cbv b0"),
            "CbvB0 Class Error_CbvB2 Error_CbvB3 Cbv2ndPass CbvB5 CafX B0_ DrawText_ CbvB0_CbvB9");
        QCOMPARE(qt(namespaceFor("3d scene")), "Root3dSceneBindings");
    }

    void aStageIsNamedOnlyWhereTwoShareARegister() {
        const std::string vertex = "CBV(b1, visibility = SHADER_VISIBILITY_VERTEX)";
        VERIFY_CONTAINS(qt(headerOf(vertex, "A")), "CbvB1 = 0, // root CBV b1, vertex only\n    CbvB1Vertex = CbvB1,");
        QCOMPARE(namesOf(vertex + ", CBV(b1, visibility = SHADER_VISIBILITY_PIXEL)"), "CbvB1Vertex CbvB1Pixel");
        QCOMPARE(namesOf("DescriptorTable(), DescriptorTable()"), "Table Table_2");
    }

    void wordsClashOnlyWithinANamespace() {
        QCOMPARE(namesOf("DescriptorTable(\nSRV(t0) // shadow\n), // maps\nStaticSampler(s0) // shadow"),
                 "Maps Shadow Shadow");
        QCOMPARE(namesOf("DescriptorTable(\nSRV(t0) // shadow\n) // shadow"), "Shadow Shadow_SrvT0");
    }

    void namesOutlastChangesToOtherElements() {
        forSeeds(300, [](Dice& dice) {
            const Signature signature = randomSignature(dice);
            std::vector<Commented> items;
            items.reserve(signature.elements.size());
            for (const Element& element : signature.elements)
                items.push_back(
                    {element, dice.pick(std::array{"", "", "", "camera", "camera", "lights"}), items.size()});
            const auto before = meaningsOf(items);
            const auto anyPlace = [&] { return static_cast<ptrdiff_t>(dice.below(items.size())); };
            const auto verifyKept = [&](const std::vector<Commented>& changed, const Commented* gone = nullptr) {
                const auto after = meaningsOf(changed);
                for (const auto& [name, meaning] : before) {
                    // Once its namesake has gone, an element has the words to itself.
                    const bool isNamesake =
                        gone && !gone->remark.empty() && items[meaning.element].remark == gone->remark;
                    if (!after.contains(name))
                        QVERIFY2(isNamesake || (gone && gone->id == meaning.element), name.c_str());
                    else
                        QVERIFY2(after.at(name) == meaning, name.c_str());
                }
            };

            std::vector<Commented> changed = items;
            std::rotate(changed.begin(), changed.begin() + anyPlace(), changed.end());
            verifyKept(changed);

            for (Commented& item : changed)
                if (specOf(item.element.kind).has(Field::Visibility) &&
                    item.element.get(Field::Visibility) == visibility::all)
                    item.element.set(Field::Visibility, dice.oneIn(2) ? visibility::pixel : visibility::all);
            verifyKept(changed);

            Element added(dice.pick(std::array{ElementKind::RootCbv, ElementKind::RootSrv}));
            FreeRegisters(signature).place(added.set(Field::Register, 0));
            changed.insert(changed.begin() + anyPlace(), {added, dice.oneIn(2) ? "another" : "", items.size()});
            verifyKept(changed);

            changed = items;
            const auto gone = anyPlace();
            changed.erase(changed.begin() + gone);
            verifyKept(changed, &items[static_cast<size_t>(gone)]);
        });
    }

    void manualShowsWhatIsGenerated() {
        const QStringList blocks = qt(repositoryFile("docs/generated-code.md")).split(QRegularExpression("```\\w*\n"));
        QCOMPARE(qt(headerOf(blocks.at(1).toStdString(), "Scene")), blocks.at(3));
    }

    void version12UsesItsOwnStructures() {
        const std::string text = "// rootsig: version=1.2\nStaticSampler(s0, borderColor = "
                                 "STATIC_BORDER_COLOR_TRANSPARENT_BLACK, flags = UINT_BORDER_COLOR)";
        for (const char* part : {"D3D12_STATIC_SAMPLER_DESC1 samplers", "D3D12_SAMPLER_FLAG_UINT_BORDER_COLOR}",
                                 "desc.Desc_1_2 = {", "D3D_ROOT_SIGNATURE_VERSION_1_2;"})
            VERIFY_CONTAINS(qt(headerOf(text, "A")), part);
        for (const char* part :
             {"CD3DX12_STATIC_SAMPLER_DESC1(0, ", "D3D12_SAMPLER_FLAG_UINT_BORDER_COLOR)", "Init_1_2(desc, "})
            VERIFY_CONTAINS(qt(headerOf(text, "A", CppStyle::D3dx12)), part);
    }

    void compilesAndSerializesToOurOwnBytes() {
        std::vector<std::string> texts{
            "RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants = 3, b0), // tint\nCBV(b1), // shader "
            "record\nDescriptorTable(SRV(t0)), // size\nRootConstants(num32BitConstants = 0, b2), // UINT\n"
            "RootConstants(num32BitConstants = 1, b3) // NULL",
            "", "// rootsig: compiler=clang\nDescriptorTable()",
            "DescriptorTable(SRV(t0, numDescriptors = unbounded))"};
        texts.emplace_back("CBV(b0), // a\nCBV(b1), // a\nDescriptorTable(\nSRV(t0) // b\n), // b\nUAV(u0), // "
                           "c\nDescriptorTable(\nUAV(u1) // c\n)");
        forSeeds(80, [&](Dice& dice) {
            if (const Signature signature = randomSignature(dice, true); signature.dialect.version != Version::V1_2)
                texts.push_back(printText(signature));
        });
        const Folder folder;
        std::string includes;
        std::string calls;
        QByteArrayList expected;
        for (size_t index = 0; index < 2 * texts.size(); ++index) {
            const std::string& text = texts[index / 2];
            const std::string name = formatted("s{}", index);
            folder.write(name + ".h", headerOf(text, name, index % 2 == 0 ? CppStyle::D3d12 : CppStyle::D3dx12));
            includes += formatted("#include \"{}.h\"\n", name);
            calls += formatted("print({}::description());\n", namespaceFor(name));
            expected << QByteArray::fromStdString(writeSignatureContainer(modelOf(text))).toHex();
        }
        includes += "static_assert(offsetof(S0Bindings::ShaderRecord, Size) == 56 && sizeof(S0Bindings::ShaderRecord) "
                    "== 96, \"\");\n";
        QVERIFY(expected.size() > 40);
        QCOMPARE(serializedBy(folder, includes, {}, calls,
                              "-std=c++11 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror"),
                 expected);
    }
};

QTEST_APPLESS_MAIN(CodegenTest)
#include "codegen_test.moc"
