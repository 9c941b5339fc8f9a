#include "core/analysis/file_names.h"

#include "core/base/files.h"
#include "core/binary/container.h"

#include <algorithm>

namespace rootsig {

bool hasExtension(std::string_view path, std::initializer_list<std::string_view> extensions) {
    return std::ranges::find(extensions, extensionOf(path)) != extensions.end();
}

bool hasShaderSourceExtension(std::string_view path) {
    return hasExtension(path, {"hlsl", "hlsli", "fx", "fxh", "hlslinc", "usf", "ush"});
}

bool hasCppExtension(std::string_view path) {
    return hasExtension(path, {"c", "cc", "cpp", "cxx", "ixx", "hh", "hpp", "hxx"});
}

bool hasSharedHeaderExtension(std::string_view path) {
    return hasExtension(path, {"h", "inc", "inl"});
}

bool hasCompiledShaderExtension(std::string_view path) {
    return hasExtension(path, {"cso", "dxbc", "dxil"});
}

bool mayHoldSignatureText(std::string_view path) {
    return hasShaderSourceExtension(path) || hasCppExtension(path) || hasExtension(path, {"rootsig", "h"});
}

bool mayHoldSignatures(std::string_view path) {
    if (!hasCompiledShaderExtension(path))
        return mayHoldSignatureText(path) || hasExtension(path, {"rts0"});
    // What cannot be opened is worth reporting.
    const Result<std::string> start = readStart(std::string(path), containerMagic.size());
    return !start || *start == containerMagic;
}

} // namespace rootsig
