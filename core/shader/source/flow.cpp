#include "core/shader/source/flow.h"

#include <utility>

namespace rootsig::hlsl {

void DependencyGraph::extend(NodeId opened, NodeId more) {
    const NodeId all = both(nodes_[opened].second, more);
    nodes_[opened].second = all;
}

NodeId DependencyGraph::access(const Access& access, NodeId dependsOn) {
    accesses_.push_back(access);
    return add({dependsOn, 0, static_cast<uint32_t>(accesses_.size())});
}

std::vector<DependencyGraph::Reach> DependencyGraph::reachFrom(NodeId root) const {
    std::vector<Reach> reached(nodes_.size());
    reached[0] = Reach::Certain;
    std::vector<NodeId> waiting{root};
    std::vector<NodeId> weakOnes;
    for (const Reach reach : {Reach::Certain, Reach::Possible}) {
        while (!waiting.empty()) {
            NodeId id = waiting.back();
            for (waiting.pop_back(); reached[id] == Reach::None; id = nodes_[id].first) {
                if (nodes_[id].weak && reach == Reach::Certain) {
                    weakOnes.push_back(id);
                    break;
                }
                reached[id] = reach;
                if (reached[nodes_[id].second] == Reach::None)
                    waiting.push_back(nodes_[id].second);
            }
        }
        waiting.swap(weakOnes);
    }
    return reached;
}

std::vector<std::pair<Access, bool>> DependencyGraph::accessesOf(NodeId root) const {
    const std::vector<Reach> reached = reachFrom(root);
    std::vector<std::pair<Access, bool>> found;
    for (size_t id = 0; id < reached.size(); ++id)
        if (nodes_[id].access != 0 && reached[id] != Reach::None)
            found.emplace_back(accesses_[nodes_[id].access - 1], reached[id] == Reach::Certain);
    return found;
}

Address Flow::push(std::span<const Cell> cells) {
    const Address first = top();
    stack_.insert(stack_.end(), cells.begin(), cells.end());
    return first;
}

Address Flow::addStatic(const Cells& cells) {
    statics_.insert(statics_.end(), std::reverse_iterator(cells.end()), std::reverse_iterator(cells.begin()));
    return -static_cast<Address>(statics_.size());
}

void Flow::keep(NodeId node) {
    if (!reachable_)
        return;
    node = graph.both(node, control_);
    kept_ = graph.both(kept_, unsure_ ? graph.weak(node) : node);
}

Flow::Join Flow::open() {
    Join join;
    join.journalSize_ = journal_.size();
    join.top_ = top();
    join.outerTop_ = std::exchange(journalTop_, top());
    join.depth_ = ++depth_;
    join.outerEscape_ = std::exchange(escape_, SIZE_MAX);
    join.control_ = control_;
    join.unsure_ = unsure_;
    return join;
}

void Flow::dependOn(const Cell& condition) {
    const bool isUnsure = condition.knowledge != Knowledge::Varying;
    control_ = graph.both(control_, isUnsure ? graph.weak(condition.node) : condition.node);
    unsure_ |= isUnsure;
}

Flow::Changes Flow::writtenSince(size_t journalSize, Address top) {
    marks_.resize(std::max(marks_.size(), statics_.size() + static_cast<size_t>(top)));
    const auto marks = marks_.begin() + std::ssize(statics_);
    Changes written;
    for (const Change& change : std::span(journal_).subspan(journalSize))
        if (change.address < top && std::exchange(marks[change.address], 1) == 0)
            written.push_back(change);
    for (const Change& change : written)
        marks[change.address] = 0;
    if (!std::ranges::is_sorted(written, {}, &Change::address))
        std::ranges::sort(written, {}, &Change::address);
    return written;
}

void Flow::fork(Join& join) {
    if (!reachable_)
        return;
    Changes changes = writtenSince(join.journalSize_, join.top_);
    for (auto& [address, cell] : changes)
        cell = cellAt(address);
    join.paths_.reserve(2);
    join.paths_.push_back({std::move(changes), control_, unsure_});
    escape_ = std::min(escape_, join.depth_);
}

void Flow::finish(Join& join) {
    if (!reachable_ || depth_ != join.depth_ || !join.paths_.empty())
        return leave(join);
    join.isFinished_ = true;
    reachable_ = false;
}

void Flow::leave(Join& join) {
    fork(join);
    reachable_ = false;
}

void Flow::restart(const Join& join) {
    for (; journal_.size() > join.journalSize_; journal_.pop_back())
        if (journal_.back().address < join.top_)
            cellAt(journal_.back().address) = journal_.back().cell;
    control_ = join.control_;
    unsure_ = join.unsure_;
    reachable_ = true;
}

Cell Flow::merge(Join& join, Address address, NodeId control) {
    Cell merged;
    bool differs = false;
    bool unsure = false;
    NodeId all = 0;
    for (Join::Path& path : join.paths_) {
        const bool changes = path.merged < path.changes.size() && path.changes[path.merged].address == address;
        const Cell& cell = changes ? path.changes[path.merged++].cell : cellAt(address);
        // A compiler takes an undefined value to be whatever suits it.
        if (cell.knowledge == Knowledge::Undefined)
            continue;
        differs |= merged.knowledge != Knowledge::Undefined
                       ? cell != merged
                       : !cell.isConstant() && join.paths_.size() > 1 && cell != cellAt(address);
        const bool isUnsure = path.unsure && !join.unsure_;
        unsure |= isUnsure;
        all = graph.both(all, isUnsure ? graph.weak(cell.node) : cell.node);
        merged = cell;
    }
    return differs ? Cell{unsure ? Knowledge::Unsure : Knowledge::Varying, graph.both(all, control), merged.value}
                   : merged;
}

void Flow::arriveAlone(const Join& join) {
    const auto isYounger = [&](const Change& change) { return change.address >= join.outerTop_; };
    journal_.erase(
        std::remove_if(journal_.begin() + static_cast<ptrdiff_t>(join.journalSize_), journal_.end(), isYounger),
        journal_.end());
    journalTop_ = join.outerTop_;
    reachable_ = true;
    if (escape_ >= join.depth_) {
        control_ = join.control_;
        unsure_ = join.unsure_;
    }
}

void Flow::arriveTogether(Join& join) {
    leave(join);
    restart(join);
    journalTop_ = join.outerTop_;
    NodeId control = 0;
    SmallVector<Address, 32> changed;
    for (const Join::Path& path : join.paths_) {
        control = graph.both(control, path.control);
        for (const Change& change : path.changes)
            changed.push_back(change.address);
    }
    if (!std::ranges::is_sorted(changed))
        std::ranges::sort(changed);
    for (const Address address : std::span(changed.begin(), std::unique(changed.begin(), changed.end())))
        write(address, merge(join, address, control));
    reachable_ = !join.paths_.empty();
    // What follows runs only if no path went past it.
    if (escape_ < join.depth_) {
        control_ = control;
        unsure_ = std::ranges::all_of(join.paths_, &Join::Path::unsure);
    }
}

void Flow::arrive(Join& join) {
    if (join.paths_.empty() && (reachable_ || join.isFinished_))
        arriveAlone(join);
    else
        arriveTogether(join);
    --depth_;
    escape_ = std::min(escape_, join.outerEscape_);
}

void Flow::startPass(Loop& loop) {
    loop.journalSize = journal_.size();
    // The first pass is the first iteration alone. Each later one stands for all that follow.
    if (loop.control != 0)
        control_ = graph.both(control_, loop.control);
}

bool Flow::endPass(Loop& loop, const Join& exit) {
    bool isNew = loop.control == 0;
    if (isNew)
        loop.control = graph.open(0);
    graph.extend(loop.control, control_);
    for (const auto& [address, before] : writtenSince(loop.journalSize, exit.top_)) {
        const Cell now = cellAt(address);
        if (now == before)
            continue;
        NodeId& node = loop.changing[address];
        isNew |= node == 0;
        if (node == 0)
            node = graph.open(loop.control);
        graph.extend(node, now.node);
        write(address, {Knowledge::Varying, node, now.value});
    }
    reachable_ = isNew;
    return isNew;
}

} // namespace rootsig::hlsl
