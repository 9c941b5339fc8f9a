#include "core/model/register_map.h"

#include "core/base/format.h"
#include "core/model/describe.h"

#include <algorithm>

namespace rootsig {

RegisterMap::RegisterMap(const std::vector<Binding>& bindings) {
    for (const Binding& binding : bindings)
        add(binding);
}

void RegisterMap::add(const Binding& binding, std::optional<uint32_t> space) {
    // Unknown visibilities share one lane, which keeps the number of lanes in a space small.
    const uint32_t stage = std::min<uint32_t>(binding.visibility, visibility::count);
    lanes_[{binding.registerClass, space.value_or(binding.space), stage}].claim(binding.first, binding.end, binding);
}

const Binding* RegisterMap::findAmong(const Binding& wanted, uint32_t firstVisibility, uint32_t lastVisibility) const {
    const Lane last{wanted.registerClass, wanted.space, lastVisibility};
    for (auto lane = lanes_.lower_bound({wanted.registerClass, wanted.space, firstVisibility});
         lane != lanes_.end() && lane->first <= last; ++lane)
        if (const Binding* found = lane->second.findOverlap(wanted.first, wanted.end))
            return found;
    return nullptr;
}

const Binding* RegisterMap::findFor(uint32_t stage, const Binding& wanted) const {
    const Binding* shared = findAmong(wanted, visibility::all, visibility::all);
    return shared ? shared : findAmong(wanted, stage, stage);
}

const Binding* RegisterMap::findClash(const Binding& binding) const {
    return binding.visibility == visibility::all ? findAmong(binding, visibility::all, visibility::count)
                                                 : findFor(binding.visibility, binding);
}

std::optional<uint32_t> RegisterMap::firstFit(Binding binding) const {
    const uint64_t count = binding.end - binding.first;
    while (const Binding* clash = findClash(binding)) {
        binding.first = clash->end;
        if (!binding.isUnbounded)
            binding.end = binding.first + count;
    }
    const bool fits = binding.first < lastRegister && binding.end <= addressLimit;
    return fits ? std::optional(static_cast<uint32_t>(binding.first)) : std::nullopt;
}

std::vector<std::optional<Binding>> findClashes(const std::vector<Binding>& bindings) {
    std::vector<std::optional<Binding>> clashes;
    RegisterMap taken;
    for (const Binding& binding : bindings) {
        const Binding* earlier = taken.findClash(binding);
        clashes.push_back(earlier ? std::optional(*earlier) : std::nullopt);
        taken.add(binding);
    }
    return clashes;
}

std::string describeClash(const Signature& signature, const Binding& later, const Binding& earlier) {
    return formatted("{} overlaps {}", describeElement(signature, later.path),
                     describeElement(signature, earlier.path));
}

} // namespace rootsig
