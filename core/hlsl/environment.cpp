#include "core/hlsl/environment.h"

#include "core/base/format.h"
#include "core/base/strings.h"

namespace rootsig {
namespace {

constexpr int rootSignatureStage = 16;

constexpr std::string_view predefined = R"(#define __hlsl_dx_compiler 1
#define __HLSL_VERSION 2021
#define __DXC_VERSION_MAJOR 1
#define __DXC_VERSION_MINOR 9
#define __DXC_VERSION_RELEASE 2607
#define __DXC_VERSION_COMMITS 0
#define __SHADER_STAGE_PIXEL 0
#define __SHADER_STAGE_VERTEX 1
#define __SHADER_STAGE_GEOMETRY 2
#define __SHADER_STAGE_HULL 3
#define __SHADER_STAGE_DOMAIN 4
#define __SHADER_STAGE_COMPUTE 5
#define __SHADER_STAGE_LIBRARY 6
#define __SHADER_STAGE_MESH 13
#define __SHADER_STAGE_AMPLIFICATION 14
)";

} // namespace

std::optional<Profile> parseProfile(std::string_view name) {
    constexpr std::pair<std::string_view, int> stages[]{
        {"ps", 0}, {"vs", 1},  {"gs", 2},  {"hs", 3},  {"ds", 4},
        {"cs", 5}, {"lib", 6}, {"ms", 13}, {"as", 14}, {"rootsig", rootSignatureStage}};
    const size_t first = name.find('_');
    const size_t second = name.rfind('_');
    if (first == second)
        return std::nullopt;
    const std::string_view majorText = name.substr(first + 1, second - first - 1);
    const std::string_view minorText = name.substr(second + 1);
    const std::optional<uint64_t> major = parseUnsigned(majorText);
    const std::optional<uint64_t> minor = minorText == "x" ? 15 : parseUnsigned(minorText);
    for (const auto& [prefix, stage] : stages) {
        if (!equalsIgnoringCase(prefix, name.substr(0, first)) || !major || !minor)
            continue;
        if (stage != rootSignatureStage && *major >= 4 && *major <= 6 && *minor <= 15)
            return Profile{stage, static_cast<int>(*major), static_cast<int>(*minor)};
        if (const std::optional<Version> version = versionNamed(formatted("{}.{}", majorText, minorText));
            version && stage == rootSignatureStage)
            return Profile{stage, 0, 0, version};
    }
    return std::nullopt;
}

std::string Environment::preamble() const {
    const Profile target = parseProfile(profile).value_or(Profile{rootSignatureStage});
    std::string text = formatted("{0}#define {1}STAGE {2}\n#define {1}MAJOR {3}\n#define {1}MINOR {4}\n", predefined,
                                 targetMacroPrefix, target.stage, target.major, target.minor);
    for (const std::string& define : defines) {
        const size_t equals = define.find('=');
        text += formatted("#define {} {}\n", define.substr(0, equals),
                          equals == std::string::npos ? "1" : define.substr(equals + 1));
    }
    for (const std::string& name : undefines)
        text += formatted("#undef {}\n", name);
    return text;
}

} // namespace rootsig
