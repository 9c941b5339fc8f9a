#pragma once

#include "core/calls/call_arguments.h"

namespace rootsig::cpp {

/// Gives out the pointers, handles and addresses of a draw's calls, and tells later what each stands for. What it is
/// asked throws RefusedCall if there is no answer.
class DrawObjects {
public:
    using Arguments = const CallArguments&;

    DrawObjects(Evaluator& evaluator, const Draw& draw) : evaluator_(evaluator), draw_(draw) {}

    // Each stores a pointer where the argument with this index points.
    void giveHeap(Arguments arguments, size_t index, size_t heap);
    void giveCommands(Arguments arguments, size_t index, size_t commands);
    void giveMapping(Arguments arguments, size_t index, const std::string& resource);

    size_t heapOf(Arguments arguments, const Operand& operand) const { return objectOf(arguments, operand, true); }
    size_t commandsOf(Arguments arguments, const Operand& operand) const { return objectOf(arguments, operand, false); }
    /// The first of `count` slots, which must all be in the heap.
    HeapSlot slotAt(Arguments arguments, size_t index, AddressSpace space, uint64_t count = 1) const;
    Address addressOf(const std::string& buffer);
    /// Its one byte.
    ResourcePart bufferAt(Arguments arguments, Address address) const;
    /// The byte that a pointer from Map points at, if that is known; nothing for any other pointer.
    std::optional<ResourcePart> mappedAt(Arguments arguments, size_t index) const;

private:
    void give(Arguments arguments, size_t index, const Value& value);
    Value valueOf(Arguments arguments, const Operand& operand) const;
    size_t objectOf(Arguments arguments, const Operand& operand, bool isHeap) const;

    Evaluator& evaluator_;
    const Draw& draw_;
    std::vector<std::string> buffers_;
    /// The resource that each stands for.
    std::map<const Object*, std::string> mappings_;
    /// What was given, by name, since an undeclared name keeps nothing.
    std::map<std::string, Value> named_;
};

} // namespace rootsig::cpp
