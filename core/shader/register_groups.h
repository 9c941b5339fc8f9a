#pragma once

#include "core/shader/consumers.h"

#include <set>

namespace rootsig {

/// Registers that one element of a generated signature must bind, for the variables that share them.
struct RegisterGroup {
    Binding binding;
    std::set<std::string_view> names;
    /// For a constant buffer: the most that any shader declares or reads, if every size is known.
    std::optional<uint64_t> dwords;
    /// It holds no array and is not indexed.
    bool plain = false;

    /// Takes in a group that starts at or after its own first register.
    void absorb(const RegisterGroup& other);
};

/// What the consumers need of a global signature, by class, space and register. Stages share a group only where they
/// name the same variable, or where one of them has no visibility of its own.
std::vector<RegisterGroup> groupRegisters(const std::vector<Consumer>& consumers);

} // namespace rootsig
