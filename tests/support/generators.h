#pragma once

#include "core/analysis/found_signature.h"

#include <functional>
#include <random>

namespace rootsig::test {

/// Seeded, and the same on every platform.
class Dice {
public:
    explicit Dice(uint32_t seed) : engine_(seed) {}

    uint32_t bits() { return static_cast<uint32_t>(engine_()); }
    size_t below(size_t count) { return bits() % count; }
    bool oneIn(size_t count) { return below(count) == 0; }

    template <typename Items>
    const auto& pick(const Items& items) {
        return *(std::begin(items) + static_cast<ptrdiff_t>(below(std::size(items))));
    }

private:
    std::mt19937 engine_;
};

/// Calls the property with seeds 1 to `count`, and stops at the first that fails a check, naming it.
void forSeeds(uint32_t count, const std::function<void(Dice&)>& property);

/// Any value that the field can have in a valid signature. With `exotic`, also those that need raw(...).
uint32_t randomValue(Dice& dice, ElementKind kind, Field field, Compiler compiler, bool exotic = false);

/// Breaks no rule of Direct3D 12.
Signature randomSignature(Dice& dice, bool exotic = false);

ElementPath randomPath(Dice& dice, const Signature& signature);

/// What a user may do in the tree or the form.
Result<Gesture> randomGesture(Dice& dice, const FoundSignature& found);

/// The bytes with a few of them changed, dropped or repeated.
std::string garbled(Dice& dice, std::string bytes);

} // namespace rootsig::test
