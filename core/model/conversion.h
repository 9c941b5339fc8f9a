#pragma once

#include "core/model/signature.h"

namespace rootsig {

/// Something that the target version cannot say.
struct Loss {
    ElementPath element;
    std::string what;
};

struct Conversion {
    Signature signature;
    std::vector<Loss> losses;
};

/// The signature in another dialect, meaning the same but for the listed losses. Elements keep their paths.
Conversion convert(const Signature& signature, Dialect target);

} // namespace rootsig
