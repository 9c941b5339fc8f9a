// An enumeration of the indices, and flags on lines of their own.
enum class Slot {
    Frame = 0, // Once a frame
    Material,  // For each draw
    Bones,     // Skinning
    Count
};

void build() {
    const CD3DX12_DESCRIPTOR_RANGE textures(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 4, 1);
    CD3DX12_ROOT_PARAMETER parameters[static_cast<int>(Slot::Count)] = {};
    parameters[static_cast<int>(Slot::Frame)].InitAsConstantBufferView(0);
    parameters[static_cast<int>(Slot::Material)].InitAsDescriptorTable(1, &textures);
    parameters[static_cast<int>(Slot::Bones)].InitAsShaderResourceView(0);
    D3D12_ROOT_SIGNATURE_FLAGS flags = D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT |
                                       D3D12_ROOT_SIGNATURE_FLAG_DENY_HULL_SHADER_ROOT_ACCESS;
    CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC desc(static_cast<UINT>(Slot::Count), parameters, 0, nullptr, flags);
    print(desc);
}
