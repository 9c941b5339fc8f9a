#include "core/picture/svg.h"

#include "core/base/format.h"
#include "core/base/span.h"
#include "core/base/strings.h"

#include <cmath>

namespace rootsig::picture {
namespace {

std::string escapedLine(std::string_view line) {
    std::string text;
    for (const char c : printable(line)) {
        switch (c) {
        case '&': text += "&amp;"; break;
        case '<': text += "&lt;"; break;
        case '>': text += "&gt;"; break;
        default: text += c;
        }
        // U+FFFE and U+FFFF are valid UTF-8 but not XML; both become U+FFFD.
        if (text.ends_with("\xef\xbf\xbe") || text.ends_with("\xef\xbf\xbf"))
            text.back() = '\xbd';
    }
    return text;
}

std::string escaped(std::string_view text) {
    std::vector<std::string> lines;
    for (size_t begin = 0; begin < text.size(); begin = afterLineBreak(text, lineEndAt(text, begin)))
        lines.push_back(escapedLine(Span{begin, lineEndAt(text, begin)}.of(text)));
    return joined(lines, "\n");
}

double rounded(double value) {
    return std::round(value * 10) / 10;
}

std::string geometryOf(const Rect& rect) {
    return formatted(R"(x="{}" y="{}" width="{}" height="{}")", rounded(rect.x), rounded(rect.y), rounded(rect.width),
                     rounded(rect.height));
}

std::string shapeElement(const Shape& shape, Theme theme) {
    const Colours colours = coloursOf(shape.role, theme);
    const bool line = shape.kind == Shape::Kind::Line;
    const std::string paint =
        formatted(R"(fill="{}" stroke="#{:06x}"{})", line ? "none" : formatted("#{:06x}", colours.fill), colours.stroke,
                  shape.dashed ? R"( stroke-dasharray="3 2")" : "");
    if (shape.kind == Shape::Kind::Box)
        return formatted("<rect {} rx=\"{}\" {}/>\n", geometryOf(shape.rect), shape.radius, paint);
    std::vector<std::string> points;
    points.reserve(shape.points.size());
    for (const Point& point : shape.points)
        points.push_back(formatted("{},{}", rounded(point.x), rounded(point.y)));
    return formatted("<{} points=\"{}\" {}/>\n", line ? "polyline" : "polygon", joined(points, " "), paint);
}

std::string labelElement(const Label& label, Theme theme) {
    return formatted("<text x=\"{}\" y=\"{}\" font-size=\"{}\"{} fill=\"#{:06x}\">{}</text>\n", rounded(label.rect.x),
                     rounded(label.baseline()), label.font.pixelSize, label.font.bold ? R"( font-weight="bold")" : "",
                     coloursOf(label.role, theme).text, escaped(label.text));
}

} // namespace

std::string writeSvg(const Scene& scene, Theme theme) {
    std::string svg = formatted(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" role=\"img\" "
        "font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\">\n<title>{2}</title>\n"
        "<rect width=\"{0}\" height=\"{1}\" fill=\"#{3:06x}\"/>\n",
        scene.width, scene.height, escaped(scene.title), coloursOf(Role::Page, theme).fill);
    // Half a pixel puts a one-pixel pen on whole pixels.
    svg += "<g transform=\"translate(0.5 0.5)\" stroke-linejoin=\"round\">\n";
    for (const Shape& shape : scene.shapes)
        svg += shapeElement(shape, theme);
    for (const Label& label : scene.labels)
        svg += labelElement(label, theme);
    for (const Region& region : scene.regions)
        svg += formatted("<rect {} fill=\"none\" pointer-events=\"all\"><title>{}</title></rect>\n",
                         geometryOf(region.rect), escaped(region.tooltip));
    svg += "</g>\n</svg>\n";
    return svg;
}

} // namespace rootsig::picture
