#pragma once

#include "widgets/document/workspace.h"

namespace rootsig::ui {

/// Carries out a plan for the active document that reaches into several files, and opens them. All of the edits are
/// made or none, and nothing is saved. Undo or Redo in any of the files is then done in the others too.
Result<void> applyInSeveralFiles(Workspace& workspace, const Plan& plan, const std::function<Result<Plan>()>& replan,
                                 const Group& selected);

} // namespace rootsig::ui
