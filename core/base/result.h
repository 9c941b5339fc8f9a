#pragma once

#include <tl/expected.hpp>

#include <string>

namespace rootsig {

/// A value, or the reason for its absence in words fit for the user.
template <typename Value>
using Result = tl::expected<Value, std::string>;

inline tl::unexpected<std::string> failure(std::string reason) {
    return tl::unexpected<std::string>(std::move(reason));
}

} // namespace rootsig
