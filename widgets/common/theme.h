#pragma once

#include "core/picture/palette.h"
#include "core/rules/rule.h"

#include <QColor>
#include <QFont>

namespace rootsig::ui {

enum class Theme : uint8_t { System, Light, Dark };

void applyTheme(Theme theme);
bool isDark();
picture::Theme pictureTheme();

QColor colorOf(Severity severity);
QColor successColor();
/// Those of its box in the pictures.
picture::Colours coloursOf(ElementKind kind);
/// The outline of that box. It is not for text.
QColor colorOf(ElementKind kind);
/// For secondary text. No text is fainter.
QColor mutedColor();
/// A background for text: the base colour with a share of another mixed in, or less if text would be hard to read.
QColor tinted(const QColor& tint, float share);

QFont codeFont();

} // namespace rootsig::ui
