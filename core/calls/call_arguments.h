#pragma once

#include "core/calls/draw.h"
#include "core/evaluator/evaluator.h"

namespace rootsig::cpp {

/// Stops one call, which then does nothing.
struct RefusedCall {
    Rule rule = Rule::RunTimeValue;
    std::string message;
};

/// What a handle or a GPU address points into.
enum class AddressSpace : uint8_t { None, CpuHandle, GpuHandle, Buffer };

/// Handles and addresses are plain numbers, so that any arithmetic works on them.
struct Address {
    AddressSpace space = AddressSpace::None;
    /// Which heap or buffer.
    size_t object = 0;
    int64_t offset = 0;

    static Address of(int64_t number);
    int64_t number() const;
};

/// What GetDescriptorHandleIncrementSize gives here.
inline constexpr int64_t descriptorBytes = 32;

/// Reads the arguments of one of a draw's calls. Each method throws RefusedCall if it cannot.
class CallArguments {
public:
    CallArguments(Evaluator& evaluator, const ExternalCall& call) : evaluator_(evaluator), call_(call) {}

    std::string_view callName() const { return call_.name; }
    const Operand& operator[](size_t index) const;
    /// What a pointer argument points at, or so many items further on.
    Operand pointee(size_t index, uint64_t item = 0) const;
    uint32_t number(size_t index) const { return static_cast<uint32_t>(numberIn((*this)[index], textOf(index))); }
    /// Nothing if it is not known.
    std::optional<uint64_t> knownNumber(const Operand& operand) const;
    /// A member of the record that a pointer argument points at.
    int64_t member(size_t index, std::string_view name) const;
    Address address(size_t index) const { return Address::of(numberIn((*this)[index], textOf(index))); }
    Address handle(size_t index) const;
    /// As it is written, without a leading & or a trailing .Get().
    std::string textOf(size_t index) const;
    /// The undeclared name that a value comes from, or else how it is written.
    std::string nameOf(const Operand& operand) const;

private:
    int64_t numberIn(const Operand& operand, const std::string& what) const;

    Evaluator& evaluator_;
    const ExternalCall& call_;
};

} // namespace rootsig::cpp
