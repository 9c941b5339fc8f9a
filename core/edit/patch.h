#pragma once

#include "core/analysis/analysis.h"

/// Both keep every other part, and whatever follows the container, byte for byte. A valid digest is renewed; any other
/// is left as it is.
namespace rootsig {

/// In a pack the container must keep its size, since an index that we cannot read may state it. What is left over
/// becomes a PRIV part, which a later patch may use up.
enum class Sizing : bool { Free, Kept };

/// The shader with this signature in place of any that it had. Refuses one that is invalid or does not fit.
Result<std::string> embedSignature(const Blob& blob, const Signature& signature, Sizing sizing = Sizing::Free);

Result<std::string> stripSignature(const Blob& blob, Sizing sizing = Sizing::Free);

} // namespace rootsig
