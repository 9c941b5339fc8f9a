#include "widgets/panels/hex_view.h"

#include "core/base/format.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace rootsig::ui {
namespace {

/// In characters.
constexpr int offsetColumns = 8;
constexpr double byteColumns = 2.5;
constexpr size_t wordBytes = 4;

double columnOf(size_t indexInRow) {
    return offsetColumns + static_cast<double>(indexInRow) * byteColumns +
           static_cast<double>(indexInRow - indexInRow % wordBytes) / 8;
}

} // namespace

HexView::HexView() {
    setFont(codeFont());
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAccessibleName(tr("Bytes"));
}

void HexView::setBytes(std::string bytes, ByteFields fields, std::optional<Span> damage) {
    std::erase_if(fields, [](const ByteField& field) { return field.span.empty(); });
    std::ranges::stable_sort(fields, {}, [](const ByteField& field) { return field.span.begin; });
    bytes_ = std::move(bytes);
    fields_ = std::move(fields);
    damage_ = damage;
    // Where bytes are missing, the last one that is there takes the mark.
    if (damage_ && !bytes_.empty()) {
        damage_->begin = std::min(damage_->begin, bytes_.size() - 1);
        damage_->end = std::max(damage_->end, damage_->begin + 1);
    }
    if (cursor_ >= bytes_.size())
        cursor_.reset();
    shown_.reset();
    emit described(cursor_ ? describe(*cursor_) : qt(counted(bytes_.size(), "byte")));
    layOut();
}

void HexView::layOut() {
    // As many bytes as leave room for their names.
    const int columns = viewport()->width() / columnWidth();
    bytesPerRow_ = wordBytes;
    while (bytesPerRow_ < 16 && columns >= offsetColumns + static_cast<int>(bytesPerRow_) * 2 * 7)
        bytesPerRow_ *= 2;
    const int rowsInView = viewport()->height() / rowHeight();
    verticalScrollBar()->setRange(
        0, std::max(static_cast<int>((bytes_.size() + bytesPerRow_ - 1) / bytesPerRow_) - rowsInView, 0));
    verticalScrollBar()->setPageStep(rowsInView);
    viewport()->update();
}

const ByteField* HexView::fieldAt(std::optional<size_t> offset) const {
    if (!offset)
        return nullptr;
    const auto after =
        std::ranges::upper_bound(fields_, *offset, {}, [](const ByteField& field) { return field.span.begin; });
    return after != fields_.begin() && std::prev(after)->span.contains(*offset) ? &*std::prev(after) : nullptr;
}

QRect HexView::rectOf(size_t offset) const {
    const int row = static_cast<int>(offset / bytesPerRow_) - verticalScrollBar()->value();
    const int left = qRound(columnOf(offset % bytesPerRow_) * columnWidth());
    return {left, row * rowHeight() + 1, qRound((columnOf(offset % bytesPerRow_) + byteColumns) * columnWidth()) - left,
            rowHeight() - 1};
}

std::optional<size_t> HexView::offsetAt(const QPoint& position) const {
    const size_t begin = static_cast<size_t>(position.y() / rowHeight() + verticalScrollBar()->value()) * bytesPerRow_;
    for (size_t offset = begin; offset < std::min(begin + bytesPerRow_, bytes_.size()); ++offset)
        if (position.x() <= rectOf(offset).right())
            return offset;
    return begin < bytes_.size() ? std::optional(begin) : std::nullopt;
}

QString HexView::describe(size_t offset) const {
    const ByteField* field = fieldAt(offset);
    if (!field)
        return qt(formatted("{:#x}: not part of any known field", offset));
    return qt(
        formatted("{:#x}: {}{}{}", field->span.begin, field->name, field->value.empty() ? "" : " = ", field->value));
}

bool HexView::isMarked(const ByteField& field) const {
    return element_ && field.element && (field.element == element_ || field.element->root() == element_);
}

/// Neighbouring fields differ, and an element's fields take turns between two shades of one colour.
QColor HexView::colorOf(const ByteField& field) const {
    using enum picture::Role;
    constexpr picture::Role hues[]{Register, Constants, TableOffset, Space, Descriptor};
    const picture::Role hue = field.element ? hues[field.element->element % std::size(hues)] : Memory;
    return tinted(coloursOf(hue, pictureTheme()).stroke, (&field - fields_.data()) % 2 == 0 ? 0.14F : 0.28F);
}

