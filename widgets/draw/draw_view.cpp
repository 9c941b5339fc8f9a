#include "widgets/draw/draw_view.h"

#include "core/base/format.h"
#include "core/picture/draw_picture.h"
#include "widgets/common/controls.h"
#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/editor/code_editor.h"
#include "widgets/editor/underline.h"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QTextBlock>

namespace rootsig::ui {
namespace {

constexpr int typingPauseMs = 200;
constexpr int widthForColumns = 620;

QTextDocument* plainDocument(QObject* parent) {
    auto* document = new QTextDocument(parent);
    document->setDocumentLayout(new QPlainTextDocumentLayout(document));
    return document;
}

bool hasMistake(const DrawStep& step) {
    return std::ranges::any_of(step.mistakes, [](const Diagnostic& each) { return each.severity != Severity::Note; });
}

} // namespace

DrawView::DrawView(const QString& id) : editor_(new CodeEditor(plainDocument(nullptr))), counter_(plainLabel()) {
    editor_->document()->setParent(editor_);
    nameControl(editor_, id + " calls", tr("Calls"));
    nameControl(view_, id + " picture", tr("Picture of the step"));
    editor_->setPlaceholderText(tr("Write C++ calls on device and list here."));
    const auto stepButton = [&](const QString& name, const QString& text, const QKeySequence& keys, int distance) {
        QToolButton* button = toolButton(text, this, [this, distance] { stepBy(distance); });
        nameControl(button, id + ' ' + name, text);
        button->setToolTip(QString("%1 (%2)").arg(text, keys.toString(QKeySequence::NativeText)));
        addAction(text, keys, this, [this, distance] {
            stepBy(distance);
        })->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        return button;
    };
    back_ = stepButton("back", tr("Back"), Qt::ALT | Qt::Key_Left, -1);
    forward_ = stepButton("forward", tr("Forward"), Qt::ALT | Qt::Key_Right, 1);
    counter_->setObjectName(id + " step");
    counter_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    buttons_ = rowOf({back_, forward_, counter_});
    splitter_->addWidget(editor_);
    splitter_->addWidget(view_);
    splitter_->setChildrenCollapsible(false);
    splitter_->setOrientation(Qt::Vertical);
    splitter_->setSizes({400, 600});
    putBarOver(this, buttons_, counter_, splitter_);
    setFocusProxy(editor_);
    view_->installEventFilter(this);
    editor_->installEventFilter(this);

    pause_.setSingleShot(true);
    pause_.setInterval(typingPauseMs);
    connect(&pause_, &QTimer::timeout, this, &DrawView::refresh);
    connect(view_, &SceneView::wantedWidthChanged, this, &DrawView::refresh);
    connect(editor_, &CodeEditor::paletteChanged, this, &DrawView::refresh);
    connect(editor_, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        if (isMovingCursor_)
            return;
        seek_ = Seek::Cursor;
        if (draw_ && calls() == qt(source_->content()))
            refresh();
    });
    connect(editor_, &QPlainTextEdit::textChanged, this, [this] {
        // The highlighter sends this too.
        if (isMovingCursor_ || calls() == qt(source_->content()))
            return;
        takeText();
        pause_.start();
        emit callsEdited();
    });
}

/// The editor's highlighter touches the text as it goes, when the members here are already gone.
DrawView::~DrawView() {
    editor_->disconnect(this);
}

QString DrawView::calls() const {
    return editor_->toPlainText();
}

bool DrawView::canUndo() const {
    return editor_->document()->isUndoAvailable();
}

void DrawView::takeText() {
    source_ = makeSource("calls", calls().toStdString());
    positions_ = Positions(source_->content());
    draw_.reset();
}

void DrawView::setSubject(Result<Signature> signature, std::vector<ShaderPtr> shaders) {
    if (const Result<void> possible = signature.and_then(canBeDrawn); !possible)
        signature = failure(possible.error());
    if (signature != signature_ || shaders != shaders_)
        draw_.reset();
    signature_ = std::move(signature);
    shaders_ = std::move(shaders);
    refresh();
}

void DrawView::setCalls(const QString& calls) {
    {
        const QScopedValueRollback moving(isMovingCursor_, true);
        editor_->setPlainText(calls);
    }
    takeText();
    seek_ = Seek::Telling;
    refresh();
}

void DrawView::replaceCalls(const QString& calls) {
    QTextCursor all(editor_->document());
    all.select(QTextCursor::Document);
    all.insertText(calls);
    seek_ = Seek::Telling;
    refresh();
}

const Draw& DrawView::draw() {
    if (!draw_)
        draw_ = signature_ ? runDraw(*signature_, shaders_, source_) : Draw();
    return *draw_;
}

Result<picture::Scene> DrawView::sceneAt(double width) {
    if (!signature_)
        return failure(signature_.error());
    if (draw().steps.empty() && draw().problems.all().empty())
        return failure("there are no calls to step through yet");
    return picture::drawPicture(*signature_, draw(), step_, width);
}

