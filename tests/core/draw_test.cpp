#include "core/base/format.h"
#include "core/calls/draw.h"
#include "core/picture/draw_picture.h"
#include "core/rules/validate.h"
#include "tests/support/checks.h"
#include "tests/support/generators.h"

using namespace rootsig;
using namespace rootsig::test;

namespace {

/// One line, so that a test's own calls start in line 2.
const std::string twoTextures =
    "D3D12_DESCRIPTOR_HEAP_DESC desc = {D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, 4, "
    "D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE}; ComPtr<ID3D12DescriptorHeap> heap; "
    "ThrowIfFailed(device->CreateDescriptorHeap(&desc, IID_PPV_ARGS(&heap))); "
    "UINT size = device->GetDescriptorHandleIncrementSize(desc.Type); "
    "CD3DX12_CPU_DESCRIPTOR_HANDLE cpu(heap->GetCPUDescriptorHandleForHeapStart()); "
    "D3D12_GPU_DESCRIPTOR_HANDLE gpu = heap->GetGPUDescriptorHandleForHeapStart(); "
    "D3D12_SHADER_RESOURCE_VIEW_DESC view = {}; view.Format = DXGI_FORMAT_R8_UNORM; "
    "device->CreateShaderResourceView(brick.Get(), &view, cpu); "
    "device->CreateShaderResourceView(grass, nullptr, cpu.Offset(1, size)); cpu.Offset(-1, size); "
    "ID3D12DescriptorHeap* heaps[] = {heap.Get()}; list->SetDescriptorHeaps(_countof(heaps), heaps); "
    "list->SetGraphicsRootSignature(rootSignature);\n";
const std::string table = "list->SetGraphicsRootDescriptorTable(0, gpu);\n";
const std::string draw = "list->DrawInstanced(3, 1, 0, 0);\n";
const std::string overwrite = "device->CreateShaderResourceView(sand, nullptr, cpu);\n";
const std::string submit = "list->Close(); queue->ExecuteCommandLists(1, &list);\n";
const std::string camera = "list->SetGraphicsRootConstantBufferView(0, camera->GetGPUVirtualAddress() + 256);\n";
const std::string whole = "list->SetGraphicsRootConstantBufferView(0, camera->GetGPUVirtualAddress());\n";
const std::string mapped = "UINT8* data; camera->Map(0, nullptr, reinterpret_cast<void**>(&data));";
const std::string otherHeap = "device->CreateDescriptorHeap(&desc, IID_PPV_ARGS(&other));\n";
const std::string oneTexture = "DescriptorTable(SRV(t0))";
const std::string volatileTexture = "DescriptorTable(SRV(t0, flags = DESCRIPTORS_VOLATILE))";

/// "t0=brick | t0=grass", and then "; rule line" for each problem.
std::string outcomeOf(const Draw& run) {
    std::vector<std::string> launches;
    for (const DrawStep* step : run.launches()) {
        std::vector<std::string> got;
        got.reserve(step->deliveries.size());
        for (const Delivery& delivery : step->deliveries)
            got.push_back(formatted("{}={}", delivery.variable, delivery.resource.empty() ? "?" : delivery.resource));
        launches.push_back(joined(got, " "));
    }
    std::string text = joined(launches, " | ");
    for (const Diagnostic& problem : run.problems)
        text += formatted("; {}{} {}", problem.severity == Severity::Note ? "note " : "", specOf(problem.rule).id,
                          problem.place.file->lineColumn(problem.place.span.begin).line);
    return text;
}

QString mistakesOf(const Draw& run) {
    Diagnostics mistakes;
    for (const Diagnostic& problem : run.problems)
        if (problem.rule != Rule::ValueRange || problem.severity != Severity::Note)
            mistakes.add(problem);
    return messages(mistakes);
}

/// Gives ranges the counts and offsets of bindless tables, wherever the signature stays valid.
Signature withLargeTables(Dice& dice, Signature signature) {
    constexpr uint32_t counts[]{5, 33, 2'048, 5'000, 500'000, 1'000'000, 50'000'000, unbounded};
    uint32_t space = 100;
    for (size_t element = 0; element < signature.elements.size(); ++element)
        for (size_t range = 0; range < signature.elements[element].ranges.size(); ++range) {
            Signature changed = signature;
            Element& large = changed.elements[element].ranges[range];
            large.set(Field::Space, ++space).set(Field::DescriptorCount, dice.pick(counts));
            if (dice.oneIn(2))
                large.set(Field::Offset, dice.oneIn(4) ? 4'000 : 0);
            if (!dice.oneIn(4) && std::ranges::count(validate(changed), Severity::Error, &Finding::severity) == 0)
                signature = std::move(changed);
        }
    return signature;
}

ShaderPtr pixelShader(const std::string& declarations, const std::string& result) {
    Options options;
    options.sourceReading = SourceReading::Always;
    return analyseAs("a.hlsl",
                     formatted("{}\nfloat4 main(uint i : I) : SV_Target {{ return {}; }}", declarations, result),
                     options)
        .entryPoints.at(0);
}

Draw run(const std::string& signature, const std::string& calls, Shaders shaders = {}) {
    return runDraw(modelOf(signature), shaders, makeSource("calls", calls));
}

} // namespace

class DrawTest : public QObject {
    Q_OBJECT

private slots:
    void outcome_data() {
        QTest::addColumn<QString>("signature");
        QTest::addColumn<QString>("calls");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const std::string& signature, const std::string& calls,
                            const char* expected) { QTest::newRow(name) << qt(signature) << qt(calls) << expected; };
        row("two materials", oneTexture, table + draw + "gpu.ptr += size;" + table + draw, "t0=brick | t0=grass");
        row("loop", oneTexture, "for (int i = 0; i < 2; ++i, gpu.ptr += size) {" + table + draw + "}",
            "t0=brick | t0=grass");
        row("offset", "DescriptorTable(SRV(t0, offset = 1))", table + draw, "t0=grass");
        row("unset", oneTexture, draw, "t0=?; unset-argument 2");
        row("unwritten", oneTexture, "gpu.ptr += 2 * size;" + table + draw, "t0=?; unwritten-slot 2");
        row("unwritten volatile", volatileTexture, "gpu.ptr += 2 * size;" + table + draw, "t0=?; unwritten-slot 3");
        row("wrong type", "DescriptorTable(UAV(u0))", table + draw, "u0=?; wrong-descriptor 2");
        row("off the heap", "DescriptorTable(SRV(t0, numDescriptors = 5))", table, "; table-outside-heap 2");
        row("no increment", oneTexture, "gpu.ptr += 1;" + table, "; table-outside-heap 2");
        row("cpu handle", oneTexture, "list->SetGraphicsRootDescriptorTable(0, cpu);", "; table-outside-heap 2");
        row("unbounded", "DescriptorTable(SRV(t0, numDescriptors = unbounded))", table + draw, "t0=brick t1=grass");
        row("static overwritten", oneTexture, table + draw + overwrite + draw, "t0=? | t0=?; broken-promise 4");
        row("volatile overwritten", volatileTexture, table + draw + overwrite + draw, "t0=sand | t0=sand");
        row("in flight", volatileTexture, table + draw + submit + overwrite, "t0=?; broken-promise 5");
        row("after the wait", oneTexture,
            table + draw + submit + "if (fence->GetCompletedValue() < frame) WaitForSingleObject(event, INFINITE);" +
                overwrite,
            "t0=brick");
        row("other signature", oneTexture,
            table + "list->SetGraphicsRootSignature(sky); list->SetGraphicsRoot32BitConstant(5, 1, 0);\n" +
                "list->SetGraphicsRootSignature(rootSignature);" + draw,
            "t0=?; unset-argument 4");
        row("same signature", oneTexture, table + "list->SetGraphicsRootSignature(rootSignature);" + draw, "t0=brick");
        row("heaps change", oneTexture,
            table + otherHeap + "list->SetDescriptorHeaps(1, &other); list->SetDescriptorHeaps(1, heaps);" + draw,
            "t0=?; unset-argument 4");
        row("heaps after indexing", "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED)",
            otherHeap + "list->SetDescriptorHeaps(1, &other);" + draw, "; call-order 3");
        row("staging", oneTexture,
            "desc.Flags = D3D12_DESCRIPTOR_HEAP_FLAG_NONE;" + otherHeap +
                "auto from = other->GetCPUDescriptorHandleForHeapStart();"
                "device->CreateShaderResourceView(sand, nullptr, from);"
                "device->CopyDescriptorsSimple(1, cpu, from, desc.Type);" +
                table + draw,
            "t0=sand");
        row("root descriptor", "CBV(b0)", camera + draw, "b0=camera + 256");
        row("copy while set", "CBV(b0)", camera + "list->CopyResource(camera, upload);\n" + draw + camera + draw,
            "b0=? | b0=camera + 256; broken-promise 3");
        const std::string ring = "CBV(b0, flags = DATA_VOLATILE)";
        const std::string inFlight = whole + draw + submit;
        row("map in flight", ring, inFlight + mapped, "b0=camera");
        row("write in flight", ring, inFlight + mapped + "\nmemcpy(data, &view, sizeof(View));",
            "b0=?; broken-promise 6");
        row("mapped for good", ring, mapped + inFlight + "std::memcpy(data, &view, 64);", "b0=?; broken-promise 5");
        row("undeclared pointer", ring, inFlight + "camera->Map(0, nullptr, &p); memcpy(p, &view, 64);",
            "b0=?; broken-promise 5");
        row("next part of a ring", ring, inFlight + mapped + "memcpy(data + 256, &view, 256);", "b0=camera");
        row("part before", ring, camera + draw + submit + mapped + "memcpy(data, &view, 256);", "b0=camera + 256");
        row("same part", ring, camera + draw + submit + mapped + "memcpy(data + 128, &view, 256);",
            "b0=?; broken-promise 5");
        row("unknown part", ring, inFlight + mapped + "memcpy(data + next, &view, 256);", "b0=camera");
        row("undeclared part", ring, inFlight + "camera->Map(0, nullptr, &p); memcpy(p + 256, &view, 64);",
            "b0=camera");
        row("whole view", volatileTexture,
            "gpu.ptr += size;" + table + draw + submit + "grass->Map(0, nullptr, &data);", "t0=?; broken-promise 5");
        row("copy beside", "CBV(b0)", whole + "list->CopyBufferRegion(camera, 256, upload, 0, 256);" + draw,
            "b0=camera");
        row("copy into", "CBV(b0)", camera + "list->CopyBufferRegion(camera, 256, upload, 0, 256);\n" + draw,
            "b0=?; broken-promise 3");
        row("plain memcpy", oneTexture, "auto next = gpu; next.ptr += size; memcpy(&gpu, &next, 8);" + table + draw,
            "t0=grass");
        row("shared slot", "DescriptorTable(SRV(t0), UAV(u0, offset = 0))", table + draw, "t0=brick");
        row("shared by neither", "DescriptorTable(CBV(b0), UAV(u0, offset = 0))", table,
            "; wrong-descriptor 2; wrong-descriptor 2");
        row("partly shared", "DescriptorTable(SRV(t0), UAV(u0, offset = 0, numDescriptors = 2))", table,
            "; wrong-descriptor 2");
        row("copy of a gap", oneTexture,
            "desc.Flags = D3D12_DESCRIPTOR_HEAP_FLAG_NONE;" + otherHeap +
                "device->CopyDescriptorsSimple(2, cpu, other->GetCPUDescriptorHandleForHeapStart(), desc.Type);",
            "; unwritten-slot 3");
        row("wrong setter", oneTexture, camera, "; wrong-setter 2");
        row("half the constants", "RootConstants(num32BitConstants = 2, b0)",
            "list->SetGraphicsRoot32BitConstant(0, 7, 0);" + draw + "list->SetGraphicsRoot32BitConstant(0, 8, 1);" +
                draw,
            "b0=? | b0=7, 8; unset-argument 2");
        row("dispatch", oneTexture, table + "list->Dispatch(1, 1, 1);", "; call-order 3");
        row("indirect", "CBV(b0)",
            "D3D12_INDIRECT_ARGUMENT_DESC parts[2] = {{D3D12_INDIRECT_ARGUMENT_TYPE_CONSTANT_BUFFER_VIEW}};"
            "D3D12_COMMAND_SIGNATURE_DESC layout = {24, 2, parts};"
            "device->CreateCommandSignature(&layout, rootSignature, IID_PPV_ARGS(&commands));"
            "list->ExecuteIndirect(commands, 9, buffer, 0, nullptr, 0);" +
                draw,
            "b0=byte 0 of each command in buffer | b0=null");
        row("unreadable", oneTexture, "list->Draw(3 3);\n" + table + draw, "t0=brick; unexpected-token 2");
        row("stray brace", oneTexture, "}\n" + draw, "; missing-bracket 2");
        row("open comment", oneTexture, "/* " + draw, "; unterminated-comment 1");
        row("misspelt", oneTexture, "list->DrawInstance(3, 1, 0, 0);", "; unknown-keyword 2");
        row("undeclared handle", oneTexture, "list->SetGraphicsRootDescriptorTable(0, gup);", "; run-time-value 2");
        row("misspelt variable", oneTexture, "gup.ptr += size;" + table + draw, "t0=brick; run-time-value 2");
        row("unknown condition", oneTexture, "if (isVisible) " + draw, "; run-time-value 2");
        row("too long", oneTexture, "for (int i = 0; i < 5000; ++i)" + table, "; input-limit 2");
    }

    void outcome() {
        const QFETCH(QString, signature);
        const QFETCH(QString, calls);
        const QFETCH(QString, expected);
        const Draw result = run(signature.toStdString(), twoTextures + calls.toStdString());
        QVERIFY2(qt(outcomeOf(result)) == expected,
                 qPrintable(qt(outcomeOf(result)) + '\n' + messages(result.problems)));
    }

    void onlyWhatShadersUseIsNeeded() {
        Shader pixel{.path = "a.hlsl", .stage = Stage::Pixel};
        pixel.resources.push_back({.name = "albedo"});
        const std::vector<ShaderPtr> shaders{std::make_shared<Shader>(pixel)};
        const std::string signature = oneTexture + ", CBV(b0)";
        QCOMPARE(qt(outcomeOf(run(signature, twoTextures + table + draw, shaders))),
                 "albedo=brick; note unset-argument 3");
        QCOMPARE(qt(outcomeOf(run(signature, *writeCalls(modelOf(signature), shaders), shaders))),
                 "albedo=albedoResource");
    }

    void aLoopOfViewsIsOneStep() {
        const std::string signature = "DescriptorTable(CBV(b0, numDescriptors = 32))";
        const Draw result = run(signature, *writeCalls(modelOf(signature), {}));
        QCOMPARE(messages(result.problems), "");
        QCOMPARE(qt(result.steps.at(1).summary), "Writes 32 descriptors into heap, from slot 0 to slot 31.");
        QCOMPARE(result.steps.size(), 6U);
    }

    void writtenHeapsSuitEveryDevice_data() {
        QTest::addColumn<QString>("signature");
        QTest::addColumn<int>("size");
        const QString million = "numDescriptors = 1000000, flags = DESCRIPTORS_VOLATILE))";
        QTest::newRow("static") << "DescriptorTable(SRV(t0, numDescriptors = 1000000))" << 1'000'000;
        QTest::newRow("bindless tables") << "DescriptorTable(CBV(b0)), DescriptorTable(SRV(t0, " + million +
                                                ", DescriptorTable(UAV(u0, " + million +
                                                ", DescriptorTable(CBV(b1, numDescriptors = 40))"
                                         << 1'000'000;
        QTest::newRow("samplers") << "DescriptorTable(Sampler(s0, numDescriptors = 8)), "
                                     "DescriptorTable(Sampler(s8, numDescriptors = 2048))"
                                  << 2'048;
        QStringList ranges;
        for (int index = 0; index < 600; ++index)
            ranges << QString("SRV(t%1), UAV(u%1)").arg(index);
        QTest::newRow("many ranges") << "DescriptorTable(" + ranges.join(", ") + ")" << 1'200;
    }

    void writtenHeapsSuitEveryDevice() {
        const QFETCH(QString, signature);
        const Draw result = run(signature.toStdString(), writeCalls(modelOf(signature.toStdString()), {}).value());
        QCOMPARE(messages(result.problems), "");
        QTEST(static_cast<int>(result.heaps.at(0).size), "size");
    }

    void variablesThatShareSlotsEachGetADescriptor() {
        const std::string signature =
            "DescriptorTable(SRV(t0, numDescriptors = unbounded, flags = DESCRIPTORS_VOLATILE), "
            "UAV(u0, offset = 0, numDescriptors = unbounded, flags = DESCRIPTORS_VOLATILE))";
        const auto outcomeWith = [&](const std::string& declarations, const std::string& result) {
            const std::vector<ShaderPtr> shaders{pixelShader(declarations, result)};
            return qt(outcomeOf(run(signature, writeCalls(modelOf(signature), shaders).value(), shaders)));
        };
        QCOMPARE(outcomeWith("Buffer<float4> all[] : register(t0); RWBuffer<float4> sum : register(u0);",
                             "all[i][0] + sum[0]"),
                 "sum=sumResource all[1]=allResource1");
        VERIFY_CONTAINS(
            outcomeWith("Buffer<float4> one : register(t0); RWBuffer<float4> sum : register(u0);", "one[0] + sum[0]"),
            "wrong-descriptor");
    }

    void localArgumentsGoIntoARecord() {
        const QString code =
            qt(writeCalls(modelOf("RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants = 101, b0), "
                                  "DescriptorTable(SRV(t0))"),
                          {})
                   .value());
        VERIFY_CONTAINS(code, "memcpy(record + 32, &argument0, 404);\nauto argument1 = gpu(0);\n"
                              "memcpy(record + 440, &argument1, 8);\n");
    }

    void writtenCallsHaveNoMistake() {
        forSeeds(120, [&](Dice& dice) {
            const Signature plain = randomSignature(dice);
            const Signature signature = dice.oneIn(3) ? plain : withLargeTables(dice, plain);
            const Result<std::string> calls = writeCalls(signature, {});
            QVERIFY2(calls, calls ? "" : calls.error().c_str());
            if (isLocal(signature))
                return;
            const Draw result = runDraw(signature, {}, makeSource("calls", *calls));
            QVERIFY2(mistakesOf(result).isEmpty(), qPrintable(mistakesOf(result) + qt(*calls)));
            QCOMPARE(result.launches().size(), 1U);
            QVERIFY2(!qt(outcomeOf(result)).contains("=?"), (outcomeOf(result) + *calls).c_str());
            const picture::Scene scene = picture::drawPicture(signature, result, dice.below(result.steps.size()), 0);
            for (const picture::Label& label : scene.labels)
                QVERIFY2(label.rect.right() <= scene.width && label.rect.bottom() <= scene.height, label.text.c_str());
            const SourcePtr broken = makeSource("calls", garbled(dice, *calls));
            for (const Diagnostic& problem : runDraw(signature, {}, broken).problems)
                QVERIFY(problem.place.file == broken && problem.place.span.end <= broken->content().size());
        });
    }
};

QTEST_APPLESS_MAIN(DrawTest)
#include "draw_test.moc"
