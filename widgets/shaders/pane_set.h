#pragma once

#include <QStackedWidget>

class QLabel;
class QSplitter;
class QTabWidget;

namespace rootsig::ui {

/// Views that stand side by side under captions where there is room, and are tabs where there is not.
class PaneSet : public QStackedWidget {
    Q_OBJECT

public:
    enum class Side : bool { Left, Right };

    PaneSet();

    /// `share` is of the side's height.
    void add(QWidget* view, Side side, int share);
    /// With no title the view is left out.
    void setTitle(const QWidget* view, const QString& title);
    /// Brings its tab to the front, and gives it the focus.
    void focusOn(QWidget* view);

signals:
    /// Other views are in sight.
    void rearranged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Pane {
        QWidget* view;
        QWidget* frame;
        QLabel* caption;
        Side side;
        int share;
    };

    bool isRoomy() const;
    void arrange();

    std::vector<Pane> panes_;
    QTabWidget* tabs_;
    QSplitter* sides_;
    QSplitter* left_;
};

} // namespace rootsig::ui