void HexView::paintRow(QPainter& painter, size_t begin) const {
    const QRect first = rectOf(begin);
    painter.setPen(mutedColor());
    painter.drawText(QRect(columnWidth() / 2, first.top(), first.left(), first.height()), Qt::AlignVCenter,
                     qt(formatted("{:06x}", begin)));
    QStringList names;
    const ByteField* named = nullptr;
    for (size_t offset = begin; offset < std::min(begin + bytesPerRow_, bytes_.size()); ++offset) {
        const ByteField* field = fieldAt(offset);
        const QRect cell = rectOf(offset);
        const bool isDamaged = damage_ && damage_->contains(offset);
        const bool marked = field && isMarked(*field);
        if (isDamaged)
            painter.fillRect(cell, tinted(ui::colorOf(Severity::Error), 0.55F));
        else if (field)
            painter.fillRect(cell, marked ? palette().color(QPalette::Highlight) : colorOf(*field));
        painter.setPen(palette().color(marked && !isDamaged ? QPalette::HighlightedText : QPalette::Text));
        painter.drawText(cell, Qt::AlignCenter, qt(toHex(std::string_view(bytes_).substr(offset, 1))));
        if (field ? field == currentField() : offset == cursor_)
            painter.fillRect(cell.adjusted(0, cell.height() - 2, 0, 0), painter.pen().color());
        if (isDamaged && offset == damage_->begin)
            names << tr("DAMAGED");
        if (field && field != named && (field->span.begin == offset || first.top() <= 1))
            names << qt(field->name) + (field->value.empty() ? "" : ' ' + qt(field->value));
        named = field;
    }
    QRect label = first;
    label.setLeft(qRound((columnOf(bytesPerRow_) + 0.5) * columnWidth()));
    label.setRight(viewport()->width() - 2);
    painter.save();
    // By name, since an inherited font would take the painter's fixed pitch.
    QFont prose = parentWidget()->font();
    prose.setFamilies(prose.families());
    prose.setPointSizeF(prose.pointSizeF());
    painter.setFont(prose);
    painter.setPen(mutedColor());
    painter.drawText(label, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(names.join(",  "), Qt::ElideRight, label.width()));
    painter.restore();
}

void HexView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    for (size_t begin = static_cast<size_t>(verticalScrollBar()->value()) * bytesPerRow_;
         begin < bytes_.size() && rectOf(begin).top() < viewport()->height(); begin += bytesPerRow_)
        paintRow(painter, begin);
}

void HexView::scrollTo(size_t offset) {
    shown_ = offset;
    if (!viewport()->rect().contains(rectOf(offset)))
        verticalScrollBar()->setValue(static_cast<int>(offset / bytesPerRow_) - verticalScrollBar()->pageStep() / 3);
    viewport()->update();
}

void HexView::showElement(const std::optional<ElementPath>& path) {
    if (std::exchange(element_, path) == path)
        return;
    viewport()->update();
    if (const ByteField* current = currentField(); current && isMarked(*current))
        return;
    const auto marked = std::ranges::find_if(fields_, [this](const ByteField& field) { return isMarked(field); });
    if (marked != fields_.end())
        showOffset(marked->span.begin);
}

void HexView::showOffset(size_t offset) {
    if (bytes_.empty())
        return;
    cursor_ = std::min(offset, bytes_.size() - 1);
    scrollTo(*cursor_);
    emit described(describe(*cursor_));
}

void HexView::pick(size_t offset) {
    showOffset(offset);
    if (const ByteField* field = currentField(); field && field->element)
        emit elementPicked(*field->element);
}

void HexView::resizeEvent(QResizeEvent* /*event*/) {
    layOut();
    if (shown_)
        scrollTo(*shown_);
}

void HexView::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<size_t> offset = offsetAt(event->pos()))
        pick(*offset);
}

void HexView::keyPressEvent(QKeyEvent* event) {
    const size_t at = cursor_.value_or(0);
    const Span field = currentField() ? currentField()->span : Span{at, cursor_ ? at + 1 : at};
    switch (event->key()) {
    case Qt::Key_Left: pick(std::max<size_t>(field.begin, 1) - 1); break;
    case Qt::Key_Right: pick(field.end); break;
    case Qt::Key_Up: pick(std::max(at, bytesPerRow_) - bytesPerRow_); break;
    case Qt::Key_Down: pick(at + bytesPerRow_); break;
    case Qt::Key_Home: pick(0); break;
    case Qt::Key_End: pick(bytes_.size()); break;
    default: QAbstractScrollArea::keyPressEvent(event);
    }
}

bool HexView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<size_t> offset = offsetAt(help->pos());
    QToolTip::showText(help->globalPos(), offset ? tooltip({}, describe(*offset).toStdString()) : QString(),
                       viewport());
    return true;
}

} // namespace rootsig::ui
