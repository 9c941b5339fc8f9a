#include "core/fix/refactor.h"

#include "core/base/format.h"
#include "core/edit/plan.h"
#include "core/edit/step_writer.h"
#include "core/fix/call_changes.h"
#include "core/fix/reshape.h"
#include "core/model/layout.h"
#include "core/rules/validate.h"

#include <algorithm>

namespace rootsig {
namespace {

/// What to select afterwards.
using Outcome = Result<std::optional<ElementPath>>;
using Request = RefactoringRequest;

Outcome merge(Draft& draft, const Request& request) {
    const size_t first = request.path->element;
    const size_t count = draft.signature().elements.size();
    std::string reason = request.otherTable ? "choose another table to merge with" : "no table follows this one";
    for (size_t second = request.otherTable.value_or(first + 1); second < count; ++second) {
        if (second != first && draft.at({second}).kind == ElementKind::Table) {
            const Result<void> merged = reshape::mergeTables(draft, first, second);
            if (merged)
                return ElementPath{second < first ? first - 1 : first};
            reason = merged.error();
        }
        if (request.otherTable)
            break;
    }
    return failure(reason);
}

/// For the changes that cannot fail.
template <auto Change>
Outcome inPlace(Draft& draft, const Request& request) {
    if constexpr (std::is_invocable_v<decltype(Change), Draft&, std::nullopt_t>)
        Change(draft, request.path);
    else
        Change(draft, *request.path);
    return request.path;
}

bool isTableOrRange(ElementKind kind) {
    return kind == ElementKind::Table || isRange(kind);
}

struct RefactoringSpec {
    RefactoringKind kind = RefactoringKind::WriteDefaults;
    std::string_view title;
    /// Null for those that take any selection, or none.
    bool (*takes)(ElementKind) = nullptr;
    std::string_view subject;
    Outcome (*carryOut)(Draft&, const Request&) = nullptr;
    std::string_view caveat = {};
};

constexpr RefactoringSpec specs[]{
    {RefactoringKind::DescriptorToTable, "Move the root descriptor into a table", isRootDescriptor, "a root descriptor",
     inPlace<reshape::descriptorToTable>, "The buffer needs a view in a shader-visible descriptor heap."},
    {RefactoringKind::TableToDescriptor, "Turn the table into a root descriptor", isTableOrRange, "a table",
     [](Draft& draft, const Request& request) -> Outcome {
         return reshape::tableToDescriptor(draft, request.path->element).map([&] { return request.path->root(); });
     },
     "Only constant, raw and structured buffers without a counter, and acceleration structures, can be root "
     "descriptors. They have no bounds checks."},
    {RefactoringKind::ConstantsToCbv, "Turn the constants into a root CBV",
     [](ElementKind kind) { return kind == ElementKind::Constants; }, "root constants",
     inPlace<reshape::constantsToCbv>, "The values need a buffer, at an address that is a multiple of 256."},
    {RefactoringKind::CbvToConstants, "Turn the CBV into root constants",
     [](ElementKind kind) { return kind == ElementKind::RootCbv; }, "a root CBV",
     [](Draft& draft, const Request& request) -> Outcome {
         reshape::cbvToConstants(draft, *request.path, request.constantCount);
         return request.path;
     },
     "The constants must cover all that the shaders read, and cannot be indexed dynamically."},
    {RefactoringKind::MergeTables, "Merge with the next table", isTableOrRange, "a table", merge,
     "The descriptors of both tables must follow one another in the heap."},
    {RefactoringKind::SplitTable, "Split the table before this range", isRange, "a range",
     [](Draft& draft, const Request& request) -> Outcome {
         return reshape::splitTable(draft, *request.path).map([&] { return ElementPath{request.path->element + 1}; });
     }},
    {RefactoringKind::SamplersToStatic, "Turn the range into static samplers",
     [](ElementKind kind) { return kind == ElementKind::SamplerRange; }, "a sampler range",
     [](Draft& draft, const Request& request) -> Outcome { return reshape::samplersToStatic(draft, *request.path); },
     "The new samplers have the default state: copy in that of the heap's. Shaders cannot index them as an array."},
    {RefactoringKind::WriteDefaults, "Write out the defaults", nullptr, {}, inPlace<reshape::writeDefaults>},
    {RefactoringKind::DropDefaults, "Drop the defaults", nullptr, {}, inPlace<reshape::dropDefaults>},
};

const RefactoringSpec& specFor(RefactoringKind kind) {
    return *std::ranges::find(specs, kind, &RefactoringSpec::kind);
}

bool suits(const RefactoringSpec& spec, const Signature& signature, const std::optional<ElementPath>& path) {
    return !spec.takes || (path && signature.contains(*path) && spec.takes(signature.at(*path).kind));
}

} // namespace

std::string Refactoring::describeCost() const {
    if (costBefore == costAfter)
        return counted(costAfter, "DWORD") + ", as before";
    return formatted("{} -> {} ({:+})", costBefore, counted(costAfter, "DWORD"),
                     static_cast<int64_t>(costAfter) - static_cast<int64_t>(costBefore));
}

std::string_view titleOf(RefactoringKind kind) {
    return specFor(kind).title;
}

std::vector<RefactoringKind> refactoringsFor(const Signature& signature, const std::optional<ElementPath>& selection) {
    std::vector<RefactoringKind> kinds;
    for (const RefactoringSpec& spec : specs)
        if (suits(spec, signature, selection) && (spec.kind != RefactoringKind::SplitTable || selection->index() > 0))
            kinds.push_back(spec.kind);
    return kinds;
}

Result<Refactoring> refactor(const FoundSignature& found, const RefactoringRequest& request) {
    const RefactoringSpec& spec = specFor(request.kind);
    const Signature& before = found.model();
    if (!isEditable(found))
        return failure("only text can be edited");
    if (!found.wellFormed)
        return failure("the text has syntax errors; mend them first");
    if (!suits(spec, before, request.path))
        return failure(formatted("select {} first", spec.subject));
    Draft draft(before, remarksOf(found));
    const Outcome selection = spec.carryOut(draft, request);
    if (!selection)
        return failure(selection.error());
    const Signature& after = draft.signature();
    if (after == before)
        return failure("there is nothing to change");
    if (const std::optional<Finding> error = findAddedError(validate(before), validate(after)))
        return failure("the result would be wrong: " + error->message);
    return Refactoring{draft.gesture(*selection), dwordCost(before), dwordCost(after),
                       describeCallChanges(before, after), spec.caveat};
}

} // namespace rootsig
