#pragma once

#include "core/rules/rule.h"

// The examples differ only in their last statements.
#define ROOTSIG_CALLS_EXAMPLE(statements)                                                                              \
    "void draw(ID3D12GraphicsCommandList* list) {\n"                                                                   \
    "    CD3DX12_DESCRIPTOR_RANGE texture(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 1, 0);\n"                                   \
    "    CD3DX12_ROOT_PARAMETER slots[2];\n"                                                                           \
    "    slots[0].InitAsConstants(4, 0);\n"                                                                            \
    "    slots[1].InitAsDescriptorTable(1, &texture);\n"                                                               \
    "    auto* signature = CreateSignature(CD3DX12_ROOT_SIGNATURE_DESC(2, slots));\n" statements "}"
#define ROOTSIG_CALL(call) "    list->" call ";\n"
#define ROOTSIG_SET ROOTSIG_CALL("SetGraphicsRootSignature(signature)")
#define ROOTSIG_RESET ROOTSIG_CALL("Reset(allocator, pipeline)")
#define ROOTSIG_HEAPS ROOTSIG_CALL("SetDescriptorHeaps(1, &heap)")
#define ROOTSIG_TABLE ROOTSIG_CALL("SetGraphicsRootDescriptorTable(1, handle)")
#define ROOTSIG_CONSTANTS ROOTSIG_CALL("SetGraphicsRoot32BitConstants(0, 4, tint, 0)")
#define ROOTSIG_DRAW ROOTSIG_CALL("DrawInstanced(3, 1, 0, 0)")
#define ROOTSIG_INDIRECT(stride)                                                                                       \
    "    D3D12_INDIRECT_ARGUMENT_DESC arguments[2] = {{D3D12_INDIRECT_ARGUMENT_TYPE_CONSTANT}};\n"                     \
    "    arguments[0].Constant = {0, 0, 4};\n"                                                                         \
    "    D3D12_COMMAND_SIGNATURE_DESC desc = {" stride ", 2, arguments};\n"                                            \
    "    device->CreateCommandSignature(&desc, signature, IID_PPV_ARGS(&commands));\n"

#define ROOTSIG_DRAW_EXAMPLE(flag, view, table, after)                                                                 \
    "// In the Draw panel, for DescriptorTable(SRV(t0))\n"                                                             \
    "D3D12_DESCRIPTOR_HEAP_DESC desc = {D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, 1};\n"                                 \
    "desc.Flags = D3D12_DESCRIPTOR_HEAP_FLAG_" flag ";\n"                                                              \
    "device->CreateDescriptorHeap(&desc, IID_PPV_ARGS(&heap));\n"                                                      \
    "auto slot = heap->GetCPUDescriptorHandleForHeapStart();\n" view "list->SetDescriptorHeaps(1, &heap);\n"           \
    "list->SetGraphicsRootSignature(rootSignature);\n"                                                                 \
    "D3D12_GPU_DESCRIPTOR_HANDLE table = " table ";\n"                                                                 \
    "list->SetGraphicsRootDescriptorTable(0, table);\n"                                                                \
    "list->DrawInstanced(3, 1, 0, 0);\n" after
#define ROOTSIG_VISIBLE "SHADER_VISIBLE"
#define ROOTSIG_VIEW(resource) "device->CreateShaderResourceView(" resource ", nullptr, slot);\n"
#define ROOTSIG_START "heap->GetGPUDescriptorHandleForHeapStart()"
#define ROOTSIG_SUBMIT "list->Close();\nqueue->ExecuteCommandLists(1, &list);\n"
#define ROOTSIG_SOUND_DRAW ROOTSIG_DRAW_EXAMPLE(ROOTSIG_VISIBLE, ROOTSIG_VIEW("brick"), ROOTSIG_START, "")

