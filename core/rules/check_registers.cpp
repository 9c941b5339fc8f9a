#include "core/rules/validate.h"

#include "core/base/format.h"
#include "core/model/describe.h"
#include "core/model/register_map.h"

namespace rootsig {
namespace {

std::string overlapMessage(const Signature& signature, const Binding& later, const Binding& earlier, size_t parameter) {
    const uint32_t stage = std::max(later.visibility, earlier.visibility);
    return formatted("{}{}{}; use another register{}", describeClash(signature, later, earlier),
                     isParameter(signature.at(earlier.path.root()).kind) ? formatted(" (parameter {})", parameter) : "",
                     stage == visibility::all ? "" : formatted(" in the {} stage", describeVisibility(stage)),
                     later.path.element == earlier.path.element ? " or space" : ", space or visibility");
}

} // namespace

void checkRegisters(const Signature& signature, Findings& findings) {
    const std::vector<size_t> indices = parameterIndices(signature);
    const std::vector<Binding> bindings = bindingsOf(signature);
    const std::vector<std::optional<Binding>> clashes = findClashes(bindings);
    for (size_t index = 0; index < bindings.size(); ++index) {
        const Binding& binding = bindings[index];
        if (binding.end > addressLimit)
            findings.push_back(
                {Rule::RegisterOverflow, binding.path, Field::DescriptorCount,
                 formatted("the range would end at register {}, past the last one; from here there is room for {}",
                           binding.end - 1, counted(addressLimit - binding.first, "descriptor"))});
        if (const std::optional<Binding>& earlier = clashes[index])
            findings.push_back({Rule::RegisterOverlap, binding.path, Field::Register,
                                overlapMessage(signature, binding, *earlier, indices[earlier->path.element]),
                                earlier->path});
    }
}

} // namespace rootsig
