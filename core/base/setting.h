#pragma once

#include <utility>

namespace rootsig {

/// Gives a variable another value for as long as it lives.
template <typename Held>
class Setting {
public:
    Setting(Held& variable, std::type_identity_t<Held> value)
        : variable_(variable), outer_(std::exchange(variable, std::move(value))) {}
    Setting(const Setting&) = delete;
    Setting& operator=(const Setting&) = delete;
    ~Setting() { variable_ = std::move(outer_); }

private:
    Held& variable_;
    Held outer_;
};

} // namespace rootsig
