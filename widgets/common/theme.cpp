#include "widgets/common/theme.h"

#include "widgets/common/icons.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QStyle>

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
    static QString currentStyle;
    if (std::exchange(currentStyle, style) != style)
        QApplication::setStyle(styleWithDrawnIcons(style));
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

QColor colorOf(ElementKind kind, bool onDark) {
    // By register class, then constants, then the rest.
    constexpr QRgb deep[]{0x2e8540, 0xc2570c, 0x2563b8, 0x8a45b8, 0x0e8088, 0x667085};
    constexpr QRgb light[]{0x6cc582, 0xf0985a, 0x74a9f0, 0xc391e8, 0x4fc3cb, 0x9aa4b5};
    const std::optional<RegisterClass> registerClass = specOf(kind).registerClass;
    size_t index = registerClass ? static_cast<size_t>(*registerClass) : 5;
    if (kind == ElementKind::Constants)
        index = 4;
    return (onDark ? light : deep)[index];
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

} // namespace rootsig::ui
