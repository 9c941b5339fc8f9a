#include "core/picture/bound_state.h"

#include "core/base/format.h"
#include "core/model/describe.h"
#include "core/picture/subject.h"

#include <cmath>
#include <set>

namespace rootsig::picture {
namespace {

using State = RootArgument::State;

constexpr double gutter = 34;
constexpr double rowHeight = 20;
/// Of a heap's first slots, and of its written ones. Those that a table or a variable leads to are always shown.
constexpr uint64_t mostSlots = 8;

class StatePainter {
public:
    StatePainter(Canvas& canvas, const Signature& signature, const Draw& draw, size_t step)
        : canvas_(canvas), signature_(signature), draw_(draw), index_(step), step_(draw.steps[step]) {}

    void paint() {
        const double top = canvas_.y + gap;
        canvas_.y = std::max(paintArguments(top), paintHeaps(top));
        for (size_t link = 0; link < links_.size(); ++link) {
            const auto& [fromY, slot] = links_[link];
            const double bend = argumentsRight() + 6 + static_cast<double>(link % 5) * 4;
            canvas_.line({argumentsRight(), fromY}, {bend, fromY}, Role::Page);
            canvas_.line({bend, fromY}, {bend, rows_.at(slot)}, Role::Page);
            canvas_.arrow({bend, rows_.at(slot)}, {heapsLeft() - 1, rows_.at(slot)});
        }
    }

private:
    double argumentsRight() const { return canvas_.left() + std::floor((canvas_.width() - gutter) * 0.46); }
    double heapsLeft() const { return argumentsRight() + gutter; }

    double paintArguments(double y) {
        const double width = argumentsRight() - canvas_.left();
        canvas_.text({canvas_.left(), y}, width, "Root arguments", Role::Page, headingFont);
        Flow note(canvas_, {canvas_.left(), y + rowHeight}, width);
        note.words(formatted("{}: {}", step_.bindPoint == BindPoint::Compute ? "compute" : "graphics",
                             step_.signature.empty() ? "no signature" : step_.signature),
                   Role::Muted);
        y = note.bottom() + 2;
        for (size_t element = 0, parameter = 0; element < signature_.elements.size(); ++element)
            if (isParameter(signature_.elements[element].kind))
                y = paintArgument(element, parameter++, y) + gap;
        return y;
    }

    double paintArgument(size_t element, size_t parameter, double y) {
        const RootArgument& argument = step_.arguments[parameter];
        const bool isSet = argument.state == State::Set;
        const double width = argumentsRight() - canvas_.left();
        const size_t box = canvas_.box({canvas_.left(), y, width, 0},
                                       isSet ? roleOf(signature_.elements[element].kind) : Role::Unused, 3, !isSet);
        Flow flow(canvas_, {canvas_.left() + padding, y + 4}, width - 2 * padding);
        flow.chip(indexChip(parameter));
        flow.words(signature_.elements[element].kind == ElementKind::Table ? "table"
                                                                           : describeElement(signature_, {element}));
        flow.newLine();
        if (isSet)
            flow.words(argument.value, Role::Page, argument.step == index_ ? strongFont : bodyFont);
        else if (argument.state == State::Stale)
            flow.words("stale: " + argument.staleBecause, Role::Problem);
        else
            flow.words("not set", Role::Muted);
        const Rect rect = canvas_.setBottom(box, flow.bottom() + 4);
        canvas_.region(
            {rect, ElementPath{element},
             argument.state == State::Stale ? "It was " + argument.value : describeElement(signature_, {element})});
        if (isSet && argument.table)
            links_.emplace_back(rect.middle(), *argument.table);
        return rect.bottom();
    }

    double paintHeaps(double y) {
        const double width = canvas_.right() - heapsLeft();
        canvas_.text({heapsLeft(), y}, width, "Heaps", Role::Page, headingFont);
        y += rowHeight;
        if (draw_.heaps.empty() || draw_.heaps.front().step > index_)
            return canvas_.text({heapsLeft(), y}, width, "none created", Role::Muted).bottom();
        for (size_t heap = 0; heap < draw_.heaps.size() && draw_.heaps[heap].step <= index_; ++heap)
            y = paintHeap(heap, y) + 2 * gap;
        return y - gap;
    }

    std::set<uint64_t> slotsToShow(size_t index) const {
        const DescriptorHeap& heap = draw_.heaps[index];
        std::set<uint64_t> shown;
        for (uint64_t slot = 0; slot < heap.size && heap.size <= mostSlots; ++slot)
            shown.insert(slot);
        size_t written = 0;
        size_t justWritten = 0;
        heap.contents.forEachRun(0, heap.size, [&](uint64_t slot, uint64_t end, const SlotRun& run) {
            for (const Descriptor* held = run.after(index_);
                 held && slot < end && (++written <= mostSlots || (held->step == index_ && ++justWritten <= 2)); ++slot)
                shown.insert(slot);
        });
        for (const RootArgument& argument : step_.arguments)
            if (argument.table && argument.table->heap == index)
                shown.insert(argument.table->index);
        for (const Delivery& delivery : step_.deliveries)
            if (delivery.slot && delivery.slot->heap == index && delivery.slot->index < heap.size)
                shown.insert(delivery.slot->index);
        return shown;
    }

