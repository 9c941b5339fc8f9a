#include "core/binary/rts0.h"
#include "core/model/layout.h"
#include "core/text/printer.h"
#include "tests/device/device.h"
#include "tests/support/checks.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

class DeviceTest : public QObject {
    Q_OBJECT

    /// This vkd3d predates version 1.2, unbounded ranges, mesh shaders and ray tracing.
    static bool isKnownToVkd3d(const Signature& signature) {
        const auto isOld = [](const Binding& binding) {
            return !binding.isUnbounded && binding.visibility <= visibility::pixel;
        };
        return signature.dialect.version != Version::V1_2 && !isLocal(signature) &&
               std::ranges::all_of(bindingsOf(signature), isOld);
    }

    Device device_;

private slots:
    void initTestCase() { QVERIFY2(device_.exists(), "vkd3d needs a Vulkan driver, such as mesa-vulkan-drivers"); }

    void exportedExampleCreatesARootSignature() {
        const Run run = runRootsig({"export", ROOTSIG_SOURCE_DIR "/resources/examples/forward-pass.rootsig"}, Folder());
        QVERIFY(device_.createsRootSignature(run.out.toStdString()));
    }

    void generatedSignaturesCreateRootSignatures() {
        int tried = 0;
        forSeeds(600, [&](Dice& dice) {
            const Signature signature = randomSignature(dice);
            if (!isKnownToVkd3d(signature))
                return;
            QVERIFY2(device_.createsRootSignature(writeSignatureContainer(signature)), printText(signature).c_str());
            ++tried;
        });
        QVERIFY(tried > 100);
    }

    void deviceRejectsWhatWeReject() {
        const Signature tooLarge =
            analyseText("RootConstants(num32BitConstants = 63, b0), CBV(b1)").signatures.at(0).model();
        QVERIFY(!device_.createsRootSignature(writeSignatureContainer(tooLarge)));
        QVERIFY(!device_.createsRootSignature(writeRts0(modelOf("CBV(b0)"))));
    }
};

QTEST_GUILESS_MAIN(DeviceTest)
#include "device_test.moc"
