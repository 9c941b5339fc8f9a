#include "core/rules/validate.h"

#include "core/base/format.h"
#include "core/model/describe.h"
#include "core/model/register_map.h"

namespace rootsig {
namespace {

std::string overlapMessage(const Signature& signature, const Binding& later, const Binding& earlier, size_t parameter) {
    const uint32_t stage = std::max(later.visibility, earlier.visibility);
    return formatted("{} overlaps {}{}{}; use another register{}", describeElement(signature, later.path),
                     describeElement(signature, earlier.path),
                     isParameter(signature.at(earlier.path.root()).kind) ? formatted(" (parameter {})", parameter) : "",
                     stage == visibility::all ? "" : formatted(" in the {} stage", describeVisibility(stage)),
                     later.path.element == earlier.path.element ? " or space" : ", space or visibility");
}

} // namespace

void checkRegisters(const Signature& signature, Findings& findings) {
    const std::vector<size_t> indices = parameterIndices(signature);
    RegisterMap taken;
    for (const Binding& binding : bindingsOf(signature)) {
        if (binding.end > addressLimit)
            findings.push_back(
                {Rule::RegisterOverflow, binding.path, Field::DescriptorCount,
                 formatted("the range would end at register {}, past the last one; from here there is room for {}",
                           binding.end - 1, counted(addressLimit - binding.first, "descriptor"))});
        if (const Binding* earlier = taken.findClash(binding))
            findings.push_back({Rule::RegisterOverlap, binding.path, Field::Register,
                                overlapMessage(signature, binding, *earlier, indices[earlier->path.element]),
                                earlier->path});
        taken.add(binding);
    }
}

} // namespace rootsig
