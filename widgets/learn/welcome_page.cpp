#include "widgets/learn/welcome_page.h"

#include "widgets/common/controls.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/task.h"
#include "widgets/common/theme.h"

#include <QDir>
#include <QKeyEvent>
#include <QPainter>

namespace rootsig::ui {
namespace {

constexpr int cardSpacing = 4;

QLabel* heading(const QString& text, double scale) {
    QLabel* label = elidingLabel(text, Qt::ElideMiddle);
    QFont font = label->font();
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * scale);
    label->setFont(font);
    return label;
}

/// A button with a title over a line that says more.
class Card : public QAbstractButton {
public:
    Card(const QString& title, QLabel* description) {
        setText(withoutMnemonics(title));
        setAccessibleDescription(description->text());
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
        description->setForegroundRole(QPalette::PlaceholderText);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(10, 6, 10, 6);
        column->setSpacing(1);
        column->addWidget(heading(title, 1));
        column->addWidget(description);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const QColor accent = palette().color(QPalette::Highlight);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? QPen(accent, 2) : QPen(tinted(mutedColor(), 0.25F), 1));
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

Card* addCard(QLayout* column, const QString& title, QLabel* description) {
    auto* card = new Card(title, description);
    column->addWidget(card);
    return card;
}

QBoxLayout* addColumn(QBoxLayout* row, const QString& title, int share) {
    auto* column = new QVBoxLayout;
    column->setSpacing(cardSpacing);
    QLabel* label = heading(title, 1.15);
    label->setContentsMargins(2, 0, 0, 2);
    column->addWidget(label);
    row->addLayout(column, share);
    return column;
}

} // namespace

WelcomePage::WelcomePage(std::function<QStringList()> recentFiles) : recentFiles_(std::move(recentFiles)) {
    setObjectName("welcome");
    setTask(*this, Task::Welcome);
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setBackgroundRole(QPalette::Base);
    setAlignment(Qt::AlignHCenter);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(16);
    addChoices(addColumn(columns, tr("Start"), 4));
    addGallery(addColumn(columns, tr("Commented examples"), 6));
    QBoxLayout* recent = addColumn(columns, tr("Recent"), 4);
    columnIn(recent_)->setSpacing(cardSpacing);
    recent->addWidget(recent_);
    recent->addStretch();

    auto* page = new QWidget;
    page->setMaximumWidth(1060);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(18, 8, 18, 6);
    column->setSpacing(2);
    column->addStretch(1);
    column->addWidget(heading(tr("RootSig Studio"), 1.9));
    column->addWidget(hintLabel(tr("Write, check and understand Direct3D 12 root signatures.")));
    column->addSpacing(12);
    column->addLayout(columns);
    column->addStretch(2);
    setWidget(page);
}

void WelcomePage::addChoices(QBoxLayout* column) {
    const auto add = [&](const QString& title, const QString& description, void (WelcomePage::*request)()) {
        Card* card = addCard(column, title, hintLabel(description));
        connect(card, &Card::clicked, this, request);
        return card;
    };
    setFocusProxy(add(tr("Start the Course"), tr("Learn the binding model by doing."), &WelcomePage::courseRequested));
    add(tr("Open a File…"), tr("HLSL, C++, text or a blob."), &WelcomePage::openRequested);
    add(tr("Open a Folder…"), tr("Every signature in a project."), &WelcomePage::folderRequested);
    add(tr("Inspect a Shader…"), tr("See what a compiled shader binds."), &WelcomePage::inspectRequested);
    column->addStretch();
}

void WelcomePage::addGallery(QBoxLayout* column) {
    for (const Example& example : examples())
        connect(addCard(column, example.title, hintLabel(example.description)), &Card::clicked, this,
                [this, example] { emit exampleChosen(example); });
    column->addStretch();
}

void WelcomePage::listRecentFiles() {
    constexpr qsizetype mostShown = 5;
    // Later, since a card may still be handling the click that opened a file.
    for (QWidget* old : recent_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        old->hide();
        old->deleteLater();
    }
    const QStringList paths = recentFiles_().mid(0, mostShown);
    for (const QString& path : paths) {
        const QFileInfo file(QDir::cleanPath(path));
        Card* card = addCard(recent_->layout(), file.fileName(),
                             elidingLabel(QDir::toNativeSeparators(file.path()), Qt::ElideLeft));
        card->setToolTip(tooltip({}, QDir::toNativeSeparators(path).toStdString()));
        connect(card, &Card::clicked, this, [this, path] { emit fileChosen(path); });
    }
    if (paths.isEmpty())
        recent_->layout()->addWidget(hintLabel(tr("The files and folders that you open will be listed here.")));
}

void WelcomePage::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    listRecentFiles();
}

} // namespace rootsig::ui
