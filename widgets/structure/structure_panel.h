#pragma once

#include "widgets/panels/panel.h"
#include "widgets/structure/structure_view.h"

class QPushButton;

namespace rootsig::ui {

class StructurePanel : public Panel {
    Q_OBJECT

public:
    explicit StructurePanel(Workspace& workspace);

    QTreeView& view() const { return *view_; }

protected:
    void refresh() override;
    void showSelection() override;

private:
    Group selectedRows() const;
    void takeSelection();

    StructureModel model_;
    StructureView* view_;
    QPushButton* generate_;
    bool isFollowing_ = false;
};

} // namespace rootsig::ui
