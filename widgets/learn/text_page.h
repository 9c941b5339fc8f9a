#pragma once

#include <QTextBrowser>

namespace rootsig::ui {

/// Rich text that keeps only paragraphs, headings, lists, code and emphasis. HTML stays text, a link leaves its words,
/// and an image is never loaded.
QString htmlOfMarkdown(std::string_view markdown);

/// Rich text for lines of code.
QString htmlOfCode(const QString& code);
/// For code that will be copied by eye: a long line makes the page scroll sideways.
QString htmlOfUnwrappedCode(const QString& code);

/// A page to read. It follows no link itself: `anchorClicked` reports them.
class TextPage : public QTextBrowser {
public:
    TextPage(const QString& name, const QString& accessibleName);

    /// Keeps the scroll position, and does nothing if the page would look the same.
    void showHtml(const QString& html);

private:
    QString shown_;
};

} // namespace rootsig::ui
