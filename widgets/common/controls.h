#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <QTreeWidget>

/// The few controls that every panel sets up the same way.
namespace rootsig::ui {

/// Shows its text as it is, whatever that looks like.
QLabel* plainLabel(const QString& text = {});

/// A wrapping label in the colour of secondary text.
QLabel* hintLabel(const QString& text = {});

/// A row of widgets; a null entry stretches.
QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets, int margin = 4);

/// A column without margins, as the widget's layout.
QVBoxLayout* columnIn(QWidget* widget);

template <typename Action>
QToolButton* toolButton(const QString& text, QObject* context, const Action& action) {
    auto* button = new QToolButton;
    button->setText(text);
    QObject::connect(button, &QToolButton::clicked, context, action);
    return button;
}

/// A list that says what its being empty means.
class ListView : public QTreeWidget {
public:
    /// The column at `stretched` takes the width that the others leave.
    ListView(const QStringList& headers, int stretched);

    void setPlaceholder(const QString& text);
    void fitColumns();
    /// Breaks the stretched column's text into lines instead of cutting it short.
    void wrapColumn();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString placeholder_;
    int stretched_;
};

void paintPlaceholder(QWidget* viewport, const QString& text);

} // namespace rootsig::ui
