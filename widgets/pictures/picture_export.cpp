#include "widgets/pictures/picture_export.h"

#include "core/picture/svg.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/document/outputs.h"
#include "widgets/document/pasted_bytes.h"
#include "widgets/pictures/scene_painter.h"

#include <QFileDialog>

namespace rootsig::ui {
namespace {

QString chooseTarget(QWidget* parent, const Workspace& workspace, const QString& id) {
    const Document& document = *workspace.active();
    const QDir folder(folderToSaveIn(document.origin() ? document.origin()->path : document.path()));
    QFileDialog dialog(parent, QObject::tr("Export Picture"),
                       folder.filePath(qt(document.signature()->name()) + '-' + id),
                       QObject::tr("SVG picture (*.svg);;PNG picture (*.png)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("svg");
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(filter.contains("*.png") ? "png" : "svg");
    });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace

void exportScene(QWidget* parent, Workspace& workspace, const QString& id,
                 const std::function<Result<picture::Scene>(double width)>& sceneAt) {
    const auto sceneToExport = [&]() -> Result<picture::Scene> {
        refreshForOutput(workspace);
        if (workspace.signature() && workspace.signature()->model().hasUnknowns())
            return failure("some of the signature's values are unknown");
        return sceneAt(picture::exportWidth);
    };
    Result<picture::Scene> scene = sceneToExport();
    if (!scene) {
        complain(parent, QObject::tr("There is no picture to export."), qt(scene.error()) + '.');
        return;
    }
    const QFileInfo target(chooseTarget(parent, workspace, id));
    if (target.filePath().isEmpty())
        return;
    // The files may have changed while the dialog was open.
    scene = sceneToExport();
    Result<std::string> bytes = failure("a picture's name must end in .svg or .png");
    if (!scene)
        bytes = failure(scene.error());
    else if (target.suffix().toLower() == "svg")
        bytes = writeSvg(*scene, pictureTheme());
    else if (target.suffix().toLower() == "png")
        bytes = writePng(*scene, pictureTheme());
    if (const Result<void> written = bytes.and_then(
            [&](const std::string& content) { return writeOutput(workspace, target.filePath(), content); }))
        emit workspace.announced(QObject::tr("Exported the picture to %1").arg(target.fileName()));
    else
        complain(parent, QObject::tr("%1 was not written.").arg(target.fileName()), qt(written.error()) + '.');
}

} // namespace rootsig::ui
