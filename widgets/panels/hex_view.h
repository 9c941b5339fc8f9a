#pragma once

#include "core/binary/byte_reader.h"

#include <QAbstractScrollArea>

namespace rootsig::ui {

/// Bytes, with each field coloured, and named beside its row. It paints only what is in view.
class HexView : public QAbstractScrollArea {
    Q_OBJECT

public:
    HexView();

    /// `damage` is where reading failed.
    void setBytes(std::string bytes, ByteFields fields, std::optional<Span> damage = {});
    /// Marks the element's fields, and scrolls to them.
    void showElement(const std::optional<ElementPath>& path);
    /// Puts the cursor on the field at an offset.
    void showOffset(size_t offset);
    const ByteField* currentField() const { return fieldAt(cursor_); }
    /// In viewport coordinates.
    QRect rectOf(size_t offset) const;

signals:
    /// The user picked bytes that belong to an element.
    void elementPicked(rootsig::ElementPath path);
    /// The offset, name and value of the field at the cursor.
    void described(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    const ByteField* fieldAt(std::optional<size_t> offset) const;
    std::optional<size_t> offsetAt(const QPoint& position) const;
    QString describe(size_t offset) const;
    bool isMarked(const ByteField& field) const;
    QColor colorOf(const ByteField& field) const;
    void paintRow(QPainter& painter, size_t begin) const;
    void pick(size_t offset);
    void scrollTo(size_t offset);
    void layOut();
    int rowHeight() const { return fontMetrics().height() + 3; }
    int columnWidth() const { return fontMetrics().horizontalAdvance('0'); }

    std::string bytes_;
    /// By offset.
    ByteFields fields_;
    std::optional<Span> damage_;
    std::optional<ElementPath> element_;
    std::optional<size_t> cursor_;
    /// What was last scrolled to, and stays in view when the size changes.
    std::optional<size_t> shown_;
    size_t bytesPerRow_ = 8;
};

} // namespace rootsig::ui
