#pragma once

#include "core/picture/scene.h"

/// The drawing vocabulary that all pictures share.
namespace rootsig::picture {

inline constexpr Font bodyFont{11, false};
inline constexpr Font strongFont{11, true};
inline constexpr Font headingFont{13, true};

inline constexpr double chipHeight = 16;
/// Between neighbours on a line.
inline constexpr double gap = 5;
/// Between a box and what is in it.
inline constexpr double padding = 6;

/// An upper bound in whole pixels.
double textWidth(std::string_view text, Font font = bodyFont);

/// A number in the shape that its role always has: a solid square for a root index, a pointed tag for a table offset,
/// a pill for a register and a hexagon for a space.
struct Chip {
    Role role = Role::Register;
    std::string text;
    double leastWidth = 0;

    double width() const;
};

Chip indexChip(size_t index);
Chip offsetChip(uint64_t offset);
Chip spaceChip(uint32_t space);

/// A scene being drawn from the top down.
class Canvas {
public:
    Canvas(double width, std::string title);

    double left() const;
    double right() const;
    double width() const { return right() - left(); }

    /// Returns a handle for `setBottom`.
    size_t box(Rect rect, Role role, double radius = 0, bool dashed = false);
    /// For a box that had to be drawn before its content, which decides its height.
    Rect setBottom(size_t box, double bottom);
    void polygon(std::vector<Point> points, Role role, bool dashed = false);
    void line(Point from, Point to, Role role, bool dashed = false);
    void arrow(Point from, Point to, bool dashed = false);
    /// Cut short with an ellipsis to fit `room`, and left out if nothing fits. Returns the space taken.
    Rect text(Point topLeft, double room, std::string_view text, Role role = Role::Page, Font font = bodyFont);
    Rect chip(Point topLeft, double room, const Chip& chip);
    void region(Region region) { scene_.regions.push_back(std::move(region)); }
    void drop(Drop drop) { scene_.drops.push_back(drop); }

    /// A section's title with a remark at the right, at `y`, which it advances.
    void heading(std::string_view title, std::string_view aside = {}, Role asideRole = Role::Muted);
    /// Wrapped text at `y`, which it advances.
    void paragraph(std::string_view text, Role role = Role::Muted, Font font = bodyFont);
    /// Says what the four shapes mean, at `y`, which it advances.
    void legend();
    Scene finish() &&;

    /// Where the next part starts.
    double y;

private:
    Scene scene_;
};

/// Sets chips and words from left to right in a column, wrapping as a paragraph does.
class Flow {
public:
    Flow(Canvas& canvas, Point topLeft, double width)
        : canvas_(canvas), origin_(topLeft), width_(width), at_(topLeft) {}

    /// Moves to a new line unless this much fits on the current one. Returns where the next thing goes.
    Point keepTogether(double width);
    /// Room for something that the caller draws.
    Rect take(double width);
    Rect chip(const Chip& chip);
    /// Stays on one line, cut short if need be.
    Rect phrase(std::string_view text, Role role = Role::Page, Font font = bodyFont);
    void words(std::string_view text, Role role = Role::Page, Font font = bodyFont);
    void newLine();
    double room() const { return origin_.x + width_ - at_.x; }
    double bottom() const { return bottom_; }

private:
    Canvas& canvas_;
    Point origin_;
    double width_;
    Point at_;
    double bottom_ = origin_.y;
};

} // namespace rootsig::picture
