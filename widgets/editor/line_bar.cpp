#include "widgets/editor/line_bar.h"

#include "widgets/common/controls.h"

#include <QRegularExpressionValidator>

namespace rootsig::ui {

LineBar::LineBar(CodeEditor& editor) : editor_(editor), line_(new QLineEdit) {
    nameControl(line_, "line", tr("Line"));
    line_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{1,9}([:,] ?[0-9]{0,9})?"), this));
    setLayout(rowOf({plainLabel(tr("Go to line")), line_, toolButton(tr("Go"), this, [this] { go(); }),
                     toolButton(tr("Close"), this, [this] { dismiss(); })}));
    hide();
}

void LineBar::open() {
    line_->clear();
    line_->setPlaceholderText(tr("1 to %1, or line:column").arg(editor_.blockCount()));
    show();
    line_->setFocus();
}

void LineBar::go() {
    const QString typed = line_->text().replace(',', ':');
    dismiss();
    if (!typed.isEmpty())
        editor_.goTo(typed.section(':', 0, 0).toInt(), typed.section(':', 1).toInt());
}

void LineBar::dismiss() {
    editor_.setFocus();
    hide();
}

void LineBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        go();
    else
        QWidget::keyPressEvent(event);
}

} // namespace rootsig::ui
