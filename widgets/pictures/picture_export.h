#pragma once

#include "core/picture/scene.h"
#include "widgets/document/workspace.h"

namespace rootsig::ui {

/// Asks for a file name, whose extension chooses between SVG and PNG. `id` ends the name that it suggests, and
/// `sceneAt` must fail while the workspace has no signature.
void exportScene(QWidget* parent, Workspace& workspace, const QString& id,
                 const std::function<Result<picture::Scene>(double width)>& sceneAt);

} // namespace rootsig::ui
