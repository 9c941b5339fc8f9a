#pragma once

#include "widgets/common/controls.h"
#include "widgets/structure/structure_model.h"

namespace rootsig::ui {

/// The look of a signature's tree, wherever it is shown.
class StructureView : public WithPlaceholder<QTreeView> {
public:
    explicit StructureView(StructureModel& model);

    void fitColumns();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void stretchElementColumn();

    StructureModel& model_;
};

} // namespace rootsig::ui
