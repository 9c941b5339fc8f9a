#pragma once

#include "core/rules/rule.h"

#include <QLabel>

#include <functional>

class QHBoxLayout;

namespace rootsig::ui {

/// A message above the text that does not stop the work, with buttons that each also dismiss it.
class NoticeBar : public QWidget {
public:
    struct Button {
        QString label;
        std::function<void()> action = {};
    };

    NoticeBar();

    void say(Severity severity, const QString& message, const QList<Button>& buttons = {});

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Severity severity_ = Severity::Note;
    QLabel* icon_ = new QLabel;
    QLabel* message_;
    QHBoxLayout* row_;
    QList<QWidget*> buttons_;
};

} // namespace rootsig::ui
