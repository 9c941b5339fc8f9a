#include "core/base/format.h"
#include "core/binary/container.h"
#include "core/binary/rts0.h"
#include "core/edit/patch.h"
#include "core/fit/fit.h"
#include "core/fit/generate.h"
#include "tests/support/generators.h"
#include "tests/support/shader_blobs.h"

using namespace rootsig;
using namespace rootsig::test;

class ShaderGenerateTest : public QObject {
    Q_OBJECT

    using ShaderList = std::vector<ShaderPtr>;

    static QString generated(const ShaderList& shaders) {
        const Result<GeneratedSignature> made = generateSignature(shaders);
        return qt(made ? printText(made->signature, made->remarks) : made.error())
            .simplified()
            .remove("SHADER_VISIBILITY_");
    }

    static void verifyFits(const ShaderList& shaders) {
        const Result<GeneratedSignature> made = generateSignature(shaders);
        QVERIFY2(made, qPrintable(qt(made ? "" : made.error())));
        QCOMPARE(made->reasons.size(), made->signature.elements.size());
        const Analysis printed = analyseText(printText(made->signature, made->remarks));
        QCOMPARE(messages(printed.problems()), "");
        for (const Finding& finding : checkFit(printed.signatures.front().model(), shaders).findings)
            QVERIFY2(finding.rule == Rule::WideVisibility, finding.message.c_str());
    }

    static Blob blobOf(std::string bytes) { return analyseAs("a.cso", std::move(bytes)).blobs.at(0); }

private slots:
    void choosesTheCheapestSafeParameter() {
        const FxcShader shader = FxcShader(Stage::Compute)
                                     .constants("Small", 0, 12)
                                     .constants("Array", 1, 32, true)
                                     .constants("Large", 2, 256)
                                     .texture("a", 0)
                                     .rawBuffer("b", 1)
                                     .texture("all", 0, 1, unbounded);
        QCOMPARE(
            generated({shaderOf(shader.blob())}),
            "RootConstants(num32BitConstants = 3, b0), // Small CBV(b1), // Array CBV(b2), // Large "
            "DescriptorTable( SRV(t0, numDescriptors = 2, flags = DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS) // "
            "a, b ), "
            "DescriptorTable( SRV(t0, numDescriptors = unbounded, space = 1, flags = DESCRIPTORS_VOLATILE) // all )");
    }

    void buffersKeepTheirBoundsChecksInEveryDialect() {
        const ShaderList shaders{
            shaderOf(FxcShader().rawBuffer("data", 0).rawBuffer("more", 4).texture("all", 5, 0, unbounded).blob())};
        for (const Version version : {Version::V1_0, Version::V1_1}) {
            for (const Compiler compiler : allCompilers) {
                const Signature signature =
                    modelOf(printText(generateSignature(shaders, {version, compiler})->signature));
                for (const Binding& binding : bindingsOf(signature))
                    QVERIFY((effectiveVolatility(signature.at(binding.path), version) &
                             (volatility::descriptorsVolatile | volatility::keepingBoundsChecks)) != 0);
            }
        }
    }

    void commentsNameVariablesInTheOrderOfTheirRegisters() {
        VERIFY_CONTAINS(generated({shaderOf(dxcBlob("two-textures"))}),
                        "SRV(t0, numDescriptors = 2), // source, depth");
    }

    void stagesShareOnlyTheSameVariable() {
        const auto shader = [](Stage stage, const char* name) {
            return shaderOf(FxcShader(stage).constants(name, 0, 256).blob());
        };
        QCOMPARE(generated({shader(Stage::Vertex, "Camera"), shader(Stage::Pixel, "Camera")}), "CBV(b0) // Camera");
        QCOMPARE(generated({shader(Stage::Vertex, "Camera"), shader(Stage::Pixel, "Light")}),
                 "CBV(b0, visibility = VERTEX), // Camera CBV(b0, visibility = PIXEL) // Light");
    }

    void leavesLocalResourcesOut() {
        QCOMPARE(generated({shaderOf(dxcBlob("library"))}), "DescriptorTable( SRV(t0), // scene UAV(u0) // image )");
    }

    void explainsWhyNoneCanFit() {
        VERIFY_CONTAINS(generated({shaderOf(
                            libraryBlob({{"loose", RegisterClass::Srv, ResourceShape::RawBuffer, 0, lastRegister}}))}),
                        "no signature can fit these shaders: 'loose' (no register)");
    }

