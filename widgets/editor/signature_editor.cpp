#include "widgets/editor/signature_editor.h"

#include "core/ide/assist.h"
#include "core/ide/comments.h"
#include "core/ide/cursor.h"
#include "core/ide/variables.h"
#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/editor/underline.h"

#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

namespace rootsig::ui {

Language languageOf(const Document& document) {
    if (!document.isSource())
        return Language::Signature;
    return document.kind() == InputKind::Cpp ? Language::Cpp : Language::Hlsl;
}

SignatureEditor::SignatureEditor(Document& document)
    : CodeEditor(&document.buffer()), document_(document), completion_(*this, document) {
    setAccessibleName(tr("Signature text"));
    setLanguage(languageOf(document));
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        if (!isShowing_)
            document_.followCursor(textCursor().position());
    });
    // Deleting forwards changes what is under the cursor without moving it.
    connect(&document.buffer(), &QTextDocument::contentsChange, this, [this] {
        if (hasFocus())
            document_.followCursor(textCursor().position());
    });
    connect(&document, &Document::changed, this, &SignatureEditor::markSnapshot);
    connect(this, &CodeEditor::paletteChanged, this, &SignatureEditor::markSnapshot);
    connect(&document, &Document::selectionChanged, this, &SignatureEditor::markElement);
    connect(&document, &Document::showRequested, this, &SignatureEditor::show);
}

void SignatureEditor::markSnapshot() {
    if (!document_.isCurrent())
        return;
    setLanguage(languageOf(document_));
    const Snapshot& snapshot = *document_.snapshot();
    Marks squiggles;
    QHash<int, QIcon> icons;
    // Errors last, so that they are the ones seen.
    for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error}) {
        const QTextCharFormat format = underlineFor(severity);
        for (const Diagnostic& problem : snapshot.problems) {
            if (problem.severity != severity)
                continue;
            for (const Span span : markedSpans(snapshot, problem)) {
                const auto [begin, end] = markedRange(snapshot, span);
                squiggles << Mark{begin, end, format};
                icons[document()->findBlock(begin).blockNumber()] = iconOf(severity);
            }
        }
    }
    setMarks(Layer::Problems, squiggles);
    setLineIcons(icons);

    QTextCharFormat dimmed;
    dimmed.setForeground(mutedColor());
    Marks inactive;
    for (const Span span : snapshot.analysis.inactive)
        inactive << Mark{snapshot.positions.toUtf16(span.begin), snapshot.positions.toUtf16(span.end), dimmed};
    setMarks(Layer::Inactive, inactive);
    markElement();
}

void SignatureEditor::markElement() {
    if (!document_.isCurrent())
        return;
    Marks marks;
    for (const ElementPath& path : group::outermost(document_.selected())) {
        const FoundSignature& found = *document_.signature();
        QTextCharFormat format;
        format.setBackground(tinted(palette().color(QPalette::Highlight), isDark() ? 0.25F : 0.12F));
        for (const Span span : spansOf(found, path, *document_.snapshot()->analysis.input.file)) {
            const auto [begin, end] = markedRange(*document_.snapshot(), span);
            marks << Mark{begin, end, format};
        }
        // A tint alone is easily missed on one word.
        format.setBackground(tinted(palette().color(QPalette::Highlight), isDark() ? 0.4F : 0.22F));
        format.setFontUnderline(true);
        const Positions& positions = document_.snapshot()->positions;
        for (const Span span : mentionsOf(*document_.snapshot(), found, path))
            marks << Mark{positions.toUtf16(span.begin), positions.toUtf16(span.end), format};
    }
    setMarks(Layer::Element, marks);
}

void SignatureEditor::show(Span span, bool takeFocus) {
    const Positions& positions = document_.snapshot()->positions;
    // With the focus the user goes on from here, so the selection follows; without, it is the selection that led.
    const QScopedValueRollback guard(isShowing_, !takeFocus);
    const int position = positions.toUtf16(span.begin);
    const QTextCursor cursor = cursorOver(takeFocus ? positions.toUtf16(span.end) : position, position);
    const bool wasInView = viewport()->rect().contains(QPoint(0, cursorRect(cursor).center().y()));
    horizontalScrollBar()->setValue(0);
    setTextCursor(cursor);
    if (!wasInView)
        centerCursor();
    if (takeFocus)
        setFocus();
}

void SignatureEditor::toggleComment() {
    document_.flush();
    const Snapshot& snapshot = *document_.snapshot();
    const Span selected{snapshot.positions.toOffset(textCursor().selectionStart()),
                        snapshot.positions.toOffset(textCursor().selectionEnd())};
    document_.buffer().apply(
        rootsig::toggleComment(snapshot.analysis.input.file, selected, document_.isSource() ? Host::Hlsl : Host::Bare));
}

std::vector<const Diagnostic*> SignatureEditor::problemsAtCursor() const {
    return problemsAt(*document_.snapshot(), document_.snapshot()->positions.toOffset(textCursor().position()));
}

bool SignatureEditor::isOn(const Diagnostic& problem) const {
    const Positions& positions = document_.snapshot()->positions;
    const Span selected{positions.toOffset(textCursor().selectionStart()),
                        positions.toOffset(textCursor().selectionEnd())};
    return std::ranges::count(markedSpans(*document_.snapshot(), problem), selected) != 0;
}

QString SignatureEditor::helpAt(int position) const {
    QString text;
    for (const Help& help : hoverAt(*document_.snapshot(), document_.snapshot()->positions.toOffset(position)))
        text += tooltip(help.title, help.text);
    return text;
}

/// In code these keys are meant for the line, so they must not reach the element that a variable there selects.
bool SignatureEditor::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const QKeyCombination keys = static_cast<QKeyEvent*>(event)->keyCombination();
        const QKeyCombination plain(keys.keyboardModifiers() & ~Qt::KeypadModifier, keys.key());
        if (plain == (Qt::ALT | Qt::Key_Up) || plain == (Qt::ALT | Qt::Key_Down) || plain == (Qt::CTRL | Qt::Key_D)) {
            document_.flush();
            if (document_.selectedVariable()) {
                event->accept();
                return true;
            }
        }
    }
    return CodeEditor::event(event);
}

void SignatureEditor::keyPressEvent(QKeyEvent* event) {
    if (completion_.takesKey(event))
        return;
    CodeEditor::keyPressEvent(event);
    completion_.noteKey(event);
}

/// An element of an include was selected without moving the cursor.
void SignatureEditor::focusInEvent(QFocusEvent* event) {
    CodeEditor::focusInEvent(event);
    const bool isReturning = event->reason() == Qt::ActiveWindowFocusReason || event->reason() == Qt::PopupFocusReason;
    if (!isReturning && document_.selection() &&
        !document_.snapshot()->holds(document_.signature()->placeOf(document_.selection())))
        document_.followCursor(textCursor().position());
}

bool SignatureEditor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return CodeEditor::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    // The nearest cursor position is the character's own only over its left half.
    const int halfCharacter = fontMetrics().horizontalAdvance(' ') / 2;
    const QTextCursor cursor = cursorForPosition(help->pos() - QPoint(halfCharacter, 0));
    const bool overText = (cursorRect(cursor).center() - help->pos()).manhattanLength() < 2 * fontMetrics().height();
    document_.flush();
    QToolTip::showText(help->globalPos(), overText ? helpAt(cursor.position()) : QString(), viewport());
    return true;
}

} // namespace rootsig::ui
