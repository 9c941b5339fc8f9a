#pragma once

#include "widgets/panels/panel.h"
#include "widgets/structure/structure_model.h"

#include <QTreeView>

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
    void fitColumns();

    StructureModel model_;
    QTreeView* view_;
    bool isFollowing_ = false;
};

} // namespace rootsig::ui
