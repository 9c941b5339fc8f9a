#pragma once

#include "core/evaluator/value.h"

/// Arithmetic as C++ does it, on numbers that are known.
namespace rootsig::cpp {

/// Nothing for a literal that is no plain number or character.
std::optional<Operand> numberOf(const PpToken& literal, const Types& types);
/// Nothing if the type cannot hold it and C++ does not say what happens.
std::optional<Value> convertedNumber(const Value& number, const Type& from, const Type& to);
/// What the operands of an arithmetic operator are converted to.
const Type* commonType(const Type* left, const Type* right, const Types& types);
bool isComparison(std::string_view op);
/// On two numbers of that type. Nothing if C++ does not say what happens.
std::optional<Value> calculate(std::string_view op, const Value& left, const Value& right, const Type& type);

} // namespace rootsig::cpp
