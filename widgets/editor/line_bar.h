#pragma once

#include "widgets/editor/code_editor.h"

class QLineEdit;

namespace rootsig::ui {

/// Asks for a line to go to.
class LineBar : public QWidget {
    Q_OBJECT

public:
    explicit LineBar(CodeEditor& editor);

    void open();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void go();
    void dismiss();

    CodeEditor& editor_;
    QLineEdit* line_;
};

} // namespace rootsig::ui
