#include "widgets/pictures/scene_painter.h"

#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QBuffer>

namespace rootsig::ui {
namespace {

using picture::Shape;

QFont fontOf(picture::Font wanted) {
    QFont font = codeFont();
    font.setPixelSize(wanted.pixelSize);
    font.setBold(wanted.bold);
    // Full hinting would round each advance up to a whole pixel, and labels would outgrow their boxes.
    font.setHintingPreference(QFont::PreferVerticalHinting);
    const double excess = QFontMetricsF(font).horizontalAdvance('0') - picture::advancePerPixel * wanted.pixelSize;
    if (excess > 0)
        font.setLetterSpacing(QFont::AbsoluteSpacing, -excess);
    return font;
}

bool touches(const Shape& shape, const QRectF& exposed) {
    if (shape.kind == Shape::Kind::Box)
        return shape.rect.y <= exposed.bottom() && shape.rect.bottom() >= exposed.top();
    const auto [top, bottom] = std::ranges::minmax(shape.points, {}, &picture::Point::y);
    return top.y <= exposed.bottom() && bottom.y >= exposed.top();
}

void paintShape(QPainter& painter, const Shape& shape, picture::Theme theme) {
    const picture::Colours colours = coloursOf(shape.role, theme);
    QPen pen(QColor(colours.stroke), 1, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    if (shape.dashed)
        pen.setDashPattern({3, 2});
    painter.setPen(pen);
    painter.setBrush(QColor(colours.fill));
    QPolygonF points;
    for (const picture::Point& point : shape.points)
        points << QPointF(point.x, point.y);
    switch (shape.kind) {
    case Shape::Kind::Box: painter.drawRoundedRect(qtRect(shape.rect), shape.radius, shape.radius); break;
    case Shape::Kind::Polygon: painter.drawPolygon(points); break;
    case Shape::Kind::Line: painter.drawPolyline(points); break;
    }
}

} // namespace

QRectF qtRect(const picture::Rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

void paintScene(QPainter& painter, const picture::Scene& scene, picture::Theme theme, const QRectF& exposed) {
    const QRectF reach = exposed.adjusted(-2, -2, 2, 2);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    // Half a pixel puts a one-pixel pen on whole pixels.
    painter.translate(0.5, 0.5);
    for (const Shape& shape : scene.shapes)
        if (touches(shape, reach))
            paintShape(painter, shape, theme);
    for (const picture::Label& label : scene.labels) {
        if (!reach.intersects(qtRect(label.rect)))
            continue;
        painter.setFont(fontOf(label.font));
        painter.setPen(QColor(coloursOf(label.role, theme).text));
        painter.drawText(QPointF(label.rect.x, label.baseline()), qt(label.text));
    }
    painter.restore();
}

Result<std::string> writePng(const picture::Scene& scene, picture::Theme theme) {
    constexpr int scale = 2;
    constexpr int tallestPaintable = 32767;
    if (scene.height * scale > tallestPaintable)
        return failure("the picture is too tall for a PNG file; export it as SVG");
    const QRectF page(0, 0, scene.width, scene.height);
    QImage image((page.size() * scale).toSize(), QImage::Format_RGB32);
    image.fill(QColor(coloursOf(picture::Role::Page, theme).fill));
    QPainter painter(&image);
    painter.scale(scale, scale);
    paintScene(painter, scene, theme, page);
    painter.end();
    QBuffer bytes;
    if (!image.save(&bytes, "PNG"))
        return failure("there is not enough memory for the picture");
    return bytes.data().toStdString();
}

} // namespace rootsig::ui
