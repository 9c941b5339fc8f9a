#include "core/picture/root_strip.h"

#include "core/base/format.h"
#include "core/model/unknowns.h"
#include "core/text/source_map.h"

#include <cmath>
#include <limits>

namespace rootsig::picture {
namespace {

constexpr uint64_t dwordBytes = 4;
constexpr double stripRowHeight = 24;
constexpr double freeRowHeight = 7;
constexpr double stripRowGap = 3;

/// DWORDs that hold one thing.
struct Segment {
    uint64_t first = 0;
    uint64_t end = 0;
    Role role = Role::Unused;
    std::string text = {};
    std::optional<ElementPath> element = {};
};

struct Strip {
    std::vector<Segment> segments = {};
    /// A multiple of every row length, where passing it is a problem.
    uint64_t limit = std::numeric_limits<uint64_t>::max();
    /// What the numbers beside the rows count: 1 for DWORDs, 4 for bytes.
    uint64_t scale = 1;

    uint64_t end() const { return segments.empty() ? 0 : segments.back().end; }
    void extendTo(uint64_t newEnd, Role role, std::string_view text, std::optional<ElementPath> element = {}) {
        if (newEnd > end())
            segments.push_back({end(), newEnd, role, std::string(text), element});
    }
};

Strip rootArguments(const Subject& subject) {
    Strip strip;
    for (size_t index = 0; index < subject.signature.elements.size(); ++index) {
        const Element& element = subject.signature.elements[index];
        // Where the later ones lie is unknown too.
        if (!isCostKnown(element))
            break;
        strip.extendTo(strip.end() + dwordCost(element), roleOf(element.kind), subject.nameAt({index}),
                       ElementPath{index});
    }
    strip.extendTo(maxRootDwords, Role::Unused, isCostKnown(subject.signature) ? "free" : "unknown");
    if (subject.breaks(Rule::RootSize))
        strip.limit = maxRootDwords;
    return strip;
}

Strip recordArguments(const Subject& subject, const ShaderRecord& record) {
    Strip strip{.scale = dwordBytes};
    if (subject.breaks(Rule::LocalSize))
        strip.limit = maxShaderRecordBytes / dwordBytes;
    strip.extendTo(record.identifierBytes / dwordBytes, Role::Memory, "shader identifier");
    for (size_t index = 0; index < subject.signature.elements.size(); ++index) {
        const Element& element = subject.signature.elements[index];
        if (!isParameter(element.kind))
            continue;
        if (!isCostKnown(element)) {
            strip.extendTo(strip.end() + record.identifierBytes / dwordBytes, Role::Unused, "unknown");
            return strip;
        }
        const uint64_t offset = record.offsets[subject.indexOf({index})];
        strip.extendTo(offset / dwordBytes, Role::Unused, "pad");
        strip.extendTo((offset + recordBytesOf(element)) / dwordBytes, roleOf(element.kind), subject.nameAt({index}),
                       ElementPath{index});
    }
    strip.extendTo(record.stride / dwordBytes, Role::Unused, "pad");
    return strip;
}

class StripPainter {
public:
    StripPainter(Canvas& canvas, const Subject& subject, const Strip& strip)
        : canvas_(canvas), subject_(subject), strip_(strip), perRow_(canvas.width() >= 900 ? 32 : 16),
          gutter_(textWidth(std::to_string(strip.end() * strip.scale)) + gap),
          cell_((canvas.width() - gutter_) / static_cast<double>(perRow_)) {}

    void paint() {
        for (const Segment& segment : strip_.segments)
            for (uint64_t at = segment.first; at < segment.end;)
                at = paintPiece(segment, at);
        canvas_.y += height_ + stripRowGap;
    }

private:
    double xOf(uint64_t column) const {
        return std::round(canvas_.left() + gutter_ + cell_ * static_cast<double>(column));
    }

    void startRow(uint64_t at, bool free) {
        if (at != 0)
            canvas_.y += height_ + stripRowGap;
        if (at == strip_.limit) {
            const std::string limit =
                formatted("! past the limit of {}", counted(at * strip_.scale, strip_.scale == 1 ? "DWORD" : "byte"));
            const Rect label =
                canvas_.text({xOf(0), canvas_.y}, canvas_.right() - xOf(0), limit, Role::Problem, strongFont);
            canvas_.line({label.right() + gap, label.middle()}, {canvas_.right(), label.middle()}, Role::Problem, true);
            canvas_.y += chipHeight + stripRowGap;
        }
        height_ = free ? freeRowHeight : stripRowHeight;
        const std::string number = std::to_string(at * strip_.scale);
        if (!free)
            canvas_.text({xOf(0) - gap - textWidth(number), textTop()}, gutter_, number, Role::Muted);
    }

