#pragma once

#include "widgets/draw/draw_view.h"
#include "widgets/panels/panel.h"

namespace rootsig::ui {

/// Runs the user's calls against the active signature and its shaders. What is typed is kept in the settings; until
/// then the calls are written for whichever signature is shown.
class DrawPanel : public Panel {
    Q_OBJECT

public:
    explicit DrawPanel(Workspace& workspace);

    void writeCallsForSignature();
    void exportPicture();

protected:
    void refresh() override;
    void showSelection() override { view_->view().showElement(workspace().selection()); }

private:
    Result<Signature> signature() const;
    std::vector<ShaderPtr> shaders() const;
    Result<std::string> startingCalls() const;

    DrawView* view_ = new DrawView("draw");
    /// The user has changed the calls since they were written.
    bool isTyped_ = false;
};

} // namespace rootsig::ui
