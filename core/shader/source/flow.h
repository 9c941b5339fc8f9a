#pragma once

#include "core/base/small_vector.h"
#include "core/preprocessor/pp_lexer.h"

#include <map>

namespace rootsig::hlsl {

/// 0 is "nothing".
using NodeId = uint32_t;

/// One way that the code touches a resource.
struct Access {
    uint32_t resource = 0;
    const PpToken* token = nullptr;
    /// In a constant buffer, one past the last DWORD that is read at a fixed position.
    uint32_t dwordsRead = 0;
    bool dynamicallyIndexed = false;
    bool dimensionsQueried = false;
    bool usesCounter = false;
};

/// What each value depends on. The accesses that no effect of the shader depends on are those that a compiler drops.
class DependencyGraph {
public:
    NodeId both(NodeId first, NodeId second) {
        return first == 0 || first == second ? second : second == 0 ? first : add({first, second});
    }
    /// A dependency that a compiler may be able to remove.
    NodeId weak(NodeId node) { return node == 0 ? 0 : add({node, 0, 0, true}); }
    /// A node that `extend` can add to later.
    NodeId open(NodeId node) { return add({node}); }
    void extend(NodeId opened, NodeId more);
    NodeId access(const Access& access, NodeId dependsOn);

    /// The accesses that the node depends on, in the order they were made, each with whether that is certain.
    std::vector<std::pair<Access, bool>> accessesOf(NodeId root) const;
    size_t size() const { return nodes_.size(); }

private:
    struct Node {
        NodeId first = 0;
        NodeId second = 0;
        /// Counted from 1.
        uint32_t access = 0;
        bool weak = false;
    };

    enum class Reach : uint8_t { None, Possible, Certain };

    NodeId add(Node node) {
        nodes_.push_back(node);
        return static_cast<NodeId>(nodes_.size() - 1);
    }
    std::vector<Reach> reachFrom(NodeId root) const;

    std::vector<Node> nodes_{1};
    std::vector<Access> accesses_;
};

enum class Knowledge : uint8_t {
    Undefined,
    Constant,
    /// A compiler may know its value, though we do not.
    Unsure,
    Varying,
};

/// One number or resource of a value.
struct Cell {
    Knowledge knowledge = Knowledge::Undefined;
    NodeId node = 0;
    /// For a constant. A resource has its index here, counted from 1.
    double value = 0;

    static Cell constant(double value) { return {Knowledge::Constant, 0, value}; }
    bool isConstant() const { return knowledge == Knowledge::Constant; }
    bool is(double wanted) const { return isConstant() && value == wanted; }
    bool operator==(const Cell&) const = default;
};

/// Nearly all values are scalars or vectors.
using Cells = SmallVector<Cell, 4>;
/// Those of static variables are negative.
using Address = ptrdiff_t;

/// The variables' cells and the effects so far, along all paths through the code at once.
class Flow {
    struct Change {
        Address address = 0;
        Cell cell;
    };
    using Changes = SmallVector<Change, 4>;

public:
    /// A place where paths meet: the end of an `if`, a loop or a function.
    class Join {
        friend Flow;

        struct Path {
            /// By address.
            Changes changes;
            NodeId control = 0;
            bool unsure = false;
            /// How many of its changes have been merged.
            size_t merged = 0;
        };

        size_t journalSize_ = 0;
        Address top_ = 0;
        Address outerTop_ = 0;
        size_t depth_ = 0;
        size_t outerEscape_ = 0;
        NodeId control_ = 0;
        bool unsure_ = false;
        /// The current path has come to it, and no other will.
        bool isFinished_ = false;
        std::vector<Path> paths_;
    };

    /// What a loop's passes so far have found to change.
    struct Loop {
        std::map<Address, NodeId> changing;
        NodeId control = 0;
        size_t journalSize = 0;
    };

    Address top() const { return static_cast<Address>(stack_.size()); }
    Address push(std::span<const Cell> cells);
    void popTo(Address top) { stack_.resize(static_cast<size_t>(top)); }
    Address addStatic(const Cells& cells);
    const Cell& read(Address address) { return cellAt(address); }
    void read(Address start, size_t count, Cells& cells) {
        if (start >= 0)
            return cells.append(std::span(stack_).subspan(static_cast<size_t>(start), count));
        for (Address address = start; address < start + static_cast<Address>(count); ++address)
            cells.push_back(cellAt(address));
    }
    void write(Address address, const Cell& cell) {
        Cell& held = cellAt(address);
        if (address < journalTop_ && held != cell)
            journal_.push_back({address, held});
        held = cell;
    }

    /// A value that is computed from both.
    Cell mix(const Cell& first, const Cell& second) {
        return {std::max({first.knowledge, second.knowledge, Knowledge::Unsure}), graph.both(first.node, second.node)};
    }
    /// A value that is one or the other.
    Cell either(const Cell& first, const Cell& second) { return first == second ? first : mix(first, second); }
    /// A value that an index chose. A resource stays the same one.
    Cell indexed(const Cell& value, const Cell& index) {
        const Cell mixed = mix(value, index);
        return {mixed.knowledge, mixed.node, value.value};
    }
    /// Something that the world outside the shader can see depends on the node.
    void keep(NodeId node);
    NodeId kept() const { return kept_; }
    /// Why the current code runs.
    NodeId control() const { return control_; }

    bool isReachable() const { return reachable_; }
    /// Joins nest, and each must be closed by `arrive`.
    Join open();
    /// From here on the path is taken only if the condition says so.
    void dependOn(const Cell& condition);
    /// Sends a copy of the current path to the join.
    void fork(Join& join);
    void leave(Join& join);
    /// `leave`, for a join that is never restarted.
    void finish(Join& join);
    /// Starts another path from where the join was opened.
    void restart(const Join& join);
    void arrive(Join& join);

    void startPass(Loop& loop);
    /// Returns whether the pass changed something new, so that another is needed.
    bool endPass(Loop& loop, const Join& exit);

    DependencyGraph graph;

private:
    Cell& cellAt(Address address) {
        return address < 0 ? statics_[static_cast<size_t>(-1 - address)] : stack_[static_cast<size_t>(address)];
    }
    /// Each address below `top` that was written since then, with what it held before.
    Changes writtenSince(size_t journalSize, Address top);
    /// Closes a join that only the current path has come to.
    void arriveAlone(const Join& join);
    /// Closes any other.
    void arriveTogether(Join& join);
    /// Takes the addresses in ascending order.
    Cell merge(Join& join, Address address, NodeId control);

    std::vector<Cell> stack_;
    std::vector<Cell> statics_;
    /// The old content of each cell that was written, for going back.
    std::vector<Change> journal_;
    /// For `writtenSince`, which leaves them all clear: the statics, and then the stack.
    std::vector<uint8_t> marks_;
    /// Cells from here on are younger than any open join.
    Address journalTop_ = 0;
    size_t depth_ = 0;
    /// The outermost join that a path has left for, since the innermost one was opened.
    size_t escape_ = SIZE_MAX;
    NodeId control_ = 0;
    NodeId kept_ = 0;
    bool unsure_ = false;
    bool reachable_ = true;
};

} // namespace rootsig::hlsl
