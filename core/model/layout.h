#pragma once

#include "core/model/signature.h"

/// What follows from a signature: indices, costs, registers and offsets. Sums are 64-bit, so none wraps.
namespace rootsig {

/// One past the last register or table offset.
inline constexpr uint64_t addressLimit = uint64_t{1} << 32;

/// The registers that one element binds.
struct Binding {
    ElementPath path;
    RegisterClass registerClass = RegisterClass::Cbv;
    uint32_t space = 0;
    uint32_t visibility = 0;
    uint64_t first = 0;
    /// One past the last register.
    uint64_t end = 0;
    bool isUnbounded = false;

    bool visibleTo(uint32_t stage) const { return visibility == visibility::all || visibility == stage; }
};

/// One register of a binding.
Binding singleRegister(Binding binding, uint64_t number);

/// Nothing for root flags, tables, and elements whose registers are missing or unknown.
std::optional<Binding> bindingOf(const Element& element, uint32_t stage, const ElementPath& path = {});
std::optional<Binding> bindingAt(const Signature& signature, const ElementPath& path);
std::vector<Binding> bindingsOf(const Signature& signature);

/// The heap slots of a range, counted from the start of its table.
struct Slots {
    /// `addressLimit` or more where the range is appended to one that leaves no room.
    uint64_t first = 0;
    uint64_t end = 0;
};

std::vector<Slots> slotsOf(const Element& table);

/// The heap slots that a table spans; `addressLimit` or more with an unbounded range.
uint64_t slotCountOf(const Element& table);

uint64_t dwordCost(const Element& element);
uint64_t dwordCost(const Signature& signature);

/// For each element, how many root parameters come before it: a parameter's own index.
std::vector<size_t> parameterIndices(const Signature& signature);

bool isLocal(const Signature& signature);

inline constexpr uint64_t shaderIdentifierBytes = 32;
inline constexpr uint64_t maxShaderRecordBytes = 4096;

/// Where a local signature's arguments sit in a shader record.
struct ShaderRecord {
    /// The record of a work graph's node has no identifier.
    uint64_t identifierBytes = shaderIdentifierBytes;
    /// One for each root parameter.
    std::vector<uint64_t> offsets = {};
    uint64_t size = identifierBytes;
    uint64_t stride = identifierBytes;

    uint64_t argumentBytes() const { return size - identifierBytes; }
    /// Only ray tracing sets a limit.
    bool isTooLarge() const { return identifierBytes != 0 && size > maxShaderRecordBytes; }
};

ShaderRecord shaderRecordOf(const Signature& signature);
ShaderRecord shaderRecordOf(const Signature& signature, bool isForNodes);

/// The size of a root parameter's argument in a shader record.
uint64_t recordBytesOf(const Element& parameter);

} // namespace rootsig
