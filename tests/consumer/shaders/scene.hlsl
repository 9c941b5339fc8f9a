#include "common.hlsli"

#if defined(SHADOWS) && SHADOWS > 0
#define SceneRS COMMON_RS "DescriptorTable(SRV(t0, numDescriptors = 2))"
#else
#define SceneRS COMMON_RS "DescriptorTable(SRV(t0))"
#endif

[RootSignature(SceneRS)]
float4 Main() : SV_Target { return 1; }
