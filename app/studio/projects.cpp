#include "app/studio/features.h"

#include "app/studio/main_window.h"
#include "widgets/project/project_panel.h"
#include "widgets/shaders/blob_inspector.h"

#include <QScrollBar>
#include <QTextBlock>

namespace rootsig::ui {

void addProjects(MainWindow& window) {
    auto* panel = window.docks().add(new ProjectPanel(window.workspace()), "folder", QObject::tr("Project"),
                                     Corner::UpperLeft, false);
    QObject::connect(&window.files(), &FileCommands::folderOpened, panel, [&window, panel](const QString& path) {
        panel->open(path);
        if (!path.isEmpty())
            window.docks().raise(panel, true);
    });
    QObject::connect(&window.tabs(), &QTabWidget::currentChanged, panel, &ProjectPanel::stayInBackground);
    QObject::connect(panel, &ProjectPanel::closeRequested, &window,
                     [&window] { emit window.files().folderOpened({}); });
    // A signature's first line at the bottom edge would show nothing of it. Queued, for the page to get its size first.
    QObject::connect(
        panel, &ProjectPanel::shown, &window,
        [&window] {
            constexpr int linesAbove = 2;
            if (const EditorPage* page = window.tabs().currentPage())
                page->editor().verticalScrollBar()->setValue(page->editor().textCursor().block().firstLineNumber() -
                                                             linesAbove);
        },
        Qt::QueuedConnection);
    QObject::connect(panel, &ProjectPanel::entered, &window, [&window] { window.tabs().setFocus(); });
    QObject::connect(&panel->opener(), &ProjectOpener::blobChosen, &window,
                     [&window](const Document* document, size_t blob) {
                         // The file may have been rebuilt since the scan.
                         auto* inspector = window.tabs().pageOf(document)->findChild<BlobInspector*>();
                         if (inspector && document->origin() && blob < document->origin()->analysis->blobs.size())
                             inspector->showBlob(blob);
                     });
}

} // namespace rootsig::ui
