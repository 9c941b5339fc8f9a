// d3dx12.h's helpers, with numbers as indices and one array for all ranges.
void build() {
    CD3DX12_DESCRIPTOR_RANGE1 ranges[3];
    ranges[0].Init(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 2, 0);
    ranges[1].Init(D3D12_DESCRIPTOR_RANGE_TYPE_UAV, 1, 0);
    ranges[2].Init(D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER, 1, 1);

    CD3DX12_ROOT_PARAMETER1 parameters[4];
    parameters[0].InitAsConstants(4, 0); // Tint
    parameters[1].InitAsDescriptorTable(2, &ranges[0], D3D12_SHADER_VISIBILITY_PIXEL);
    parameters[2].InitAsDescriptorTable(1, ranges + 2);
    parameters[3].InitAsConstantBufferView(1);

    CD3DX12_STATIC_SAMPLER_DESC sampler(0, D3D12_FILTER_MIN_MAG_MIP_LINEAR);

    CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC desc;
    desc.Init_1_1(_countof(parameters), parameters, 1, &sampler);
    print(desc);
}
