#include "widgets/editor/notice_bar.h"

#include "widgets/common/controls.h"
#include "widgets/common/icons.h"
#include "widgets/common/theme.h"

#include <QPainter>

namespace rootsig::ui {

NoticeBar::NoticeBar() : message_(plainLabel()), row_(rowOf({icon_, message_}, 6)) {
    message_->setWordWrap(true);
    row_->setStretchFactor(message_, 1);
    setLayout(row_);
    hide();
}

void NoticeBar::say(Severity severity, const QString& message, const QList<Button>& buttons) {
    severity_ = severity;
    icon_->setPixmap(iconOf(severity).pixmap(16));
    message_->setText(message);
    for (QWidget* old : std::exchange(buttons_, {})) {
        old->hide();
        old->deleteLater();
    }
    for (const Button& button : buttons.isEmpty() ? QList<Button>{{tr("Close")}} : buttons) {
        buttons_ << toolButton(button.label, this, [this, action = button.action] {
            hide();
            if (action)
                action();
        });
        row_->addWidget(buttons_.back());
    }
    show();
    update();
}

void NoticeBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), tinted(colorOf(severity_), 0.16F));
}

} // namespace rootsig::ui
