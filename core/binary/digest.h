#pragma once

#include <string>
#include <string_view>

namespace rootsig {

/// The 16 bytes that sign a container, over everything after its digest field: MD5 with its own last block.
std::string containerDigest(std::string_view signedBytes);

} // namespace rootsig
