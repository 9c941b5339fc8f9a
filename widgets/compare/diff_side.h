#pragma once

#include "core/analysis/analysis.h"
#include "core/model/element_variables.h"
#include "widgets/pictures/scene_view.h"
#include "widgets/structure/structure_view.h"

#include <QStackedWidget>

namespace rootsig::ui {

/// One of two compared signatures, as a picture or as a tree.
class DiffSide : public QWidget {
    Q_OBJECT

public:
    enum class View : uint8_t { Layout, Registers, Structure };

    /// `id` starts the names of its views: "ID picture" and "ID structure".
    DiffSide(const QString& id, const QString& title);

    /// `found` may be null, and must last until the next call.
    void setSignature(const FoundSignature* found, Remarks remarks = {}, std::vector<Variable> variables = {});
    void setView(View view);
    void showElement(const std::optional<ElementPath>& path);

signals:
    void picked(const std::optional<rootsig::ElementPath>& path);

private:
    Result<picture::Scene> scene() const;
    void draw();

    const FoundSignature* found_ = nullptr;
    Remarks remarks_;
    std::vector<Variable> variables_;
    View view_ = View::Layout;
    StructureModel model_;
    StructureView* tree_ = new StructureView(model_);
    SceneView* picture_ = new SceneView;
    QStackedWidget* views_ = new QStackedWidget;
    bool isFollowing_ = false;
};

} // namespace rootsig::ui
