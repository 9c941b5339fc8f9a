#pragma once

#include "core/model/signature.h"

namespace rootsig {

/// False where the text must fall back on `raw(...)`.
bool isSpellable(Field field, uint32_t value, Compiler compiler);

/// The text that the compiler, or failing that `raw`, reads as the value: "b3", "unbounded", "raw(0x54)".
std::string spellValue(ElementKind kind, Field field, uint32_t value, Compiler compiler);

/// The value with its keyword, if the field has one: "space = 1".
std::string spellArgument(ElementKind kind, Field field, uint32_t value, Compiler compiler,
                          std::string_view equals = " = ");

} // namespace rootsig
