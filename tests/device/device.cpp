#include "tests/device/device.h"

#define INITGUID
#define NOMINMAX
#include <vkd3d_utils.h>

namespace rootsig::test {

Device::Device() {
    D3D12CreateDevice(nullptr, D3D_FEATURE_LEVEL_11_0, IID_ID3D12Device, &device_);
}

Device::~Device() {
    if (device_)
        static_cast<ID3D12Device*>(device_)->Release();
}

bool Device::createsRootSignature(std::string_view blob) const {
    void* created = nullptr;
    if (FAILED(static_cast<ID3D12Device*>(device_)->CreateRootSignature(0, blob.data(), blob.size(),
                                                                        IID_ID3D12RootSignature, &created)))
        return false;
    static_cast<ID3D12RootSignature*>(created)->Release();
    return true;
}

} // namespace rootsig::test
