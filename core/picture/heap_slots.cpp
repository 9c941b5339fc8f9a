#include "core/picture/heap_slots.h"

#include "core/base/format.h"
#include "core/model/describe.h"
#include "core/model/route.h"
#include "core/model/unknowns.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace rootsig::picture {
namespace {

/// A longer range shows only its first and last slots, and those where a variable starts.
constexpr uint64_t mostSlotsListed = 4;
constexpr size_t mostSlotsNamed = 64;

class HeapPainter {
public:
    HeapPainter(Canvas& canvas, const Subject& subject, size_t element, Point topLeft)
        : canvas_(canvas), subject_(subject), element_(element), table_(subject.signature.elements[element]),
          slots_(slotsOf(table_)), left_(topLeft.x), y_(topLeft.y) {
        uint64_t highest = 0;
        for (size_t range = 0; range < slots_.size(); ++range)
            if (slots_[range].first < addressLimit)
                highest = std::max({highest, slots_[range].first, isOpen(range) ? 0 : slots_[range].end});
        boxLeft_ = left_ + (slots_.empty() ? 0 : offsetChip(highest).width() + 2);
    }

    double paint() {
        std::vector<size_t> order(slots_.size());
        std::iota(order.begin(), order.end(), size_t{0});
        const auto keyOf = [&](size_t range) {
            return std::tuple(slots_[range].first, slots_[range].end, table_.ranges[range].kind);
        };
        std::ranges::stable_sort(order, {}, keyOf);
        for (auto first = order.begin(); first != order.end();) {
            const auto end = std::find_if(first, order.end(), [&](size_t range) {
                return keyOf(range) != keyOf(*first) || (range != *first && !(isSettled(range) && isSettled(*first)));
            });
            paintRun({first, end});
            first = end;
        }
        if (order.empty())
            noteRow("no ranges", Role::Unused);
        return y_;
    }

private:
    bool isSettled(size_t range) const {
        return slots_[range].first != unknownSlot && !table_.ranges[range].isUnknown(Field::DescriptorCount);
    }

    /// It has no last slot to show.
    bool isOpen(size_t range) const {
        return table_.ranges[range].get(Field::DescriptorCount) == unbounded || slots_[range].end > addressLimit;
    }

    /// One box of the column, as tall as what `fill` sets in it.
    template <typename Fill>
    Rect row(Role role, std::optional<uint64_t> offset, Fill fill) {
        if (offset) {
            Chip tag = *offset < addressLimit ? offsetChip(*offset) : Chip{Role::TableOffset, "+?"};
            tag.leastWidth = boxLeft_ - left_ - 2;
            canvas_.chip({left_, y_ + slotInset}, boxLeft_ - left_, tag);
        }
        const size_t box = canvas_.box({boxLeft_, y_, canvas_.right() - boxLeft_, 0}, role, 0, role == Role::Unused);
        Flow flow(canvas_, {boxLeft_ + gap, y_ + slotInset}, canvas_.right() - boxLeft_ - 2 * gap);
        fill(flow);
        y_ = flow.bottom() + slotInset;
        return canvas_.setBottom(box, y_);
    }

    void noteRow(std::string_view note, Role role, std::optional<uint64_t> offset = {}) {
        row(role, offset, [&](Flow& flow) { flow.words(note, Role::Muted); });
    }

    /// Ranges of one type on exactly the same slots.
    void paintRun(std::span<const size_t> ranges) {
        const ElementPath path{element_, ranges.front()};
        const Slots slots = slots_[ranges.front()];
        const bool placed = slots.first < addressLimit;
        if (placed && slots.first > covered_ && !hasUnknownSlots_)
            noteRow(counted(slots.first - covered_, "unused slot"), Role::Unused, covered_);
        if (placed && slots.first < covered_) {
            Flow flow(canvas_, {boxLeft_, y_ + slotInset}, canvas_.right() - boxLeft_);
            flow.words("Aliasing slots above:", Role::Muted);
            y_ = flow.bottom() + slotInset;
        }
        if (slots.first != unknownSlot)
            covered_ = std::max(covered_, slots.end);

        const double top = y_;
        const bool broken =
            std::ranges::any_of(ranges, [&](size_t range) { return subject_.problemAt({element_, range}); });
        const Role role = broken ? Role::Problem : Role::Memory;
        row(role, slots.first, [&](Flow& flow) {
            if (ranges.size() > 1)
                listAliases(flow, ranges);
            else
                describeRange(flow, path);
        });
        const Element& range = table_.ranges[ranges.front()];
        const uint32_t count = range.get(Field::DescriptorCount);
        if (range.isUnknown(Field::DescriptorCount) && !range.isKindUnknown)
            noteRow("... count unknown", role);
        else if (placed)
            paintLaterSlots(path, role, ranges.size() == 1);
        else if (slots.first == unknownSlot && count > 1)
            noteRow(count == unbounded ? "... to the heap's end" : formatted("... {} more", count - 1), role);
        if (ranges.size() == 1)
            canvas_.region(subject_.regionOf(path, {boxLeft_, top, canvas_.right() - boxLeft_, y_ - top}));
    }

    std::string_view typeOf(const ElementPath& path) const { return specOf(subject_.signature.at(path).kind).keyword; }

