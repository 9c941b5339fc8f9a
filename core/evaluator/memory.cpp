#include "core/evaluator/memory.h"

#include <set>

namespace rootsig::cpp {
namespace {

using enum Value::Kind;

constexpr Cause partOfAValue{Cause::Kind::Unsupported};

/// What some of a cell's bytes hold.
Value pieceOf(const Value& whole) {
    if (whole.isZero() || whole.is(Unset))
        return whole;
    return Value::unknown(whole.cause ? whole.cause : &partOfAValue);
}

Cells::const_iterator firstOverlap(const Cells& cells, uint64_t begin) {
    const auto after = cells.upper_bound(begin);
    if (after == cells.begin())
        return after;
    const auto before = std::prev(after);
    return before->first + before->second.size > begin ? before : after;
}

Value readFrom(const Cells& cells, uint64_t begin, uint64_t size) {
    const uint64_t end = begin + size;
    auto cell = firstOverlap(cells, begin);
    if (cell == cells.end() || cell->first >= end)
        return {};
    if (cell->first == begin && cell->second.size == size)
        return cell->second.value;
    const Value first = pieceOf(cell->second.value);
    for (uint64_t at = begin; at < end; at = cell->first + cell->second.size, ++cell)
        if (cell == cells.end() || cell->first > at || !pieceOf(cell->second.value).isSameAs(first))
            return Value::unknown(first.cause ? first.cause : &partOfAValue);
    return first;
}

/// Makes a cell start at `at`, if one spans it.
void split(Cells& cells, uint64_t at) {
    const auto found = firstOverlap(cells, at);
    if (found == cells.end() || found->first >= at)
        return;
    Cell& cell = cells[found->first];
    cell.value = pieceOf(cell.value);
    cells[at] = {found->first + cell.size - at, cell.value};
    cell.size = at - found->first;
}

/// Puts the cells in the place of those between the offsets, and returns these.
Cells exchange(Cells& cells, uint64_t begin, uint64_t end, Cells inserted) {
    split(cells, begin);
    split(cells, end);
    Cells removed;
    for (auto cell = cells.lower_bound(begin); cell != cells.end() && cell->first < end;)
        removed.insert(removed.end(), cells.extract(cell++));
    cells.merge(inserted);
    return removed;
}

bool isInside(const Value& address) {
    return address.object && address.offset() <= largestObject;
}

} // namespace

Object& Memory::create(Object object) {
    object.serial = objects_.size();
    return objects_.emplace_back(std::move(object));
}

Value Memory::read(const Value& address, uint64_t size) const {
    if (!address.is(Pointer) || !isInside(address))
        return Value::unknown(address.cause ? address.cause : &partOfAValue);
    return readFrom(address.object->cells, address.offset(), size);
}

void Memory::replace(Object& object, uint64_t begin, uint64_t end, Cells cells) {
    charge_(cells.size());
    journal_.push_back({&object, begin, end, exchange(object.cells, begin, end, std::move(cells))});
}

void Memory::write(const Value& address, uint64_t size, const Value& value) {
    if (!isInside(address) || size == 0)
        return;
    const bool isVague = address.is(VaguePointer);
    const Cell cell = isVague ? Cell{largestObject, Value::unknown(address.cause)} : Cell{size, value};
    const uint64_t begin = address.offset();
    replace(*address.object, begin, begin + cell.size, cell.value.is(Unset) ? Cells() : Cells{{begin, cell}});
}

void Memory::copy(const Value& to, const Value& from, uint64_t size, bool relocates) {
    if (!to.is(Pointer) || !from.is(Pointer) || !isInside(to) || !isInside(from))
        return write(to, size, Value::unknown(from.cause ? from.cause : &partOfAValue));
    const uint64_t begin = from.offset();
    const uint64_t end = begin + size;
    const Cells& source = from.object->cells;
    Cells copies;
    for (auto cell = firstOverlap(source, begin); cell != source.end() && cell->first < end; ++cell) {
        const uint64_t first = std::max(cell->first, begin);
        const uint64_t length = std::min(cell->first + cell->second.size, end) - first;
        Value value = length == cell->second.size ? cell->second.value : pieceOf(cell->second.value);
        if (relocates && value.object == from.object && value.offset() >= begin && value.offset() < end) {
            value = value + (to.offset() - begin);
            value.object = to.object;
        }
        copies.emplace_hint(copies.end(), first - begin + to.offset(), Cell{length, value});
    }
    replace(*to.object, to.offset(), to.offset() + size, std::move(copies));
}

std::vector<Value> Memory::pointersIn(const Value& address, uint64_t size) const {
    std::vector<Value> pointers;
    const Cells& cells = address.object->cells;
    for (auto cell = firstOverlap(cells, address.offset());
         cell != cells.end() && cell->first < address.offset() + size; ++cell)
        if (cell->second.value.object)
            pointers.push_back(cell->second.value);
    return pointers;
}

Memory::Changes Memory::changesSince(const Mark& mark) const {
    Changes changes;
    charge_((journal_.size() - mark.journal) / 8);
    for (size_t index = mark.journal; index < journal_.size(); ++index) {
        const Object& object = *journal_[index].object;
        if (changes.try_emplace(object.serial, object.cells).second)
            charge_(object.cells.size());
    }
    return changes;
}

void Memory::undo(const Mark& mark) {
    for (; journal_.size() > mark.journal; journal_.pop_back()) {
        Entry& entry = journal_.back();
        exchange(entry.object->cells, entry.begin, entry.end, std::move(entry.cells));
    }
}

Value Memory::either(const Value& first, const Value& second, const Cause* cause) {
    if (first.isSameAs(second))
        return first;
    const Value& lower = first.number <= second.number ? first : second;
    if (first.object && first.object == second.object)
        return {.kind = VaguePointer, .number = lower.number, .object = first.object, .cause = cause};
    for (Object* object : {first.object, second.object})
        if (object && object->storage != Storage::Assumed && std::ranges::count(lost_, object) == 0)
            lost_.push_back(object);
    const auto isCounted = [](const Value& value) { return value.is(Integer) || value.is(Unknown); };
    Value merged = Value::unknown(first.is(Unknown)    ? first.cause
                                  : second.is(Unknown) ? second.cause
                                                       : cause,
                                  isCounted(first) && isCounted(second) ? std::max<int64_t>(lower.number, 0) : 0);
    merged.origin = second.origin ? second.origin : first.origin;
    return merged;
}

Cells Memory::either(const Cells& first, const Cells& second, const Cause* cause) {
    std::set<uint64_t> edges;
    for (const Cells* cells : {&first, &second})
        for (const auto& [offset, cell] : *cells)
            edges.insert({offset, offset + cell.size});
    Cells merged;
    for (auto edge = edges.begin(); edge != edges.end() && std::next(edge) != edges.end(); ++edge) {
        const uint64_t size = *std::next(edge) - *edge;
        const Value value = either(readFrom(first, *edge, size), readFrom(second, *edge, size), cause);
        if (!value.is(Unset))
            merged.emplace_hint(merged.end(), *edge, Cell{size, value});
    }
    return merged;
}

bool Memory::join(const Mark& mark, const std::vector<Changes>& paths, const Cause* cause) {
    std::set<size_t> serials;
    for (const Changes& path : paths)
        for (const auto& [serial, cells] : path)
            serials.insert(serial);
    bool hasChanged = false;
    for (const size_t serial : serials) {
        Object& object = objects_[serial];
        const bool isOld = serial < mark.objects;
        std::optional<Cells> merged;
        // An object that was made on one path has no say on the others.
        for (const Changes& path : paths)
            if (const auto own = path.find(serial); own != path.end() || isOld) {
                const Cells& cells = own != path.end() ? own->second : object.cells;
                merged = merged ? either(*merged, cells, cause) : cells;
            }
        hasChanged |= isOld && std::ranges::any_of(*merged, [&](const auto& cell) {
                          return !cell.second.value.isSameAs(readFrom(object.cells, cell.first, cell.second.size));
                      });
        replace(object, 0, 2 * largestObject, std::move(*merged));
    }
    return hasChanged;
}

} // namespace rootsig::cpp