    double textTop() const { return canvas_.y + (stripRowHeight - chipHeight) / 2; }

    /// Paints the part of the segment in one row, and returns where the next part starts.
    uint64_t paintPiece(const Segment& segment, uint64_t at) {
        const uint64_t column = at % perRow_;
        if (column == 0)
            startRow(at, segment.role == Role::Unused && strip_.scale == 1 && at != 0);
        const uint64_t cells = std::min(segment.end - at, perRow_ - column);
        const Rect rect{xOf(column), canvas_.y, xOf(column + cells) - xOf(column), height_};
        const Role role = at >= strip_.limit ? Role::Problem : segment.role;
        canvas_.box(rect, role, 0, segment.role == Role::Unused && strip_.scale != 1);
        for (uint64_t tick = column + 1; tick < column + cells; ++tick)
            canvas_.line({xOf(tick), rect.bottom() - (height_ == stripRowHeight ? 3 : height_)},
                         {xOf(tick), rect.bottom()}, role);

        // Many full rows of one parameter are drawn as one.
        const uint64_t stop = at < strip_.limit ? std::min(segment.end, strip_.limit) : segment.end;
        const uint64_t fullRows = column == 0 && segment.element ? (stop - at) / perRow_ : 0;
        const bool folded = fullRows > maxRootDwords / perRow_;
        const uint64_t end = at + (folded ? fullRows * perRow_ : cells);
        if (height_ == stripRowHeight)
            label(segment, rect, folded ? formatted("{} rows like this", fullRows) : segment.text);
        if (segment.element)
            makeDraggable(segment, rect, at, end);
        return end;
    }

    void label(const Segment& segment, const Rect& rect, std::string_view text) {
        double x = rect.x + 2;
        if (segment.element) {
            const Chip index = indexChip(subject_.indexOf(*segment.element));
            if (index.width() + 3 <= rect.width)
                x = canvas_.chip({x, textTop()}, rect.width, index).right() + 4;
            else
                x = canvas_
                        .text({rect.x + (rect.width - textWidth(index.text)) / 2, textTop()}, rect.width, index.text,
                              Role::Page, strongFont)
                        .right() +
                    gap;
        } else if (textWidth(text) + 2 * gap <= rect.width) {
            x = rect.x + gap;
        }
        // A few letters and an ellipsis would say nothing.
        const double room = rect.right() - 1 - x;
        if (room >= std::min(textWidth(text), 60.0))
            canvas_.text({x, textTop()}, room, text, segment.element ? Role::Page : Role::Muted);
    }

    void makeDraggable(const Segment& segment, const Rect& rect, uint64_t first, uint64_t end) {
        Region region = subject_.regionOf(*segment.element, rect);
        region.draggable = true;
        canvas_.region(std::move(region));
        if (first == segment.first)
            canvas_.drop({*segment.element, {rect.x - 1, rect.y, 2, rect.height}});
        if (end == segment.end)
            canvas_.drop({{segment.element->element + 1}, {rect.right() - 1, rect.y, 2, rect.height}});
    }

    Canvas& canvas_;
    const Subject& subject_;
    const Strip& strip_;
    uint64_t perRow_;
    double gutter_;
    double cell_;
    double height_ = 0;
};

} // namespace

void drawRootStrip(Canvas& canvas, const Subject& subject) {
    const std::string_view qualifier = costQualifier(isCostKnown(subject.signature));
    Strip strip;
    if (isLocal(subject.signature)) {
        const ShaderRecord record = shaderRecordOf(subject.signature);
        canvas.heading(subject.signature.isForNodes ? "Node arguments" : "Shader record",
                       formatted("{}{} bytes, stride {}{}", qualifier, record.size, qualifier, record.stride),
                       subject.breaks(Rule::LocalSize) ? Role::Problem : Role::Muted);
        strip = recordArguments(subject, record);
    } else {
        const uint64_t cost = dwordCost(subject.signature);
        const bool over = cost > maxRootDwords;
        canvas.heading("Root arguments",
                       formatted("{}{} of {} DWORDs{}", qualifier, cost, maxRootDwords,
                                 over ? formatted(", {} over", cost - maxRootDwords) : ""),
                       subject.breaks(Rule::RootSize) ? Role::Problem : Role::Muted);
        strip = rootArguments(subject);
    }
    StripPainter(canvas, subject, strip).paint();
}

} // namespace rootsig::picture
