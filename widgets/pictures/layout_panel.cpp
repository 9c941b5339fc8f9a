#include "widgets/pictures/layout_panel.h"

#include "core/edit/gestures.h"
#include "core/picture/pictures.h"
#include "widgets/common/controls.h"

namespace rootsig::ui {

LayoutPanel::LayoutPanel(Workspace& workspace) : PicturePanel(workspace, "layout") {
    QLabel* hint = elidingLabel(tr("Drag to reorder"));
    hint->setForegroundRole(QPalette::PlaceholderText);
    hint->setContentsMargins(4, 0, 0, 0);
    addControl(hint);
    connect(&view(), &SceneView::moved, this, [&workspace](const ElementPath& from, const ElementPath& before) {
        workspace.perform([&](const FoundSignature& found) -> Result<Gesture> {
            if (!found.model().contains(from) || before.element > found.model().elements.size())
                return failure("the text has changed meanwhile; try again");
            return gesture::move(found.model(), from, before);
        });
    });
}

Result<picture::Scene> LayoutPanel::draw(const Signature& signature, const Remarks& remarks, double width) {
    return picture::layoutPicture(signature, remarks, workspace().signature()->diagnostics, width,
                                  workspace().active()->variables());
}

} // namespace rootsig::ui
