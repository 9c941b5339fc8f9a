#include "core/binary/rts0.h"
#include "core/diff/diff.h"
#include "core/edit/gestures.h"
#include "core/edit/plan.h"
#include "core/edit/step_writer.h"
#include "core/fix/fixes.h"
#include "core/learn/explanation.h"
#include "core/learn/lesson.h"
#include "core/output/export.h"
#include "core/output/report.h"
#include "core/shader/fit.h"
#include "core/text/assist.h"

#include <cstdlib>

namespace rootsig {
namespace {

void require(bool holds) {
    if (!holds)
        std::abort();
}

/// What the window may do to any text, however broken. Each edit may be refused, but none may crash.
void edit(const Analysis& analysis, size_t index, size_t salt) {
    const FoundSignature& found = analysis.signatures[index];
    const Signature& model = found.model();
    const size_t cursor = salt % (found.source.text.size() + 1);
    require(completeAt(found.source, found.parsed, cursor).word.touches(cursor));
    static_cast<void>(helpAt(found.source, found.parsed, cursor));
    const std::optional<ElementPath> path = found.parsed.pathAt(cursor);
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
        static_cast<void>(explainElement(model, *path, remarksOf(found)));
    }
    if (!found.diagnostics.all().empty())
        for (const Fix& fix : fixesFor(found, found.diagnostics.all()[salt % found.diagnostics.all().size()]))
            gestures.emplace_back(fix.gesture);
    if (const Result<Gesture>& gesture = gestures[salt / 7 % gestures.size()])
        static_cast<void>(planGesture(analysis, index, *gesture));
}

void exercise(const Analysis& analysis, size_t salt) {
    const Diagnostics problems = analysis.problems();
    require(reportAsText(problems.all()).empty() == problems.all().empty());
    for (const Blob& blob : analysis.blobs)
        static_cast<void>(fieldsOf(blob.bytes->content()));
    if (analysis.signatures.empty())
        return;
    const size_t index = salt % analysis.signatures.size();
    const FoundSignature& found = analysis.signatures[index];
    if (isEditable(found))
        edit(analysis, index, salt);
    static_cast<void>(checkFit(found.model(), analysis.shaders()));
    if (problems.hasErrors())
        return;
    static_cast<void>(
        exportForms()[salt % exportForms().size()].write({found.model(), found.name(), remarksOf(found)}));
    const Analysis again = analyseText(printText(found.model()));
    require(!again.problems().hasErrors() && writeRts0(again.signatures.front().model()) == writeRts0(found.model()));
    require(diffSignatures(found.model(), again.signatures.front().model()).isEqual());
}

} // namespace
} // namespace rootsig

/// The content alone picks the reader, so one target covers them all.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace rootsig;
    const std::string bytes(data, data + size);
    if (bytes.starts_with("rootsig-lesson"))
        static_cast<void>(readLesson("input", bytes));
    else if (const Result<Input> input = makeInput("input", bytes))
        exercise(analyse(*input), std::hash<std::string>{}(bytes));
    return 0;
}
