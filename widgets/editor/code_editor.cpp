#include "widgets/editor/code_editor.h"

#include "widgets/common/theme.h"
#include "widgets/editor/text_zoom.h"

#include <QMimeData>
#include <QPainter>
#include <QTextBlock>

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/Theme>

namespace rootsig::ui {
namespace {

constexpr int indentColumns = 4;
constexpr int gutterPadding = 4;

/// The partner of the bracket at a position, or -1.
int partnerOf(const QTextDocument& document, int position) {
    constexpr QStringView brackets = u"()[]{}";
    constexpr int farthest = 20'000;
    const qsizetype index = brackets.indexOf(document.characterAt(position));
    if (index < 0)
        return -1;
    const int direction = index % 2 == 0 ? 1 : -1;
    int depth = 0;
    for (int at = position; at >= 0 && at < document.characterCount() && std::abs(at - position) < farthest;
         at += direction) {
        const QChar character = document.characterAt(at);
        if (character == brackets[index])
            ++depth;
        if (character == brackets[index ^ 1] && --depth == 0)
            return at;
    }
    return -1;
}

QString indentOf(const QTextBlock& block) {
    const QString line = block.text();
    return line.first(std::ranges::find_if(line, [](QChar c) { return c != ' ' && c != '\t'; }) - line.begin());
}

} // namespace

void setUpHighlighter(KSyntaxHighlighting::SyntaxHighlighter& highlighter, Language language) {
    using KSyntaxHighlighting::Repository;
    constexpr const char* names[]{"RootSig", "HLSL with root signatures", "C++ with Direct3D"};
    static const Repository repository;
    highlighter.setTheme(repository.theme(isDark() ? "RootSig Dark" : "RootSig Light"));
    const KSyntaxHighlighting::Definition definition =
        repository.definitionForName(names[static_cast<size_t>(language)]);
    if (definition == highlighter.definition())
        highlighter.rehighlight();
    else
        highlighter.setDefinition(definition);
}

CodeEditor::CodeEditor(QTextDocument* document) : gutter_(new QWidget(this)) {
    setDocument(document);
    setZoom(textZoom());
    setFrameShape(QFrame::NoFrame);
    setLineWrapMode(NoWrap);
    highlighter_.setDocument(document);
    gutter_->setObjectName("gutter");
    gutter_->setAttribute(Qt::WA_OpaquePaintEvent);
    gutter_->installEventFilter(this);
    connect(document, &QTextDocument::contentsChange, this, &CodeEditor::moveMarks);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEditor::layOutGutter);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &CodeEditor::matchBrackets);
    connect(this, &QPlainTextEdit::updateRequest, this, [this](const QRect& area, int scrolled) {
        // Most keystrokes leave the numbers where they are.
        if (scrolled != 0 || (area.height() > 2 * fontMetrics().height() && visibleLines() != numberedLines_))
            gutter_->update();
    });
    layOutGutter();
}

/// The highlighter touches the text as it goes, when the other members are already gone.
CodeEditor::~CodeEditor() {
    disconnect(this, nullptr, this, nullptr);
    disconnect(document(), nullptr, this, nullptr);
}

void CodeEditor::setLanguage(Language language) {
    if (std::exchange(language_, language) != language)
        setUpHighlighter(highlighter_, language);
}

void CodeEditor::setZoom(int percent) {
    QFont zoomed = codeFont();
    zoomed.setPointSizeF(zoomed.pointSizeF() * percent / usualTextZoom);
    const bool showedCursor = isVisible() && viewport()->rect().intersects(cursorRect());
    document()->setDefaultFont(zoomed);
    setFont(zoomed);
    setTabStopDistance(indentColumns * QFontMetricsF(zoomed).horizontalAdvance(' '));
    markedView_ = {};
    if (showedCursor)
        ensureCursorVisible();
}

void CodeEditor::goTo(int line, int column) {
    const QTextBlock block = document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1);
    const QString text = block.text();
    int offset = 0;
    for (; column > 1 && offset < text.size(); --column)
        offset += text[offset].isHighSurrogate() ? 2 : 1;
    setTextCursor(cursorOver(block.position() + offset, block.position() + offset));
    centerCursor();
}

std::pair<int, int> CodeEditor::lineAndColumn() const {
    const QTextCursor cursor = textCursor();
    const QString before = cursor.block().text().first(cursor.positionInBlock());
    const auto pairs = std::ranges::count_if(before, [](QChar unit) { return unit.isHighSurrogate(); });
    return {cursor.blockNumber() + 1, static_cast<int>(before.size() - pairs) + 1};
}

