#pragma once

#include "core/rules/finding.h"

namespace rootsig {

enum class Vendor : uint8_t { Amd, Nvidia, Microsoft };

std::optional<Vendor> vendorNamed(std::string_view name);

/// Notes on a valid signature. Where vendors disagree, there are none unless one is chosen.
Findings adviceFor(const Signature& signature, std::optional<Vendor> vendor);

} // namespace rootsig