    double paintHeap(size_t index, double y) {
        const DescriptorHeap& heap = draw_.heaps[index];
        Flow title(canvas_, {heapsLeft(), y}, canvas_.right() - heapsLeft());
        title.phrase(heap.name, Role::Page, strongFont);
        title.phrase(heap.isShaderVisible ? "shader-visible" : "CPU only", Role::Muted);
        title.phrase(std::ranges::count(step_.heapsSet, index) != 0 ? "set on the list" : "not set on the list",
                     Role::Muted);
        y = title.bottom() + 2;
        uint64_t next = 0;
        for (const uint64_t slot : slotsToShow(index)) {
            y = paintSlot({index, slot}, paintGap(heap, next, slot, y));
            next = slot + 1;
        }
        return paintGap(heap, next, heap.size, y);
    }

    double paintGap(const DescriptorHeap& heap, uint64_t first, uint64_t end, double y) {
        if (first == end)
            return y;
        uint64_t written = 0;
        heap.contents.forEachRun(first, end, [&](uint64_t from, uint64_t to, const SlotRun& run) {
            written += run.after(index_) ? to - from : 0;
        });
        const double width = canvas_.right() - heapsLeft();
        canvas_.box({heapsLeft(), y, width, rowHeight}, Role::Unused, 0, true);
        canvas_.text({heapsLeft() + padding, y + 2}, width - 2 * padding,
                     formatted("{}{} {}", first, end - first == 1 ? "" : formatted("-{}", end - 1),
                               written == 0             ? "unwritten"
                               : written == end - first ? "written"
                                                        : formatted("({} written)", written)),
                     Role::Muted);
        return y + rowHeight;
    }

    /// The register that a table which is set makes of the slot.
    std::optional<Binding> registerAt(HeapSlot slot) const {
        const std::vector<size_t> indices = parameterIndices(signature_);
        for (size_t element = 0; element < signature_.elements.size(); ++element) {
            const std::vector<Slots> ranges = slotsOf(signature_.elements[element]);
            for (size_t range = 0; range < ranges.size(); ++range) {
                const RootArgument& argument = step_.arguments[indices[element]];
                if (argument.state != State::Set || !argument.table || argument.table->heap != slot.heap ||
                    slot.index < argument.table->index + ranges[range].first ||
                    slot.index >= argument.table->index + ranges[range].end)
                    continue;
                if (const std::optional<Binding> binding = bindingAt(signature_, {element, range}))
                    return singleRegister(*binding,
                                          binding->first + slot.index - argument.table->index - ranges[range].first);
            }
        }
        return std::nullopt;
    }

    double paintSlot(HeapSlot slot, double y) {
        const Descriptor* held = draw_.heaps[slot.heap].contents.at(slot.index, index_);
        const Rect rect{heapsLeft(), y, canvas_.right() - heapsLeft(), rowHeight};
        canvas_.box(rect, held ? Role::Memory : Role::Unused, 0, !held);
        double right = rect.right() - 2;
        if (const std::optional<Binding> seen = registerAt(slot)) {
            const Chip chip{Role::Register, formatted("{}{}", letterOf(seen->registerClass), seen->first)};
            right = canvas_.chip({right - chip.width(), y + 2}, chip.width(), chip).x - 2;
        }
        const std::string content = !held ? "unwritten"
                                    : held->type == RegisterClass::Sampler
                                        ? held->resource.words()
                                        : formatted("{} {}", nameOf(held->type), held->resource.words());
        const double x =
            canvas_.text({rect.x + padding, y + 2}, right - rect.x - padding, std::to_string(slot.index), Role::Muted)
                .right() +
            padding;
        canvas_.text({x, y + 2}, right - x, content, held ? Role::Page : Role::Muted,
                     held && held->step == index_ ? strongFont : bodyFont);
        canvas_.region({rect, {}, formatted("Slot {}: {}", slot.index, content)});
        rows_[slot] = rect.middle();
        return rect.bottom();
    }

    Canvas& canvas_;
    const Signature& signature_;
    const Draw& draw_;
    size_t index_;
    const DrawStep& step_;
    /// The height of each table's card, and where it points.
    std::vector<std::pair<double, HeapSlot>> links_;
    std::map<HeapSlot, double> rows_;
};

} // namespace

void paintBoundState(Canvas& canvas, const Signature& signature, const Draw& draw, size_t step) {
    StatePainter(canvas, signature, draw, step).paint();
}

} // namespace rootsig::picture
