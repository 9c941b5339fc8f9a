#pragma once

#include "widgets/panels/panel.h"
#include "widgets/pictures/scene_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QToolButton>

namespace rootsig::ui {

/// A live picture of the active signature, with its zoom and export controls.
class PicturePanel : public Panel {
    Q_OBJECT

public:
    /// `id` names the view, and ends the names of exported files.
    PicturePanel(Workspace& workspace, const QString& id);

    SceneView& view() const { return *view_; }
    /// Asks for a file name, whose extension chooses between SVG and PNG.
    void exportPicture();

protected:
    /// The failure says why there is nothing to draw.
    virtual Result<picture::Scene> draw(const Signature& signature, const Remarks& remarks, double width) = 0;
    /// Puts a control at the start of the row of buttons.
    void addControl(QWidget* control);
    /// Puts a row of controls above the buttons.
    void addRow(QLayout* row);
    void refresh() override;
    void showSelection() override;

private:
    Result<picture::Scene> sceneAt(double width);

    SceneView* view_ = new SceneView;
    QToolButton* fit_;
    QHBoxLayout* buttons_;
    QVBoxLayout* column_;
};

/// Lists the shader stages. Each item's data is its visibility, that of compute being `visibility::all`.
QComboBox* stageBox(const QString& name);

} // namespace rootsig::ui
