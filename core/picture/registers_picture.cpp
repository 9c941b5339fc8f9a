#include "core/picture/pictures.h"

#include "core/base/format.h"
#include "core/model/describe.h"
#include "core/model/unknowns.h"
#include "core/picture/register_lanes.h"
#include "core/picture/subject.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace rootsig::picture {
namespace {

constexpr double barInset = 3;
constexpr double lowBar = chipHeight + 2 * barInset;
constexpr double tallBar = lowBar + chipHeight;
constexpr double barGap = 3;
constexpr double barPoint = 7;
constexpr double widestColumn = 150;
/// How many bars carry on from one line of a lane to the next. Unlimited, n overlapping ranges could take n² room.
constexpr size_t mostCarried = 8;

/// The columns of a lane that share one line of the picture.
struct LaneLine {
    size_t firstColumn = 0;
    /// The left edge of each column, then the right edge of the last.
    std::vector<double> x;
    std::vector<const Bar*> bars = {};
    /// The lane's only register stands beside the bars instead of above them, and one line of text is enough.
    bool compact = false;

    size_t endColumn() const { return firstColumn + x.size() - 1; }
};

class RegistersPainter {
public:
    RegistersPainter(const Signature& signature, const Remarks& remarks, const Diagnostics& problems,
                     const RegisterView& view, double width)
        : subject_(signature, remarks, problems), view_(view), canvas_(width, "Registers of the root signature") {
        for (const Element& element : signature.elements)
            slots_.push_back(slotsOf(element));
    }

    Scene paint() && {
        const std::vector<Lane> lanes = lanesOf(subject_, view_);
        canvas_.heading("Registers", view_.stage
                                         ? formatted("as the {} shader sees them", describeWantedStage(*view_.stage))
                                         : "of every stage");
        if (view_.stage && (subject_.signature.rootFlags() & rootFlag::denying(*view_.stage)) != 0)
            canvas_.paragraph("! The root flags deny this stage all access.", Role::Problem);
        else if (hasUnknowns_)
            canvas_.paragraph("Some registers are unknown, so more may be bound than is drawn.");
        else if (lanes.empty())
            canvas_.paragraph("No register is bound.");
        if (!view_.variables.empty())
            canvas_.paragraph("Dashed boxes are the shaders' variables.");
        if (!lanes.empty())
            letterLeft_ = canvas_.left() + spaceChip(lanes.back().bars.front().binding.space).width() + gap + 2;
        std::optional<uint32_t> space;
        for (const Lane& lane : lanes) {
            const Binding& first = lane.bars.front().binding;
            canvas_.line({space == first.space ? letterLeft_ : canvas_.left(), canvas_.y}, {canvas_.right(), canvas_.y},
                         Role::Muted, space == first.space);
            canvas_.y += gap;
            if (space != first.space)
                canvas_.chip({canvas_.left(), canvas_.y + barInset}, canvas_.width(), spaceChip(first.space));
            space = first.space;
            canvas_.text({letterLeft_, canvas_.y + barInset}, chipHeight, std::string(1, letterOf(first.registerClass)),
                         Role::Page, headingFont);
            paintLane(lane);
        }
        canvas_.legend();
        return std::move(canvas_).finish();
    }

private:
    double laneLeft() const { return letterLeft_ + chipHeight; }

    Chip columnChip(const Lane& lane, size_t column) const {
        Binding registers = lane.bars.front().binding;
        registers.first = lane.edges[column];
        registers.end = lane.edges[column + 1];
        registers.isUnbounded = registers.end == addressLimit && registers.first < lastRegister;
        if (lane.used[column])
            return {Role::Register, describeRegistersAlone(registers)};
        return {Role::Unused, describeRegistersAlone(registers) + (hasUnknowns_ ? " unknown" : " free")};
    }

    std::vector<Chip> chipsOf(const Bar& bar) const {
        const ElementPath& path = bar.binding.path;
        std::vector<Chip> chips;
        if (!bar.variable && isParameter(subject_.signature.at(path.root()).kind))
            chips.push_back(indexChip(subject_.indexOf(path)));
        if (!bar.variable && path.range && slots_[path.element][*path.range].first < addressLimit)
            chips.push_back(offsetChip(slots_[path.element][*path.range].first));
        return chips;
    }

