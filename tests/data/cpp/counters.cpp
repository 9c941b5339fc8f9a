// A running index, and a vector.
void build() {
    CD3DX12_ROOT_PARAMETER1 parameters[32];
    UINT count = 0;
    parameters[count++].InitAsConstantBufferView(0);
    parameters[count++].InitAsShaderResourceView(0);
    parameters[count++].InitAsConstants(2, 1);
    std::vector<CD3DX12_STATIC_SAMPLER_DESC> samplers;
    samplers.push_back(CD3DX12_STATIC_SAMPLER_DESC(0));
    samplers.emplace_back(1, D3D12_FILTER_MIN_MAG_MIP_POINT);
    print(CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC(count, parameters, UINT(samplers.size()), samplers.data()));
}
