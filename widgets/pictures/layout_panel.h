#pragma once

#include "widgets/pictures/picture_panel.h"

namespace rootsig::ui {

/// The root arguments and what they point at. Dragging a parameter reorders it.
class LayoutPanel : public PicturePanel {
    Q_OBJECT

public:
    explicit LayoutPanel(Workspace& workspace);

protected:
    Result<picture::Scene> draw(const Signature& signature, const Remarks& remarks, double width) override;
};

} // namespace rootsig::ui