namespace rootsig::catalogue {

inline constexpr RuleSpec calls[]{
    {Rule::RootIndex, "root-index", Severity::Error, "A call names a root parameter that the signature does not have",
     "The index counts the signature's parameters from 0. It is no register and no offset in DWORDs, and root flags "
     "and "
     "static samplers take none. Source: ResourceBinding.md, on setting root arguments.",
     ROOTSIG_CALLS_EXAMPLE(ROOTSIG_SET ROOTSIG_CALL("SetGraphicsRootDescriptorTable(4, handle)")),
     ROOTSIG_CALLS_EXAMPLE(ROOTSIG_SET ROOTSIG_TABLE), ExampleForm::Cpp},
    {Rule::WrongSetter, "wrong-setter", Severity::Error, "A call does not suit the kind of its root parameter",
     "Constants, tables and each kind of root descriptor have their own call, and their own kind of indirect argument. "
     "Source: ResourceBinding.md, on setting root arguments.",
     ROOTSIG_CALLS_EXAMPLE(ROOTSIG_SET ROOTSIG_CALL("SetGraphicsRootConstantBufferView(0, address)")),
     ROOTSIG_CALLS_EXAMPLE(ROOTSIG_SET ROOTSIG_CONSTANTS), ExampleForm::Cpp},
    {Rule::ConstantsOverrun, "constants-overrun", Severity::Error,
     "A call sets more constants than the parameter holds",
     "The count and the offset are in 32-bit values, not in bytes. Source: ResourceBinding.md, on setting root "
     "arguments.",
     ROOTSIG_CALLS_EXAMPLE(ROOTSIG_SET ROOTSIG_CALL("SetGraphicsRoot32BitConstants(0, 16, tint, 0)")),
     ROOTSIG_CALLS_EXAMPLE(ROOTSIG_SET ROOTSIG_CONSTANTS), ExampleForm::Cpp},
    {Rule::WrongBindPoint, "wrong-bind-point", Severity::Warning, "A compute call stands before a draw, or the reverse",
     "A command list keeps one signature and one set of arguments for draws, and another for dispatches. Neither sees "
     "the other's. Source: ResourceBinding.md, on setting a root signature.",
     ROOTSIG_CALLS_EXAMPLE(ROOTSIG_SET ROOTSIG_CALL("SetComputeRootDescriptorTable(1, handle)") ROOTSIG_DRAW),
     ROOTSIG_CALLS_EXAMPLE(ROOTSIG_SET ROOTSIG_TABLE ROOTSIG_DRAW), ExampleForm::Cpp},
    {Rule::CallOrder, "call-order", Severity::Error, "A call comes before what it needs",
     "A list that has been reset has no signature and no heaps. The signature comes before its arguments, and the "
     "heaps "
     "come before a table, and before a signature that lets shaders index them. It is checked only where all calls "
     "since the reset are in sight. Sources: ResourceBinding.md; HLSL_SM_6_6_DynamicResources.md.",
     ROOTSIG_CALLS_EXAMPLE(ROOTSIG_RESET ROOTSIG_SET ROOTSIG_TABLE ROOTSIG_HEAPS),
     ROOTSIG_CALLS_EXAMPLE(ROOTSIG_RESET ROOTSIG_HEAPS ROOTSIG_SET ROOTSIG_TABLE), ExampleForm::Cpp},
    {Rule::UnsetArgument, "unset-argument", Severity::Note, "A root parameter has no argument at a draw or dispatch",
     "A reset, or a change to another signature, leaves all arguments undefined. That is harmless only if no shader of "
     "the pipeline uses the parameter. Source: ResourceBinding.md, on command list semantics.",
     ROOTSIG_CALLS_EXAMPLE(ROOTSIG_RESET ROOTSIG_SET ROOTSIG_CONSTANTS ROOTSIG_DRAW),
     ROOTSIG_CALLS_EXAMPLE(ROOTSIG_RESET ROOTSIG_HEAPS ROOTSIG_SET ROOTSIG_CONSTANTS ROOTSIG_TABLE ROOTSIG_DRAW),
     ExampleForm::Cpp},
    {Rule::CommandSignature, "command-signature", Severity::Error, "A command signature for ExecuteIndirect is invalid",
     "Its arguments lie tightly packed in the buffer, so the stride is at least their sum, and a multiple of 4. One "
     "draw "
     "or dispatch comes last. It takes a root signature if, and only if, it changes root arguments. Source: "
     "IndirectDrawing.md, on validation.",
     ROOTSIG_CALLS_EXAMPLE(ROOTSIG_INDIRECT("16")), ROOTSIG_CALLS_EXAMPLE(ROOTSIG_INDIRECT("32")), ExampleForm::Cpp},
    {Rule::UnwrittenSlot, "unwritten-slot", Severity::Error, "A heap slot that a draw needs holds no descriptor",
     "A new heap holds garbage. Every slot of a static range must be written before its table is set, if only with a "
     "null "
     "descriptor. With DESCRIPTORS_VOLATILE, only the slots that shaders read must be, and only by the time the list "
     "runs. The Draw panel checks this. Source: ResourceBinding.md, on descriptor range flags.",
     ROOTSIG_DRAW_EXAMPLE(ROOTSIG_VISIBLE, "", ROOTSIG_START, ""), ROOTSIG_SOUND_DRAW, ExampleForm::Cpp},
    {Rule::WrongDescriptor, "wrong-descriptor", Severity::Error,
     "A heap slot holds a descriptor of another type than its range",
     "A slot does not know which range will read it, and the GPU takes its bits as the range's type. Samplers have a "
     "heap "
     "of their own. The Draw panel checks this. Source: ResourceBinding.md, on using descriptor tables.",
     ROOTSIG_DRAW_EXAMPLE(ROOTSIG_VISIBLE, "device->CreateUnorderedAccessView(brick, nullptr, nullptr, slot);\n",
                          ROOTSIG_START, ""),
     ROOTSIG_SOUND_DRAW, ExampleForm::Cpp},
    {Rule::TableOutsideHeap, "table-outside-heap", Severity::Error, "A table is not within the heap that is set",
     "A table is only a position in the heap that is set, so all its bounded ranges must fit between there and the "
     "heap's "
     "end. A handle moves in steps of GetDescriptorHandleIncrementSize, and a list has at most one heap of each type. "
     "The "
     "Draw panel checks this. Source: ResourceBinding.md, on setting descriptor heaps and on out of bounds indexing.",
     ROOTSIG_DRAW_EXAMPLE(ROOTSIG_VISIBLE, ROOTSIG_VIEW("brick"), "{" ROOTSIG_START ".ptr + 1}", ""),
     ROOTSIG_SOUND_DRAW, ExampleForm::Cpp},
    {Rule::HiddenHeap, "hidden-heap", Severity::Error, "A heap that shaders cannot see is set or pointed into",
     "Only a heap created with D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE can be set on a list. Any other is for "
     "staging: "
     "descriptors are copied from it, and never from a shader-visible one. The Draw panel checks this. Source: "
     "ResourceBinding.md, on non shader visible descriptor heaps and on copying descriptors.",
     ROOTSIG_DRAW_EXAMPLE("NONE", ROOTSIG_VIEW("brick"), ROOTSIG_START, ""), ROOTSIG_SOUND_DRAW, ExampleForm::Cpp},
    {Rule::BrokenPromise, "broken-promise", Severity::Error,
     "A static descriptor or its data changes while it is promised not to",
     "A draw records where its descriptors are, not what they hold. A static descriptor must stay as it is from when "
     "its "
     "table is set until the list has finished, and so must DATA_STATIC data. After a copy into "
     "DATA_STATIC_WHILE_SET_AT_EXECUTE data, set its parameter again. Even what is volatile must not be changed by the "
     "CPU "
     "while the list is in flight. The Draw panel checks this. Source: ResourceBinding.md, on descriptor range flags.",
     ROOTSIG_DRAW_EXAMPLE(ROOTSIG_VISIBLE, ROOTSIG_VIEW("brick"), ROOTSIG_START, ROOTSIG_SUBMIT ROOTSIG_VIEW("grass")),
     ROOTSIG_DRAW_EXAMPLE(ROOTSIG_VISIBLE, ROOTSIG_VIEW("brick"), ROOTSIG_START,
                          ROOTSIG_SUBMIT "WaitForSingleObject(fenceEvent, INFINITE);\n" ROOTSIG_VIEW("grass")),
     ExampleForm::Cpp},
};

} // namespace rootsig::catalogue
