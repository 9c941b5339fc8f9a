#pragma once

#include "core/model/signature.h"

/// A picture as plain data, which the SVG writer and the window both paint. Units are pixels at 100%.
namespace rootsig::picture {

struct Point {
    double x = 0;
    double y = 0;
};

struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    double right() const { return x + width; }
    double bottom() const { return y + height; }
    double middle() const { return y + height / 2; }
    /// 0 for a point inside.
    double distanceTo(Point point) const;
};

/// What something stands for. A palette turns it into colours.
enum class Role : uint8_t {
    /// The background, and ordinary text on it.
    Page,
    Muted,
    // The four kinds of number that people confuse.
    RootIndex,
    TableOffset,
    Register,
    Space,
    // Root parameters.
    Constants,
    Descriptor,
    Table,
    /// Buffers, heap slots and static samplers.
    Memory,
    Unused,
    Variable,
    Problem,
    /// For the window's highlight and drop marker; no scene uses it.
    Selection,
};
inline constexpr size_t roleCount = static_cast<size_t>(Role::Selection) + 1;

/// Outlined with a one-pixel pen in the role's stroke colour. Boxes and polygons are filled too.
struct Shape {
    enum class Kind : uint8_t { Box, Polygon, Line };

    Kind kind = Kind::Box;
    Role role = Role::Page;
    /// For a box.
    Rect rect = {};
    double radius = 0;
    /// For a polygon or a line.
    std::vector<Point> points = {};
    bool dashed = false;
};

/// In a monospaced face whose characters advance by no more than `advancePerPixel` times its size.
struct Font {
    int pixelSize = 11;
    bool bold = false;
};
inline constexpr double advancePerPixel = 0.605;

/// One line of valid UTF-8 in the role's text colour, drawn from (`rect.x`, `baseline()`).
struct Label {
    Rect rect;
    std::string text;
    Role role = Role::Page;
    Font font = {};

    double baseline() const { return rect.middle() + font.pixelSize * 0.35; }
};

/// An area that answers to the pointer. An element may have several.
struct Region {
    Rect rect;
    std::optional<ElementPath> element;
    /// Plain text, which may hold line breaks and the user's own words.
    std::string tooltip;
    /// It is a root parameter that may be dragged to a `Drop`.
    bool draggable = false;
};

/// A place between root parameters.
struct Drop {
    /// Where to insert, counted while the dragged element is still in place.
    ElementPath before;
    Rect marker;
};

/// Paint the page, then the shapes in order, then the labels.
struct Scene {
    double width = 0;
    double height = 0;
    /// What the picture shows, for screen readers and the SVG's title.
    std::string title = {};
    std::vector<Shape> shapes = {};
    std::vector<Label> labels = {};
    std::vector<Region> regions = {};
    std::vector<Drop> drops = {};

    /// The smallest region under the point.
    const Region* regionAt(Point point) const;
    const Drop* dropNearest(Point point) const;
    /// What to highlight for a selected element.
    std::vector<Rect> areasOf(const ElementPath& path) const;
};

/// A scene asked to be narrower is this wide.
inline constexpr double narrowestScene = 356;
/// Suits a slide or a review.
inline constexpr double exportWidth = 760;

} // namespace rootsig::picture
