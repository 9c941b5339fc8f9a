#pragma once

#include "app/studio/arrangements.h"
#include "widgets/panels/panel.h"

#include <QDockWidget>
#include <QMainWindow>

namespace rootsig::ui {

/// The panels around the page, and the layout that the user left for each task.
class Docks : public QObject {
    Q_OBJECT

public:
    explicit Docks(QMainWindow& window) : window_(window) {}

    /// Gives the panel its place for `Task::Signature`. Panels in one corner share it as tabs, in this order. `id`
    /// names the dock in arrangements and in stored layouts.
    template <typename PanelType>
    PanelType* add(PanelType* panel, const QString& id, const QString& title, Corner corner, bool shownAtFirst = true) {
        addPanel(panel, id, title, corner, shownAtFirst);
        return panel;
    }
    /// A dock that only an arrangement shows.
    void addUnlisted(QDockWidget* dock, const QString& id, Corner corner);

    QDockWidget& dock(const QString& id) const;
    /// Neither closed nor behind another tab.
    static bool isInFront(const QDockWidget& dock);
    static void bringForward(QDockWidget& dock);
    /// Brings the panel into sight.
    void raise(Panel* panel, bool takeFocus = false);
    void fillMenu(QMenu& menu);

    /// Too narrow for two sides beside a list.
    bool isNarrow() const { return isNarrow_; }
    Task task() const { return task_; }
    /// Puts the present layout away, and takes out the task's.
    void arrangeFor(Task task);
    void restoreLayout();
    void saveLayout();

signals:
    /// The last chance to arrange for another task.
    void aboutToRaise();
    /// A dock has come into sight or gone out of it, other than by a change of task.
    void sightChanged();
    /// The window's size has called for another layout of the same task.
    void refitted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Entry {
        QString id;
        QDockWidget* dock = nullptr;
        /// Null for an unlisted dock.
        Panel* panel = nullptr;
        Corner corner = Corner::UpperLeft;
        bool shownAtFirst = true;
    };

    void addPanel(Panel* panel, const QString& id, const QString& title, Corner corner, bool shownAtFirst);
    Arrangement arrangement() const;
    void place(const Arrangement& arrangement);
    void giveShare(const Arrangement& arrangement, QDockWidget* dock);
    /// Tells the panels what is in sight only when `change` is over, and keeps the focus.
    void rearrange(const std::function<void()>& change);
    QString layoutKey() const;
    void putAwayLayout();
    void takeOutLayout();
    void refit();

    QMainWindow& window_;
    std::vector<Entry> entries_;
    Task task_ = Task::Signature;
    /// Of the tasks that this window has left, by key.
    std::map<QString, QByteArray> layouts_;
    bool isNarrow_ = false;
    /// Until then the window may not have the size that its stored layouts were made for.
    bool hasBeenPainted_ = false;
    bool isRearranging_ = false;
};

} // namespace rootsig::ui
