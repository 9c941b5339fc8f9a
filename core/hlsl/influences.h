#pragma once

#include "core/base/source_file.h"

#include <cstdint>
#include <optional>

namespace rootsig {

/// Why the outcome of a conditional cannot be known.
struct Doubt {
    Place place;
    std::string reason;
};

/// Records which conditionals decided what, so that a signature can tell which macros shape it, and whether
/// any of them is unknown.
class Influences {
public:
    /// 0 is "nothing".
    using Id = uint32_t;

    struct Node {
        std::vector<std::string_view> testedMacros = {};
        std::vector<Id> causes = {};
        std::shared_ptr<const Doubt> doubt = {};
    };

    Id add(Node node);
    Id both(Id first, Id second);
    const std::shared_ptr<const Doubt>& doubtOf(Id id) const { return nodes_[id].doubt; }
    /// Sorted, over the given nodes and all that caused them.
    std::vector<std::string> testedMacros(std::vector<Id> ids) const;

private:
    std::vector<Node> nodes_{1};
};

} // namespace rootsig
