#include "tests/fuzz/exercise.h"

#include "core/analysis/blob_fields.h"
#include "core/binary/rts0.h"
#include "core/diff/diff.h"
#include "core/edit/gestures.h"
#include "core/edit/patch.h"
#include "core/edit/plan.h"
#include "core/explain/explanation.h"
#include "core/fit/fit.h"
#include "core/fit/generate.h"
#include "core/fix/fix_all.h"
#include "core/fix/fixes.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/ide/assist.h"
#include "core/output/export.h"
#include "core/output/inspect.h"
#include "core/output/report.h"

#include <cstdlib>

namespace rootsig::fuzz {
namespace {

/// What the window may do to any text, however broken. Each edit may be refused, but none may crash.
void edit(const Analysis& analysis, size_t index, size_t salt) {
    const FoundSignature& found = analysis.signatures[index];
    const Signature& model = found.model();
    const size_t cursor = salt % (stringOf(found).text.size() + 1);
    require(completeAt(stringOf(found), found.parsed, cursor).word.touches(cursor));
    static_cast<void>(helpAt(stringOf(found), found.parsed, cursor));
    std::optional<ElementPath> path = found.parsed.pathAt(cursor);
    if (found.frontEnd->isInStoredForm())
        path = {salt / 3 % model.elements.size(),
                model.elements[salt / 3 % model.elements.size()].ranges.empty() || salt % 5 < 2
                    ? std::nullopt
                    : std::optional<size_t>(0)};
    std::vector<Result<Gesture>> gestures{
        Gesture{{step::Tidy{}}},
        gesture::add(model, path, static_cast<ElementKind>(salt % (rootLevelSpecs().size() + rangeSpecs().size()))),
        gesture::changeDialect(found, DialectChoice{allVersions[salt % 3], {}}.resolved()).gesture};
    if (path) {
        const Fields fields = specOf(model.at(*path).kind).fields;
        gestures.insert(gestures.end(), {gesture::remove(model, *path), gesture::duplicate(model, *path),
                                         gesture::shift(model, *path, salt % 2 == 0),
                                         gesture::setField(*path, fields[salt % fields.size()],
                                                           salt % 3 == 0 ? std::nullopt : std::optional(2U)),
                                         Gesture{{step::SetRemark{*path, "name"}}}});
        static_cast<void>(explainElement(model, *path, found.remarks()));
    }
    if (!found.diagnostics.all().empty())
        for (const Action& fix : fixesFor(found, found.diagnostics.all()[salt % found.diagnostics.all().size()]))
            gestures.emplace_back(fix.gesture);
    if (const Result<Gesture>& gesture = gestures[salt / 7 % gestures.size()])
        static_cast<void>(planGesture(analysis, index, *gesture));
    if (salt % 11 == 0)
        static_cast<void>(applyCertainFixes(analysis));
}

void useBlobs(const Analysis& analysis) {
    require(inspectAsText(analysis).empty() == inspectAsJson(analysis).empty());
    const Result<GeneratedSignature> generated = generateSignature(analysis.shaders());
    require(!generated || checkFit(generated->signature, analysis.shaders()).firstError() == nullptr);
    for (const Blob& blob : analysis.blobs) {
        static_cast<void>(fieldsOf(blob.bytes->content()));
        if (!analysis.diagnostics.hasErrors())
            static_cast<void>(generated ? embedSignature(blob, generated->signature) : stripSignature(blob));
    }
}

void exercise(const Analysis& analysis, size_t salt) {
    const Diagnostics problems = analysis.problems();
    require(reportAsText(problems.all()).empty() == problems.all().empty());
    if (!analysis.blobs.empty())
        useBlobs(analysis);
    if (analysis.signatures.empty())
        return;
    const size_t index = salt % analysis.signatures.size();
    const FoundSignature& found = analysis.signatures[index];
    if (found.frontEnd->isEditable())
        edit(analysis, index, salt);
    static_cast<void>(checkFit(found.model(), analysis.shaders()));
    if (exportProblems(analysis, found).hasErrors() || problems.hasErrors())
        return;
    static_cast<void>(exportForms()[salt % exportForms().size()].write({found.model(), found.name(), found.remarks()}));
    const Analysis again = analyseText(printText(found.model()));
    require(!again.problems().hasErrors() && writeRts0(again.signatures.front().model()) == writeRts0(found.model()));
    require(diffSignatures(found.model(), again.signatures.front().model()).isEqual());
}

} // namespace

void require(bool holds) {
    if (!holds)
        std::abort();
}

void readAs(InputKind kind, const std::string& bytes) {
    const size_t salt = std::hash<std::string>{}(bytes);
    if (kind == InputKind::Binary)
        exercise(analyse({std::make_shared<const SourceFile>("input", bytes, true), kind}), salt);
    else if (const Result<DecodedText> decoded = decodeText(bytes))
        exercise(analyse({makeSource("input", decoded->text), kind, decoded->encoding}), salt);
}

} // namespace rootsig::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    rootsig::fuzz::tryInput({data, data + size});
    return 0;
}
