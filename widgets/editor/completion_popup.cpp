#include "widgets/editor/completion_popup.h"

#include "core/base/strings.h"
#include "widgets/common/qt_text.h"

#include <QScrollBar>
#include <QStandardItemModel>

namespace rootsig::ui {

CompletionPopup::CompletionPopup(QPlainTextEdit& editor, Document& document) : editor_(editor), document_(document) {
    completer_->setModel(new QStandardItemModel(completer_));
    completer_->setWidget(&editor_);
    completer_->setMaxVisibleItems(12);
    // The styled frame cannot be seen in the dark theme.
    completer_->popup()->setFrameStyle(QFrame::Box | QFrame::Plain);
    connect(completer_, qOverload<const QModelIndex&>(&QCompleter::activated), this,
            [this](const QModelIndex& index) { accept(index.row()); });
    connect(&document, &Document::changed, this, &CompletionPopup::update);
}

void CompletionPopup::request() {
    document_.flush();
    wish_ = Wish::Explicit;
    update();
}

bool CompletionPopup::stepOverCloser() {
    const int position = editor_.textCursor().position();
    const auto isNext = [&](const QTextCursor& closer) { return closer.position() == position; };
    if (editor_.document()->characterAt(position) != ')' || closers_.removeIf(isNext) == 0)
        return false;
    wish_ = Wish::None;
    completer_->popup()->hide();
    editor_.moveCursor(QTextCursor::Right);
    return true;
}

bool CompletionPopup::takesKey(QKeyEvent* event) {
    const int key = event->key();
    if (event->text() == ")")
        return stepOverCloser();
    if (key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Tab && key != Qt::Key_Escape)
        return false;
    // The list may be a keystroke behind a fast typist.
    if (isOpen())
        document_.flush();
    if (!isOpen())
        return false;
    const int row = completer_->popup()->currentIndex().row();
    completer_->popup()->hide();
    if (key != Qt::Key_Escape && row >= 0)
        accept(row);
    return key == Qt::Key_Escape || row >= 0;
}

void CompletionPopup::noteKey(const QKeyEvent* event) {
    if (event->key() >= Qt::Key_Shift && event->key() <= Qt::Key_CapsLock)
        return;
    const char typed = event->text().size() == 1 ? event->text().front().toLatin1() : '\0';
    const bool continues = isWordCharacter(typed) || typed == '=' || typed == '|' || typed == ' ' ||
                           (isOpen() && event->key() == Qt::Key_Backspace);
    wish_ = continues ? Wish::WhileTyping : Wish::None;
    if (!continues)
        completer_->popup()->hide();
}

void CompletionPopup::update() {
    if (wish_ == Wish::None)
        return;
    const Snapshot& snapshot = *document_.snapshot();
    const size_t offset = snapshot.positions.toOffset(editor_.textCursor().position());
    const auto [word, items, typed] = suggestAt(snapshot, offset, wish_ == Wish::WhileTyping, document_.signature());
    offered_ = items;
    const bool preselects = std::exchange(wish_, Wish::None) == Wish::Explicit || !typed.empty();
    if (offered_.empty())
        return completer_->popup()->hide();
    auto* model = static_cast<QStandardItemModel*>(completer_->model());
    model->clear();
    for (const Completion& completion : offered_) {
        auto* item = new QStandardItem(qt(completion.label));
        if (!completion.help.empty())
            item->setToolTip(tooltip({}, completion.help));
        model->appendRow(item);
    }
    QAbstractItemView* popup = completer_->popup();
    popup->setFont(editor_.font());
    QRect anchor = editor_.cursorRect().translated(editor_.viewport()->pos() -
                                                   QPoint(editor_.fontMetrics().horizontalAdvance(qt(typed)) + 3, 0));
    anchor.setWidth(popup->sizeHintForColumn(0) + popup->verticalScrollBar()->sizeHint().width() + 8);
    completer_->complete(anchor);
    // Until something is typed, Enter still starts a new line.
    popup->setCurrentIndex(preselects ? popup->model()->index(0, 0) : QModelIndex());
}

void CompletionPopup::accept(int row) {
    const Completion chosen = offered_[static_cast<size_t>(row)];
    QTextCursor cursor = editor_.textCursor();
    const auto isWordAt = [&](int position) {
        return isWordCharacter(editor_.document()->characterAt(position).toLatin1());
    };
    int begin = cursor.position();
    int end = begin;
    while (isWordAt(begin - 1))
        --begin;
    while (isWordAt(end))
        ++end;
    cursor.setPosition(begin);
    cursor.setPosition(end, QTextCursor::KeepAnchor);
    cursor.insertText(qt(chosen.insertion + chosen.closing));
    cursor.movePosition(QTextCursor::Left, QTextCursor::MoveAnchor, static_cast<int>(chosen.closing.size()));
    editor_.setTextCursor(cursor);
    // No more than an element and its range can be open at once.
    if (!chosen.closing.empty())
        closers_ = closers_.mid(std::max<qsizetype>(closers_.size() - 1, 0)) << cursor;
    // An element or a field leads straight on to what comes next.
    wish_ = chosen.insertion == chosen.label ? Wish::None : Wish::Explicit;
}

} // namespace rootsig::ui
