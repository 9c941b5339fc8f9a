#include "core/picture/canvas.h"

#include "core/base/format.h"
#include "core/base/strings.h"

#include <cmath>

namespace rootsig::picture {
namespace {

constexpr double margin = 8;
constexpr double leading = 2;
constexpr double chipPoint = 5;
constexpr std::string_view ellipsis = "...";

/// Characters from U+0800 on may come from a fallback font with double-width glyphs.
size_t columnsOf(char byte) {
    if (isContinuationByte(byte))
        return 0;
    return static_cast<unsigned char>(byte) >= 0xe0 ? 2 : 1;
}

size_t columnsIn(double width, Font font) {
    return static_cast<size_t>(std::max(width, 0.0) / (advancePerPixel * font.pixelSize) + 1e-6);
}

/// How many bytes fit in so many columns.
size_t bytesFitting(std::string_view text, size_t columns) {
    size_t used = 0;
    return skipWhile(text, 0, [&](char byte) { return (used += columnsOf(byte)) <= columns; });
}

std::string drawable(std::string_view text) {
    std::string line = printable(text);
    std::ranges::replace(line, '\t', ' ');
    return line;
}

std::string fitted(std::string_view text, double room, Font font) {
    std::string line = drawable(text);
    const size_t columns = columnsIn(room, font);
    if (bytesFitting(line, columns) == line.size())
        return line;
    if (columns <= ellipsis.size())
        return {};
    return line.substr(0, bytesFitting(line, columns - ellipsis.size())).append(ellipsis);
}

/// The room on each side of a chip's text.
std::pair<double, double> insetsOf(Role role) {
    switch (role) {
    case Role::RootIndex: return {3, 3};
    case Role::TableOffset: return {4, 3 + chipPoint};
    default: return {6, 6};
    }
}

} // namespace

double textWidth(std::string_view text, Font font) {
    size_t columns = 0;
    for (const char byte : drawable(text))
        columns += columnsOf(byte);
    return std::ceil(static_cast<double>(columns) * advancePerPixel * font.pixelSize);
}

double Chip::width() const {
    return std::max(leastWidth, textWidth(text) + insetsOf(role).first + insetsOf(role).second);
}

Chip indexChip(size_t index) {
    return {Role::RootIndex, formatted("#{}", index)};
}

Chip offsetChip(uint64_t offset) {
    return {Role::TableOffset, formatted("+{}", offset)};
}

Chip spaceChip(uint32_t space) {
    return {Role::Space, formatted("space{}", space)};
}

Canvas::Canvas(double width, std::string title)
    : y(margin), scene_{.width = std::floor(std::max(narrowestScene, width)), .title = std::move(title)} {}

double Canvas::left() const {
    return margin;
}

double Canvas::right() const {
    return scene_.width - margin;
}

size_t Canvas::box(Rect rect, Role role, double radius, bool dashed) {
    scene_.shapes.push_back({.role = role, .rect = rect, .radius = radius, .dashed = dashed});
    return scene_.shapes.size() - 1;
}

Rect Canvas::setBottom(size_t box, double bottom) {
    Rect& rect = scene_.shapes[box].rect;
    rect.height = bottom - rect.y;
    return rect;
}

void Canvas::polygon(std::vector<Point> points, Role role, bool dashed) {
    scene_.shapes.push_back(
        {.kind = Shape::Kind::Polygon, .role = role, .points = std::move(points), .dashed = dashed});
}

void Canvas::line(Point from, Point to, Role role, bool dashed) {
    scene_.shapes.push_back({.kind = Shape::Kind::Line, .role = role, .points = {from, to}, .dashed = dashed});
}

void Canvas::arrow(Point from, Point to, bool dashed) {
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    const Point along{(to.x - from.x) / length, (to.y - from.y) / length};
    const Point base{to.x - 6 * along.x, to.y - 6 * along.y};
    line(from, base, Role::Page, dashed);
    polygon({to, {base.x - 3 * along.y, base.y + 3 * along.x}, {base.x + 3 * along.y, base.y - 3 * along.x}},
            Role::RootIndex);
}

Rect Canvas::text(Point topLeft, double room, std::string_view text, Role role, Font font) {
    std::string line = fitted(text, room, font);
    const Rect rect{topLeft.x, topLeft.y, textWidth(line, font), chipHeight};
    if (!line.empty())
        scene_.labels.push_back({rect, std::move(line), role, font});
    return rect;
}

Rect Canvas::chip(Point topLeft, double room, const Chip& chip) {
    const Rect rect{topLeft.x, topLeft.y, std::min(room, chip.width()), chipHeight};
    const double x = rect.x;
    const double tip = rect.right() - chipPoint;
    if (chip.role == Role::TableOffset)
        polygon({{x, rect.y}, {tip, rect.y}, {rect.right(), rect.middle()}, {tip, rect.bottom()}, {x, rect.bottom()}},
                chip.role);
    else if (chip.role == Role::Space)
        polygon({{x, rect.middle()},
                 {x + chipPoint, rect.y},
                 {tip, rect.y},
                 {rect.right(), rect.middle()},
                 {tip, rect.bottom()},
                 {x + chipPoint, rect.bottom()}},
                chip.role);
    else
        box(rect, chip.role, chip.role == Role::RootIndex ? 0 : chipHeight / 2);
    const auto [before, after] = insetsOf(chip.role);
    text({x + before, rect.y}, rect.width - before - after, chip.text, chip.role,
         chip.role == Role::RootIndex ? strongFont : bodyFont);
    return rect;
}

void Canvas::heading(std::string_view title, std::string_view aside, Role asideRole) {
    if (y > margin)
        y += 12;
    const double titleEnd = text({left(), y}, width(), title, Role::Page, headingFont).right() + 2 * gap;
    if (titleEnd + textWidth(aside) <= right()) {
        text({right() - textWidth(aside), y}, width(), aside, asideRole);
        y += chipHeight + gap;
    } else {
        y += chipHeight;
        paragraph(aside, asideRole);
    }
}

void Canvas::paragraph(std::string_view text, Role role, Font font) {
    Flow flow(*this, {left(), y}, width());
    flow.words(text, role, font);
    y = flow.bottom() + gap;
}

void Canvas::legend() {
    const std::pair<Chip, std::string_view> entries[]{{{Role::RootIndex, "#0"}, "root index"},
                                                      {{Role::TableOffset, "+0"}, "table offset"},
                                                      {{Role::Register, "t0"}, "register"},
                                                      {{Role::Space, "space0"}, "space"}};
    y += 8;
    line({left(), y}, {right(), y}, Role::Muted);
    Flow flow(*this, {left(), y + 8}, width());
    for (const auto& [sample, meaning] : entries) {
        flow.keepTogether(sample.width() + gap + textWidth(meaning));
        flow.chip(sample);
        flow.phrase(meaning, Role::Muted);
    }
    y = flow.bottom();
}

Scene Canvas::finish() && {
    scene_.height = std::ceil(y + margin);
    return std::move(scene_);
}

Point Flow::keepTogether(double width) {
    if (width > room())
        newLine();
    return at_;
}

Rect Flow::take(double width) {
    keepTogether(width);
    const Rect rect{at_.x, at_.y, std::min(width, width_), chipHeight};
    at_.x = rect.right() + gap;
    bottom_ = rect.bottom();
    return rect;
}

Rect Flow::chip(const Chip& chip) {
    const Rect rect = take(chip.width());
    return canvas_.chip({rect.x, rect.y}, rect.width, chip);
}

Rect Flow::phrase(std::string_view text, Role role, Font font) {
    const Rect rect = take(textWidth(text, font));
    return canvas_.text({rect.x, rect.y}, rect.width, text, role, font);
}

void Flow::words(std::string_view text, Role role, Font font) {
    const std::string whole = drawable(text);
    for (std::string_view rest = trimmed(whole); !rest.empty();) {
        keepTogether(textWidth(rest.substr(0, rest.find(' ')), font));
        size_t end = bytesFitting(rest, std::max<size_t>(columnsIn(std::floor(room()), font), 2));
        if (const size_t blank = rest.rfind(' ', end); end < rest.size() && blank != std::string_view::npos)
            end = blank;
        phrase(rest.substr(0, end), role, font);
        rest = trimmed(rest.substr(end));
        if (!rest.empty())
            newLine();
    }
}

void Flow::newLine() {
    if (at_.x > origin_.x)
        at_ = {origin_.x, bottom_ + leading};
}

} // namespace rootsig::picture
