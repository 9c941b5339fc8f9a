#include "widgets/common/theme.h"
#include "widgets/editor/code_editor.h"

#include <QApplication>
#include <QFile>

/// What the editor's launch is held against: a text box of the window's size, with the same highlighter.
int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QFile file(QApplication::arguments().value(1));
    if (!file.open(QIODevice::ReadOnly))
        return 1;
    QPlainTextEdit box;
    KSyntaxHighlighting::SyntaxHighlighter highlighter(box.document());
    using rootsig::ui::Language;
    setUpHighlighter(highlighter, file.fileName().endsWith(".hlsl") ? Language::Hlsl : Language::Signature);
    box.setFont(rootsig::ui::codeFont());
    box.setLineWrapMode(QPlainTextEdit::NoWrap);
    box.setPlainText(file.readAll());
    box.resize(1600, 950);
    box.show();
    return QApplication::exec();
}
