#pragma once

#include "core/base/result.h"
#include "core/picture/scene.h"

#include <QAbstractScrollArea>
#include <QTimer>

namespace rootsig::ui {

/// Shows any scene, with zoom, pan, tooltips, selection and the dragging of its draggable regions.
class SceneView : public QAbstractScrollArea {
    Q_OBJECT

public:
    SceneView();

    /// A failure's words are shown in place of a picture.
    void setScene(Result<picture::Scene> scene);
    const picture::Scene& scene() const { return scene_; }
    const QString& placeholder() const { return placeholder_; }
    /// The width to lay the scene out to. Zooming out widens it, so the picture always fills the view.
    double wantedWidth() const;
    /// Highlights the element, and scrolls to it if it was not the one highlighted.
    void showElement(const std::optional<ElementPath>& path);
    const std::optional<ElementPath>& shownElement() const { return selection_; }

    /// 1 fits the width.
    double zoom() const { return zoom_; }
    void zoomBy(double steps);
    void fitWidth();
    /// From the scene's units to the viewport's.
    QTransform transform() const;

signals:
    void wantedWidthChanged();
    void picked(const std::optional<rootsig::ElementPath>& path);
    /// Enter or a double click on the selected element.
    void activated();
    void moved(const rootsig::ElementPath& from, const rootsig::ElementPath& before);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    /// From a button's press to its release: a click, unless the pointer travels.
    struct Press {
        QPoint start;
        QPoint last;
        /// Without one, travel pans.
        std::optional<ElementPath> dragged;
        bool hasTravelled = false;
    };

    double scale() const;
    picture::Point scenePoint(QPointF position) const;
    void setZoom(double zoom, QPointF anchor);
    void updateScrollBars();
    void scrollBy(QPoint distance);
    void scrollTo(const picture::Rect& area);
    void scrollAtEdge();
    void endPress();
    /// Null unless a drag is under way and dropping would move something.
    const picture::Drop* currentDrop() const;
    void paintMarks(QPainter& painter) const;
    std::vector<ElementPath> elementsInOrder() const;
    void selectByKey(int key);

    picture::Scene scene_;
    QString placeholder_;
    std::optional<ElementPath> selection_;
    double zoom_ = 1;
    std::optional<Press> press_;
    QTimer edgeScroller_;
};

} // namespace rootsig::ui
