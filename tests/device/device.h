#pragma once

#include <string_view>

namespace rootsig::test {

/// A Direct3D 12 device from vkd3d. Its headers clash with Qt's and the standard library's, so they stay in here.
class Device {
public:
    Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    bool exists() const { return device_ != nullptr; }
    bool createsRootSignature(std::string_view blob) const;

private:
    void* device_ = nullptr;
};

} // namespace rootsig::test
