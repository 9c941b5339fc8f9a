#pragma once

#include "core/base/result.h"
#include "core/calls/command_layout.h"
#include "core/calls/descriptor_heap.h"
#include "core/rules/diagnostic.h"
#include "core/shader/shader.h"

/// Runs the C++ statements that lead to a draw, step by step. docs/draw.md says which calls are followed, and how.
namespace rootsig {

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
    /// For a root descriptor, unless indirect commands set it.
    std::optional<ResourcePart> buffer = {};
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

/// The failure says why no draw can be followed with the signature.
Result<void> canBeDrawn(const Signature& signature);

Draw runDraw(const Signature& signature, Shaders shaders, const SourcePtr& calls);

/// Calls that give every parameter an argument and draw or dispatch once, without a mistake; or why there are none. For
/// a local signature they fill a shader record instead.
Result<std::string> writeCalls(const Signature& signature, Shaders shaders);

} // namespace rootsig
