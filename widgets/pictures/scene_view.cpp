#include "widgets/pictures/scene_view.h"

#include "widgets/common/controls.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/pictures/scene_painter.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>
#include <ranges>
#include <set>

namespace rootsig::ui {
namespace {

constexpr double zoomStep = 1.25;
constexpr double leastZoom = 0.4;
constexpr double mostZoom = 4;
constexpr int scrollStep = 24;

} // namespace

SceneView::SceneView() {
    setFrameShape(QFrame::NoFrame);
    // A bar that came and went would change the width, which changes the height, which decides on the bar.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->setMouseTracking(true);
    edgeScroller_.setInterval(30);
    connect(&edgeScroller_, &QTimer::timeout, this, &SceneView::scrollAtEdge);
}

void SceneView::setScene(Result<picture::Scene> scene) {
    placeholder_ = scene ? QString() : capitalized(qt(scene.error())) + '.';
    scene_ = std::move(scene).value_or(picture::Scene{});
    setAccessibleDescription(placeholder_ + qt(scene_.title));
    // The dragged path may name another element by now.
    if (press_ && press_->dragged)
        endPress();
    // A picture that is away for a keystroke comes back where it was.
    if (placeholder_.isEmpty())
        updateScrollBars();
    viewport()->update();
}

double SceneView::wantedWidth() const {
    return std::max<double>(viewport()->width(), picture::narrowestScene) / std::min(zoom_, 1.0);
}

double SceneView::scale() const {
    return zoom_ * std::clamp(viewport()->width() / picture::narrowestScene, leastZoom, 1.0);
}

QTransform SceneView::transform() const {
    return QTransform::fromTranslate(-horizontalScrollBar()->value(), -verticalScrollBar()->value())
        .scale(scale(), scale());
}

picture::Point SceneView::scenePoint(QPointF position) const {
    const QPointF point = transform().inverted().map(position);
    return {point.x(), point.y()};
}

void SceneView::updateScrollBars() {
    const auto update = [this](QScrollBar* bar, double extent, int visible) {
        bar->setRange(0, std::max(0, static_cast<int>(extent * scale()) - visible));
        bar->setPageStep(visible);
        bar->setSingleStep(scrollStep);
    };
    update(horizontalScrollBar(), zoom_ > 1 ? scene_.width : 0, viewport()->width());
    update(verticalScrollBar(), scene_.height, viewport()->height());
}

void SceneView::scrollBy(QPoint distance) {
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + distance.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + distance.y());
}

void SceneView::scrollTo(const picture::Rect& area) {
    QRect wanted = transform().mapRect(qtRect(area)).toRect().adjusted(-8, -8, 8, 8);
    // Going up to the first screenful shows the picture's heading too.
    if (wanted.top() < 0 && area.bottom() * scale() < viewport()->height())
        wanted.setTop(-verticalScrollBar()->value());
    // The start wins where both ends do not fit.
    const auto distance = [](int start, int end, int visible) { return std::min(start, std::max(0, end - visible)); };
    scrollBy({distance(wanted.left(), wanted.right(), viewport()->width()),
              distance(wanted.top(), wanted.bottom(), viewport()->height())});
}

void SceneView::showElement(const std::optional<ElementPath>& path) {
    if (std::exchange(selection_, path) == path)
        return;
    if (const std::vector<picture::Rect> areas = path ? scene_.areasOf(*path) : std::vector<picture::Rect>{};
        !areas.empty())
        scrollTo(areas.back());
    viewport()->update();
}

void SceneView::setZoom(double zoom, QPointF anchor) {
    const picture::Point held = scenePoint(anchor);
    zoom_ = std::clamp(zoom, leastZoom, mostZoom);
    emit wantedWidthChanged();
    updateScrollBars();
    scrollBy((transform().map(QPointF(held.x, held.y)) - anchor).toPoint());
    viewport()->update();
}

void SceneView::zoomBy(double steps) {
    setZoom(zoom_ * std::pow(zoomStep, steps), {});
}

void SceneView::fitWidth() {
    setZoom(1, {});
}

void SceneView::paintMarks(QPainter& painter) const {
    const QColor mark(coloursOf(picture::Role::Selection, pictureTheme()).stroke);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool dragging = press_ && press_->hasTravelled && press_->dragged;
    painter.setPen(QPen(mark, 2.5, dragging ? Qt::DotLine : Qt::SolidLine));
    if (const std::optional<ElementPath>& marked = dragging ? press_->dragged : selection_)
        for (const picture::Rect& area : scene_.areasOf(*marked))
            painter.drawRoundedRect(qtRect(area).adjusted(0, 0, 1, 1), 3, 3);
    if (const picture::Drop* drop = currentDrop())
        painter.fillRect(qtRect(drop->marker).adjusted(-1, -1, 2, 2), mark);
}

