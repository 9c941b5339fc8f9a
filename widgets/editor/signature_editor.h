#pragma once

#include "widgets/document/document.h"
#include "widgets/editor/code_editor.h"
#include "widgets/editor/completion_popup.h"

namespace rootsig::ui {

Language languageOf(const Document& document);

/// A document's text, with its problems, its selected element and its variables, hover help and completion.
class SignatureEditor : public CodeEditor {
    Q_OBJECT

public:
    explicit SignatureEditor(Document& document);

    void complete() { completion_.request(); }
    /// Of the selected lines, as one undo step.
    void toggleComment();
    /// The document's problems at the text cursor, the narrowest first.
    std::vector<const Diagnostic*> problemsAtCursor() const;
    /// Going to a problem selects its text, and this holds until the cursor moves.
    bool isOn(const Diagnostic& problem) const;
    /// The tooltip for a text position, as rich text.
    QString helpAt(int position) const;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void markSnapshot();
    void markElement();
    void show(Span span, bool takeFocus);

    Document& document_;
    CompletionPopup completion_;
    bool isShowing_ = false;
};

} // namespace rootsig::ui
