#include "app/studio/features.h"

#include "app/studio/main_window.h"
#include "widgets/draw/draw_panel.h"

#include <QMenu>

namespace rootsig::ui {

void addDrawing(MainWindow& window) {
    DrawPanel* panel =
        window.docks().add(new DrawPanel(window.workspace()), "draw", DrawPanel::tr("Draw"), Corner::UpperRight);
    window.files().exportMenu()->addAction(DrawPanel::tr("Draw Picture (SVG or PNG)…"), panel, [&window, panel] {
        window.docks().raise(panel);
        panel->exportPicture();
    });
    window.menu(MainWindow::Menu::Learn)
        .addAction(DrawPanel::tr("Step Through a &Draw"), Qt::CTRL | Qt::SHIFT | Qt::Key_D, panel,
                   [&window, panel] { window.docks().raise(panel, true); });
}

} // namespace rootsig::ui
