#include "tests/window/support/studio.h"

#include "widgets/structure/structure_model.h"

#include <QtWidgets>

namespace rootsig::test {
namespace {

QString plain(QString text) {
    return text.remove('&').remove("…");
}

void addRows(const QAbstractItemModel& model, const QModelIndex& parent, QStringList& lines) {
    for (int row = 0; row < model.rowCount(parent); ++row) {
        // Qt's own row headers are numbers.
        const QVariant header = model.headerData(row, Qt::Vertical);
        QStringList cells(header.typeId() == QMetaType::QString ? header.toString() : QString());
        for (int column = 0; column < model.columnCount(parent); ++column)
            cells << model.index(row, column, parent).data().toString();
        lines << (parent.isValid() ? "  " : "") + cells.join(' ').simplified();
        addRows(model, model.index(row, 0, parent), lines);
    }
}

std::nullptr_t prepare(bool laterRun) {
    if (!laterRun)
        forgetEverything();
    return nullptr;
}

QWidget* keyTarget() {
    return QApplication::activePopupWidget() ? QApplication::activePopupWidget() : QApplication::focusWidget();
}

} // namespace

void forgetEverything() {
    static const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    ui::setUpApplication();
    QSettings().clear();
    QDir(home.filePath("data")).removeRecursively();
}

Studio::Studio(bool laterRun) : Studio(prepare(laterRun)) {}

Studio::Studio(std::nullptr_t /*prepared*/) {
    QObject::connect(&answerer_, &QTimer::timeout, &answerer_, [this] { answerDialog(); });
    answerer_.start(5);
    window.setWindowState(Qt::WindowNoState);
    window.resize(1366, 740);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window))
        qFatal("the window did not become active");
}

void Studio::answerDialog() {
    QWidget* dialog = QApplication::activeModalWidget();
    QWidget* menu = QThread::currentThread()->loopLevel() > 0 ? QApplication::activePopupWidget() : nullptr;
    if (answerAnything && answers_.isEmpty() && (dialog || menu)) {
        answerAnything(dialog ? *dialog : *menu);
    } else if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
        asked += QTextDocumentFragment::fromHtml(box->text()).toPlainText() + '\n';
        const QString answer = answers_.isEmpty() ? QString() : answers_.takeFirst();
        for (QAbstractButton* button : box->buttons())
            if (plain(button->text()) == answer)
                return QTest::mouseClick(button, Qt::LeftButton);
        qFatal("no answer to: %s", qPrintable(asked));
    } else if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
        if (answers_.isEmpty())
            qFatal("no answer to the file dialog");
        files->setOption(QFileDialog::DontConfirmOverwrite);
        // A selected file would count for more than the name.
        files->findChild<QListView*>("listView")->clearSelection();
        files->findChild<QLineEdit*>("fileNameEdit")->setText(answers_.takeFirst());
        static_cast<QDialog*>(files)->accept();
    }
}

void Studio::open(const std::string& name, std::string_view content) {
    window.files().open(qt(folder.write(name, content)));
    settle();
}

void Studio::settle() {
    QApplication::processEvents();
    if (!QApplication::activePopupWidget() && !window.isActiveWindow())
        window.activateWindow();
    const auto isSettled = [this] {
        return (!window.workspace().active() || document().isCurrent()) &&
               (QApplication::activePopupWidget() || window.isActiveWindow());
    };
    if (!QTest::qWaitFor(isSettled, 60'000))
        qFatal("the views never caught up");
    QApplication::processEvents();
}

QString Studio::rows(const QAbstractItemView* view) {
    return rowsOf(*(view ? view : &tree())->model());
}

QString Studio::rowsOf(const QAbstractItemModel& model) {
    QStringList lines;
    addRows(model, {}, lines);
    return lines.join('\n');
}

QTextCursor Studio::lastMark(ui::CodeEditor::Layer layer) {
    const ui::CodeEditor::Mark& mark = editor().marks(layer).back();
    return editor().cursorOver(mark.begin, mark.end);
}

QString Studio::notices() {
    QStringList messages;
    for (const QLabel* label : window.tabs().currentWidget()->findChildren<QLabel*>())
        if (label->isVisible() && dynamic_cast<const ui::NoticeBar*>(label->parentWidget()))
            messages << label->text();
    return messages.join(' ').trimmed();
}

void Studio::press(const QKeySequence& keys) {
    QTest::keySequence(keyTarget() ? keyTarget() : &window, keys);
    settle();
}

void Studio::type(const QString& characters) {
    for (const QChar character : characters)
        QTest::keyClicks(keyTarget(), character);
    settle();
}

void Studio::append(const QString& characters) {
    editor().setFocus();
    press(Qt::CTRL | Qt::Key_End);
    type(characters);
}

void Studio::putCursorAfter(const QString& text) {
    const qsizetype at = editor().document()->toRawText().replace(QChar::ParagraphSeparator, '\n').indexOf(text);
    if (at < 0)
        qFatal("the text has no '%s'", qPrintable(text));
    QTextCursor cursor(editor().document());
    cursor.setPosition(static_cast<int>(at + text.size()));
    editor().setFocus();
    editor().setTextCursor(cursor);
    settle();
}

void Studio::clickRow(const ElementPath& path, Qt::KeyboardModifiers modifiers) {
    const QModelIndex index = static_cast<ui::StructureModel*>(tree().model())
                                  ->indexOf(path)
                                  .siblingAtColumn(ui::StructureModel::RegistersColumn);
    tree().scrollTo(index);
    tree().setFocus();
    QTest::mouseClick(tree().viewport(), Qt::LeftButton, modifiers, tree().visualRect(index).center());
    settle();
}

void Studio::click(QWidget* control) {
    // A check box answers only over its box and text.
    QTest::mouseClick(control, Qt::LeftButton, {}, QPoint(std::min(10, control->width() / 2), control->height() / 2));
    settle();
}

void Studio::clickButton(const QString& text) {
    for (QAbstractButton* button : window.findChildren<QAbstractButton*>())
        if (button->isVisible() && plain(button->text()) == text)
            return click(button);
    qFatal("no button says '%s'", qPrintable(text));
}

void Studio::choose(const QString& combo, const QString& item) {
    auto* named = find<QWidget>(combo);
    QComboBox* box = qobject_cast<QComboBox*>(named) ? qobject_cast<QComboBox*>(named) : named->findChild<QComboBox*>();
    const int index = box->findText(item, Qt::MatchStartsWith);
    if (index < 0)
        qFatal("'%s' has no '%s'", qPrintable(combo), qPrintable(item));
    box->showPopup();
    box->view()->setCurrentIndex(box->model()->index(index, 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
    settle();
}

void Studio::trigger(const QString& action) {
    for (QAction* candidate : window.findChildren<QAction*>()) {
        if (plain(candidate->text()) != action || !candidate->isEnabled() ||
            qobject_cast<QDockWidget*>(candidate->parent()))
            continue;
        candidate->trigger();
        return settle();
    }
    qFatal("no enabled action says '%s'", qPrintable(action));
}

} // namespace rootsig::test
