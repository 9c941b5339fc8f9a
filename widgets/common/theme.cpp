#include "widgets/common/theme.h"

#include "core/picture/subject.h"
#include "widgets/common/icons.h"

#include <QApplication>
#include <QColorSpace>
#include <QFontDatabase>
#include <QPalette>

namespace rootsig::ui {
namespace {

struct Shades {
    QRgb window, base, alternate, button, text, muted, disabled, link;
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
    palette.setColor(QPalette::PlaceholderText, shades.muted);
    palette.setColor(QPalette::Link, shades.link);
    palette.setColor(QPalette::Highlight, 0x2f6fbf);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    return palette;
}

/// As WCAG defines it.
float contrastOf(const QColor& one, const QColor& other) {
    static const QColorTransform toLinear =
        QColorSpace(QColorSpace::SRgb).transformationToColorSpace(QColorSpace::SRgbLinear);
    const auto brightness = [](const QColor& color) {
        const QColor linear = toLinear.map(color);
        return 0.2126F * linear.redF() + 0.7152F * linear.greenF() + 0.0722F * linear.blueF() + 0.05F;
    };
    const float ratio = brightness(one) / brightness(other);
    return std::max(ratio, 1 / ratio);
}

} // namespace

void applyTheme(Theme theme) {
    // The system only chooses between our two themes. Its own palette has faint hints and selections, and native
    // styles ignore much of any other.
    static const Theme systemTheme = [] {
        const Theme found = isDark() ? Theme::Dark : Theme::Light;
        QApplication::setStyle(styleWithDrawnIcons("fusion"));
        return found;
    }();
    constexpr Shades light{0xf0f1f3, 0xffffff, 0xf6f7f9, 0xf0f1f3, 0x1f2328, 0x555c66, 0x868b93, 0x1558a8};
    constexpr Shades dark{0x2f3237, 0x212327, 0x2a2d31, 0x3a3e44, 0xe2e4e8, 0xadb4be, 0x858a92, 0x8cbdf8};
    QApplication::setPalette(paletteOf((theme == Theme::System ? systemTheme : theme) == Theme::Dark ? dark : light));
}

bool isDark() {
    return QApplication::palette().color(QPalette::Base).lightness() < 128;
}

picture::Theme pictureTheme() {
    return isDark() ? picture::Theme::Dark : picture::Theme::Light;
}

QColor colorOf(Severity severity) {
    constexpr QRgb onLight[]{0xc42626, 0x9a5c00, 0x2563b8};
    constexpr QRgb onDark[]{0xff7b72, 0xe8b339, 0x74a9f0};
    return (isDark() ? onDark : onLight)[static_cast<size_t>(severity)];
}

QColor successColor() {
    return isDark() ? 0x6cc582 : 0x237536;
}

picture::Colours coloursOf(ElementKind kind) {
    return coloursOf(picture::roleOf(kind), pictureTheme());
}

QColor colorOf(ElementKind kind) {
    return coloursOf(kind).stroke;
}

QColor mutedColor() {
    return QApplication::palette().color(QPalette::PlaceholderText);
}

QColor tinted(const QColor& tint, float share) {
    // 4.5, and some to spare for rounding to bytes.
    constexpr float leastContrast = 4.6F;
    constexpr float step = 0.02F;
    const QColor base = QApplication::palette().color(QPalette::Base);
    const auto mix = [&](float from, float to) { return from + (to - from) * share; };
    while (share > 0) {
        const QColor mixed = QColor::fromRgbF(mix(base.redF(), tint.redF()), mix(base.greenF(), tint.greenF()),
                                              mix(base.blueF(), tint.blueF()));
        if (contrastOf(mixed, mutedColor()) >= leastContrast &&
            (mixed.lightness() < mutedColor().lightness()) == isDark())
            return mixed;
        share -= step;
    }
    return base;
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
