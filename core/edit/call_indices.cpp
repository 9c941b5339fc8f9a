#include "core/edit/call_indices.h"

#include "core/base/format.h"

#include <algorithm>

namespace rootsig {
namespace {

/// What a root index becomes; nothing if its parameter goes. A stored form has its flags before the parameters.
std::optional<size_t> indexAfter(const Signature& signature, const Step& step, size_t index) {
    const size_t element = index + 1;
    const auto isOfParameter = [&](const ElementPath& path) {
        return !path.range && isParameter(signature.at(path).kind);
    };
    if (const auto* insert = std::get_if<step::Insert>(&step); insert && !insert->at.range)
        return index + (isParameter(insert->elements.front().kind) && insert->at.element <= element ? 1 : 0);
    if (const auto* remove = std::get_if<step::Remove>(&step); remove && isOfParameter(remove->path))
        return remove->path.element == element ? std::nullopt
                                               : std::optional(index - (remove->path.element < element ? 1 : 0));
    const auto* move = std::get_if<step::Move>(&step);
    if (!move || !isOfParameter(move->from))
        return index;
    if (move->from.element == element)
        return destinationOf(*move).element - 1;
    return index + (move->to.element <= element ? 1 : 0) - (move->from.element < element ? 1 : 0);
}

} // namespace

void keepCallsInStep(const FoundSignature& found, const Step& step, FileEdits& written) {
    size_t changed = 0;
    for (const BindingCall& call : found.calls) {
        const std::optional<size_t> index = indexAfter(found.model(), step, call.parameter);
        if (!index)
            written.cautions.push_back(
                formatted("The call at {} sets this parameter, and is left for you to remove.", describe(call.place)));
        if (!index || *index == call.parameter || !call.literalIndex || call.literalIndex->file != written.file)
            continue;
        const TextEdit edit{call.literalIndex->span, std::to_string(*index)};
        const auto later = std::ranges::lower_bound(written.edits, edit.span, {}, &TextEdit::span);
        if (later == written.edits.begin() || std::prev(later)->span.end <= edit.span.begin) {
            written.edits.insert(later, edit);
            ++changed;
        }
    }
    if (changed > 0)
        written.cautions.push_back(
            formatted("The root index is changed to match in {}.", counted(changed, "binding call")));
}

} // namespace rootsig