QTextCursor CodeEditor::cursorOver(int anchor, int position) const {
    const int last = document()->characterCount() - 1;
    QTextCursor cursor(document());
    cursor.setPosition(std::clamp(anchor, 0, last));
    cursor.setPosition(std::clamp(position, 0, last), QTextCursor::KeepAnchor);
    return cursor;
}

void CodeEditor::setMarks(Layer layer, Marks marks) {
    Marks& old = layers_[static_cast<size_t>(layer)];
    if (old == marks)
        return;
    old = std::move(marks);
    showMarksInSight();
}

std::vector<std::pair<int, int>> CodeEditor::stretchesInSight() const {
    std::vector<std::pair<int, int>> stretches;
    for (const VisibleLine& line : visibleLines()) {
        const QTextBlock block = document()->findBlockByNumber(line.number);
        const auto positionAt = [&](int x) {
            return block.position() + block.layout()->lineAt(0).xToCursor(x - contentOffset().x());
        };
        if (block.length() > Highlighter::colouredColumns && block.layout()->lineCount() > 0)
            stretches.emplace_back(positionAt(0), positionAt(viewport()->width()));
        else
            stretches.emplace_back(block.position(), block.position() + block.length());
    }
    return stretches;
}

void CodeEditor::showMarksInSight() {
    const std::vector<std::pair<int, int>> stretches = stretchesInSight();
    Marks inSight;
    for (const Marks& layer : layers_)
        for (const Mark& mark : layer)
            if (const auto stretch = std::ranges::lower_bound(stretches, mark.begin, {}, &std::pair<int, int>::second);
                stretch != stretches.end() && stretch->first <= mark.end)
                inSight << mark;
    if (std::exchange(shownMarks_, inSight) == inSight)
        return;
    QList<QTextEdit::ExtraSelection> selections;
    for (const Mark& mark : std::as_const(inSight))
        selections.append({cursorOver(mark.begin, mark.end), mark.format});
    setExtraSelections(selections);
}

/// Keeps the marks on their text until they are set anew.
void CodeEditor::moveMarks(int position, int removed, int added) {
    for (Marks& layer : layers_)
        for (Mark& mark : layer)
            for (int* edge : {&mark.begin, &mark.end})
                if (*edge >= position + removed)
                    *edge += added - removed;
                else
                    *edge = std::min(*edge, position + added);
    // Qt has moved its cursors by rules of its own, and other lines may have come into sight.
    shownMarks_.reset();
    markedView_ = {};
}

void CodeEditor::setLineIcons(QHash<int, QIcon> icons) {
    if (!icons.isEmpty() || !lineIcons_.isEmpty())
        gutter_->update();
    lineIcons_ = std::move(icons);
}

int CodeEditor::iconSize() const {
    return fontMetrics().height() * 7 / 8;
}

void CodeEditor::layOutGutter() {
    const int width =
        iconSize() + 3 * gutterPadding + fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10)));
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(contentsRect().left(), contentsRect().top(), width, contentsRect().height());
    gutter_->update();
}

std::vector<CodeEditor::VisibleLine> CodeEditor::visibleLines() const {
    std::vector<VisibleLine> lines;
    QTextBlock block = firstVisibleBlock();
    qreal top = blockBoundingGeometry(block).translated(contentOffset()).top();
    for (int number = block.blockNumber(); block.isValid() && top < gutter_->height(); block = block.next()) {
        lines.push_back({number++, qRound(top)});
        top += blockBoundingRect(block).height();
    }
    return lines;
}

void CodeEditor::paintGutter(const QRect& area) {
    QPainter painter(gutter_);
    painter.fillRect(area, tinted(palette().color(QPalette::Text), 0.035F));
    painter.setPen(mutedColor());
    const int lineHeight = fontMetrics().height();
    numberedLines_ = visibleLines();
    for (const auto [number, top] : numberedLines_) {
        painter.drawText(0, top, gutter_->width() - gutterPadding, lineHeight, Qt::AlignRight,
                         QString::number(number + 1));
        lineIcons_.value(number).paint(&painter, gutterPadding, top + (lineHeight - iconSize()) / 2, iconSize(),
                                       iconSize());
    }
}

