#include "core/fix/refactor.h"

#include "core/base/format.h"
#include "core/fix/call_changes.h"
#include "core/fix/reshape.h"
#include "core/model/layout.h"
#include "core/model/unknowns.h"
#include "core/rules/validate.h"

#include <algorithm>

namespace rootsig {
namespace {

/// What to select afterwards.
using Outcome = Result<std::optional<ElementPath>>;
using Request = RefactoringRequest;

Outcome merge(GestureBuilder& builder, const Request& request) {
    const size_t first = request.path->element;
    const size_t count = builder.signature().elements.size();
    std::string reason = request.otherTable ? "choose another table to merge with" : "no table follows this one";
    for (size_t second = request.otherTable.value_or(first + 1); second < count; ++second) {
        if (second != first && builder.at({second}).kind == ElementKind::Table) {
            const Result<void> merged = reshape::mergeTables(builder, first, second);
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
Outcome inPlace(GestureBuilder& builder, const Request& request) {
    if constexpr (std::is_invocable_v<decltype(Change), GestureBuilder&, std::nullopt_t>)
        Change(builder, request.path);
    else
        Change(builder, *request.path);
    return request.path;
}

bool isTableOrRange(ElementKind kind) {
    return kind == ElementKind::Table || isRange(kind);
}

struct RefactoringSpec {
    RefactoringKind kind = RefactoringKind::WriteDefaults;
    std::string_view id;
    std::string_view title;
    /// Null for those that take any selection, or none.
    bool (*takes)(ElementKind) = nullptr;
    std::string_view subject;
    Outcome (*carryOut)(GestureBuilder&, const Request&) = nullptr;
    std::string_view caveat = {};
};

constexpr RefactoringSpec specs[]{
    {RefactoringKind::DescriptorToTable, "descriptor-to-table", "Move the root descriptor into a table",
     isRootDescriptor, "a root descriptor", inPlace<reshape::descriptorToTable>,
     "The buffer needs a view in a shader-visible descriptor heap."},
    {RefactoringKind::TableToDescriptor, "table-to-descriptor", "Turn the table into a root descriptor", isTableOrRange,
     "a table",
     [](GestureBuilder& builder, const Request& request) -> Outcome {
         return reshape::tableToDescriptor(builder, request.path->element).map([&] { return request.path->root(); });
     },
     "Only constant, raw and structured buffers without a counter, and acceleration structures, can be root "
     "descriptors. They have no bounds checks."},
    {RefactoringKind::ConstantsToCbv, "constants-to-cbv", "Turn the constants into a root CBV",
     [](ElementKind kind) { return kind == ElementKind::Constants; }, "root constants",
     inPlace<reshape::constantsToCbv>, "The values need a buffer, at an address that is a multiple of 256."},
    {RefactoringKind::CbvToConstants, "cbv-to-constants", "Turn the CBV into root constants",
     [](ElementKind kind) { return kind == ElementKind::RootCbv; }, "a root CBV",
     [](GestureBuilder& builder, const Request& request) -> Outcome {
         reshape::cbvToConstants(builder, *request.path, request.constantCount);
         return request.path;
     },
     "The constants must cover all that the shaders read, and cannot be indexed dynamically."},
    {RefactoringKind::MergeTables, "merge-tables", "Merge with the next table", isTableOrRange, "a table", merge,
     "The descriptors of both tables must follow one another in the heap."},
    {RefactoringKind::SplitTable, "split-table", "Split the table before this range", isRange, "a range",
     [](GestureBuilder& builder, const Request& request) -> Outcome {
         return reshape::splitTable(builder, *request.path).map([&] { return ElementPath{request.path->element + 1}; });
     }},
    {RefactoringKind::SamplersToStatic, "samplers-to-static", "Turn the range into static samplers",
     [](ElementKind kind) { return kind == ElementKind::SamplerRange; }, "a sampler range",
     [](GestureBuilder& builder, const Request& request) -> Outcome {
         return reshape::samplersToStatic(builder, *request.path);
     },
     "The new samplers have the default state: copy in that of the heap's. Shaders cannot index them as an array."},
    {RefactoringKind::WriteDefaults,
     "write-defaults",
     "Write out the defaults",
     nullptr,
     {},
     inPlace<reshape::writeDefaults>},
    {RefactoringKind::DropDefaults, "drop-defaults", "Drop the defaults", nullptr, {}, inPlace<reshape::dropDefaults>},
};

const RefactoringSpec& specFor(RefactoringKind kind) {
    return *std::ranges::find(specs, kind, &RefactoringSpec::kind);
}

bool suits(const RefactoringSpec& spec, const Signature& signature, const std::optional<ElementPath>& path) {
    return !spec.takes || (path && signature.contains(*path) && spec.takes(signature.at(*path).kind));
}

std::string describeCostChange(uint64_t costBefore, uint64_t costAfter) {
    if (costBefore == costAfter)
        return counted(costAfter, "DWORD") + ", as before";
    return formatted("{} -> {} ({:+})", costBefore, counted(costAfter, "DWORD"),
                     static_cast<int64_t>(costAfter) - static_cast<int64_t>(costBefore));
}

} // namespace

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

std::vector<RefactoringKind> refactoringsFor(const FoundSignature& found, const std::optional<ElementPath>& selection) {
    std::vector<RefactoringKind> kinds = refactoringsFor(found.model(), selection);
    const bool isUnknown = selection && holdsUnknowns(found.model().at(selection->root()));
    std::erase_if(kinds, [&](RefactoringKind kind) {
        return specFor(kind).takes ? isUnknown : found.frontEnd->isInStoredForm();
    });
    return kinds;
}

Result<Action> refactor(const FoundSignature& found, const RefactoringRequest& request) {
    const RefactoringSpec& spec = specFor(request.kind);
    const Signature& before = found.model();
    if (!found.wellFormed)
        return failure("the text has syntax errors; mend them first");
    if (!suits(spec, before, request.path))
        return failure(formatted("select {} first", spec.subject));
    GestureBuilder builder(before, found.remarks());
    const Outcome selection = spec.carryOut(builder, request);
    if (!selection)
        return failure(selection.error());
    const Signature& after = builder.signature();
    if (after == before)
        return failure("there is nothing to change");
    if (const std::optional<Finding> error = findAddedError(validate(before), validate(after)))
        return failure("the result would be wrong: " + error->message);
    std::vector<std::string> consequences = describeCallChanges(before, after);
    if (!spec.caveat.empty())
        consequences.emplace_back(spec.caveat);
    if (isCostKnown(before) && (!consequences.empty() || dwordCost(before) != dwordCost(after)))
        consequences.insert(consequences.begin(), "Cost: " + describeCostChange(dwordCost(before), dwordCost(after)));
    return Action{std::string(spec.id), std::string(spec.title), builder.gesture(*selection), false,
                  std::move(consequences)};
}

} // namespace rootsig