size_t DrawView::tellingStep() {
    const std::vector<DrawStep>& steps = draw().steps;
    auto found = std::ranges::find_if(steps, hasMistake);
    if (found == steps.end())
        found = std::ranges::find_if(steps, &DrawStep::launches);
    return static_cast<size_t>(found - steps.begin());
}

/// That of the nearest call which starts in the cursor's line or before it. In a loop, the round that is shown stays.
size_t DrawView::stepAtCursor() {
    const std::vector<DrawStep>& steps = draw().steps;
    const QTextBlock line = editor_->textCursor().block();
    const size_t end = positions_.toOffset(line.position() + line.length() - 1);
    const auto nearness = [&](const DrawStep& step) {
        return step.place.span.begin <= end ? step.place.span.begin + 1 : 0;
    };
    const auto nearest = std::ranges::max_element(steps, {}, nearness);
    return step_ < steps.size() && nearness(*nearest) != 0 && steps[step_].place == nearest->place
               ? step_
               : static_cast<size_t>(nearest - steps.begin());
}

void DrawView::refresh() {
    pause_.stop();
    if (!isVisible())
        return;
    // A dock behind another tab counts as visible, and reading the syntax would slow the window's start.
    if (signature_)
        editor_->setLanguage(Language::Cpp);
    const size_t count = draw().steps.size();
    // The subject may come after the calls.
    const Seek seek = signature_ ? std::exchange(seek_, Seek::Same) : Seek::Same;
    step_ = std::min(seek == Seek::Telling  ? tellingStep()
                     : seek == Seek::Cursor ? stepAtCursor()
                                            : step_,
                     std::max<size_t>(count, 1) - 1);
    if (seek == Seek::Telling || seek == Seek::Step)
        moveCursorToStep();
    const size_t mistakes = draw().problems.count(Severity::Error) + draw().problems.count(Severity::Warning);
    counter_->setText((count == 0 ? tr("No steps") : tr("Step %1 of %2").arg(step_ + 1).arg(count)) +
                      (mistakes == 0 ? QString() : qt(", " + counted(mistakes, "mistake"))));
    back_->setEnabled(step_ > 0);
    forward_->setEnabled(step_ + 1 < count);
    markProblems();
    markStep();
    view_->setScene(sceneAt(view_->wantedWidth()));
}

void DrawView::moveCursorToStep() {
    if (draw().steps.empty())
        return;
    const QScopedValueRollback moving(isMovingCursor_, true);
    const int position = positions_.toUtf16(draw().steps[step_].place.span.begin);
    editor_->setTextCursor(editor_->cursorOver(position, position));
}

void DrawView::showStep(size_t step) {
    step_ = step;
    seek_ = Seek::Step;
    refresh();
}

void DrawView::stepBy(int distance) {
    refresh();
    showStep(distance < 0 ? std::max<size_t>(step_, 1) - 1 : step_ + 1);
}

void DrawView::markProblems() {
    CodeEditor::Marks squiggles;
    QHash<int, QIcon> icons;
    // Errors last, so that they are the ones seen.
    for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error})
        for (const Diagnostic& problem : draw().problems) {
            if (problem.severity != severity)
                continue;
            const int begin = positions_.toUtf16(problem.place.span.begin);
            squiggles << CodeEditor::Mark{begin, positions_.toUtf16(problem.place.span.end), underlineFor(severity)};
            icons[editor_->document()->findBlock(begin).blockNumber()] = iconOf(severity);
        }
    editor_->setMarks(CodeEditor::Layer::Problems, squiggles);
    editor_->setLineIcons(icons);
}

void DrawView::markStep() {
    CodeEditor::Marks marks;
    if (!draw().steps.empty()) {
        QTextCharFormat format;
        format.setBackground(tinted(palette().color(QPalette::Highlight), 0.25F));
        const Span span = draw().steps[step_].place.span;
        marks << CodeEditor::Mark{positions_.toUtf16(span.begin), positions_.toUtf16(span.end), format};
    }
    editor_->setMarks(CodeEditor::Layer::Element, marks);
}

void DrawView::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void DrawView::resizeEvent(QResizeEvent* /*event*/) {
    const bool hasColumns = width() >= widthForColumns;
    if (hasColumns == (splitter_->orientation() == Qt::Horizontal))
        return;
    splitter_->setOrientation(hasColumns ? Qt::Horizontal : Qt::Vertical);
    splitter_->setSizes(hasColumns ? QList{5800, 4200} : QList{4000, 6000});
}

/// The step stays in sight when the window is rearranged. In the picture, the arrow keys step by themselves.
bool DrawView::eventFilter(QObject* watched, QEvent* event) {
    if (watched == editor_ && event->type() == QEvent::Resize)
        QMetaObject::invokeMethod(editor_, &QPlainTextEdit::ensureCursorVisible, Qt::QueuedConnection);
    if (watched != view_)
        return false;
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        stepBy(key == Qt::Key_Left ? -1 : 1);
    return key == Qt::Key_Left || key == Qt::Key_Right;
}

} // namespace rootsig::ui
