#include "core/analysis/breakage.h"

#include "core/base/format.h"

#include <set>

namespace rootsig {
namespace {

/// By shader and variable, since a misfit's message and place change with the signature.
using MisfitKey = std::tuple<std::string, Rule, std::string_view>;

template <typename Visit>
void forEachMisfit(const FileSummary& file, const Visit& visit) {
    for (const SignatureSummary& signature : file.signatures) {
        for (const Diagnostic& problem : signature.diagnostics) {
            if (!problem.isMisfit || specOf(problem.rule).severity != Severity::Error)
                continue;
            const std::string_view variable =
                problem.related.empty() ? "" : problem.place.span.of(problem.place.file->content());
            for (const RelatedPlace& shader : problem.shaders)
                visit(MisfitKey{shader.message, problem.rule, variable}, BrokenShader{shader, signature.selection},
                      problem);
        }
    }
}

size_t countOwnErrors(const FileSummary& file) {
    const auto isOwnError = [](const Diagnostic& problem) {
        return problem.severity == Severity::Error && !problem.isMisfit;
    };
    ptrdiff_t count = std::ranges::count_if(file.diagnostics, isOwnError);
    for (const SignatureSummary& signature : file.signatures)
        count += std::ranges::count_if(signature.diagnostics, isOwnError);
    return static_cast<size_t>(count);
}

} // namespace

void Breakage::add(const FileSummary& before, const FileSummary& after) {
    addsErrors |= countOwnErrors(after) > countOwnErrors(before);
    std::set<MisfitKey> known;
    forEachMisfit(before, [&](MisfitKey key, const BrokenShader&, const Diagnostic&) { known.insert(std::move(key)); });
    std::map<std::string, size_t> positions;
    forEachMisfit(after, [&](MisfitKey key, const BrokenShader& broken, const Diagnostic& misfit) {
        if (!known.insert(std::move(key)).second)
            return;
        const auto [position, isNew] = positions.try_emplace(broken.shader.message, shaders.size());
        if (isNew)
            shaders.push_back(broken);
        shaders[position->second].misfits.push_back(misfit);
    });
}

bool BrokenShader::isCertain() const {
    return std::ranges::count(misfits, Severity::Error, &Diagnostic::severity) != 0;
}

std::string describe(const Breakage& breakage) {
    const auto certain = static_cast<size_t>(std::ranges::count_if(breakage.shaders, &BrokenShader::isCertain));
    std::vector<std::string> effects;
    if (certain != 0)
        effects.push_back("break " + counted(certain, "shader"));
    if (const size_t uncertain = breakage.shaders.size() - certain)
        effects.push_back(certain == 0 ? "may break " + counted(uncertain, "shader")
                                       : formatted("may break {} more", uncertain));
    if (breakage.addsErrors)
        effects.emplace_back("add errors that may hide what does not fit");
    return formatted("Unsaved edits {}.", effects.empty() ? "break no shader" : listed(effects, "and"));
}

} // namespace rootsig