void CodeEditor::matchBrackets() {
    Marks marks;
    const int cursor = textCursor().position();
    for (const int position : {cursor, cursor - 1}) {
        const int partner = marks.isEmpty() ? partnerOf(*document(), position) : -1;
        if (partner < 0)
            continue;
        QTextCharFormat format;
        format.setBackground(tinted(colorOf(Severity::Warning), 0.4F));
        marks = {{position, position + 1, format}, {partner, partner + 1, format}};
    }
    setMarks(Layer::Brackets, marks);
}

void CodeEditor::indentLines(bool more) {
    QTextCursor cursor = textCursor();
    const QTextBlock first = document()->findBlock(cursor.selectionStart());
    const QTextBlock last = document()->findBlock(std::max(cursor.selectionStart(), cursor.selectionEnd() - 1));
    const bool tabs = indentOf(first).contains('\t') || indentOf(first.previous()).contains('\t');
    if (more && first == last) {
        insertPlainText(tabs ? "\t" : QString(indentColumns - cursor.positionInBlock() % indentColumns, ' '));
        return;
    }
    cursor.beginEditBlock();
    for (QTextBlock block = first; block != last.next(); block = block.next()) {
        const QString indent = indentOf(block);
        cursor.setPosition(block.position());
        if (!more)
            cursor.movePosition(QTextCursor::Right, QTextCursor::KeepAnchor,
                                indent.startsWith('\t') ? 1 : std::min(indentColumns, static_cast<int>(indent.size())));
        cursor.insertText(more ? QString(tabs ? 1 : indentColumns, tabs ? '\t' : ' ') : QString());
    }
    cursor.endEditBlock();
}

/// Keeps the indentation, and a macro going.
void CodeEditor::breakLine() {
    QTextCursor cursor = textCursor();
    const QString line = cursor.block().text();
    const bool continued = language_ != Language::Signature && !cursor.hasSelection() && line.trimmed().endsWith('\\');
    const bool pastBackslash = cursor.positionInBlock() > line.lastIndexOf('\\');
    const QString backslash = continued ? " \\" : "";
    const QString lineBreak = '\n' + indentOf(cursor.block()).left(cursor.positionInBlock());
    cursor.insertText(pastBackslash ? lineBreak + backslash : backslash + lineBreak);
    if (pastBackslash)
        cursor.movePosition(QTextCursor::Left, QTextCursor::MoveAnchor, static_cast<int>(backslash.size()));
    setTextCursor(cursor);
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    const bool plain = (event->modifiers() & (Qt::ControlModifier | Qt::AltModifier)) == 0;
    // Shift+Enter too, which would otherwise insert U+2028.
    if (plain && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        breakLine();
    } else if (plain && (event->key() == Qt::Key_Tab || event->key() == Qt::Key_Backtab)) {
        indentLines(event->key() == Qt::Key_Tab);
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void CodeEditor::wheelEvent(QWheelEvent* event) {
    if (!event->modifiers().testFlag(Qt::ControlModifier))
        return QPlainTextEdit::wheelEvent(event);
    // A touchpad sends a step in many small parts.
    wheelAngle_ += event->angleDelta().y();
    if (const int steps = wheelAngle_ / QWheelEvent::DefaultDeltasPerStep)
        stepTextZoom(steps);
    wheelAngle_ %= QWheelEvent::DefaultDeltasPerStep;
}

void CodeEditor::paintEvent(QPaintEvent* event) {
    const std::tuple view(firstVisibleBlock().blockNumber(), contentOffset().x(), viewport()->size());
    if (std::exchange(markedView_, view) != view)
        showMarksInSight();
    QPlainTextEdit::paintEvent(event);
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    layOutGutter();
}

void CodeEditor::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        layOutGutter();
    if (event->type() != QEvent::PaletteChange || !language_)
        return;
    setUpHighlighter(highlighter_, *language_);
    emit paletteChanged();
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == gutter_ && event->type() == QEvent::Paint)
        paintGutter(static_cast<QPaintEvent*>(event)->rect());
    return QPlainTextEdit::eventFilter(watched, event);
}

/// Dropped files are for the window to open.
bool CodeEditor::canInsertFromMimeData(const QMimeData* source) const {
    return !source->hasUrls() && QPlainTextEdit::canInsertFromMimeData(source);
}

/// The default would turn no-break spaces into spaces.
QMimeData* CodeEditor::createMimeDataFromSelection() const {
    auto* content = new QMimeData;
    content->setText(textCursor().selectedText().replace(QChar::ParagraphSeparator, '\n'));
    return content;
}

} // namespace rootsig::ui
