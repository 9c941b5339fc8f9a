#include "core/calls/draw_library.h"

#include "core/base/format.h"
#include "core/formats/cpp/reader/direct3d_library.h"

namespace rootsig::cpp {
namespace {

constexpr std::string_view declarations = R"(
enum D3D12_DESCRIPTOR_HEAP_TYPE { D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER,
    D3D12_DESCRIPTOR_HEAP_TYPE_RTV, D3D12_DESCRIPTOR_HEAP_TYPE_DSV };
enum D3D12_DESCRIPTOR_HEAP_FLAGS { D3D12_DESCRIPTOR_HEAP_FLAG_NONE, D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE };
struct D3D12_DESCRIPTOR_HEAP_DESC {
    D3D12_DESCRIPTOR_HEAP_TYPE Type; UINT NumDescriptors; D3D12_DESCRIPTOR_HEAP_FLAGS Flags; UINT NodeMask;
};
struct D3D12_CONSTANT_BUFFER_VIEW_DESC { D3D12_GPU_VIRTUAL_ADDRESS BufferLocation; UINT SizeInBytes; };
void* memcpy(void* target, const void* source, size_t size);
namespace std { using ::memcpy; }
void ThrowIfFailed(HRESULT) {}
D3D12_CPU_DESCRIPTOR_HANDLE __cpuHandle;
D3D12_GPU_DESCRIPTOR_HANDLE __gpuHandle;
D3D12_ROOT_CONSTANTS __progress;
)";

std::string handleHelper(std::string_view side) {
    return formatted(R"(struct CD3DX12_{0} : D3D12_{0} {{
    CD3DX12_{0}() {{}}
    CD3DX12_{0}(const D3D12_{0}& from) {{ ptr = from.ptr; }}
    CD3DX12_{0}(const D3D12_{0}& from, INT64 count, INT64 size = 1) {{ ptr = from.ptr + count * size; }}
    CD3DX12_{0}& Offset(INT64 count, INT64 size = 1) {{ ptr += count * size; return *this; }}
    void InitOffsetted(const D3D12_{0}& from, INT64 count, INT64 size = 1) {{ ptr = from.ptr + count * size; }}
}};
)",
                     formatted("{}_DESCRIPTOR_HANDLE", side));
}

} // namespace

const Library& drawLibrary() {
    static const Library library =
        direct3dLibraryWith(formatted("{}{}{}", declarations, handleHelper("CPU"), handleHelper("GPU")));
    return library;
}

} // namespace rootsig::cpp
