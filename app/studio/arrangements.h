#pragma once

#include "widgets/common/task.h"

#include <QStringList>

#include <vector>

namespace rootsig::ui {

enum class Corner : uint8_t { UpperLeft, LowerLeft, Bottom, UpperRight, LowerRight };

/// Panels that share a corner as tabs, the first in front.
struct PanelGroup {
    Corner corner = Corner::UpperLeft;
    QStringList ids;
};

/// Where the panels are until the user moves them. Those that it does not name are closed.
struct Arrangement {
    /// Names the user's own layout in the settings.
    QString key;
    std::vector<PanelGroup> groups = {};
    // In percent of the window.
    int leftWidth = 28;
    int rightWidth = 29;
    int bottomHeight = 28;
    /// Of a side that has two groups.
    int upperHeight = 43;
};

/// A narrow window gets fewer groups. In a wide one `Task::Signature` has none, since each panel is added with its
/// place there.
Arrangement arrangementFor(Task task, bool isNarrow);

} // namespace rootsig::ui
