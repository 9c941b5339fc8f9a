#pragma once

#include "core/model/register_map.h"

namespace rootsig {

/// One signature of a comparison, with what follows from it worked out once.
struct DiffSide {
    struct Node {
        ElementPath path;
        const Element* element = nullptr;
        std::optional<Binding> binding = {};
        /// Of the parameter that it is or belongs to.
        std::optional<size_t> rootIndex = {};
        /// Where a range starts in its table.
        uint64_t slot = 0;
        /// The node of the other side that this one is, or has become.
        const Node* partner = nullptr;
        /// A range whose registers have the same slots and flags on the other side, however they are divided there.
        bool settled = false;
        /// It has no partner, but unknown registers on either side may hide one.
        bool mayHavePartner = false;
    };

    /// What is known of either signature's shaders holds for both.
    DiffSide(const Signature& of, const Signature& other);
    DiffSide(const DiffSide&) = delete;
    DiffSide& operator=(const DiffSide&) = delete;

    size_t indexOf(const ElementPath& path) const;
    const Node& at(const ElementPath& path) const { return nodes[indexOf(path)]; }

    const Signature& signature;
    /// In text order, without the root flags.
    std::vector<Node> nodes;
    RegisterMap registers;
    ShaderRecord record;
};

/// Sets the partners: by register first, since that is what shaders go by, and then by position.
void pairNodes(DiffSide& before, DiffSide& after);

} // namespace rootsig
