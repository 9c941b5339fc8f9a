#include "widgets/common/icons.h"

#include "widgets/common/theme.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace rootsig::ui {
namespace {

/// Draws on a 16 by 16 grid, at the size that is asked for and not before.
class DrawnIcon : public QIconEngine {
public:
    explicit DrawnIcon(std::function<void(QPainter&)> draw) : draw_(std::move(draw)) {}

    QIconEngine* clone() const override { return new DrawnIcon(draw_); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(area, pixmap(area.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QSize actualSize(const QSize& size, QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        return QSize(1, 1).scaled(size, Qt::KeepAspectRatio);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const int side = actualSize(size, mode, state).width();
        if (side <= 0)
            return {};
        QPixmap drawn(side, side);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setOpacity(mode == QIcon::Disabled ? 0.35 : 1);
        painter.scale(side / 16.0, side / 16.0);
        painter.setPen(Qt::NoPen);
        draw_(painter);
        painter.end();
        return drawn;
    }

private:
    std::function<void(QPainter&)> draw_;
};

void drawLetter(QPainter& painter, const QRectF& box, const QString& letter, const QColor& color) {
    QFont font = QApplication::font();
    font.setPixelSize(11);
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(box, Qt::AlignCenter, letter);
}

void drawSeverity(QPainter& painter, Severity severity) {
    constexpr QRgb fills[]{0xd63a3a, 0xe8a511, 0x2f6fbf};
    painter.setBrush(QColor(fills[static_cast<size_t>(severity)]));
    if (severity == Severity::Warning) {
        painter.drawPolygon(QPolygonF({{8, 0.5}, {16, 15}, {0, 15}}));
        drawLetter(painter, {0, 3, 16, 13}, "!", Qt::black);
    } else if (severity == Severity::Note) {
        painter.drawRoundedRect(QRectF(2, 2, 12, 12), 3, 3);
        drawLetter(painter, {0, 0, 16, 16}, "i", Qt::white);
    } else {
        painter.drawEllipse(QRectF(1, 1, 14, 14));
        painter.setPen(QPen(Qt::white, 1.8, Qt::SolidLine, Qt::RoundCap));
        painter.drawLines(QList<QLineF>{{5.3, 5.3, 10.7, 10.7}, {10.7, 5.3, 5.3, 10.7}});
    }
}

void drawKind(QPainter& painter, ElementKind kind) {
    const picture::Colours colours = coloursOf(kind);
    painter.setPen(QColor(colours.stroke));
    painter.setBrush(QColor(colours.fill));
    painter.drawRoundedRect(QRectF(0.5, 0.5, 15, 15), isRange(kind) ? 7 : 3, isRange(kind) ? 7 : 3);
    if (kind == ElementKind::Table) {
        for (const double top : {4.0, 7.0, 10.0})
            painter.fillRect(QRectF(4, top, 8, 2), QColor(colours.text));
        return;
    }
    const std::optional<RegisterClass> registerClass = specOf(kind).registerClass;
    const char letter = registerClass ? letterOf(*registerClass) : 'F';
    drawLetter(painter, {0, 0, 16, 15.5}, QChar(kind == ElementKind::Constants ? '#' : letter), colours.text);
}

template <typename Key>
QIcon drawnIcon(Key key, void (*draw)(QPainter&, Key)) {
    return QIcon(new DrawnIcon([=](QPainter& painter) { draw(painter, key); }));
}

void drawControlMark(QPainter& painter, QStyle::StandardPixmap mark) {
    // A grey that shows on light and on dark.
    painter.setPen(QPen(QColor(0x80858d), 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (mark != QStyle::SP_ToolBarHorizontalExtensionButton) {
        painter.drawLines(QList<QLineF>{{4.5, 4.5, 11.5, 11.5}, {11.5, 4.5, 4.5, 11.5}});
        return;
    }
    for (const double left : {3.0, 8.5})
        painter.drawPolyline(QPolygonF({{left, 3.5}, {left + 4.5, 8}, {left, 12.5}}));
}

class StyleWithDrawnIcons : public QProxyStyle {
public:
    using QProxyStyle::QProxyStyle;

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const override {
        const bool isDrawn = icon == SP_ToolBarHorizontalExtensionButton || icon == SP_TabCloseButton;
        return isDrawn ? drawnIcon(icon, drawControlMark) : QProxyStyle::standardIcon(icon, option, widget);
    }

    /// On a dark palette the current tab is otherwise hard to tell from the others.
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        QProxyStyle::drawControl(element, option, painter, widget);
        const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option);
        if (element != CE_TabBarTabShape || !tab || !tab->state.testFlag(State_Selected))
            return;
        const int top = tab->shape == QTabBar::RoundedSouth ? tab->rect.bottom() - 2 : tab->rect.top() + 1;
        painter->fillRect(tab->rect.left() + 1, top, tab->rect.width() - 2, 2, tab->palette.highlight());
    }
};

} // namespace

QIcon iconOf(Severity severity) {
    return drawnIcon(severity, drawSeverity);
}

QIcon iconOf(ElementKind kind) {
    return drawnIcon(kind, drawKind);
}

QStyle* styleWithDrawnIcons(const QString& name) {
    return new StyleWithDrawnIcons(name);
}

} // namespace rootsig::ui
