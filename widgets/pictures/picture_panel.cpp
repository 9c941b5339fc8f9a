#include "widgets/pictures/picture_panel.h"

#include "core/model/route.h"
#include "widgets/common/controls.h"
#include "widgets/common/qt_text.h"
#include "widgets/pictures/picture_export.h"

#include <QScrollBar>

namespace rootsig::ui {

PicturePanel::PicturePanel(Workspace& workspace, const QString& id) : Panel(workspace), column_(columnIn(this)) {
    nameControl(view_, id, tr("%1 picture").arg(capitalized(id)));
    const auto button = [this](const QString& text, const QString& name, const QString& keys, auto action) {
        QToolButton* made = toolButton(text, this, action);
        made->setAccessibleName(name);
        made->setToolTip(keys.isEmpty() ? name : QString("%1 (%2)").arg(name, keys));
        made->setAutoRaise(true);
        return made;
    };
    QToolButton* smaller = button("−", tr("Zoom out"), tr("- or Ctrl+wheel"), [this] { view_->zoomBy(-1); });
    fit_ = button("100%", tr("Fit to width"), "0", [this] { view_->fitWidth(); });
    fit_->setFixedWidth(fit_->sizeHint().width());
    QToolButton* larger = button("+", tr("Zoom in"), tr("+ or Ctrl+wheel"), [this] { view_->zoomBy(1); });
    buttons_ = rowOf({nullptr, smaller, fit_, larger,
                      button(tr("Export…"), tr("Export the picture as SVG or PNG"), {}, [this] { exportPicture(); })});
    buttons_->setSpacing(0);
    column_->addLayout(buttons_);
    column_->addWidget(view_, 1);
    setFocusProxy(view_);

    connect(&workspace, &Workspace::activated, this, [this] {
        view_->showElement({});
        view_->verticalScrollBar()->setValue(0);
    });
    connect(view_, &SceneView::wantedWidthChanged, this, &PicturePanel::invalidate);
    connect(view_, &SceneView::picked, this, [&workspace](const std::optional<ElementPath>& path) {
        if (workspace.active())
            workspace.active()->select(path);
    });
}

void PicturePanel::addControl(QWidget* control) {
    buttons_->insertWidget(0, control);
}

void PicturePanel::addRow(QLayout* row) {
    row->setContentsMargins(4, 4, 4, 0);
    column_->insertLayout(column_->indexOf(buttons_), row);
}

Result<picture::Scene> PicturePanel::sceneAt(double width) {
    if (!workspace().signature())
        return failure(workspace().active() ? "this file has no root signature to draw"
                                            : "open a root signature to see it drawn here");
    return draw(workspace().signature()->model(), workspace().active()->remarks(), width);
}

void PicturePanel::refresh() {
    view_->setScene(sceneAt(view_->wantedWidth()));
    view_->showElement(workspace().selection());
    fit_->setText(QString("%1%").arg(qRound(view_->zoom() * 100)));
}

void PicturePanel::showSelection() {
    view_->showElement(workspace().selection());
}

void PicturePanel::exportPicture() {
    exportScene(this, workspace(), view_->objectName(), [this](double width) { return sceneAt(width); });
}

QComboBox* stageBox(const QString& name) {
    auto* box = new QComboBox;
    nameControl(box, name, QComboBox::tr("Shader stage"));
    box->setToolTip(QComboBox::tr("The shader stage. Ray tracing sees what compute sees."));
    for (uint32_t stage = 1; stage <= visibility::count; ++stage)
        box->addItem(capitalized(qt(describeWantedStage(stage % visibility::count))), stage % visibility::count);
    return box;
}

} // namespace rootsig::ui
