#pragma once

#include "core/rules/rule.h"

namespace rootsig::catalogue {

inline constexpr RuleSpec advice[]{
    {Rule::UnboundedStatic, "unbounded-static", Severity::Note, "An unbounded range promises static descriptors",
     "From version 1.1, a range without DESCRIPTORS_VOLATILE promises that all its descriptors are set, and stay so, "
     "from when the table is bound. An unbounded range covers the rest of the heap, so the debug layer reports every "
     "empty slot. Source: MicrosoftDocs/feedback issue 2051.",
     "DescriptorTable(SRV(t0, numDescriptors = unbounded))",
     "DescriptorTable(SRV(t0, numDescriptors = unbounded, flags = DESCRIPTORS_VOLATILE))"},
    {Rule::NewerDenyFlags, "newer-deny-flags", Severity::Note, "A deny flag needs a newer Windows than the rest",
     "Older builds of Windows 10 reject the flags that deny mesh and amplification shaders. The advice is left out "
     "where something else needs shader model 6.5. Source: godotengine/godot issue 114615.",
     "RootFlags(DENY_HULL_SHADER_ROOT_ACCESS | DENY_MESH_SHADER_ROOT_ACCESS)",
     "RootFlags(DENY_HULL_SHADER_ROOT_ACCESS)"},
    {Rule::VendorSize, "vendor-size", Severity::Note, "The signature is larger than the vendor advises",
     "Vendors disagree. AMD advises staying under 13 DWORDs and NVIDIA says to use all 64, both as reported by others. "
     "The example hardware in Microsoft's resource binding specification holds 16 DWORDs in fast storage. The advice "
     "applies when a vendor is chosen.",
     "RootConstants(num32BitConstants = 16, b0)", "CBV(b0)", ExampleForm::Rootsig, "--vendor amd"},
    {Rule::ParameterOrder, "parameter-order", Severity::Note, "Root constants come after the fast part of the root",
     "AMD, NVIDIA and Microsoft all advise putting what changes most often first, and root constants usually change "
     "for every draw. The advice applies when a vendor is chosen, to constants that lie past its fast DWORDs behind "
     "other parameters.",
     "CBV(b1), CBV(b2), CBV(b3), CBV(b4), CBV(b5), CBV(b6), CBV(b7), CBV(b8),\nRootConstants(num32BitConstants = 1, "
     "b0)",
     "RootConstants(num32BitConstants = 1, b0),\nCBV(b1), CBV(b2), CBV(b3), CBV(b4), CBV(b5), CBV(b6), CBV(b7), "
     "CBV(b8)",
     ExampleForm::Rootsig, "--vendor microsoft"},
};

} // namespace rootsig::catalogue