    void namesCannotEscapeTheirComments() {
        const Result<GeneratedSignature> made =
            generateSignature(ShaderList{shaderOf(FxcShader().texture("*/ \"CBV(b9),\"\nCBV(b8), \\", 0).blob())});
        const Analysis header = analyseAs("a.hlsli", printMacro(made->signature, "A", made->remarks));
        QCOMPARE(header.signatures.at(0).model(), made->signature);
        QCOMPARE(modelOf(printText(made->signature, made->remarks)), made->signature);
    }

    void fitsRandomSetsOfRealShaders() {
        ShaderList all;
        for (const std::string& blob : allDxcBlobs()) {
            all.push_back(shaderOf(blob));
            verifyFits({all.back()});
        }
        std::erase_if(all, [](const ShaderPtr& shader) { return shader->stage == Stage::Library; });
        forSeeds(300, [&](Dice& dice) {
            ShaderList chosen(2 + dice.below(6));
            std::ranges::generate(chosen, [&] { return dice.pick(all); });
            verifyFits(chosen);
        });
    }

    void staysWithin64DwordsWhenCrowded() {
        forSeeds(100, [&](Dice& dice) {
            ShaderList shaders;
            for (const Stage stage : {Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry, Stage::Pixel}) {
                FxcShader shader(stage);
                for (uint32_t left = dice.bits() % 30; left > 0; --left)
                    shader.constants(formatted("c{}", dice.below(2)), left, 4 + 4 * (dice.bits() % 20), dice.oneIn(4));
                for (uint32_t left = dice.bits() % 20; left > 0; --left)
                    shader.texture(formatted("t{}", dice.below(2)), dice.bits() % 4, left,
                                   dice.oneIn(3) ? 2 : unbounded);
                shaders.push_back(shaderOf(shader.blob()));
            }
            verifyFits(shaders);
        });
    }

    void stripThenEmbedRestoresTheBytes() {
        for (const std::string& original : {dxcBlob("scene"), dxcBlob("scene-debug"),
                                            FxcShader().texture("a", 0).signature("DescriptorTable(SRV(t0))").blob()}) {
            const Blob stripped = blobOf(stripSignature(blobOf(original)).value());
            QVERIFY(!stripped.container->find("RTS0"));
            QCOMPARE(stripped.container->digest, DigestState::Valid);
            QVERIFY(embedSignature(stripped, *blobOf(original).shader->embedded).value() == original);
        }
    }

    void aDebugDigestStaysOne() {
        std::string bytes = dxcBlob("scene");
        bytes.replace(digestSpan.begin, digestSpan.size(),
                      containerDigest(bytes.substr(digestSpan.end), DigestKind::Debug));
        QCOMPARE(blobOf(stripSignature(blobOf(bytes)).value()).container->digestKind, DigestKind::Debug);
    }

    void onlyAValidDigestIsRenewed() {
        for (const auto& [filler, state] :
             {std::pair('\2', DigestState::Unsigned), std::pair('x', DigestState::Invalid)})
            QCOMPARE(
                blobOf(stripSignature(blobOf(dxcBlob("scene").replace(4, 16, 16, filler))).value()).container->digest,
                state);
    }

    void patchingRefusesWhatWouldNotWork() {
        const Blob shader = blobOf(dxcBlob("reads-six-constants"));
        VERIFY_CONTAINS(qt(embedSignature(shader, modelOf("CBV(b0)")).error()), "does not fit: 'Draw' (b1)");
        VERIFY_CONTAINS(qt(embedSignature(shader, analyseText("CBV(b1), CBV(b1)").signatures[0].model()).error()),
                        "not valid");
        VERIFY_CONTAINS(qt(stripSignature(shader).error()), "holds no root signature");
        VERIFY_CONTAINS(qt(stripSignature(blobOf(dxcBlob("library"))).error()), "subobjects");
        VERIFY_CONTAINS(qt(stripSignature(blobOf(dxcBlob("scene").substr(0, 4000))).error()), "damaged");
        VERIFY_CONTAINS(qt(stripSignature(blobOf(writeSignatureContainer({}))).error()), "no compiled shader");
    }
};

QTEST_APPLESS_MAIN(ShaderGenerateTest)
#include "shader_generate_test.moc"
