#include "core/analysis/signatures_at_hand.h"

#include "core/analysis/entry_points.h"
#include "core/base/format.h"
#include "core/binary/rts0.h"
#include "core/fit/fit.h"
#include "core/model/layout.h"

#include <algorithm>

namespace rootsig {
namespace {

bool isSound(const FoundSignature& found) {
    // That it does not fit some other shader is no fault of its own.
    return found.wellFormed && !found.model().hasUnknowns() &&
           std::ranges::none_of(found.diagnostics, [](const Diagnostic& problem) {
               return problem.severity == Severity::Error && !problem.isMisfit;
           });
}

} // namespace

std::string SignatureAtHand::title() const {
    return name.empty() ? path : formatted("{} ({})", path, name);
}

void SignaturesAtHand::add(const Analysis& analysis) {
    const auto take = [&](Span indices, const std::string& path) {
        for (size_t index = indices.begin; index < indices.end; ++index) {
            const FoundSignature& found = analysis.signatures[index];
            if (!found.partOf.empty() || isLocal(found.model()) || !isSound(found))
                continue;
            std::string bytes = writeRts0(found.model());
            const bool isNamedByPath = found.declarations.front().kind == DeclarationKind::File ||
                                       found.declarations.front().kind == DeclarationKind::Part;
            if (byBytes_.contains(bytes))
                continue;
            if (byBytes_.size() == mostKept)
                isFull_ = true;
            else
                byBytes_.emplace(
                    std::move(bytes),
                    SignatureAtHand{found.model(), path, isNamedByPath ? "" : found.name(), index - indices.begin});
        }
    };
    for (const Blob& blob : analysis.blobs)
        take(blob.signatures, blob.bytes->path());
    if (analysis.blobs.empty())
        take({0, analysis.signatures.size()}, analysis.input.file->path());
}

std::vector<const SignatureAtHand*> SignaturesAtHand::fitting(const ShaderPtr& shader) const {
    std::vector<const SignatureAtHand*> fits;
    for (const auto& [bytes, signature] : byBytes_)
        if (!shader->incomplete && !checkFit(signature.model, {&shader, 1}).firstError())
            fits.push_back(&signature);
    std::ranges::sort(fits, {},
                      [](const SignatureAtHand* each) { return std::pair(dwordCost(each->model), each->title()); });
    return fits;
}

std::vector<ShaderPtr> shadersLackingSignature(const Analysis& analysis) {
    std::vector<ShaderPtr> shaders;
    for (const Blob& blob : analysis.blobs)
        if (blob.shader && blob.signatures.empty())
            shaders.push_back(blob.shader);
    const EntrySignatures written(analysis);
    for (const ShaderPtr& shader : analysis.entryPoints)
        if (written.of(*shader).empty())
            shaders.push_back(shader);
    return shaders;
}

} // namespace rootsig
