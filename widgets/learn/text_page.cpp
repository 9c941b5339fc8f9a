#include "widgets/learn/text_page.h"

#include "widgets/common/controls.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QScrollBar>
#include <QTextBlock>
#include <QTextList>

namespace rootsig::ui {
namespace {

QString tagged(const QString& tag, const QString& html) {
    return QString("<%1>%2</%1>").arg(tag, html);
}

QString htmlOfWords(const QTextBlock& block) {
    QString html;
    for (auto part = block.begin(); !part.atEnd(); ++part) {
        const QTextCharFormat format = part.fragment().charFormat();
        QString words =
            (format.isImageFormat() ? format.stringProperty(QTextFormat::ImageAltText) : part.fragment().text())
                .toHtmlEscaped();
        if (format.fontFixedPitch())
            words = tagged("code", words);
        if (format.fontItalic())
            words = tagged("i", words);
        html += format.fontWeight() > QFont::Normal ? tagged("b", words) : words;
    }
    return html;
}

bool isCode(const QTextBlock& block) {
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

QString htmlOfListItem(const QTextBlock& block) {
    const QTextList* list = block.textList();
    const QString tag = list->format().style() == QTextListFormat::ListDecimal ? "ol" : "ul";
    const int number = list->itemNumber(block);
    return (number == 0 ? '<' + tag + '>' : QString()) + tagged("li", htmlOfWords(block)) +
           (number + 1 == list->count() ? "</" + tag + '>' : QString());
}

QString codeBox(QString lines, const QString& whiteSpace) {
    while (lines.endsWith('\n'))
        lines.chop(1);
    return QString("<table class=code width=100% cellpadding=5><tr><td><pre style='white-space: "
                   "%1'>%2</pre></td></tr></table>")
        .arg(whiteSpace, lines.toHtmlEscaped());
}

QString styleSheetOfPages() {
    return QString("h2 { font-size: large; margin-bottom: 4px } h3 { font-size: medium; margin: 12px 0 2px 0 } "
                   "p, ul, ol { margin-top: 4px; margin-bottom: 6px } li { margin-bottom: 3px } "
                   "code { background-color: %2 } code, pre { font-family: '%1' } pre { "
                   "font-size: small; margin: 0 } "
                   "table.code { background-color: %2; margin: 4px 0 6px 0 } .muted { color: %3 }")
        .arg(codeFont().family(), tinted(mutedColor(), 0.14F).name(), mutedColor().name());
}

} // namespace

QString htmlOfCode(const QString& code) {
    return codeBox(code, "pre-wrap");
}

QString htmlOfUnwrappedCode(const QString& code) {
    return codeBox(code, "pre");
}

QString htmlOfMarkdown(std::string_view markdown) {
    QTextDocument parsed;
    parsed.setMarkdown(qt(markdown), QTextDocument::MarkdownNoHTML);
    QString html;
    QStringList code;
    for (QTextBlock block = parsed.begin(); block.isValid(); block = block.next()) {
        if (isCode(block)) {
            code << block.text();
            if (!isCode(block.next()))
                html += htmlOfCode(std::exchange(code, {}).join('\n'));
        } else if (block.textList()) {
            html += htmlOfListItem(block);
        } else if (!block.text().isEmpty()) {
            html += tagged(block.blockFormat().headingLevel() > 0 ? "h3" : "p", htmlOfWords(block));
        }
    }
    return html;
}

TextPage::TextPage(const QString& name, const QString& accessibleName) {
    nameControl(this, name, accessibleName);
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    document()->setDocumentMargin(10);
    document()->setIndentWidth(18);
}

void TextPage::showHtml(const QString& html) {
    const QString style = styleSheetOfPages();
    if (html == shown_ && style == document()->defaultStyleSheet())
        return;
    shown_ = html;
    const int scrolled = verticalScrollBar()->value();
    document()->setDefaultStyleSheet(style);
    setHtml(html);
    verticalScrollBar()->setValue(scrolled);
}

} // namespace rootsig::ui
