#pragma once

#include "core/base/result.h"
#include "core/calls/command_layout.h"
#include "core/rules/diagnostic.h"
#include "core/shader/shader.h"

/// Runs the calls that lead to a draw, step by step. `ui::DrawView` (widgets/draw/draw_view.h) edits and shows them.
///
/// Calls are C++ statements as they stand in a function, loops and lambdas included:
///
///     D3D12_DESCRIPTOR_HEAP_DESC desc = {D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, 4,
///                                        D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE};
///     ID3D12DescriptorHeap* heap;
///     device->CreateDescriptorHeap(&desc, IID_PPV_ARGS(&heap));
///     UINT size = device->GetDescriptorHandleIncrementSize(desc.Type);
///     CD3DX12_CPU_DESCRIPTOR_HANDLE slot(heap->GetCPUDescriptorHandleForHeapStart(), 1, size);
///     device->CreateShaderResourceView(brickTexture, nullptr, slot);
///     list->SetDescriptorHeaps(1, &heap);
///     list->SetGraphicsRootSignature(rootSignature);
///     D3D12_GPU_DESCRIPTOR_HANDLE table = heap->GetGPUDescriptorHandleForHeapStart();
///     table.ptr += size;
///     list->SetGraphicsRootDescriptorTable(0, table);
///     list->SetGraphicsRootConstantBufferView(1, camera->GetGPUVirtualAddress());
///     list->DrawInstanced(3, 1, 0, 0);
///
/// - `device`, `list` and `queue` need no declaration. The list starts as after a Reset.
/// - `rootSignature` is the given signature. Any other name there is another one, whose parameters are not checked.
/// - Any undeclared name is a resource of that name. A sampler is named after its description, as in
///   `CreateSampler(&linearWrap, slot)`, and constants after their data, as in `(0, 4, &tint, 0)`, or their number.
/// - The list runs at `queue->ExecuteCommandLists`, or else after the last statement. It is in flight until
///   `WaitForSingleObject(...)` or `WaitForGpu()`. A volatile descriptor is read when the list runs.
/// - `buffer->Map(...)` counts as the CPU writing the buffer; `list->CopyResource` and its kin as the GPU doing so.
/// - Where no shader suits a draw or dispatch, each register of the signature counts as a variable that is used.
namespace rootsig {

struct Descriptor {
    RegisterClass type = RegisterClass::Srv;
    /// "null" for a null descriptor.
    std::string resource;
    /// The step that wrote it.
    size_t step = 0;
};

struct DescriptorHeap {
    std::string name;
    bool holdsSamplers = false;
    bool isShaderVisible = false;
    uint64_t size = 0;
    /// The step that created it.
    size_t step = 0;
    /// All that each slot has held, in order.
    std::map<uint64_t, std::vector<Descriptor>> contents = {};

    /// After that step; null if the slot is unwritten.
    const Descriptor* at(uint64_t slot, size_t afterStep) const;
};

struct HeapSlot {
    /// Among the draw's heaps.
    size_t heap = 0;
    uint64_t index = 0;

    auto operator<=>(const HeapSlot&) const = default;
};

struct RootArgument {
    enum class State : uint8_t { Unset, Set, Stale };

    State state = State::Unset;
    /// The buffer or the constants, in words. A stale argument keeps what it was.
    std::string value = {};
    std::optional<HeapSlot> table = {};
    /// For root constants, each one in words; empty where it has not been set.
    std::vector<std::string> constants = {};
    /// "the root signature changed".
    std::string staleBecause = {};
    /// The step that set it or made it stale.
    std::optional<size_t> step = {};
};

/// What a shader variable, or one element of an array, gets at a draw.
struct Delivery {
    /// "albedo" or "textures[2]"; the register where it has no name.
    std::string variable;
    /// Its one register. The path is that of the element that feeds it, if `isBound`.
    Binding binding;
    bool isBound = false;
    /// Nothing for a static sampler.
    std::optional<size_t> parameter = {};
    std::optional<uint64_t> tableOffset = {};
    std::optional<HeapSlot> slot = {};
    /// "brickTexture", "camera + 256", "tint", "7" or "static sampler". Empty if what it gets is undefined.
    std::string resource = {};
    /// Why that is undefined, or not what the slot held at the draw.
    std::string note = {};
};

/// One call, and the state after it. A loop that only writes descriptors is one step.
struct DrawStep {
    Place place;
    /// "DrawInstanced".
    std::string call;
    /// What it did, as a sentence.
    std::string summary = {};
    /// The bind point that the list has used last, which the next two are of.
    BindPoint bindPoint = BindPoint::Graphics;
    /// The name of the signature that is set; empty if there is none.
    std::string signature = {};
    /// One for each parameter of the given signature.
    std::vector<RootArgument> arguments = {};
    std::vector<size_t> heapsSet = {};
    bool isInFlight = false;
    /// A draw, a dispatch or an ExecuteIndirect.
    bool launches = false;
    std::vector<Delivery> deliveries = {};
    /// For CreateCommandSignature and ExecuteIndirect.
    std::optional<CommandLayout> commands = {};
    /// Each message ends with the consequence. Notes are harmless.
    std::vector<Diagnostic> mistakes = {};
};

struct Draw {
    std::vector<DescriptorHeap> heaps = {};
    std::vector<DrawStep> steps = {};
    /// The mistakes of all steps, and what could not be read or followed, which are errors too.
    Diagnostics problems = {};

    /// The steps that draw or dispatch.
    std::vector<const DrawStep*> launches() const;
};

/// The name by which calls refer to the given signature.
inline constexpr std::string_view drawnSignatureName = "rootSignature";

inline constexpr size_t mostDrawSteps = 1'000;
/// That `writeCalls` writes.
inline constexpr uint64_t mostDrawnDescriptors = 4'096;
/// What a shader-visible heap can hold on every tier.
inline constexpr uint64_t mostVisibleViews = 1'000'000;
inline constexpr uint64_t mostVisibleSamplers = 2'048;

/// The failure says why no calls can bind the signature.
Result<void> canBeDrawn(const Signature& signature);

Draw runDraw(const Signature& signature, Shaders shaders, const SourcePtr& calls);

/// Calls that give every parameter an argument and draw or dispatch once, without a mistake; or why there are none.
Result<std::string> writeCalls(const Signature& signature, Shaders shaders);

} // namespace rootsig
