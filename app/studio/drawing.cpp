#include "app/studio/features.h"

#include "app/studio/main_window.h"
#include "widgets/draw/draw_panel.h"

#include <QEvent>
#include <QMenu>

namespace rootsig::ui {
namespace {

/// Calls and their picture need more width than other panels. While they are in sight at the right, the panels at the
/// left make way.
class DrawRoom : public QObject {
public:
    DrawRoom(MainWindow& window, QDockWidget& dock) : QObject(&dock), window_(window), dock_(dock) {
        window.installEventFilter(this);
        connect(&window.docks(), &Docks::roomClaimed, this, [this] { setWanted(false); });
        // The layout is still being changed when the dock tells.
        connect(&dock, &QDockWidget::visibilityChanged, this, &DrawRoom::setWanted, Qt::QueuedConnection);
    }

protected:
    /// Before the layout is saved.
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Close) {
            setWanted(false);
            window_.layout()->activate();
        }
        return false;
    }

private:
    struct Hidden {
        QDockWidget* dock = nullptr;
        bool wasInFront = false;
        int width = 0;
    };

    void setWanted(bool wanted) {
        if (!wanted && usualWidth_)
            giveBack();
        else if (wanted && !usualWidth_ && !dock_.isFloating() &&
                 window_.dockWidgetArea(&dock_) == Qt::RightDockWidgetArea)
            take();
    }

    void take() {
        constexpr int percentOfWindow = 72;
        usualWidth_ = dock_.width();
        for (QDockWidget* other : window_.findChildren<QDockWidget*>())
            if (!other->isHidden() && !other->isFloating() && window_.dockWidgetArea(other) == Qt::LeftDockWidgetArea)
                hidden_.push_back({other, !other->visibleRegion().isEmpty(), other->width()});
        for (const Hidden& other : hidden_)
            other.dock->hide();
        window_.resizeDocks({&dock_}, {window_.width() * percentOfWindow / 100}, Qt::Horizontal);
    }

    void giveBack() {
        QList<QDockWidget*> docks;
        QList<int> widths;
        for (QDockWidget* other : window_.findChildren<QDockWidget*>())
            if (!other->isHidden() && !other->isFloating() &&
                window_.dockWidgetArea(other) == Qt::RightDockWidgetArea) {
                docks << other;
                widths << *usualWidth_;
            }
        for (const Hidden& other : hidden_)
            other.dock->show();
        for (const Hidden& other : std::exchange(hidden_, {}))
            if (other.wasInFront) {
                other.dock->raise();
                docks << other.dock;
                widths << other.width;
            }
        window_.resizeDocks(docks, widths, Qt::Horizontal);
        usualWidth_.reset();
    }

    QMainWindow& window_;
    QDockWidget& dock_;
    std::optional<int> usualWidth_;
    std::vector<Hidden> hidden_;
};

} // namespace

void addDrawing(MainWindow& window) {
    DrawPanel* panel =
        window.docks().add(new DrawPanel(window.workspace()), "draw", DrawPanel::tr("Draw"), Docks::Corner::Right);
    new DrawRoom(window, *qobject_cast<QDockWidget*>(panel->parentWidget()));
    window.files().exportMenu()->addAction(DrawPanel::tr("Draw Picture (SVG or PNG)…"), panel, [&window, panel] {
        window.docks().raise(panel);
        panel->exportPicture();
    });
    window.menu(MainWindow::Menu::Learn)
        .addAction(DrawPanel::tr("Step Through a &Draw"), Qt::CTRL | Qt::SHIFT | Qt::Key_D, panel,
                   [&window, panel] { window.docks().raise(panel, true); });
}

} // namespace rootsig::ui