    std::string nameOf(const Bar& bar) const {
        std::string name(bar.variable ? bar.variable->name : subject_.nameAt(bar.binding.path));
        if (name.empty())
            name = bar.variable ? "unnamed" : nounFor(subject_.signature.at(bar.binding.path).kind);
        return bar.broken ? "! " + name : name;
    }

    /// What stands after the chips.
    std::string noteOf(const Bar& bar) const {
        const bool everyStage = bar.variable || view_.stage || bar.binding.visibility == visibility::all;
        std::string stage = everyStage ? "" : describeVisibility(bar.binding.visibility);
        if (!bar.variable && subject_.signature.at(bar.binding.path.root()).isUnknown(Field::Visibility))
            stage = "stages unknown";
        const bool namedSampler = !bar.variable && chipsOf(bar).empty() && !subject_.nameAt(bar.binding.path).empty();
        return namedSampler ? "static" + (stage.empty() ? "" : ", " + stage) : stage;
    }

    /// With the note.
    double widthOfChips(const Bar& bar) const {
        double width = textWidth(noteOf(bar));
        for (const Chip& chip : chipsOf(bar))
            width += chip.width() + barGap;
        return width;
    }

    double widthWantedBy(const Bar& bar) const {
        const double point = bar.binding.isUnbounded ? barPoint : 0;
        return std::min(std::max(widthOfChips(bar), textWidth(nameOf(bar))) + 2 * gap + barGap + point, widestColumn);
    }

    void paintLane(const Lane& lane) {
        const size_t columns = lane.edges.size() - 1;
        const double room = canvas_.right() - laneLeft();
        std::vector<double> widths(columns);
        for (size_t column = 0; column < columns; ++column)
            widths[column] =
                std::clamp(columnChip(lane, column).width() + barGap, std::min(std::floor(room / 7), 100.0), room);
        const double besideChip = laneLeft() + columnChip(lane, 0).width() + gap;
        if (lane.bars.size() == 1 && !lane.bars.front().variable && canvas_.right() - besideChip >= widestColumn) {
            canvas_.chip({laneLeft(), canvas_.y + barInset}, widths.front(), columnChip(lane, 0));
            const Bar& bar = lane.bars.front();
            const double end = besideChip + widthOfChips(bar) + textWidth(nameOf(bar)) + 3 * gap + barGap;
            paintBars({0, {besideChip, std::min(end, canvas_.right() + barGap)}, {&bar}, true}, false);
        } else {
            for (const Bar& bar : lane.bars)
                widths[bar.firstColumn] = std::max(widths[bar.firstColumn], widthWantedBy(bar));
            paintLines(lane, widths);
        }
        Flow flow(canvas_, {laneLeft(), canvas_.y}, canvas_.right() - laneLeft());
        for (const std::string& problem : lane.problems) {
            flow.words("! " + problem, Role::Problem);
            flow.newLine();
        }
        canvas_.y = flow.bottom() + barGap;
    }

    void paintLines(const Lane& lane, const std::vector<double>& widths) {
        auto next = lane.bars.begin();
        for (LaneLine line{0, {laneLeft()}}; line.firstColumn < widths.size();) {
            do
                line.x.push_back(line.x.back() + widths[line.endColumn()]);
            while (line.endColumn() < widths.size() &&
                   line.x.back() + widths[line.endColumn()] <= canvas_.right() + barGap);
            for (; next != lane.bars.end() && next->firstColumn < line.endColumn(); ++next)
                line.bars.push_back(&*next);
            if (line.firstColumn != 0)
                canvas_.y += 2 * gap;
            paintBars(line, true);
            paintColumnChips(lane, line);
            paintBars(line, false);

            std::erase_if(line.bars, [&](const Bar* bar) { return bar->endColumn <= line.endColumn(); });
            line.bars.resize(std::min(line.bars.size(), mostCarried));
            line.firstColumn = line.endColumn();
            line.x = {laneLeft()};
        }
    }

    void paintColumnChips(const Lane& lane, const LaneLine& line) {
        for (size_t column = line.firstColumn; column < line.endColumn(); ++column) {
            const double x = line.x[column - line.firstColumn];
            const double room = line.x[column - line.firstColumn + 1] - x - barGap;
            canvas_.chip({x, canvas_.y + barInset}, room, columnChip(lane, column));
        }
        canvas_.y += lowBar;
    }

