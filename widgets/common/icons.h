#pragma once

#include "core/model/schema.h"
#include "core/rules/rule.h"

#include <QIcon>

class QStyle;

namespace rootsig::ui {

// Each has its own shape or letter, so colour is never the only signal.
QIcon iconOf(Severity severity);
QIcon iconOf(ElementKind kind);

/// The named style, with the few of its icons that a new window needs drawn instead of read. Reading any image makes
/// Qt load all of its image plug-ins. It also marks the current tab.
QStyle* styleWithDrawnIcons(const QString& name);

} // namespace rootsig::ui
