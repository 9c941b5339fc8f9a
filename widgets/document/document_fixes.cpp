#include "widgets/document/document_fixes.h"

namespace rootsig::ui {

Fixes fixesFor(const Document& document, const Diagnostic& problem) {
    if (const ShaderCheck* check = document.shaderCheck()) {
        const Findings& findings = check->fit.findings;
        if (const auto finding = std::ranges::find(findings, problem.message, &Finding::message);
            finding != findings.end()) {
            const std::optional<ShaderFix>& fix = check->fit.fixes[static_cast<size_t>(finding - findings.begin())];
            return fix ? Fixes{{fix->title, fix->gesture, fix->certain}} : Fixes{};
        }
    }
    return document.signature() ? rootsig::fixesFor(*document.signature(), problem) : Fixes{};
}

} // namespace rootsig::ui
