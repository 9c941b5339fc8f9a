#include "scene_root.h"

#include <core/analysis/analysis.h>
#include <core/binary/rts0.h>
#include <core/output/export.h>
#include <core/output/report.h>

#include <algorithm>
#include <iostream>

namespace {

rootsig::Result<std::string> compile(const std::string& path, std::string_view entry) {
    const rootsig::Result<rootsig::Analysis> analysis = rootsig::analyseFile(path);
    if (!analysis)
        return rootsig::failure(analysis.error());
    const rootsig::Result<const rootsig::FoundSignature*> found = analysis->choose(entry);
    if (!found)
        return rootsig::failure(found.error());
    const rootsig::Diagnostics problems = rootsig::exportProblems(*analysis, **found);
    if (problems.hasErrors())
        return rootsig::failure(rootsig::reportAsText(problems.all()));
    return rootsig::writeSignatureContainer((*found)->model());
}

} // namespace

/// Compiles a shader's signature at run time, and compares it with the one that the build made.
int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape)
    const rootsig::Result<std::string> blob = compile(argc > 1 ? argv[1] : "shaders/scene.hlsl", "SceneRS");
    if (!blob) {
        std::cerr << blob.error() << '\n';
        return 2;
    }
    const bool same = std::ranges::equal(*blob, g_sceneRoot, {}, [](char c) { return static_cast<unsigned char>(c); });
    std::cout << blob->size() << " bytes, " << (same ? "as built" : "changed since the build") << '\n';
    return same ? 0 : 1;
}
