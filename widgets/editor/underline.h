#pragma once

#include "widgets/common/theme.h"

#include <QTextCharFormat>

namespace rootsig::ui {

/// How a problem is marked in code.
inline QTextCharFormat underlineFor(Severity severity) {
    QTextCharFormat format;
    format.setUnderlineStyle(severity == Severity::Note ? QTextCharFormat::DotLine : QTextCharFormat::WaveUnderline);
    format.setUnderlineColor(colorOf(severity));
    return format;
}

} // namespace rootsig::ui
