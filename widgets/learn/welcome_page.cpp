#include "widgets/learn/welcome_page.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

namespace rootsig::ui {
namespace {

/// A button with a title over a line that says more.
class Card : public QAbstractButton {
public:
    Card(const QString& title, const QString& description) {
        setText(title);
        setAccessibleDescription(description);
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(10, 7, 10, 7);
        column->setSpacing(1);
        column->addWidget(heading(title, 1));
        QLabel* words = plainLabel(description);
        words->setWordWrap(true);
        column->addWidget(words, 1, Qt::AlignTop);
    }

    static QLabel* heading(const QString& text, double scale) {
        QLabel* label = plainLabel(text);
        QFont font = label->font();
        font.setBold(true);
        font.setPointSizeF(font.pointSizeF() * scale);
        label->setFont(font);
        return label;
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const QColor accent = palette().color(QPalette::Highlight);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? QPen(accent, 2) : QPen(tinted(mutedColor(), 0.45F), 1));
        painter.setBrush(underMouse() ? tinted(accent, isDown() ? 0.25F : 0.12F) : tinted(mutedColor(), 0.06F));
        painter.drawRoundedRect(QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5), 5, 5);
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            click();
        else
            QAbstractButton::keyPressEvent(event);
    }
};

Card* addCard(QGridLayout* grid, const QString& title, const QString& description) {
    auto* card = new Card(title, description);
    grid->addWidget(card, grid->count() / 2, grid->count() % 2);
    return card;
}

QGridLayout* twoColumns() {
    auto* grid = new QGridLayout;
    grid->setSpacing(4);
    for (const int column : {0, 1})
        grid->setColumnStretch(column, 1);
    return grid;
}

} // namespace

WelcomePage::WelcomePage() {
    setObjectName("welcome");
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setBackgroundRole(QPalette::Base);
    setAlignment(Qt::AlignHCenter);
    auto* page = new QWidget;
    page->setMaximumWidth(820);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(18, 12, 18, 8);
    column->setSpacing(4);
    column->addWidget(Card::heading(tr("RootSig Studio"), 1.7));
    column->addWidget(hintLabel(tr("Write, check and understand Direct3D 12 root signatures.")));
    column->addSpacing(4);
    column->addLayout(makeChoices());
    column->addSpacing(6);
    column->addWidget(Card::heading(tr("Commented examples"), 1.15));
    column->addLayout(makeGallery());
    column->addStretch();
    setWidget(page);
}

QLayout* WelcomePage::makeChoices() {
    QGridLayout* grid = twoColumns();
    Card* course = addCard(grid, tr("Start the Course"), tr("Learn the binding model by doing."));
    connect(course, &Card::clicked, this, &WelcomePage::courseRequested);
    setFocusProxy(course);
    Card* create = addCard(grid, tr("New from a Template"), tr("Begin with a signature that works."));
    auto* templates = new QMenu(this);
    for (const Example& example : examples())
        templates->addAction(example.title, this, [this, example] { emit exampleChosen(example); });
    connect(create, &Card::clicked, this,
            [create, templates] { templates->popup(create->mapToGlobal(create->rect().bottomLeft())); });
    connect(addCard(grid, tr("Open a File…"), tr("HLSL, C++, text or a blob.")), &Card::clicked, this,
            &WelcomePage::openRequested);
    connect(addCard(grid, tr("Inspect a Shader…"), tr("See what a compiled shader binds.")), &Card::clicked, this,
            &WelcomePage::inspectRequested);
    return grid;
}

QLayout* WelcomePage::makeGallery() {
    QGridLayout* grid = twoColumns();
    for (const Example& example : examples())
        connect(addCard(grid, example.title, example.description), &Card::clicked, this,
                [this, example] { emit exampleChosen(example); });
    return grid;
}

} // namespace rootsig::ui