    /// Stacks the line's variables or its elements, side by side where they share no column.
    void paintBars(const LaneLine& line, bool variables) {
        const bool twoLines = !variables && !line.compact && std::ranges::any_of(line.bars, [&](const Bar* bar) {
            return !bar->variable && !(chipsOf(*bar).empty() && noteOf(*bar).empty());
        });
        const double height = twoLines ? tallBar : lowBar;
        // For each column, the tracks that are free again from there on.
        std::vector<std::vector<size_t>> released(line.x.size());
        std::set<size_t> free;
        size_t tracks = 0;
        for (const Bar* bar : line.bars) {
            if ((bar->variable != nullptr) != variables)
                continue;
            const size_t first = std::max(bar->firstColumn, line.firstColumn) - line.firstColumn;
            const size_t end = std::min(bar->endColumn, line.endColumn()) - line.firstColumn;
            for (std::vector<size_t>& ended : std::span(released).first(first + 1)) {
                free.insert(ended.begin(), ended.end());
                ended.clear();
            }
            const size_t track = free.empty() ? tracks++ : free.extract(free.begin()).value();
            released[end].push_back(track);
            const double top = canvas_.y + static_cast<double>(track) * (height + barGap);
            const bool runsOn = bar->binding.isUnbounded || bar->endColumn > line.endColumn();
            const double right = runsOn ? canvas_.right() : line.x[end] - barGap;
            paintBar(*bar, {line.x[first], top, right - line.x[first], height}, runsOn);
        }
        canvas_.y += static_cast<double>(tracks) * (height + barGap);
    }

    void paintBar(const Bar& bar, const Rect& rect, bool runsOn) {
        Role role = bar.variable ? Role::Variable : roleOf(subject_.signature.at(bar.binding.path).kind);
        if (bar.broken)
            role = Role::Problem;
        const double right = rect.right() - (runsOn ? barPoint : 0);
        if (runsOn)
            canvas_.polygon({{rect.x, rect.y},
                             {right, rect.y},
                             {rect.right(), rect.middle()},
                             {right, rect.bottom()},
                             {rect.x, rect.bottom()}},
                            role, bar.variable != nullptr);
        else
            canvas_.box(rect, role, 3, bar.variable != nullptr);
        paintBarText(bar, {rect.x + gap, rect.y + barInset, right - rect.x - 2 * gap, rect.height});
        if (bar.variable)
            canvas_.region({rect, bar.boundBy,
                            formatted("{}\n{} in the {} shader", nameOf(bar), describeRegisters(bar.binding),
                                      describeWantedStage(bar.binding.visibility))});
        else
            canvas_.region(subject_.regionOf(bar.binding.path, rect));
    }

    void paintBarText(const Bar& bar, const Rect& area) {
        Point at{area.x, area.y};
        for (const Chip& chip : chipsOf(bar))
            if (at.x + chip.width() <= area.right())
                at.x = canvas_.chip(at, chip.width(), chip).right() + barGap;
        const std::string note = noteOf(bar);
        const Role ink = bar.broken ? Role::Problem : Role::Page;
        if (area.height == tallBar) {
            canvas_.text(at, area.right() - at.x, note, Role::Muted);
            const bool nameAlone = at.x == area.x && note.empty();
            canvas_.text({area.x, area.y + (nameAlone ? chipHeight / 2 : chipHeight + 1)}, area.width, nameOf(bar),
                         ink);
            return;
        }
        const double noteRoom = note.empty() ? 0 : textWidth(note) + gap;
        at.x = canvas_.text(at, area.right() - at.x - noteRoom, nameOf(bar), ink).right() + gap;
        canvas_.text(at, area.right() - at.x, note, Role::Muted);
    }

    Subject subject_;
    const RegisterView& view_;
    Canvas canvas_;
    bool hasUnknowns_ = !UnknownBindings(subject_.signature).empty();
    /// For each element, the slots of its ranges.
    std::vector<std::vector<Slots>> slots_;
    double letterLeft_ = 0;
};

} // namespace

Scene registersPicture(const Signature& signature, const Remarks& remarks, const Diagnostics& problems,
                       const RegisterView& view, double width) {
    return RegistersPainter(signature, remarks, problems, view, width).paint();
}

} // namespace rootsig::picture
