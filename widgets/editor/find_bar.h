#pragma once

#include "widgets/editor/code_editor.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>

namespace rootsig::ui {

class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(CodeEditor& editor);

    void open(bool replacing);
    void findNext(bool backwards);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// The start of each match.
    QList<int> matches() const;
    void markMatches();
    void replaceOne();
    void replaceAll();
    void dismiss();

    CodeEditor& editor_;
    QLineEdit* sought_ = new QLineEdit;
    QLineEdit* replacement_ = new QLineEdit;
    QCheckBox* matchCase_ = new QCheckBox(tr("Match case"));
    QLabel* count_ = new QLabel;
    QWidget* replaceRow_ = new QWidget;
};

} // namespace rootsig::ui
