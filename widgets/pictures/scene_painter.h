#pragma once

#include "core/base/result.h"
#include "core/picture/palette.h"

#include <QPainter>

namespace rootsig::ui {

QRectF qtRect(const picture::Rect& rect);

/// Paints what touches `exposed`, in the scene's own units, over a page that the caller has filled.
void paintScene(QPainter& painter, const picture::Scene& scene, picture::Theme theme, const QRectF& exposed);

/// A PNG file's bytes, at twice the scene's size so that it stays sharp on a slide.
Result<std::string> writePng(const picture::Scene& scene, picture::Theme theme);

} // namespace rootsig::ui
