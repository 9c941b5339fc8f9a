#include "widgets/common/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QStyle>

#include <map>

namespace rootsig::ui {
namespace {

struct Shades {
    QRgb window, base, alternate, button, text, disabled, link;
};

QPalette paletteOf(const Shades& shades) {
    QPalette palette{QColor(shades.button), QColor(shades.window)};
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, shades.text);
        palette.setColor(QPalette::Disabled, role, shades.disabled);
    }
    palette.setColor(QPalette::Base, shades.base);
    palette.setColor(QPalette::AlternateBase, shades.alternate);
    palette.setColor(QPalette::ToolTipBase, shades.alternate);
    palette.setColor(QPalette::PlaceholderText, shades.disabled);
    palette.setColor(QPalette::Link, shades.link);
    palette.setColor(QPalette::Highlight, 0x2f6fbf);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    return palette;
}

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
        QPixmap& drawn = drawn_[{side, mode == QIcon::Disabled}];
        if (!drawn.isNull() || side <= 0)
            return drawn;
        drawn = QPixmap(side, side);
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
    std::map<std::pair<int, bool>, QPixmap> drawn_;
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
    constexpr QRgb fills[]{0xd63a3a, 0xe8a511, 0x3b82d6};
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

QColor fillOf(ElementKind kind, bool bright) {
    // By register class, then constants, then the rest.
    constexpr QRgb deep[]{0x2e8540, 0xc2570c, 0x2563b8, 0x8a45b8, 0x0e8088, 0x667085};
    constexpr QRgb light[]{0x6cc582, 0xf0985a, 0x74a9f0, 0xc391e8, 0x4fc3cb, 0x9aa4b5};
    const std::optional<RegisterClass> registerClass = specOf(kind).registerClass;
    size_t index = registerClass ? static_cast<size_t>(*registerClass) : 5;
    if (kind == ElementKind::Constants)
        index = 4;
    return (bright ? light : deep)[index];
}

void drawKind(QPainter& painter, ElementKind kind) {
    painter.setBrush(fillOf(kind, false));
    painter.drawRoundedRect(QRectF(1, 1, 14, 14), isRange(kind) ? 7 : 3, isRange(kind) ? 7 : 3);
    if (kind == ElementKind::Table) {
        for (const double top : {4.0, 7.0, 10.0})
            painter.fillRect(QRectF(4, top, 8, 2), Qt::white);
        return;
    }
    const std::optional<RegisterClass> registerClass = specOf(kind).registerClass;
    const char letter = registerClass ? letterOf(*registerClass) : 'F';
    drawLetter(painter, {0, 0, 16, 15.5}, QChar(kind == ElementKind::Constants ? '#' : letter), Qt::white);
}

/// Pixmaps must not outlive the application, so the application owns the cache.
template <typename Key>
QIcon cachedIcon(Key key, void (*draw)(QPainter&, Key)) {
    static std::map<Key, QIcon> icons;
    if (icons.empty())
        qAddPostRoutine([] { icons.clear(); });
    QIcon& icon = icons[key];
    if (icon.isNull())
        icon = QIcon(new DrawnIcon([=](QPainter& painter) { draw(painter, key); }));
    return icon;
}

} // namespace

void applyTheme(Theme theme) {
#ifdef Q_OS_WIN
    // Qt's Windows style has no dark look and hides highlighted text, and its dark palette fills empty check boxes.
    static const Theme systemTheme = isDark() ? Theme::Dark : Theme::Light;
    if (theme == Theme::System)
        theme = systemTheme;
#endif
    static const QString systemStyle = QApplication::style()->name();
    // Native styles ignore much of a palette.
    const QString style = theme == Theme::System ? systemStyle : "fusion";
    if (QApplication::style()->name() != style)
        QApplication::setStyle(style);
    constexpr Shades light{0xf0f1f3, 0xffffff, 0xf6f7f9, 0xf0f1f3, 0x1f2328, 0x868b93, 0x1a5fb4};
    constexpr Shades dark{0x2f3237, 0x212327, 0x2a2d31, 0x3a3e44, 0xe2e4e8, 0x858a92, 0x7db3f5};
    QApplication::setPalette(theme == Theme::System ? QPalette() : paletteOf(theme == Theme::Dark ? dark : light));
}

bool isDark() {
    return QApplication::palette().color(QPalette::Base).lightness() < 128;
}

QColor colorOf(Severity severity) {
    constexpr QRgb onLight[]{0xc92a2a, 0xb26b00, 0x2563b8};
    constexpr QRgb onDark[]{0xff7b72, 0xe8b339, 0x74a9f0};
    return (isDark() ? onDark : onLight)[static_cast<size_t>(severity)];
}

QColor colorOf(ElementKind kind) {
    return fillOf(kind, isDark());
}

QColor mutedColor() {
    return tinted(QApplication::palette().color(QPalette::Text), 0.62F);
}

QColor tinted(const QColor& tint, float share) {
    const QColor base = QApplication::palette().color(QPalette::Base);
    const auto mix = [&](float from, float to) { return from + (to - from) * share; };
    return QColor::fromRgbF(mix(base.redF(), tint.redF()), mix(base.greenF(), tint.greenF()),
                            mix(base.blueF(), tint.blueF()));
}

QFont codeFont() {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
#ifdef Q_OS_WIN
    // The system's answer there is Courier New. Wine has neither that nor Consolas.
    font.setFamilies({"Consolas", "DejaVu Sans Mono", font.family()});
#endif
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(QApplication::font().pointSizeF() + 0.5);
    return font;
}

QIcon iconOf(Severity severity) {
    return cachedIcon(severity, drawSeverity);
}

QIcon iconOf(ElementKind kind) {
    return cachedIcon(kind, drawKind);
}

} // namespace rootsig::ui