    void describeRange(Flow& flow, const ElementPath& path) const {
        if (subject_.signature.at(path).isKindUnknown) {
            flow.words(describeElement(subject_.signature, path), Role::Muted);
            return subject_.addProblem(flow, path);
        }
        flow.phrase(typeOf(path), Role::Muted);
        subject_.addRegister(flow, path);
        const std::string_view remark = subject_.remarkAt(path);
        const std::span<const Variable> variables = subject_.variablesAt(path);
        if (!remark.empty() && (variables.empty() || variables.front().name != remark))
            flow.phrase(remark, variables.empty() ? Role::Page : Role::Muted);
        nameSlot(flow, path, subject_.signature.at(path).get(Field::Register));
        subject_.addProblem(flow, path);
    }

    void nameSlot(Flow& flow, const ElementPath& path, uint64_t number) const {
        for (const auto& [name, binding] : subject_.variablesAt(path)) {
            if (number < binding.first || number >= binding.end)
                continue;
            const bool isArray = binding.end - binding.first > 1;
            flow.phrase(isArray ? formatted("{}[{}]", name, number - binding.first) : name);
        }
    }

    /// How far from the range's start the slots lie that get a row, after the first.
    std::set<uint64_t> laterSlotsListed(const ElementPath& path, bool alone) const {
        const uint64_t count = slots_[*path.range].end - slots_[*path.range].first;
        std::set<uint64_t> distances;
        for (const Variable& variable : subject_.variablesAt(path))
            if (alone && distances.size() < mostSlotsNamed)
                distances.insert(variable.binding.first - subject_.signature.at(path).get(Field::Register));
        if (!isOpen(*path.range) && count > 0)
            for (uint64_t distance = count > mostSlotsListed ? count - 1 : 1; distance < count; ++distance)
                distances.insert(distance);
        distances.erase(0);
        return distances;
    }

    /// Nameless aliases that differ only in their space, as in a bindless table, share one register chip.
    void listAliases(Flow& flow, std::span<const size_t> ranges) {
        flow.words(formatted("{} {} ranges, same slots:", ranges.size(), typeOf({element_, ranges.front()})),
                   Role::Muted);
        std::string sharedRegister;
        for (const size_t range : ranges) {
            const ElementPath path{element_, range};
            const Chip first = subject_.registerChipAt(path);
            const bool plain = subject_.nameAt(path).empty() && !subject_.problemAt(path);
            if (!plain || first.text != sharedRegister) {
                flow.newLine();
                flow.chip(first);
            }
            sharedRegister = plain ? first.text : "";
            Rect area = flow.chip(subject_.spaceChipAt(path));
            if (!subject_.nameAt(path).empty()) {
                const Rect name = flow.phrase(subject_.nameAt(path));
                if (name.y == area.y)
                    area.width = name.right() + 2 - area.x;
                else
                    canvas_.region(subject_.regionOf(path, name));
            }
            canvas_.region(subject_.regionOf(path, area));
            subject_.addProblem(flow, path);
        }
    }

    void paintLaterSlots(const ElementPath& path, Role role, bool alone) {
        const Slots slots = slots_[*path.range];
        const std::optional<Binding> binding = bindingAt(subject_.signature, path);
        const auto slotRow = [&](uint64_t distance) {
            row(role, slots.first + distance, [&](Flow& flow) {
                flow.phrase(typeOf(path), Role::Muted);
                if (!binding || !alone)
                    return;
                flow.chip(
                    {Role::Register, describeRegistersAlone(singleRegister(*binding, binding->first + distance))});
                nameSlot(flow, path, binding->first + distance);
            });
        };
        uint64_t next = 1;
        for (const uint64_t distance : laterSlotsListed(path, alone)) {
            if (distance == next + 1)
                slotRow(next);
            else if (distance > next)
                noteRow(formatted("... {} more", distance - next), role);
            slotRow(distance);
            next = distance + 1;
        }
        if (isOpen(*path.range)) {
            noteRow("... to the heap's end", role);
            paintTornEdge(role);
        }
    }

    void paintTornEdge(Role role) {
        constexpr int teeth = 24;
        constexpr double depth = 4;
        std::vector<Point> points;
        for (int corner = 0; corner <= 2 * teeth; ++corner)
            points.push_back(
                {boxLeft_ + (canvas_.right() - boxLeft_) * corner / (2 * teeth), y_ + depth * (corner % 2)});
        canvas_.polygon(std::move(points), role);
        y_ += depth;
    }

    Canvas& canvas_;
    const Subject& subject_;
    size_t element_;
    const Element& table_;
    std::vector<Slots> slots_;
    /// Then a gap may not be one.
    bool hasUnknownSlots_ = std::ranges::any_of(table_.ranges, [](const Element& range) {
        return range.isUnknown(Field::Offset) || range.isUnknown(Field::DescriptorCount);
    });
    double left_;
    double boxLeft_ = 0;
    double y_;
    /// The end of the slots drawn so far.
    uint64_t covered_ = 0;
};

} // namespace

double drawHeapSlots(Canvas& canvas, const Subject& subject, size_t element, Point topLeft) {
    return HeapPainter(canvas, subject, element, topLeft).paint();
}

} // namespace rootsig::picture
