#pragma once

#include "core/model/schema.h"
#include "core/rules/rule.h"

#include <QColor>
#include <QFont>

namespace rootsig::ui {

enum class Theme : uint8_t { System, Light, Dark };

void applyTheme(Theme theme);
bool isDark();

QColor colorOf(Severity severity);
QColor colorOf(ElementKind kind, bool onDark = isDark());
/// For secondary text.
QColor mutedColor();
/// The base colour with a share of another mixed in.
QColor tinted(const QColor& tint, float share);

QFont codeFont();

} // namespace rootsig::ui
