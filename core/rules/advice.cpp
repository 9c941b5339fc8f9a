#include "core/rules/advice.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/model/describe.h"
#include "core/rules/requirements.h"

namespace rootsig {
namespace {

struct VendorProfile {
    std::string_view name;
    uint64_t fastDwords;
    std::string_view stance;
};

constexpr VendorProfile profiles[]{
    {"amd", 12, "AMD advises staying under 13"},
    {"nvidia", maxRootDwords, "NVIDIA says to use all 64"},
    {"microsoft", 16, "Microsoft's example hardware keeps 16 in fast storage"},
};

void adviseOnUnboundedRanges(const Signature& signature, Findings& findings) {
    forEachNode(signature.elements, [&](const Element& element, const ElementPath& path) {
        if (element.get(Field::DescriptorCount) == unbounded && !element.isUnknown(Field::RangeFlags) &&
            (effectiveVolatility(element, signature.dialect.version) & volatility::descriptorsVolatile) == 0)
            findings.push_back(
                {Rule::UnboundedStatic, path, Field::DescriptorCount,
                 "without DESCRIPTORS_VOLATILE this promises that every descriptor to the end of the heap is set, and "
                 "the debug layer reports each that is not (MicrosoftDocs/feedback 2051)"});
    });
}

void adviseOnDenyFlags(const Signature& signature, Findings& findings) {
    constexpr unsigned meshShaderModel = 65;
    const uint32_t newer =
        signature.rootFlags() & (rootFlag::denying(visibility::amplification) | rootFlag::denying(visibility::mesh));
    if (const std::optional<size_t> index = signature.rootFlagsIndex();
        index && newer != 0 && requirementsOf(signature).shaderModel.level < meshShaderModel)
        findings.push_back(
            {Rule::NewerDenyFlags, ElementPath{*index}, Field::RootFlags,
             formatted("older builds of Windows 10 reject {}, which nothing else here needs (godotengine/godot 114615)",
                       describeValue(Field::RootFlags, newer))});
}

void adviseOnSize(const Signature& signature, const VendorProfile& vendor, Findings& findings) {
    uint64_t used = 0;
    bool afterOthers = false;
    for (size_t index = 0; index < signature.elements.size(); ++index) {
        const Element& element = signature.elements[index];
        const bool wasFast = used <= vendor.fastDwords;
        used += dwordCost(element);
        if (wasFast && used > vendor.fastDwords)
            findings.push_back({Rule::VendorSize,
                                ElementPath{index},
                                {},
                                formatted("the signature takes {} DWORDs, and {}; it passes that here",
                                          dwordCost(signature), vendor.stance)});
        if (element.kind == ElementKind::Constants && afterOthers && used > vendor.fastDwords)
            findings.push_back(
                {Rule::ParameterOrder,
                 ElementPath{index},
                 {},
                 formatted("these constants end at DWORD {}, and {}; if they change for every draw, put them first",
                           used, vendor.stance)});
        afterOthers |= isParameter(element.kind) && element.kind != ElementKind::Constants;
    }
}

} // namespace

std::optional<Vendor> vendorNamed(std::string_view name) {
    for (const VendorProfile& profile : profiles)
        if (equalsIgnoringCase(profile.name, name))
            return static_cast<Vendor>(&profile - profiles);
    return std::nullopt;
}

Findings adviceFor(const Signature& signature, std::optional<Vendor> vendor) {
    Findings findings;
    adviseOnUnboundedRanges(signature, findings);
    adviseOnDenyFlags(signature, findings);
    if (vendor && !isLocal(signature))
        adviseOnSize(signature, profiles[static_cast<size_t>(*vendor)], findings);
    return findings;
}

} // namespace rootsig
