#include "tests/benchmarks/inputs.h"

#include "core/analysis/analysis.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/text/printer.h"

#include <algorithm>
#include <chrono>

namespace rootsig::benchmark {

std::string smallSignature() {
    return "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT),\nCBV(b0),\nRootConstants(num32BitConstants = 4, b1),\n"
           "DescriptorTable(SRV(t0, numDescriptors = 3), visibility = SHADER_VISIBILITY_PIXEL),\n"
           "StaticSampler(s0, filter = FILTER_MIN_MAG_MIP_LINEAR)\n";
}

std::string bindlessSignature(size_t elements) {
    constexpr size_t samplers = 10;
    std::string text = "CBV(b0),\nDescriptorTable(\n";
    for (size_t space = 0; space + samplers + 2 < elements; ++space)
        text += formatted("    SRV(t0, space = {}, offset = 0, numDescriptors = unbounded, flags = "
                          "DESCRIPTORS_VOLATILE | DATA_VOLATILE),\n",
                          space);
    text += "    visibility = SHADER_VISIBILITY_ALL)";
    for (size_t index = 0; index < samplers; ++index)
        text += formatted(",\nStaticSampler(s{}, addressU = TEXTURE_ADDRESS_CLAMP, filter = FILTER_MIN_MAG_MIP_LINEAR)",
                          index);
    return text + '\n';
}

std::string shaderWith(const std::string& signature, size_t bytes) {
    std::string code =
        printMacro(analyseText(signature).signatures.front().model(), "RS") + "\n[RootSignature(RS)]\nvoid Main() {}\n";
    for (size_t index = 0; code.size() < bytes; ++index)
        code += formatted("\n#define SCALE_{0} {0}.5\n// Weighs the light against the surface normal.\nfloat "
                          "Shade{0}(float light, float normal, float gloss)\n{{\n"
                          "    float weight = light * normal + SCALE_{0};\n    if (weight < 0.0) {{ weight = -weight / "
                          "(gloss + 1.0); }}\n"
                          "    for (int tap = 0; tap < 4; ++tap) {{ weight += gloss * tap; }}\n    return weight * "
                          "gloss; /* linear */\n}}\n",
                          index);
    return code;
}

std::string shaderInUse(size_t bytes) {
    constexpr size_t textures = 32, bytesEach = 400;
    const size_t functions = bytes / bytesEach;
    std::string code =
        formatted("#define RS \"CBV(b0), DescriptorTable(SRV(t0, numDescriptors = {})), "
                  "StaticSampler(s0)\"\n\ncbuffer Frame : register(b0) {{ float4 light; float gloss; }};\n"
                  "SamplerState bilinear : register(s0);\n",
                  textures);
    for (size_t index = 0; index < textures; ++index)
        code += formatted("Texture2D map{0} : register(t{0});\n", index);
    const auto callOf = [&](size_t index) {
        return index < functions ? formatted("Shade{}(uv * 0.5, normal)", index) : std::string("light.w");
    };
    for (size_t index = functions; index-- > 0;)
        code += formatted(
            "\n// Weighs the light against the surface normal.\nfloat3 Shade{}(float2 uv, float3 normal)\n{{\n"
            "    float3 color = map{}.Sample(bilinear, uv).rgb;\n"
            "    float weight = saturate(dot(normalize(normal), light.xyz));\n"
            "    if (weight < 0.25) {{ weight = weight / (gloss + 1.0); }}\n"
            "    for (int tap = 0; tap < 4; ++tap) {{ color += gloss * tap; }}\n"
            "    return color * weight + {} + {};\n}}\n",
            index, index % textures, callOf(2 * index + 1), callOf(2 * index + 2));
    return code + "\n[RootSignature(RS)]\nfloat4 Main(float2 uv : TEXCOORD, float3 normal : NORMAL) : SV_Target\n{\n"
                  "    return float4(Shade0(uv, normal), 1);\n}\n";
}

double percentile(std::vector<double> samples, double share) {
    std::ranges::sort(samples);
    return samples[static_cast<size_t>(share * static_cast<double>(samples.size() - 1))];
}

double millisecondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void print(const std::string& line) {
    static_cast<void>(writeStream(stdout, line + '\n'));
}

} // namespace rootsig::benchmark
