#pragma once

#include "widgets/panels/panel.h"

#include <QDockWidget>
#include <QMainWindow>

namespace rootsig::ui {

/// The panels around the text, their default places, and the layout that the user left.
class Docks : public QObject {
    Q_OBJECT

public:
    enum class Corner : uint8_t { UpperLeft, LowerLeft, Bottom, Right };

    explicit Docks(QMainWindow& window) : window_(window) {}

    /// Panels in one corner share it as tabs, in this order. `id` names the dock in the stored layout.
    template <typename PanelType>
    PanelType* add(PanelType* panel, const QString& id, const QString& title, Corner corner, bool shownAtFirst = true) {
        addPanel(panel, id, title, corner, shownAtFirst);
        return panel;
    }

    /// Brings the panel into sight.
    void raise(Panel* panel, bool takeFocus = false);
    void fillMenu(QMenu& menu);
    void restoreLayout();
    void saveLayout() const;

signals:
    /// A feature is about to arrange the panels for itself, so others should first put back those that they moved.
    void roomClaimed();

private:
    struct Entry {
        QDockWidget* dock = nullptr;
        Panel* panel = nullptr;
        Corner corner = Corner::UpperLeft;
        bool shownAtFirst = true;
    };

    void addPanel(Panel* panel, const QString& id, const QString& title, Corner corner, bool shownAtFirst);
    void resetLayout();

    QMainWindow& window_;
    std::vector<Entry> entries_;
};

} // namespace rootsig::ui
