#include "widgets/draw/draw_panel.h"

#include "core/fit/fit.h"
#include "widgets/common/controls.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/qt_text.h"
#include "widgets/pictures/picture_export.h"

#include <QSettings>

namespace rootsig::ui {
namespace {

constexpr const char* callsKey = "draw/calls";

} // namespace

DrawPanel::DrawPanel(Workspace& workspace) : Panel(workspace), isTyped_(QSettings().contains(callsKey)) {
    columnIn(this)->addWidget(view_);
    setFocusProxy(view_->focusProxy());
    QToolButton* write = toolButton(tr("Write Calls"), this, [this] { writeCallsForSignature(); });
    write->setToolTip(tr("Write correct calls for this signature, to start from"));
    view_->addControl(write);
    QToolButton* save = toolButton(tr("Export…"), this, [this] { exportPicture(); });
    save->setToolTip(tr("Export the picture of this step as SVG or PNG"));
    view_->addControl(save);
    if (isTyped_)
        view_->setCalls(QSettings().value(callsKey).toString());
    connect(view_, &DrawView::callsEdited, this, [this] {
        isTyped_ = true;
        QSettings().setValue(callsKey, view_->calls());
    });
    connect(&view_->view(), &SceneView::picked, this, [&workspace](const std::optional<ElementPath>& path) {
        if (workspace.active())
            workspace.active()->select(path);
    });
}

Result<Signature> DrawPanel::signature() const {
    if (!workspace().signature())
        return failure("open a root signature to step through a draw with it");
    return workspace().signature()->model();
}

std::vector<ShaderPtr> DrawPanel::shaders() const {
    const Fit* fit = workspace().active() ? workspace().active()->fit() : nullptr;
    return fit ? fit->shaders : std::vector<ShaderPtr>();
}

Result<std::string> DrawPanel::startingCalls() const {
    return signature().and_then([this](const Signature& shown) { return writeCalls(shown, shaders()); });
}

void DrawPanel::refresh() {
    view_->setSubject(signature(), shaders());
    // Typed calls that were replaced must stay within reach of Undo.
    if (!isTyped_ && !view_->canUndo()) {
        const Result<std::string> written = startingCalls();
        const QString text = written       ? qt(*written)
                             : signature() ? tr("// No calls are written: %1.").arg(qt(written.error()))
                                           : QString();
        if (text != view_->calls())
            view_->setCalls(text);
    }
    showSelection();
}

void DrawPanel::writeCallsForSignature() {
    if (isTyped_ && !view_->calls().trimmed().isEmpty() &&
        !ask(this, tr("Replace the calls that you have typed?"),
             tr("Undo brings them back until the window is closed."), {{tr("Replace"), QMessageBox::DestructiveRole}}))
        return;
    if (workspace().active())
        workspace().active()->flush();
    const Result<std::string> written = startingCalls();
    if (!written)
        return complain(this, tr("No calls can be written."), capitalized(qt(written.error())) + '.');
    if (isTyped_ || view_->canUndo())
        view_->replaceCalls(qt(*written));
    else
        view_->setCalls(qt(*written));
    isTyped_ = false;
    QSettings().remove(callsKey);
}

void DrawPanel::exportPicture() {
    exportScene(this, workspace(), "draw", [this](double width) {
        refresh();
        return view_->sceneAt(width);
    });
}

} // namespace rootsig::ui
