#pragma once

#include "core/base/interval_map.h"
#include "core/model/layout.h"

namespace rootsig {

/// Answers which binding holds a register for a stage.
class RegisterMap {
public:
    RegisterMap() = default;
    explicit RegisterMap(const std::vector<Binding>& bindings);

    /// With `space`, as if it were in that one.
    void add(const Binding& binding, std::optional<uint32_t> space = {});
    /// A binding that shares a register and a stage with this one.
    const Binding* findClash(const Binding& binding) const;
    /// A binding that holds one of these registers and is visible to the stage. Compute shaders are `all`.
    const Binding* findFor(uint32_t stage, const Binding& wanted) const;
    /// The first register from the binding's own at which it would clash with nothing.
    std::optional<uint32_t> firstFit(Binding binding) const;

private:
    using Lane = std::tuple<RegisterClass, uint32_t, uint32_t>;

    const Binding* findAmong(const Binding& wanted, uint32_t firstVisibility, uint32_t lastVisibility) const;

    std::map<Lane, IntervalMap<Binding>> lanes_;
};

/// For each binding, one before it that shares a register and a stage with it, if there is any.
std::vector<std::optional<Binding>> findClashes(const std::vector<Binding>& bindings);
/// "root SRV t2 overlaps SRV range t0-t3".
std::string describeClash(const Signature& signature, const Binding& later, const Binding& earlier);

} // namespace rootsig
