#pragma once

#include <optional>
#include <string_view>

namespace rootsig {

/// Where a bare RTS0 part starts, with or without the header that it has inside a container. It has no magic, so
/// the bytes must bear it out: a sound part that fills them, or a damaged one under a header as compilers write it.
/// If the file `isNamedSo`, bytes may follow the part, and anything that starts with a small number is a damaged one.
std::optional<size_t> barePartStart(std::string_view bytes, bool isNamedSo = false);

} // namespace rootsig
