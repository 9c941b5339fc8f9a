#pragma once

#include "core/rules/finding.h"

namespace rootsig {

/// Every rule of Direct3D 12 itself that the signature breaks.
Findings validate(const Signature& signature);

// The parts of `validate`.
void checkValues(const Element& element, const ElementPath& path, Version version, Findings& findings);
void checkStaticSamplers(const Signature& signature, Findings& findings);
void checkTable(const Signature& signature, size_t index, Findings& findings);
void checkRegisters(const Signature& signature, Findings& findings);

/// Why the compiler rejects a value that Direct3D 12 accepts, however it is spelt.
std::optional<std::string_view> compilerObjection(Field field, uint32_t value, Compiler compiler);

} // namespace rootsig
