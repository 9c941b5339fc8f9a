#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <QTreeWidget>

/// The few controls that every panel sets up the same way.
namespace rootsig::ui {

/// Shows its text as it is, whatever that looks like.
QLabel* plainLabel(const QString& text = {});

/// A wrapping label in the colour of secondary text.
QLabel* hintLabel(const QString& text = {});

/// A plain label of one line, which cuts its text short instead of widening the window.
QLabel* elidingLabel(const QString& text = {}, Qt::TextElideMode mode = Qt::ElideRight);

/// `name` is for finding it, and `spoken` for screen readers.
void nameControl(QWidget* control, const QString& name, const QString& spoken);

/// Calls `take` when the user has typed something and finished.
void whenTyped(QLineEdit* line, QObject* context, const std::function<void()>& take);

/// A row of widgets; a null entry stretches.
QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets, int margin = 4);

/// A column without margins, as the widget's layout.
QVBoxLayout* columnIn(QWidget* widget);

/// Lays the widget out as a bar, in which `stretched` takes the spare width, over a body.
void putBarOver(QWidget* widget, QHBoxLayout* bar, QWidget* stretched, QWidget* body);

template <typename Action>
QToolButton* toolButton(const QString& text, QObject* context, const Action& action) {
    auto* button = new QToolButton;
    button->setText(text);
    QObject::connect(button, &QToolButton::clicked, context, action);
    return button;
}

void paintPlaceholder(QWidget* viewport, const QString& text);

/// An item view that says what its being empty means.
template <typename View>
class WithPlaceholder : public View {
public:
    void setPlaceholder(const QString& text) {
        placeholder_ = text;
        this->viewport()->update();
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        View::paintEvent(event);
        if (this->model()->rowCount() == 0)
            paintPlaceholder(this->viewport(), placeholder_);
    }

private:
    QString placeholder_;
};

class ListView : public WithPlaceholder<QTreeWidget> {
public:
    /// The column at `stretched` takes the width that the others leave.
    ListView(const QStringList& headers, int stretched);

    void fitColumns();
    /// Breaks the stretched column's text into lines instead of cutting it short.
    void wrapColumn();

private:
    int stretched_;
};

} // namespace rootsig::ui