void SceneView::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    painter.fillRect(event->rect(), QColor(coloursOf(picture::Role::Page, pictureTheme()).fill));
    painter.setTransform(transform());
    paintScene(painter, scene_, pictureTheme(), transform().inverted().mapRect(QRectF(event->rect())));
    paintMarks(painter);
    painter.resetTransform();
    if (hasFocus()) {
        painter.setPen(QPen(palette().highlight(), 1, Qt::DotLine));
        painter.drawRect(QRectF(viewport()->rect()).adjusted(0.5, 0.5, -0.5, -0.5));
    }
    painter.end();
    if (!placeholder_.isEmpty())
        paintPlaceholder(viewport(), placeholder_);
}

void SceneView::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width())
        emit wantedWidthChanged();
    updateScrollBars();
}

bool SceneView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const picture::Region* region = scene_.regionAt(scenePoint(help->pos())))
        QToolTip::showText(help->globalPos(), tooltip({}, region->tooltip).replace('\n', "<br>"), viewport(),
                           transform().mapRect(qtRect(region->rect)).toRect());
    else
        QToolTip::hideText();
    return true;
}

void SceneView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier))
        setZoom(zoom_ * std::pow(zoomStep, event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep}),
                event->position());
    else
        QAbstractScrollArea::wheelEvent(event);
}

/// By each element's last region, since an overview such as the root strip comes before the details.
std::vector<ElementPath> SceneView::elementsInOrder() const {
    std::vector<ElementPath> elements;
    std::set<ElementPath> seen;
    for (const picture::Region& region : std::views::reverse(scene_.regions))
        if (region.element && seen.insert(*region.element).second)
            elements.push_back(*region.element);
    std::ranges::reverse(elements);
    return elements;
}

void SceneView::selectByKey(int key) {
    const std::vector<ElementPath> elements = elementsInOrder();
    if (elements.empty())
        return;
    auto at = std::ranges::find(elements, selection_);
    if (key == Qt::Key_End)
        at = elements.end() - 1;
    else if (key == Qt::Key_Home || at == elements.end())
        at = elements.begin();
    else if (key == Qt::Key_Down && at + 1 != elements.end())
        ++at;
    else if (key == Qt::Key_Up && at != elements.begin())
        --at;
    emit picked(*at);
}

void SceneView::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_Home:
    case Qt::Key_End: selectByKey(event->key()); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomBy(1); break;
    case Qt::Key_Minus: zoomBy(-1); break;
    case Qt::Key_0: fitWidth(); break;
    case Qt::Key_Return:
    case Qt::Key_Enter: emit activated(); break;
    case Qt::Key_Escape:
        if (press_)
            endPress();
        else
            emit picked({});
        break;
    default: QAbstractScrollArea::keyPressEvent(event);
    }
}

void SceneView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::RightButton)
        return;
    const picture::Region* region = scene_.regionAt(scenePoint(event->position()));
    const bool drags = event->button() == Qt::LeftButton && region && region->draggable;
    press_ = Press{event->pos(), event->pos(), drags ? region->element : std::nullopt};
}

void SceneView::mouseMoveEvent(QMouseEvent* event) {
    if (!press_) {
        const picture::Region* region = scene_.regionAt(scenePoint(event->position()));
        viewport()->setCursor(region && region->draggable ? Qt::OpenHandCursor : Qt::ArrowCursor);
        return;
    }
    press_->hasTravelled |= (event->pos() - press_->start).manhattanLength() >= QApplication::startDragDistance();
    if (!press_->hasTravelled)
        return;
    const QPoint before = std::exchange(press_->last, event->pos());
    viewport()->setCursor(press_->dragged ? Qt::ClosedHandCursor : Qt::SizeAllCursor);
    if (!press_->dragged)
        scrollBy(before - event->pos());
    else if (!edgeScroller_.isActive())
        edgeScroller_.start();
    viewport()->update();
}

void SceneView::scrollAtEdge() {
    const int y = press_->last.y();
    scrollBy({0, (std::min(0, y - scrollStep) + std::max(0, y + scrollStep - viewport()->height())) / 2});
}

const picture::Drop* SceneView::currentDrop() const {
    if (!press_ || !press_->hasTravelled || !press_->dragged)
        return nullptr;
    const picture::Drop* drop = scene_.dropNearest(scenePoint(press_->last));
    const size_t from = press_->dragged->element;
    return drop && drop->before.element != from && drop->before.element != from + 1 ? drop : nullptr;
}

void SceneView::endPress() {
    press_.reset();
    edgeScroller_.stop();
    viewport()->unsetCursor();
    viewport()->update();
}

void SceneView::mouseReleaseEvent(QMouseEvent* event) {
    if (!press_)
        return;
    const Press press = *press_;
    const picture::Drop* drop = currentDrop();
    endPress();
    if (drop) {
        emit moved(*press.dragged, ElementPath(drop->before));
    } else if (!press.hasTravelled && event->button() == Qt::LeftButton) {
        const picture::Region* region = scene_.regionAt(scenePoint(press.start));
        // Set first, so that the picture does not scroll away from under the pointer.
        selection_ = region ? region->element : std::nullopt;
        emit picked(std::optional(selection_));
    }
}

void SceneView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    if (selection_)
        emit activated();
}

} // namespace rootsig::ui
