#include "core/model/free_registers.h"

namespace rootsig {

FreeRegisters::FreeRegisters(const Signature& signature, const std::optional<ElementPath>& ignored) {
    for (const Binding& binding : bindingsOf(signature))
        if (binding.path != ignored)
            taken_.add(binding);
}

void FreeRegisters::place(Element& element, uint32_t stage) {
    if (!isRange(element.kind))
        stage = element.get(Field::Visibility);
    for (Element& range : element.ranges)
        place(range, stage);
    std::optional<Binding> binding = bindingOf(element, stage);
    if (!binding)
        return;
    std::optional<uint32_t> free =
        taken_.findClash(*binding) ? taken_.firstFit(*binding) : element.get(Field::Register);
    while (!free && binding->end <= addressLimit && binding->first < lastRegister &&
           binding->space + 1 < firstReservedSpace) {
        element.set(Field::Space, ++binding->space);
        free = taken_.firstFit(*binding);
    }
    if (free)
        element.set(Field::Register, free);
    taken_.add(bindingOf(element, stage).value_or(*binding));
}

} // namespace rootsig
