#include "core/ide/formatting.h"

#include "core/base/format.h"
#include "core/formats/hlsl/signature_string.h"

namespace rootsig {

Result<TextEdits> tidyingEdits(const Analysis& analysis, const std::vector<const FoundSignature*>& signatures,
                               bool areNamed) {
    TextEdits edits;
    for (const FoundSignature* found : signatures) {
        const Place& place = found->declarations.front().place;
        if (place.file != analysis.input.file && areNamed)
            return failure(formatted("the signature is written at {}; format that file", describe(place)));
        if (found->frontEnd->isInStoredForm() && areNamed)
            return failure("the signature is built by C++, whose layout is left to you");
        if (place.file != analysis.input.file || found->frontEnd->isInStoredForm())
            continue;
        if (const Result<FileEdits> own = found->frontEnd->write(*found, step::Tidy{}))
            edits.insert(edits.end(), own->edits.begin(), own->edits.end());
        else if (areNamed || canBeLaidOut(*found))
            return failure(own.error());
    }
    std::ranges::sort(edits, {}, &TextEdit::span);
    // A macro that is judged as both local and global is tidied once.
    const auto repeats = std::ranges::unique(edits, {}, &TextEdit::span);
    edits.erase(repeats.begin(), repeats.end());
    return edits;
}

TextEdits tidyingEditsIn(const Analysis& analysis, Span span) {
    std::vector<const FoundSignature*> touched;
    for (const FoundSignature& found : analysis.signatures) {
        const std::vector<Segment>& segments = stringOf(found).map.segments();
        if (found.wellFormed && !segments.empty() && found.declarations.front().place.span.begin <= span.end &&
            span.begin <= segments.back().place.span.end)
            touched.push_back(&found);
    }
    return tidyingEdits(analysis, touched, false).value_or(TextEdits());
}

} // namespace rootsig
